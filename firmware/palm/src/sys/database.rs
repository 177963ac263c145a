//! A safe wrapper around the system calls (traps) of Palm's Data Manager.

use core::ffi::CStr;

use super::{
    Argument::{self, Byte, Long, Word},
    call, call_for_pointer,
};

const MEM_HANDLE_LOCK: u16 = 0xA021;
const MEM_HANDLE_UNLOCK: u16 = 0xA022;
const MEM_HANDLE_FREE: u16 = 0xA02B;
const MEM_HANDLE_SIZE: u16 = 0xA02D;
const DM_CREATE_DATABASE: u16 = 0xA041;
const DM_DELETE_DATABASE: u16 = 0xA042;
const DM_FIND_DATABASE: u16 = 0xA045;
const DM_DATABASE_INFO: u16 = 0xA046;
const DM_SET_DATABASE_INFO: u16 = 0xA047;
const DM_OPEN_DATABASE: u16 = 0xA049;
const DM_CLOSE_DATABASE: u16 = 0xA04A;
const DM_NUM_RECORDS: u16 = 0xA04F;
const DM_ATTACH_RECORD: u16 = 0xA052;
const DM_NEW_HANDLE: u16 = 0xA059;
const DM_QUERY_RECORD: u16 = 0xA05B;
const DM_WRITE: u16 = 0xA076;
const SYS_CUR_APP_DATABASE: u16 = 0xA0AC;

/// Palm OS 5 has one memory card.
const CARD: Argument = Word(0);
// Indexes into the eleven pointer arguments of `DmDatabaseInfo` and `DmSetDatabaseInfo`.
const ATTRIBUTES: usize = 1;
const CREATOR: usize = 10;

/// The system refused, as it does when its memory is full.
pub(crate) struct Failed;

/// An open database of records. Dropping it closes the database.
pub(crate) struct Database {
    id: u32,
    reference: u32,
}

impl Database {
    /// Opens a database for reading and writing. Returns `None` if no database has this name.
    pub(crate) fn open(name: &CStr) -> Result<Option<Self>, Failed> {
        const READ_WRITE: u16 = 3;
        let Some(id) = find(name) else {
            return Ok(None);
        };
        // SAFETY: the id is that of a database.
        unsafe {
            let reference = non_null(call_for_pointer(
                DM_OPEN_DATABASE,
                &[CARD, Long(id), Word(READ_WRITE)],
            ))?;
            Ok(Some(Self { id, reference }))
        }
    }

    pub(crate) fn create(name: &CStr, kind: [u8; 4], creator: [u8; 4]) -> Result<Self, Failed> {
        let [kind, creator] = [kind, creator].map(|code| Long(u32::from_be_bytes(code)));
        // SAFETY: the name ends in a zero.
        no_error(unsafe {
            call(
                DM_CREATE_DATABASE,
                &[CARD, Argument::reads(name), creator, kind, Byte(0)],
            )
        })?;
        Self::open(name)?.ok_or(Failed)
    }

    /// Deletes the database with this name, if there is one. The database must not be open.
    pub(crate) fn delete(name: &CStr) -> Result<(), Failed> {
        let Some(id) = find(name) else { return Ok(()) };
        // SAFETY: the id is that of a database.
        no_error(unsafe { call(DM_DELETE_DATABASE, &[CARD, Long(id)]) })
    }

    pub(crate) fn exists(name: &CStr) -> bool {
        find(name).is_some()
    }

    /// Sets the attribute that makes HotSync back the database up whenever it has changed.
    pub(crate) fn ask_for_backup(&mut self) -> Result<(), Failed> {
        const BACKUP: u16 = 0x0008;
        let mut attributes = 0_u16;
        // SAFETY: the attributes are a word.
        unsafe {
            info(
                DM_DATABASE_INFO,
                self.id,
                ATTRIBUTES,
                Argument::writes(&mut attributes),
            )?;
            attributes |= BACKUP.to_be();
            info(
                DM_SET_DATABASE_INFO,
                self.id,
                ATTRIBUTES,
                Argument::reads(&attributes),
            )
        }
    }

    /// Calls `read` with the first record, or with `None` if the database is empty.
    pub(crate) fn with_first<T>(&self, read: impl FnOnce(Option<&[u8]>) -> T) -> Result<T, Failed> {
        if self.is_empty() {
            return Ok(read(None));
        }
        // SAFETY: the record exists, and stays where it is for as long as it is locked.
        unsafe {
            let record = Long(non_null(call_for_pointer(
                DM_QUERY_RECORD,
                &[Long(self.reference), Word(0)],
            ))?);
            let length = call(MEM_HANDLE_SIZE, &[record]) as usize;
            let start = core::ptr::with_exposed_provenance(call_for_pointer(
                MEM_HANDLE_LOCK,
                &[record],
            ) as usize);
            let outcome = read(Some(core::slice::from_raw_parts(start, length)));
            call(MEM_HANDLE_UNLOCK, &[record]);
            Ok(outcome)
        }
    }

    /// Makes `bytes` the first record. With `keep_old`, the old first record becomes the second.
    /// Otherwise it is freed.
    ///
    /// The new record is written in full before a single call attaches it. After a reset before that call,
    /// Palm OS frees the new record, and the database is as it was.
    pub(crate) fn put_first(&mut self, bytes: &[u8], keep_old: bool) -> Result<(), Failed> {
        let (database, length) = (Long(self.reference), Long(bytes.len() as u32));
        let (mut index, mut old) = (0_u16, 0_u32);
        let replaced = if keep_old || self.is_empty() {
            Argument::NULL
        } else {
            Argument::writes(&mut old)
        };
        // SAFETY: the write fills the new chunk exactly, and only a chunk that is no record is freed.
        unsafe {
            let new = Long(non_null(call_for_pointer(
                DM_NEW_HANDLE,
                &[database, length],
            ))?);
            let start = Long(call_for_pointer(MEM_HANDLE_LOCK, &[new]));
            let written = no_error(call(
                DM_WRITE,
                &[start, Long(0), Argument::reads(bytes), length],
            ));
            call(MEM_HANDLE_UNLOCK, &[new]);
            let attach = [database, Argument::writes(&mut index), new, replaced];
            let outcome = written.and_then(|()| no_error(call(DM_ATTACH_RECORD, &attach)));
            if outcome.is_err() {
                call(MEM_HANDLE_FREE, &[new]);
            } else if old != 0 {
                call(MEM_HANDLE_FREE, &[Long(u32::from_be(old))]);
            }
            outcome
        }
    }

    /// Whether the database has no records.
    fn is_empty(&self) -> bool {
        // SAFETY: the database is open.
        unsafe { call(DM_NUM_RECORDS, &[Long(self.reference)]) as u16 == 0 }
    }
}

impl Drop for Database {
    /// On a Palm that keeps its data in flash, closing is also what writes the database to flash.
    fn drop(&mut self) {
        // SAFETY: the database is open, and none of its records is locked.
        unsafe { call(DM_CLOSE_DATABASE, &[Long(self.reference)]) };
    }
}

/// The id of the database with this name, if there is one.
fn find(name: &CStr) -> Option<u32> {
    // SAFETY: the name ends in a zero.
    let id = unsafe { call(DM_FIND_DATABASE, &[CARD, Argument::reads(name)]) };
    (id != 0).then_some(id)
}

/// The creator id of the running application.
pub(crate) fn own_creator() -> Result<[u8; 4], Failed> {
    let (mut card, mut id, mut creator) = (0_u16, 0_u32, 0_u32);
    // SAFETY: a card's number is a word, and the other two are longs.
    unsafe {
        no_error(call(
            SYS_CUR_APP_DATABASE,
            &[Argument::writes(&mut card), Argument::writes(&mut id)],
        ))?;
        info(
            DM_DATABASE_INFO,
            u32::from_be(id),
            CREATOR,
            Argument::writes(&mut creator),
        )?;
    }
    Ok(creator.to_ne_bytes())
}

/// Calls `DmDatabaseInfo` or `DmSetDatabaseInfo` with `pointer` for one field, and null for the others.
unsafe fn info(trap: u16, id: u32, field: usize, pointer: Argument) -> Result<(), Failed> {
    let mut arguments = [Argument::NULL; 13];
    (arguments[0], arguments[1], arguments[2 + field]) = (CARD, Long(id), pointer);
    // SAFETY: the caller vouches for the one pointer that is not null.
    no_error(unsafe { call(trap, &arguments) })
}

fn no_error(result: u32) -> Result<(), Failed> {
    if result as u16 == 0 {
        Ok(())
    } else {
        Err(Failed)
    }
}

fn non_null(pointer: u32) -> Result<u32, Failed> {
    if pointer == 0 {
        Err(Failed)
    } else {
        Ok(pointer)
    }
}

//! Databases: the application's, which a .prc file fills, and those that it makes.

use crate::memory::Memory;

/// The largest resource that HotSync installs.
const MAX_RESOURCE: usize = 65_505;

/// A database's header.
#[derive(Debug, Clone)]
pub struct Database {
    /// The database's name.
    pub name: String,
    /// The database's four-letter type.
    pub kind: [u8; 4],
    /// The database's four-letter creator id.
    pub creator: [u8; 4],
    /// The database's attributes. Bit 3 asks HotSync to back it up.
    pub attributes: u16,
    /// The handle of each record.
    pub(crate) records: Vec<u32>,
    pub(crate) is_open: bool,
    /// Whether the database has changed since it was last closed.
    pub(crate) is_dirty: bool,
}

impl Database {
    /// The bytes of storage that a database with no records takes.
    pub const HEADER_SIZE: usize = 78;
}

#[derive(Default)]
pub(crate) struct Storage {
    /// The first database is the application itself.
    pub(crate) databases: Vec<Database>,
    /// The application's resources, each with its type, id and handle.
    pub(crate) resources: Vec<([u8; 4], u16, u32)>,
}

impl Storage {
    pub(crate) fn install(&mut self, prc: &[u8], memory: &mut Memory) {
        let code = |at: usize| -> [u8; 4] { prc[at..at + 4].try_into().unwrap() };
        let word = |at: usize| u16::from_be_bytes([prc[at], prc[at + 1]]);
        let name = prc[..32]
            .iter()
            .take_while(|&&it| it != 0)
            .map(|&it| char::from(it));
        assert!(
            word(32) & 1 == 1 && code(60) == *b"appl",
            "it is no application"
        );
        assert!(
            code(36) != [0; 4],
            "HotSync refuses a database with no date"
        );
        self.databases.push(Database {
            name: name.collect(),
            kind: code(60),
            creator: code(64),
            attributes: word(32),
            records: Vec::new(),
            is_open: false,
            is_dirty: false,
        });

        let entries = Vec::from_iter((0..usize::from(word(76))).map(|index| 78 + 10 * index));
        let starts = entries
            .iter()
            .map(|entry| u32::from_be_bytes(code(entry + 6)) as usize);
        let ends = starts.clone().skip(1).chain([prc.len()]);
        for ((entry, start), end) in entries.iter().zip(starts).zip(ends) {
            assert!(
                end - start <= MAX_RESOURCE,
                "HotSync refuses so large a resource"
            );
            self.resources.push((
                code(*entry),
                word(entry + 4),
                memory.store(&prc[start..end]),
            ));
        }
    }

    pub(crate) fn resource(&self, kind: [u8; 4], id: u16) -> Option<u32> {
        self.resources
            .iter()
            .find(|it| (it.0, it.1) == (kind, id))
            .map(|it| it.2)
    }

    /// Whether a chunk belongs to some database.
    pub(crate) fn owns(&self, handle: u32) -> bool {
        self.resources.iter().any(|it| it.2 == handle)
            || self.databases.iter().any(|it| it.records.contains(&handle))
    }
}

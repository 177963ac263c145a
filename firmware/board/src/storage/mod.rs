//! Saved data in flash, in two banks. One holds a whole copy, and after it a patch for each save since.
//!
//! When a patch does not fit, a new copy goes to the other bank. The bank in use is never erased, so
//! a cut in power can tear only the record that is being written. docs/saved-data.md has the layout,
//! which is our own so that no crate's next release can change it.

mod block;
mod layout_1;

use core::ops::Range;

use embedded_storage::nor_flash::NorFlash;
use palmetto_os::{Device, SaveError};

use block::{BLOCK, Blocks, Header, Kind, SECTOR};

/// The largest patch. A paused game's state fits. A larger change is stored as a new copy.
const MAX_PATCH: usize = (2 * SECTOR - BLOCK) as usize;

/// The flash would not take a save.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct WriteFailed;

/// The newest copy.
#[derive(Clone, Copy)]
struct Newest {
    address: u32,
    header: Header,
    /// The address for the next patch, or `None` if no patch can follow this copy.
    end: Option<u32>,
}

pub(crate) struct Storage<F> {
    flash: Blocks<F>,
    range: Range<u32>,
    newest: Option<Newest>,
    /// The addresses that have yet to be erased ahead: in the bank in use, and in the spare bank.
    unerased: [Range<u32>; 2],
    /// Whether saves are attempted. It is false before loading, and if the stored copy is too new or too large
    /// to load.
    writable: bool,
    /// Whether the last save failed. A patch would then lack that save's changes, so the next save is a copy.
    is_behind: bool,
}

impl<F: NorFlash> Storage<F> {
    pub(crate) fn new(flash: F, range: Range<u32>) -> Self {
        // With one sector, making room would erase the only copy.
        assert!(
            (range.start | range.end).is_multiple_of(SECTOR) && range.len() >= 2 * SECTOR as usize
        );
        Self {
            flash: Blocks::new(flash),
            range,
            newest: None,
            unerased: [0..0, 0..0],
            writable: false,
            is_behind: false,
        }
    }

    /// Gives the device the newest copy and its patches. Flash with no copy is not an error.
    pub(crate) fn load(&mut self, device: &mut Device) -> Result<(), SaveError> {
        let copies = self.banks().map(|bank| {
            let header = self.flash.header(bank.start, bank.end)?;
            (header.kind == Kind::COPY).then_some((bank.start, header))
        });
        let copies = || copies.into_iter().flatten();
        let whole = copies().filter(|&(address, header)| self.flash.is_whole(address, header));
        let whole = whole.max_by_key(|(_, header)| header.serial);
        // A header is written last, so a later copy that has one was once whole, and has been damaged since.
        let next_serial = whole.map(|(_, header)| header.serial.wrapping_add(1));
        let damaged =
            copies().filter(|(_, header)| next_serial.is_none_or(|it| it == header.serial));
        let newest = (damaged.max_by_key(|(_, header)| header.serial).or(whole))
            .or_else(|| layout_1::newest(&mut self.flash, self.range.clone()));
        let outcome = newest.map_or(Ok(()), |(address, header)| {
            self.open(address, header, device)
        });
        self.unerased = self.banks_by_use().into();
        self.writable = !matches!(outcome, Err(SaveError::Newer(_) | SaveError::Full));
        outcome
    }

    /// Erases what later saves will need, for as long as `may_go_on`. No input can be read during an
    /// erase, so this is done at start-up.
    pub(crate) fn erase_ahead(&mut self, mut may_go_on: impl FnMut() -> bool) {
        while self.writable && self.next_to_erase().is_some() && may_go_on() {
            self.erase_next();
        }
    }

    /// Whether [`prepare`](Self::prepare) has nothing left to do.
    pub(crate) fn is_prepared(&self) -> bool {
        !self.writable
            || self.is_behind
            || self.next_to_erase().is_none() && !self.is_bank_half_used()
    }

    /// Does one step of the slow work that a game's autosaves would otherwise meet in mid-play: it erases a
    /// sector, or writes a new copy once patches have taken half of their room. Call it only while the
    /// storage is not [prepared](Self::is_prepared).
    pub(crate) fn prepare(
        &mut self,
        device: &mut Device,
        poll_inputs: &mut dyn FnMut(),
    ) -> Result<(), WriteFailed> {
        if self.next_to_erase().is_some() {
            self.erase_next();
            poll_inputs();
            return Ok(());
        }
        device.take_saved_changes(&mut []); // The copy has all the changes.
        let outcome = self.write_copy(device.saved_data(), poll_inputs);
        self.finish_save(outcome)
    }

    /// Stores what has changed, and calls `poll_inputs` after each erase and each page. Of a run of
    /// failures only the first is an error, so that the user is told once.
    #[inline(never)] // Its buffer must be off the stack again when the main loop goes on.
    pub(crate) fn save(
        &mut self,
        device: &mut Device,
        poll_inputs: &mut dyn FnMut(),
    ) -> Result<(), WriteFailed> {
        if !self.writable {
            return Ok(());
        }
        let buffer = &mut [0; MAX_PATCH];
        let patch = device.take_saved_changes(buffer);
        let outcome = patch
            .filter(|_| !self.is_behind)
            .ok_or(WriteFailed)
            .and_then(|patch| self.write_patch(patch, poll_inputs))
            .or_else(|WriteFailed| self.write_copy(device.saved_data(), poll_inputs));
        self.finish_save(outcome)
    }

    /// Notes how a save ended, and returns its failure if the user has yet to hear of one.
    fn finish_save(&mut self, outcome: Result<(), WriteFailed>) -> Result<(), WriteFailed> {
        let was_behind = core::mem::replace(&mut self.is_behind, outcome.is_err());
        if was_behind { Ok(()) } else { outcome }
    }

    #[inline(never)] // Its buffer must be off the stack again when the main loop runs.
    fn open(&mut self, address: u32, header: Header, device: &mut Device) -> Result<(), SaveError> {
        self.newest = Some(Newest {
            address,
            header,
            end: None,
        });
        let loaded = device.load(|room| {
            self.flash.read(address, header, room); // If this fails, the save's own checks do.
            header.length as usize
        });
        if header.kind == Kind::LAYOUT_1_COPY || loaded.is_err_and(|it| it != SaveError::Damaged) {
            return loaded;
        }
        let (buffer, bank_end) = (&mut [0; MAX_PATCH], self.banks_by_use().0.end);
        let (mut at, mut end) = (address + header.size(), address + header.size());
        // Every block is tried as a header, so that a damaged patch hides none after it.
        while at < bank_end && !self.flash.is_blank(at..at + BLOCK) {
            let is_ours = |it: &Header| it.kind == Kind::PATCH && it.serial == header.checksum;
            match self.flash.header(at, bank_end).filter(is_ours) {
                Some(patch) if self.flash.is_whole(at, patch) => {
                    device.load_changes(self.flash.read(at, patch, buffer).unwrap_or_default())?;
                    at += patch.size();
                    end = at;
                }
                _ => at += BLOCK,
            }
        }
        device.take_saved_changes(&mut []); // All that has been loaded is in the flash already.
        self.newest = Some(Newest {
            address,
            header,
            // What has been recovered from a damaged copy goes into a new copy at the next save.
            end: loaded.is_ok().then_some(end),
        });
        loaded
    }

    fn write_patch(
        &mut self,
        patch: &[u8],
        poll_inputs: &mut dyn FnMut(),
    ) -> Result<(), WriteFailed> {
        let newest = self.newest.ok_or(WriteFailed)?;
        let header = Header::new(Kind::PATCH, newest.header.checksum, patch);
        let end = self.write(
            newest.end.ok_or(WriteFailed)?..self.banks_by_use().0.end,
            header,
            patch,
            poll_inputs,
        );
        self.newest = Some(Newest {
            end: end.ok(),
            ..newest
        });
        end.map(|_| ())
    }

    fn write_copy(
        &mut self,
        save: &[u8],
        poll_inputs: &mut dyn FnMut(),
    ) -> Result<(), WriteFailed> {
        let serial = self
            .newest
            .map_or(0, |newest| newest.header.serial.wrapping_add(1));
        let (header, bank) = (Header::new(Kind::COPY, serial, save), self.banks_by_use().1);
        let (address, end) = (bank.start, self.write(bank, header, save, poll_inputs)?);
        self.newest = Some(Newest {
            address,
            header,
            end: Some(end),
        });
        self.unerased = self.banks_by_use().into();
        Ok(())
    }

    /// The next sector to erase ahead. The sectors after the last patch come before the spare bank.
    fn next_to_erase(&self) -> Option<u32> {
        let [in_use, spare] = self.unerased.clone();
        let end = self.newest.and_then(|newest| newest.end);
        let unused = end.map_or(in_use.end, |end| end.next_multiple_of(SECTOR));
        (in_use.start.max(unused)..in_use.end).chain(spare).next()
    }

    fn erase_next(&mut self) {
        if let Some(sector) = self.next_to_erase() {
            _ = self.flash.erase(sector); // A failure shows when a save comes to it.
            for range in self.unerased.iter_mut().filter(|it| it.contains(&sector)) {
                range.start = sector + SECTOR;
            }
        }
    }

    /// Whether patches have taken more than half of the room that the newest copy left for them.
    fn is_bank_half_used(&self) -> bool {
        self.newest.is_some_and(|newest| {
            let patches_start = newest.address + newest.header.size();
            let middle = patches_start.midpoint(self.banks_by_use().0.end);
            newest.end.is_some_and(|end| end > middle)
        })
    }

    /// Writes a record at the start of `room`, erasing each sector that it enters, and gives its end.
    fn write(
        &mut self,
        room: Range<u32>,
        header: Header,
        data: &[u8],
        poll_inputs: &mut dyn FnMut(),
    ) -> Result<u32, WriteFailed> {
        let (end, next_sector) = (
            room.start + header.size(),
            room.start.next_multiple_of(SECTOR),
        );
        // The rest of this sector may hold a torn record.
        if end > room.end || !self.flash.is_blank(room.start..end.min(next_sector)) {
            return Err(WriteFailed);
        }
        for sector in (next_sector..end).step_by(SECTOR as usize) {
            self.flash.erase(sector)?;
            poll_inputs();
        }
        self.flash.write(room.start, header, data, poll_inputs)?;
        Ok(end)
    }

    fn banks(&self) -> [Range<u32>; 2] {
        let Range { start, end } = self.range;
        let middle = start + (end - start) / SECTOR / 2 * SECTOR;
        [start..middle, middle..end]
    }

    /// The bank that holds the newest copy, and the spare bank.
    fn banks_by_use(&self) -> (Range<u32>, Range<u32>) {
        let [first, second] = self.banks();
        match self.newest {
            Some(newest) if first.contains(&newest.address) => (first, second),
            _ => (second, first),
        }
    }
}

#[cfg(test)]
mod tests;
#[cfg(test)]
mod wear;

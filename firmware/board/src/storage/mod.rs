//! Saved data in flash: each save is appended to a ring of sectors, and the newest whole one counts.
//!
//! The ring levels the wear, and a cut in power can tear only the copy that is being written.

use core::ops::Range;

use embassy_futures::block_on;
use embedded_storage_async::nor_flash::NorFlash;
use palmetto_os::{Device, SAVE_CAPACITY, SaveError};
use sequential_storage::{
    Error,
    cache::{Cache, Uncached},
    queue::{QueueConfig, QueueStorage},
};

/// A sector, so that a larger save from a later release can be recognised as that.
const LARGEST_ITEM: usize = 4096;
const _: () = assert!(SAVE_CAPACITY < LARGEST_ITEM);

/// The flash would not take a save.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct WriteFailed;

pub(crate) struct Storage<F> {
    flash: F,
    range: Range<u32>,
    /// Cleared when a later release's save must be left alone, or when the user has been told once
    /// that writing fails.
    writable: bool,
}

impl<F: NorFlash> Storage<F> {
    pub(crate) fn new(flash: F, range: Range<u32>) -> Self {
        // With one sector, making room would erase the only copy.
        assert!(F::ERASE_SIZE >= LARGEST_ITEM && range.len() >= 2 * F::ERASE_SIZE);
        Self {
            flash,
            range,
            writable: true,
        }
    }

    /// Merges the newest whole copy into the device. Flash that holds none is no error.
    #[inline(never)] // Its buffer must be off the stack again when the main loop runs.
    pub(crate) fn load(&mut self, device: &mut Device) -> Result<(), SaveError> {
        let mut buffer = [0; LARGEST_ITEM];
        // A torn copy spoils the buffer as it is skipped, so the last whole one is read again.
        let (copies, _) = self.read(usize::MAX, &mut buffer);
        if copies == 0 {
            return Ok(());
        }
        let (_, length) = self.read(copies, &mut buffer);
        let outcome = device.merge(&buffer[..length]);
        self.writable = !matches!(outcome, Err(SaveError::Newer(_)));
        outcome
    }

    /// It may stall for a sector's erase. Only the first failure is reported.
    pub(crate) fn save(&mut self, data: &[u8]) -> Result<(), WriteFailed> {
        if !self.writable {
            return Ok(());
        }
        let mut queue = self.queue();
        let mut outcome = block_on(queue.push(data, true));
        // Other firmware has left something here. `data` holds all that could be read from it.
        if matches!(outcome, Err(Error::Corrupted { .. })) && block_on(queue.erase_all()).is_ok() {
            outcome = block_on(queue.push(data, true));
        }
        self.writable = outcome.is_ok();
        outcome.map_err(|_| WriteFailed)
    }

    /// Reads up to `most` copies from the oldest on. Gives their number and the last one's length.
    #[inline(never)]
    fn read(&mut self, most: usize, buffer: &mut [u8]) -> (usize, usize) {
        let (mut queue, mut found) = (self.queue(), (0, 0));
        block_on(async {
            let Ok(mut copies) = queue.iter().await else {
                return;
            };
            while found.0 < most
                && let Ok(Some(copy)) = copies.next(buffer).await
            {
                found = (found.0 + 1, copy.len());
            }
        });
        found
    }

    /// Saves are rare and reads are cheap, so a cache would buy nothing.
    fn queue(&mut self) -> QueueStorage<&mut F, Cache<Uncached, Uncached, Uncached>> {
        QueueStorage::new(
            &mut self.flash,
            QueueConfig::new(self.range.clone()),
            Cache::new_uncached(),
        )
    }
}

#[cfg(test)]
mod tests;

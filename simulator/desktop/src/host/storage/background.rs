//! Writes the save file on another thread, so that a game in play does not wait for the disk.

use std::{
    fs::File,
    io,
    thread::{self, JoinHandle},
    time::SystemTime,
};

use super::{Folder, modified};

/// A write that holds the folder's lock until it is over.
pub(super) struct BackgroundWrite(JoinHandle<io::Result<Option<SystemTime>>>);

impl BackgroundWrite {
    pub(super) fn start(folder: &Folder, lock: &File, saved: &[u8]) -> io::Result<Self> {
        // A lock lasts until every copy of its file is closed.
        let (folder, lock, saved) = (folder.clone(), lock.try_clone()?, saved.to_vec());
        let write = move || {
            folder.write(&saved)?;
            let time = modified(&folder);
            drop(lock);
            Ok(time)
        };
        thread::Builder::new().spawn(write).map(Self)
    }

    pub(super) fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    /// Waits for the write, and returns the modification time that it gave the save file.
    pub(super) fn wait(self) -> io::Result<Option<SystemTime>> {
        let outcome = self.0.join();
        outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

//! The lock that a process holds on a data folder while it merges in a save file and replaces it.

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    path::Path,
    thread,
    time::{Duration, Instant},
};

use fs4::fs_std::FileExt;

pub(super) const LOCK: &str = "palmetto.lock";
/// Far longer than a save takes. A holder that takes longer has most likely been stopped.
pub(super) const PATIENCE: Duration = Duration::from_secs(1);
const POLL_INTERVAL: Duration = Duration::from_millis(2);

/// Takes the folder's lock, which lasts until the file is dropped or the process dies. If another process
/// holds the lock for longer than `patience`, the error is of the kind `WouldBlock`.
pub(super) fn lock(folder: &Path, patience: Duration) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let path = folder.join(LOCK);
    // NFS locks only a file that is open for writing. Other file systems need only read access, which may
    // be all that we have to another account's lock file.
    let file = (File::options().create(true).append(true).open(&path))
        .or_else(|error| File::open(&path).map_err(|_| error))
        .map_err(|error| io::Error::new(error.kind(), format!("{LOCK}: {error}")))?;
    let start = Instant::now();
    while !file.try_lock_exclusive()? {
        if start.elapsed() >= patience {
            return Err(ErrorKind::WouldBlock.into());
        }
        thread::sleep(POLL_INTERVAL);
    }
    Ok(file)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn lock_file_that_exists_is_opened_for_writing_as_nfs_requires() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(LOCK), "").unwrap();
        let mut file = lock(folder.path(), PATIENCE).unwrap();
        file.write_all(b"x").unwrap();
    }
}

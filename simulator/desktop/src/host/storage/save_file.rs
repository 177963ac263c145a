//! A program's save file, as the [`Medium`] of one load or save.

use std::{
    fs::File,
    hash::{BuildHasher, RandomState},
    io::{self, ErrorKind},
    path::PathBuf,
};

use palmetto_host::Medium;
use palmetto_os::SaveError;

use super::{
    background::BackgroundWrite,
    folder::{Folder, WAITING_LABEL, keep_aside},
    guest,
};

/// Why nothing can be saved.
pub(super) struct Failure {
    /// For an alert on the device's screen.
    pub(super) warning: &'static str,
    /// For standard error.
    pub(super) detail: String,
}

pub(super) struct SaveFile<'a> {
    folder: &'a Folder,
    /// Replacing or moving the file needs the lock.
    lock: io::Result<File>,
    /// Why the last read failed, if the file exists but could not be read.
    read_error: Option<io::Error>,
    /// Where the data was written instead, because another process holds the lock.
    pub(super) waiting: Option<PathBuf>,
    /// Whether a write should return before the disk has the data.
    pub(super) writes_in_background: bool,
    pub(super) background: Option<BackgroundWrite>,
}

impl<'a> SaveFile<'a> {
    pub(super) fn new(folder: &'a Folder, lock: io::Result<File>) -> Self {
        Self {
            folder,
            lock,
            read_error: None,
            waiting: None,
            writes_in_background: false,
            background: None,
        }
    }

    pub(super) fn is_locked(&self) -> bool {
        self.lock.is_ok()
    }

    pub(super) fn left_alone(&self, warning: &'static str, cause: &str) -> Failure {
        let path = self.folder.save_path();
        let detail = format!("{} is left as it is, because {cause}", path.display());
        Failure { warning, detail }
    }
}

impl Medium for SaveFile<'_> {
    type Error = Failure;
    const IS_SHARED: bool = true;

    fn read<T>(&mut self, reader: impl FnOnce(Option<&[u8]>) -> T) -> Result<T, Failure> {
        if self.folder.is_guest {
            return Ok(reader(None));
        }
        let saved = self.folder.read().unwrap_or_else(|error| {
            // An unreadable file is given as an empty one, which is not a save and so is set aside.
            self.read_error = Some(error);
            Some(Vec::new())
        });
        Ok(reader(saved.as_deref()))
    }

    fn write(&mut self, saved: &[u8]) -> Result<(), Failure> {
        let Folder { path, name, .. } = self.folder;
        let unwritable = |cause: String| Failure {
            warning: "Your data cannot be saved just now. Palmetto tries again at each change, and when you quit.",
            detail: format!("cannot save in {}: {cause}", path.display()),
        };
        let saved = &match self.folder.is_guest {
            true => guest::import(self.folder, saved)
                .map_err(|error| unwritable(format!("{name}: {error}")))?,
            false => saved.to_vec(),
        };
        let written = match &self.lock {
            Ok(lock) if self.writes_in_background => {
                BackgroundWrite::start(self.folder, lock, saved)
                    .map(|write| self.background = Some(write))
            }
            Ok(_) => self.folder.write(saved),
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                // Each write has a new name, so the process that merges one never deletes a later one.
                let number = RandomState::new().hash_one(());
                let waiting = path.join(format!("{name}.{WAITING_LABEL}-{number:016x}"));
                palmetto_atomic_file::replace(&waiting, saved)
                    .map(|()| self.waiting = Some(waiting))
            }
            Err(error) => return Err(unwritable(error.to_string())),
        };
        written.map_err(|error| unwritable(format!("{name}: {error}")))
    }

    fn set_aside(&mut self, cause: SaveError) -> Result<(), Failure> {
        let cause = match &self.read_error {
            Some(error) => format!("it cannot be read ({error})"),
            None => cause.to_string(),
        };
        let path = self.folder.save_path();
        let kept = match &self.lock {
            Ok(_) => palmetto_atomic_file::follow_links(&path)
                .and_then(|target| keep_aside(&target, "damaged")),
            Err(error) => Err(io::Error::new(error.kind(), error.to_string())),
        };
        let kept = kept.map_err(|error| {
            self.left_alone(
                "Your saved data could not be read. New records will not be saved.",
                &format!("{cause} and cannot be moved aside ({error})"),
            )
        })?;
        let (path, kept) = (path.display(), kept.display());
        crate::tell(format_args!(
            "cannot use {path}, because {cause}; any whole entries are recovered, and it is kept as {kept}"
        ));
        Ok(())
    }
}

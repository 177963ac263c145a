//! Saved data in a folder that several simulators may share.
//!
//! Each save holds the folder's lock while it merges in the save file and replaces it, so that no
//! simulator undoes another's record.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read},
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::Context;
use fs4::fs_std::FileExt;
use palmetto_host::{Medium, Saver, Trouble, Troubles};
use palmetto_os::{Device, Input, SaveError};

use super::machine::Machine;

const SAVE: &str = "palmetto.sav";
const LOCK: &str = "palmetto.lock";
/// Far more than any save, yet little enough to read a stray file of any size quickly.
const MAX_BYTES: u64 = 1 << 20;

/// Loads and saves a device's data. Trouble is reported on standard error, and never stops play.
pub(crate) struct Storage {
    /// Without a folder, nothing is loaded or saved.
    folder: Option<PathBuf>,
    saver: Saver,
    /// The save file's modification time when it was last read or written.
    last_modified: Option<SystemTime>,
    /// The latest trouble, in few enough words for an alert.
    warning: Option<&'static str>,
}

impl Storage {
    pub(crate) fn new(folder: Option<PathBuf>) -> Self {
        Self {
            folder,
            saver: Saver::default(),
            last_modified: None,
            warning: None,
        }
    }

    /// Merges the save file into the device.
    pub(crate) fn load(&mut self, machine: &mut Machine) {
        if let Some(folder) = self.folder.clone() {
            let mut file = SaveFile::lock(&folder);
            let troubles = self.saver.load(&mut file, machine);
            self.finish(file, troubles);
        }
    }

    /// Loads the save file if another simulator has replaced it. A script needs this, since it has no
    /// window whose focus would prompt a load.
    pub(crate) fn load_if_changed(&mut self, machine: &mut Machine) {
        let folder = self.folder.as_deref();
        if folder.is_some_and(|folder| modified(folder) != self.last_modified) {
            self.load(machine);
        }
    }

    pub(crate) fn store_if_asked(&mut self, machine: &mut Machine) {
        if machine.device.take_save_request() {
            self.store(machine);
        }
    }

    /// Ends any recording at what the player last saw. Then pauses the app, so that a game in play is
    /// kept, and stores all that is not yet stored.
    pub(crate) fn close(&mut self, machine: &mut Machine) {
        machine.end_recording();
        machine.input(Input::Focus(false));
        if machine.device.take_save_request() || self.saver.is_behind() {
            self.store(machine);
        }
    }

    /// Trouble that has not yet been shown on the device's own screen.
    #[cfg(feature = "window")]
    pub(crate) fn take_warning(&mut self) -> Option<&'static str> {
        self.warning.take()
    }

    fn store(&mut self, machine: &mut Machine) {
        if let Some(folder) = self.folder.clone() {
            let mut file = SaveFile::create_folder_and_lock(&folder);
            let troubles = self.saver.save(&mut file, machine);
            self.finish(file, troubles);
        }
    }

    /// Reports the trouble of a load or a save, and releases the lock.
    fn finish(&mut self, file: SaveFile, troubles: Troubles<Failure>) {
        self.last_modified = modified(file.folder);
        for trouble in troubles {
            let Failure { warning, detail } = match trouble {
                Trouble::SetAside => {
                    self.warning =
                        Some("Your saved data could not be read. It has been kept aside.");
                    continue;
                }
                Trouble::Preserved(cause @ SaveError::Newer(_)) => file.left_alone(
                    "Your saved data is from a newer Palmetto. New records will not be saved.",
                    &cause.to_string(),
                ),
                Trouble::Preserved(cause) => file.left_alone(
                    "Your saved data is full. New records will not be saved.",
                    &cause.to_string(),
                ),
                Trouble::Failed(failure) => failure,
            };
            crate::tell(format_args!("{detail}; new records will not be kept"));
            self.warning = Some(warning);
        }
    }
}

/// Why nothing can be saved.
struct Failure {
    /// For an alert on the device's screen.
    warning: &'static str,
    /// For standard error.
    detail: String,
}

/// A folder's save file, for the length of one load or save.
struct SaveFile<'a> {
    folder: &'a Path,
    /// Writing needs the lock. Reading does not, so a missing or read-only folder still loads.
    lock: io::Result<File>,
    /// Why the last read failed, if the file exists but could not be read.
    read_error: Option<io::Error>,
}

impl<'a> SaveFile<'a> {
    fn lock(folder: &'a Path) -> Self {
        Self {
            folder,
            lock: lock(folder),
            read_error: None,
        }
    }

    fn create_folder_and_lock(folder: &'a Path) -> Self {
        Self {
            folder,
            lock: fs::create_dir_all(folder).and_then(|()| lock(folder)),
            read_error: None,
        }
    }

    fn path(&self) -> PathBuf {
        self.folder.join(SAVE)
    }

    fn left_alone(&self, warning: &'static str, cause: &str) -> Failure {
        let detail = format!(
            "{} is left as it is, because {cause}",
            self.path().display()
        );
        Failure { warning, detail }
    }
}

impl Medium for SaveFile<'_> {
    type Error = Failure;
    const IS_SHARED: bool = true;

    fn read<T>(&mut self, reader: impl FnOnce(Option<&[u8]>) -> T) -> Result<T, Failure> {
        Ok(match read(&self.path()) {
            Ok(saved) => reader(Some(&saved)),
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                reader(None)
            }
            Err(error) => {
                // An unreadable file is given as an empty one, which is not a save and so is set aside.
                self.read_error = Some(error);
                reader(Some(&[]))
            }
        })
    }

    fn write(&mut self, saved: &[u8]) -> Result<(), Failure> {
        let unwritable = |cause: &io::Error| Failure {
            warning: "Your records cannot be saved, so they will last only until you quit.",
            detail: format!("cannot save in {}: {cause}", self.folder.display()),
        };
        self.lock.as_ref().map_err(unwritable)?;
        palmetto_atomic_file::replace(&self.path(), saved)
            .map_err(|error| unwritable(&naming(SAVE, error)))
    }

    fn set_aside(&mut self, cause: SaveError) -> Result<(), Failure> {
        let cause = match &self.read_error {
            Some(error) => format!("it cannot be read ({error})"),
            None => cause.to_string(),
        };
        let path = self.path();
        let kept = palmetto_atomic_file::follow_links(&path)
            .and_then(|target| keep_aside(&target, "damaged"))
            .map_err(|error| {
                self.left_alone(
                    "Your saved data could not be read. New records will not be saved.",
                    &format!("{cause} and cannot be moved aside ({error})"),
                )
            })?;
        let (path, kept) = (path.display(), kept.display());
        crate::tell(format_args!(
            "cannot use {path}, because {cause}; it is kept as {kept}"
        ));
        Ok(())
    }
}

/// The user's own data folder, if they have one.
pub(crate) fn usual_folder() -> Option<PathBuf> {
    Some(dirs::data_dir()?.join("palmetto"))
}

/// Merges the folder's save into the device, and says whether there is one. It changes nothing on
/// disk, and needs no lock because a save is only ever replaced whole.
pub(crate) fn peek(folder: &Path, device: &mut Device) -> anyhow::Result<bool> {
    let path = folder.join(SAVE);
    let cannot_read = || format!("cannot read {}", path.display());
    let saved = match read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(false),
        saved => saved.with_context(cannot_read)?,
    };
    device.merge(&saved).with_context(cannot_read)?;
    Ok(true)
}

/// Waits for the folder's lock, which lasts until the file is dropped or the process dies.
fn lock(folder: &Path) -> io::Result<File> {
    let path = folder.join(LOCK);
    // A lock needs only read access, which may be all that we have to another account's lock file.
    let file = File::open(&path)
        .or_else(|_| File::options().create(true).append(true).open(&path))
        .map_err(|error| naming(LOCK, error))?;
    file.lock_exclusive()?;
    Ok(file)
}

/// Puts a file's name in front of an error's message.
fn naming(file: &str, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{file}: {error}"))
}

fn modified(folder: &Path) -> Option<SystemTime> {
    fs::metadata(folder.join(SAVE)).ok()?.modified().ok()
}

pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Renames a file to the first free `PATH.LABEL-N`.
pub(crate) fn keep_aside(path: &Path, label: &str) -> io::Result<PathBuf> {
    let kept = (1..=u32::MAX)
        .map(|number| {
            let mut name = path.as_os_str().to_owned();
            name.push(format!(".{label}-{number}"));
            PathBuf::from(name)
        })
        .find(|kept| kept.symlink_metadata().is_err())
        .ok_or(ErrorKind::AlreadyExists)?;
    fs::rename(path, &kept)?;
    Ok(kept)
}

#[cfg(test)]
mod tests {
    use palmetto_os::{App, Event, Manifest, Os, Record, tables::Resources};

    use super::*;

    static RESOURCES: Resources = Resources::new();
    static MANIFEST: Manifest = Manifest::new("game", &RESOURCES);

    /// Notes its best when it is paused.
    struct Game;

    impl App for Game {
        fn handle(&mut self, event: Event, os: &mut Os) {
            if event == Event::Paused {
                os.submit(Record::highest(1), 42);
            }
        }
    }

    #[test]
    fn closing_stores_the_best_of_a_running_game() {
        let folder = tempfile::tempdir().unwrap();
        let mut game = Game;
        let mut device = Device::new(0);
        device.install(&MANIFEST, &mut game).unwrap();
        device.launch("game");
        let blank = device.saved_data().to_vec();

        let mut machine = Machine::new(device);
        Storage::new(Some(folder.path().into())).close(&mut machine);
        let stored = fs::read(folder.path().join(SAVE)).unwrap();
        assert_ne!(stored, blank);
        assert_eq!(stored, machine.device.saved_data());
    }
}

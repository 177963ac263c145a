//! Saved data in a folder that several simulators may share.
//!
//! Each save holds the folder's lock while it merges in the save file and replaces it, so that no
//! simulator undoes another's work. If a stopped process holds the lock, the data goes to a file beside
//! the save file. Every load merges such files in, and the next save that gets the lock deletes them.

mod background;
mod folder;
mod guest;
mod lock;
mod save_file;

use std::{
    fs,
    io::ErrorKind,
    path::PathBuf,
    time::{Duration, SystemTime},
};

use anyhow::{Context, ensure};
use palmetto_host::{Saver, Trouble, Troubles};
use palmetto_os::{Device, Input, SaveError};

use background::BackgroundWrite;
pub(crate) use folder::{Folder, keep_aside, read, usual_folder};
use lock::{LOCK, PATIENCE, lock};
use save_file::{Failure, SaveFile};

use super::machine::Machine;

/// Loads and saves a device's data. Trouble is reported on standard error, and never stops play.
pub(crate) struct Storage {
    /// Without a folder, nothing is loaded or saved.
    folder: Option<Folder>,
    saver: Saver,
    /// The save file's modification time when it was last read or written.
    last_modified: Option<SystemTime>,
    /// Whether another process held the lock at the last try.
    is_locked_out: bool,
    /// Whether saves in play are written in the background.
    is_real_time: bool,
    background: Option<BackgroundWrite>,
    /// Whether a write in the background has failed. The next save waits for the disk, and reports why.
    has_background_failed: bool,
    /// The latest trouble, in few enough words for an alert.
    warning: Option<&'static str>,
}

impl Storage {
    pub(crate) fn new(folder: Option<Folder>) -> Self {
        Self {
            folder,
            saver: Saver::default(),
            last_modified: None,
            is_locked_out: false,
            is_real_time: false,
            background: None,
            has_background_failed: false,
            warning: None,
        }
    }

    /// Gives a new device its saved data, or a guest only the Prefs.
    pub(crate) fn start(&mut self, machine: &mut Machine) {
        match self.folder.as_ref().filter(|folder| folder.is_guest) {
            // If the save file cannot be used, the guest's first save says so.
            Some(folder) => _ = guest::prefs(folder).map(|prefs| machine.merge(&prefs)),
            None => {
                self.load(machine);
                for saved in self.folder.iter().flat_map(Folder::saves_of_other_apps) {
                    // The file is left as it is, so nothing is lost if it cannot be merged.
                    _ = machine.merge(&saved);
                }
            }
        }
    }

    /// Has saves in play written in the background, because someone is watching the game.
    #[cfg(feature = "window")]
    pub(crate) fn in_real_time(self) -> Self {
        Self {
            is_real_time: true,
            ..self
        }
    }

    /// Merges the save file into the device.
    pub(crate) fn load(&mut self, machine: &mut Machine) {
        self.wait_for_background();
        if let Some(folder) = self.folder.clone() {
            // Loading creates no folder.
            let mut file = match folder.path.is_dir() {
                true => self.open(&folder),
                false => SaveFile::new(&folder, Err(ErrorKind::NotFound.into())),
            };
            let troubles = self.saver.load(&mut file, machine);
            merge_waiting(&folder, |saved| machine.merge(saved));
            self.finish(&folder, file, troubles);
        }
    }

    /// Loads the save file if another simulator has replaced it.
    pub(crate) fn load_if_changed(&mut self, machine: &mut Machine) {
        if (self.background.as_ref()).is_some_and(|write| !write.is_finished()) {
            return;
        }
        self.wait_for_background();
        let folder = self.folder.as_ref();
        if folder.is_some_and(|folder| modified(folder) != self.last_modified) {
            self.load(machine);
        }
    }

    pub(crate) fn store_if_asked(&mut self, machine: &mut Machine) {
        if machine.device.take_save_request() {
            self.store(machine);
        }
    }

    /// Merges in the save file, and stores whatever that lacks.
    pub(crate) fn store(&mut self, machine: &mut Machine) {
        self.wait_for_background();
        let has_failed = std::mem::take(&mut self.has_background_failed) || self.saver.is_behind();
        if let Some(folder) = self.folder.clone() {
            let mut file = self.open(&folder);
            let merged = merge_waiting(&folder, |saved| machine.merge(saved));
            // The merged files may go only once the disk has their data.
            file.writes_in_background =
                self.is_real_time && machine.device.is_in_use() && !has_failed && merged.is_empty();
            let troubles = self.saver.save(&mut file, machine);
            self.background = file.background.take();
            if !self.saver.is_behind() && (file.is_locked() || file.waiting.is_some()) {
                // A file that stays is only merged again.
                merged
                    .into_iter()
                    .for_each(|path| _ = fs::remove_file(path));
            }
            self.finish(&folder, file, troubles);
        }
    }

    /// Ends any recording at what the player last saw. Then pauses the app, so that a game in play is
    /// kept, and stores all that is not yet stored. It is an error if that fails.
    pub(crate) fn close(&mut self, machine: &mut Machine) -> anyhow::Result<()> {
        machine.end_recording();
        machine.input(Input::Focus(false));
        self.wait_for_background();
        let is_behind = self.saver.is_behind() || self.has_background_failed;
        if machine.device.take_save_request() || is_behind {
            self.store(machine);
        }
        ensure!(
            !self.saver.is_behind(),
            "the latest changes have not been saved"
        );
        Ok(())
    }

    /// Trouble that has not yet been shown on the device's own screen.
    #[cfg(feature = "window")]
    pub(crate) fn take_warning(&mut self) -> Option<&'static str> {
        self.warning.take()
    }

    fn wait_for_background(&mut self) {
        match self.background.take().map(BackgroundWrite::wait) {
            Some(Ok(time)) => self.last_modified = time,
            Some(Err(_)) => self.has_background_failed = true,
            None => {}
        }
    }

    /// Tries for the lock. Of a run of tries that find it held, only the first waits, and tells the user.
    fn open<'f>(&mut self, folder: &'f Folder) -> SaveFile<'f> {
        let patience = if self.is_locked_out {
            Duration::ZERO
        } else {
            PATIENCE
        };
        let lock = lock(&folder.path, patience);
        let is_held = lock
            .as_ref()
            .is_err_and(|error| error.kind() == ErrorKind::WouldBlock);
        if is_held && !self.is_locked_out {
            crate::tell(format_args!(
                "waiting for another process, which may be stopped, to release {}; \
                 meanwhile changes are saved beside {}",
                folder.path.join(LOCK).display(),
                folder.name
            ));
        }
        self.is_locked_out = is_held;
        SaveFile::new(folder, lock)
    }

    /// Reports the trouble of a load or a save, and releases the lock.
    fn finish(&mut self, folder: &Folder, file: SaveFile, troubles: Troubles<Failure>) {
        self.last_modified = modified(folder);
        for trouble in troubles {
            let Failure { warning, detail } = match trouble {
                Trouble::SetAside => {
                    self.warning = Some(
                        "Your saved data was damaged. What was whole is recovered, and the file is kept aside.",
                    );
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

/// Merges the folder's save into the device, and says whether there is one. It changes nothing on
/// disk, and needs no lock because a save is only ever replaced whole.
pub(crate) fn peek(folder: &Folder, device: &mut Device) -> anyhow::Result<bool> {
    let cannot_read = || format!("cannot read {}", folder.save_path().display());
    let saved = folder.read().with_context(cannot_read)?;
    if let Some(saved) = &saved {
        device.merge(saved).with_context(cannot_read)?;
    }
    let waiting = merge_waiting(folder, |saved| device.merge(saved));
    Ok(saved.is_some() || !waiting.is_empty())
}

/// Merges in the saves that wait beside the save file, and returns the paths of those that it could.
fn merge_waiting(
    folder: &Folder,
    mut merge: impl FnMut(&[u8]) -> Result<(), SaveError>,
) -> Vec<PathBuf> {
    let mut paths = folder.waiting_files();
    paths.retain(|path| read(path).is_ok_and(|saved| merge(&saved).is_ok()));
    paths
}

fn modified(folder: &Folder) -> Option<SystemTime> {
    fs::metadata(folder.save_path()).ok()?.modified().ok()
}

#[cfg(test)]
mod tests {
    use palmetto_os::{App, Database, Event, Manifest, Os, Record, Setting, tables::Resources};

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
    fn guest_sees_only_the_prefs_and_adds_its_results_without_taking_anything_away() {
        const SOUND: Setting = Setting(2);
        const NOTES: Database = Database::new(0);
        let folder = tempfile::tempdir().unwrap();
        let run = |is_guest: bool, work: &dyn Fn(&mut Device)| {
            let mut game = Game;
            let mut device = Device::new(0);
            device.install(&MANIFEST, &mut game).unwrap();
            device.input(Input::Entropy(is_guest.into()));
            let mut folder = Folder::new(folder.path().into(), &device, false);
            folder.is_guest = is_guest;
            let (mut storage, mut machine) = (Storage::new(Some(folder)), Machine::new(device));
            storage.start(&mut machine);
            work(&mut machine.device);
            storage.store(&mut machine);
            storage.store(&mut machine);
            storage.load(&mut machine);
            storage.close(&mut machine).unwrap();
            let seen = machine.device.saved_data();
            seen.windows(6).any(|bytes| bytes == b"secret")
        };

        assert!(run(false, &|device| {
            device.as_app("game", |os| NOTES.add(os, b"secret"));
            device.as_app("game", |os| os.submit(Record::highest(2), 900));
            device.as_app("prefs", |os| os.set_setting(SOUND, &[0]));
        }));
        let has_seen_secret = run(true, &|device| {
            assert_eq!(device.setting("prefs", SOUND), Some(&[0][..]));
            device.as_app("game", |os| NOTES.add(os, b"guest's"));
            device.as_app("game", |os| os.submit(Record::highest(2), 5));
            device.launch("game");
        });
        assert!(!has_seen_secret);
        assert!(run(false, &|device| {
            let found = device.as_app("game", |os| {
                let bests = [1, 2].map(|slot| os.record(Record::highest(slot)));
                (NOTES.count(os), bests)
            });
            assert_eq!(found, Some((2, [Some(42), Some(900)])));
        }));
    }

    #[test]
    fn list_of_apps_has_the_data_that_each_saved_as_a_program_of_its_own() {
        const COUNT: Setting<u8> = Setting::new(0);
        static OTHER: Manifest = Manifest::new("other", MANIFEST.resources());
        let folder = tempfile::tempdir().unwrap();
        // Runs a program, and counts one more run in each of its apps.
        let run = |seed: u64, manifests: &[&'static Manifest]| {
            let mut games = [Game, Game];
            let mut device = Device::new(seed);
            for (manifest, game) in manifests.iter().zip(&mut games) {
                device.install(manifest, game).unwrap();
            }
            let mut storage = Storage::new(Some(Folder::new(folder.path().into(), &device, false)));
            let mut machine = Machine::new(device);
            storage.start(&mut machine);
            let counts = Vec::from_iter(manifests.iter().flat_map(|manifest| {
                machine.device.as_app(manifest.name(), |os| {
                    let count = os.setting(COUNT).unwrap_or(0) + 1;
                    os.set_setting(COUNT, &count);
                    count
                })
            }));
            storage.close(&mut machine).unwrap();
            counts
        };
        assert_eq!(run(1, &[&OTHER]), [1]);
        assert_eq!(run(2, &[&MANIFEST]), [1]);
        assert_eq!(run(3, &[&MANIFEST, &OTHER]), [2, 2]);
        assert_eq!(run(4, &[&OTHER, &MANIFEST]), [3, 3]);
    }

    #[test]
    fn closing_stores_the_best_of_a_running_game() {
        let folder = tempfile::tempdir().unwrap();
        let mut game = Game;
        let mut device = Device::new(0);
        device.install(&MANIFEST, &mut game).unwrap();
        device.launch("game");
        let blank = device.saved_data().to_vec();

        let mut storage = Storage::new(Some(Folder::new(folder.path().into(), &device, false)));
        let mut machine = Machine::new(device);
        storage.close(&mut machine).unwrap();
        let stored = fs::read(folder.path().join("game.sav")).unwrap();
        assert_ne!(stored, blank);
        assert_eq!(stored, machine.device.saved_data());
    }
}

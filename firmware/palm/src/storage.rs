//! Keeps the saved data as the first record of a Palm OS database that belongs to the application.
//!
//! On a Palm that keeps its databases in flash (NVFS), a reset may delete the whole of a database that is being
//! written. So a save goes to a spare database first. Then a placeholder replaces the main database's old save,
//! which frees its room. Then the main database gets the new save, and the spare one is deleted. A closed database
//! has a whole save at every moment, and there are never more than two copies.

use core::ffi::CStr;

use heapless::Vec;
use palmetto_host::{Medium, Saver, Trouble, Troubles};
use palmetto_os::{Device, SaveError, Template};

use crate::{
    ids::strings,
    sys::{self, Database, Failed},
};

const DATABASE_TYPE: [u8; 4] = *b"Save";
/// The first record of a main database whose save is in the spare one. A record cannot be empty.
const PLACEHOLDER: &[u8] = &[0];

pub(crate) struct Storage<'a> {
    saver: Saver,
    record: FirstRecord<'a>,
}

impl<'a> Storage<'a> {
    /// Merges the stored copy into the device, launches an app, and warns the user of any trouble. `apps` are
    /// the names of the installed apps. Of several, only one with an unfinished game is launched.
    pub(crate) fn load_and_launch(apps: &[&'a str], device: &mut Device) -> Self {
        let mut saver = Saver::default();
        // The database is named after the app that was first when it was created, and the maker may have
        // reordered the apps since.
        let app = apps.iter().find(|app| has_database(app));
        let mut record = FirstRecord {
            app: app.unwrap_or(&apps[0]),
            must_keep_old: false,
        };
        // Loading comes before the launch, since a panic in the app would leave the record locked.
        // The warning comes after the launch, which closes every dialog.
        let troubles = saver.load(&mut record, device);
        if let [app] = apps {
            device.launch(app);
        } else if let Some(kept) = device.kept_app() {
            device.launch(kept);
        }
        warn(troubles, device);
        Self { saver, record }
    }

    pub(crate) fn store_if_asked(&mut self, device: &mut Device) {
        if device.take_save_request() {
            self.store(device);
        }
    }

    /// Stores any last changes, and retries a save that has failed.
    pub(crate) fn close(&mut self, device: &mut Device) {
        if device.take_save_request() || self.saver.is_behind() {
            self.store(device);
        }
    }

    fn store(&mut self, device: &mut Device) {
        warn(self.saver.save(&mut self.record, device), device);
    }
}

/// Whether either of the application's databases is named after this app.
fn has_database(app: &str) -> bool {
    let names = sys::own_creator().map(|creator| Name::both(creator, app));
    names.is_ok_and(|names| names.iter().any(|it| Database::exists(it.as_c_str())))
}

fn warn(troubles: Troubles<Failed>, device: &mut Device) {
    for trouble in troubles {
        match trouble {
            Trouble::SetAside => device.warn(strings::SET_ASIDE),
            Trouble::Preserved(cause) => device.warn(Template::new(strings::PRESERVED, &[&cause])),
            Trouble::Failed(Failed) => device.warn(strings::SAVE_FAILED),
        }
    }
}

/// The first record of an app's database.
struct FirstRecord<'a> {
    app: &'a str,
    /// Whether the record is unusable, so that the next write must keep it as the second record.
    must_keep_old: bool,
}

/// The name of one of an app's two databases, with a zero at its end.
struct Name(Vec<u8, 32>);

impl Name {
    /// The names of the main database and of the spare one. All applications share one set of names, so ours
    /// start with the creator id.
    fn both(creator: [u8; 4], app: &str) -> [Self; 2] {
        [b'-', b'+'].map(|joint| {
            let name = creator.into_iter().chain([joint]).chain(app.bytes());
            Self(name.take(31).chain([0]).collect())
        })
    }

    fn as_c_str(&self) -> &CStr {
        CStr::from_bytes_until_nul(&self.0).unwrap_or_default()
    }

    /// Opens the database, if it exists and has a first record other than the placeholder.
    fn open_if_filled(&self) -> Result<Option<Database>, Failed> {
        let Some(database) = Database::open(self.as_c_str())? else {
            return Ok(None);
        };
        let is_filled = database.with_first(|first| first.is_some_and(|it| it != PLACEHOLDER))?;
        Ok(is_filled.then_some(database))
    }

    /// Makes `saved` the database's first record, and closes the database.
    fn write(&self, creator: [u8; 4], saved: &[u8], keep_old: bool) -> Result<(), Failed> {
        // Palm OS deletes an application together with the databases that have its creator id.
        let mut database = match Database::open(self.as_c_str())? {
            Some(database) => database,
            None => Database::create(self.as_c_str(), DATABASE_TYPE, creator)?,
        };
        // This is done at every write, since a reset may have come just after the database was created.
        database.ask_for_backup()?;
        database.put_first(saved, keep_old)
    }
}

impl Medium for FirstRecord<'_> {
    type Error = Failed;
    const IS_SHARED: bool = false;

    fn read<T>(&mut self, reader: impl FnOnce(Option<&[u8]>) -> T) -> Result<T, Failed> {
        for name in Name::both(sys::own_creator()?, self.app) {
            if let Some(database) = name.open_if_filled()? {
                return database.with_first(reader);
            }
        }
        Ok(reader(None))
    }

    fn write(&mut self, saved: &[u8]) -> Result<(), Failed> {
        let creator = sys::own_creator()?;
        let [main, spare] = Name::both(creator, self.app);
        // An unusable record that only the spare database has moves to the main one, which will keep it.
        if self.must_keep_old
            && main.open_if_filled()?.is_none()
            && let Some(database) = spare.open_if_filled()?
        {
            database.with_first(|old| main.write(creator, old.unwrap_or_default(), false))??;
        }
        if main.open_if_filled()?.is_some() {
            // A spare database that a reset or a failure has left only takes up room.
            Database::delete(spare.as_c_str())?;
            spare.write(creator, saved, false)?;
            main.write(creator, PLACEHOLDER, self.must_keep_old)?;
            self.must_keep_old = false;
            // A save that has grown may not fit a second time. It is then read from the spare database.
            if main.write(creator, saved, false).is_err() {
                return Ok(());
            }
        } else {
            // The spare database may hold the only save, so it is not written.
            main.write(creator, saved, false)?;
        }
        Database::delete(spare.as_c_str())
    }

    fn set_aside(&mut self, _: SaveError) -> Result<(), Failed> {
        self.must_keep_old = true;
        Ok(())
    }
}

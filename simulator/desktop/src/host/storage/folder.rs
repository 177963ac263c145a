//! Which files of a data folder hold a program's saved data.
//!
//! Each program has a save file of its own. In saves of formats 1 and 2, all programs shared `palmetto.sav`.
//! Until a program first saves, it reads its apps' data from there. The `palmetto` command keeps that name,
//! and copies the shared file to `palmetto.sav.shared-N` before it writes one with only its own data.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read},
    path::{Path, PathBuf},
};

use palmetto_os::{Device, SHARED_SAVE_ROOM};
use palmetto_store::Store;

const SHARED_NAME: &str = "palmetto.sav";
const SHARED_LABEL: &str = "shared";
/// Marks a save that was written beside the save file while another process held the lock.
pub(super) const WAITING_LABEL: &str = "waiting";

/// A data folder, as one program uses it.
#[derive(Clone)]
pub(crate) struct Folder {
    pub(super) path: PathBuf,
    /// The name of the program's save file.
    pub(super) name: String,
    apps: Vec<String>,
    /// Whether the device is a [guest](super::guest), which is not shown the saved data.
    pub(crate) is_guest: bool,
}

impl Folder {
    /// The folder for the `palmetto` command, or else for a program with this device's apps. That
    /// program's file is named after its first app, unless another of its apps already has one.
    pub(crate) fn new(path: PathBuf, device: &Device, is_palmetto: bool) -> Self {
        let names = || {
            device
                .app_names()
                .skip(Device::BUILT_IN_APPS)
                .map(file_name)
        };
        let name = match is_palmetto {
            true => SHARED_NAME.into(),
            false => names()
                .find(|name| path.join(name).exists())
                .or_else(|| names().next())
                .unwrap_or_else(|| file_name("launcher")),
        };
        let apps = device.app_names().map(String::from).collect();
        Self {
            path,
            name,
            apps,
            is_guest: false,
        }
    }

    pub(crate) fn save_path(&self) -> PathBuf {
        self.path.join(&self.name)
    }

    /// The program's stored copy, if it has one. A file that is no valid save is given as it is.
    pub(super) fn read(&self) -> io::Result<Option<Vec<u8>>> {
        let saved = match read(&self.save_path()) {
            Err(error) if is_absent(&error) => return Ok(self.carry_over()),
            saved => saved?,
        };
        Ok(Some(self.own_part_of_shared(&saved).unwrap_or(saved)))
    }

    /// The saves in the files that are named after the program's other apps. Such an app may have been a
    /// program of its own, or the first of this program's apps.
    pub(super) fn saves_of_other_apps(&self) -> Vec<Vec<u8>> {
        let names = self.apps[Device::BUILT_IN_APPS..]
            .iter()
            .map(|app| file_name(app));
        let others = names.filter(|name| self.name != SHARED_NAME && *name != self.name);
        others
            .flat_map(|name| read(&self.path.join(name)))
            .collect()
    }

    /// Replaces the save file. The caller must hold the folder's lock.
    pub(super) fn write(&self, saved: &[u8]) -> io::Result<()> {
        palmetto_atomic_file::remove_abandoned_drafts(&self.save_path());
        self.keep_shared_copy()?;
        let own_part = self.own_part_of_shared(saved);
        palmetto_atomic_file::replace(&self.save_path(), own_part.as_deref().unwrap_or(saved))
    }

    /// Copies the save file if it has other programs' data, which a write would lose.
    fn keep_shared_copy(&self) -> io::Result<()> {
        let path = self.save_path();
        match read(&path) {
            Ok(saved) if self.own_part_of_shared(&saved).is_some() => {
                let copy = tempfile::NamedTempFile::new_in(&self.path)?;
                fs::write(&copy, saved)?;
                copy.as_file()
                    .set_permissions(fs::metadata(&path)?.permissions())?;
                copy.as_file().sync_all()?;
                copy.persist(free_name(&path, SHARED_LABEL)?)?;
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// The saves that wait to be merged into the save file. A guest leaves them for the next simulator.
    pub(super) fn waiting_files(&self) -> Vec<PathBuf> {
        if self.is_guest {
            return Vec::new();
        }
        self.files_labelled(&self.name, WAITING_LABEL)
    }

    /// The program's part of `saved`, if that is the shared file and holds other programs' data too.
    fn own_part_of_shared(&self, saved: &[u8]) -> Option<Vec<u8>> {
        if self.name != SHARED_NAME {
            return None;
        }
        let mut store = Store::new(vec![0; SHARED_SAVE_ROOM]);
        store.merge(saved).ok()?;
        store
            .retain_apps(&self.app_names())
            .then(|| store.bytes().into())
    }

    /// The program's part of the shared file, or of the latest copy that has any, for a program that has yet to save.
    fn carry_over(&self) -> Option<Vec<u8>> {
        if self.name == SHARED_NAME {
            return None;
        }
        let apps = self.app_names();
        let copies = self.files_labelled(SHARED_NAME, SHARED_LABEL);
        let mut prefs_only = None;
        for path in [self.path.join(SHARED_NAME)]
            .into_iter()
            .chain(copies.into_iter().rev())
        {
            let mut store = Store::new(vec![0; SHARED_SAVE_ROOM]);
            match read(&path).map(|saved| store.recover(&saved, &apps)) {
                Ok(Ok(_)) => {
                    store.retain_apps(&apps);
                    if apps[Device::BUILT_IN_APPS..]
                        .iter()
                        .any(|app| store.size_of(app) > 0)
                    {
                        return Some(store.bytes().into());
                    }
                    prefs_only.get_or_insert_with(|| store.bytes().into());
                }
                Err(error) if is_absent(&error) => {}
                Ok(Err(cause)) => tell_not_carried(&path, cause),
                Err(cause) => tell_not_carried(&path, cause),
            }
        }
        prefs_only
    }

    pub(super) fn app_names(&self) -> Vec<&str> {
        self.apps.iter().map(String::as_str).collect()
    }

    /// The files that are named `NAME.LABEL-` and anything more.
    fn files_labelled(&self, name: &str, label: &str) -> Vec<PathBuf> {
        let prefix = format!("{name}.{label}-");
        let entries = fs::read_dir(&self.path).into_iter().flatten().flatten();
        let mut paths: Vec<_> = entries
            .filter(|entry| entry.file_name().to_string_lossy().starts_with(&prefix))
            .map(|entry| entry.path())
            .collect();
        paths.sort();
        paths
    }
}

fn tell_not_carried(path: &Path, cause: impl std::fmt::Display) {
    let path = path.display();
    crate::tell(format_args!("no data is carried over from {path}: {cause}"));
}

/// The name of an app's save file. Characters that a file's name might not take are percent-encoded.
fn file_name(app: &str) -> String {
    let encode = |byte: u8| match byte {
        b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'-' | b'_' => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    app.bytes().map(encode).collect::<String>() + ".sav"
}

fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

/// The user's own data folder, if they have one.
pub(crate) fn usual_folder() -> Option<PathBuf> {
    Some(dirs::data_dir()?.join("palmetto"))
}

/// Reads a file up to the size of the largest save, so that a stray file of any size is refused quickly.
pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(SHARED_SAVE_ROOM as u64)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Renames a file to the first free `PATH.LABEL-N`.
pub(crate) fn keep_aside(path: &Path, label: &str) -> io::Result<PathBuf> {
    let kept = free_name(path, label)?;
    fs::rename(path, &kept)?;
    Ok(kept)
}

fn free_name(path: &Path, label: &str) -> io::Result<PathBuf> {
    (1..=u32::MAX)
        .map(|number| {
            let mut name = path.as_os_str().to_owned();
            name.push(format!(".{label}-{number}"));
            PathBuf::from(name)
        })
        .find(|kept| kept.symlink_metadata().is_err())
        .ok_or(ErrorKind::AlreadyExists.into())
}

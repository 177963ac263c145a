//! Replaces a file whole or not at all, by writing a temporary file beside it and renaming that.
//!
//! A symbolic link is followed, so the link stays and its target is replaced. A file that exists keeps
//! its permissions.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use tempfile::{NamedTempFile, TempPath};

/// Linux follows this many links in a row before it reports a loop.
const MAX_LINKS: usize = 40;
const DRAFT_PREFIX: &str = ".palmetto-";
const DRAFT_SUFFIX: &str = ".draft";
/// A draft lives for moments. One that is older than this was left by a process that died.
const MAX_DRAFT_AGE: Duration = Duration::from_secs(3600);

/// Replaces or creates the file at `path`. After a crash or a power cut, the file has either its old
/// contents or `bytes`.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = follow_links(path)?;
    let temporary = write_beside(&target, bytes)?;
    temporary.as_file().sync_all()?;
    temporary.persist(&target)?;
    // Syncing the folder makes the rename outlast a power cut. Not every platform can do it.
    let _ = File::open(folder_of(&target)).and_then(|folder| folder.sync_all());
    Ok(())
}

/// New contents that wait beside their file. Dropping a draft deletes it, and leaves the file as it was.
///
/// Use drafts to replace several files only once all of them could be written. Unlike [`replace`], a
/// draft does not wait for the disk, so it suits files that can be made again.
pub struct Draft {
    temporary: TempPath,
    target: PathBuf,
}

impl Draft {
    /// Writes `bytes` as a draft of the file at `path`.
    pub fn new(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        let target = follow_links(path)?;
        let temporary = write_beside(&target, bytes)?.into_temp_path();
        Ok(Self { temporary, target })
    }

    /// Puts the draft in the file's place.
    pub fn commit(self) -> io::Result<()> {
        Ok(self.temporary.persist(self.target)?)
    }
}

/// Deletes the drafts that a crash or a power cut has left beside the file at `path`. A draft that cannot be
/// deleted stays for the next call.
pub fn remove_abandoned_drafts(path: &Path) {
    let entries = follow_links(path).and_then(|target| fs::read_dir(folder_of(&target)));
    for entry in entries.into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_old = || {
            let modified = entry.metadata().and_then(|metadata| metadata.modified());
            modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > MAX_DRAFT_AGE))
        };
        if name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX) && is_old() {
            _ = fs::remove_file(entry.path());
        }
    }
}

/// The file that `path` leads to through any symbolic links. That file need not exist yet.
pub fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..=MAX_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path = folder_of(&path).join(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

fn write_beside(target: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    // `File::create_new` gives the usual permissions, whereas tempfile's own files are private.
    let temporary = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .suffix(DRAFT_SUFFIX)
        .make_in(folder_of(target), |path| File::create_new(path))?;
    let mut file = temporary.as_file();
    if let Ok(old) = fs::metadata(target) {
        file.set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    Ok(temporary)
}

fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|parent| *parent != Path::new(""));
    parent.unwrap_or(Path::new("."))
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn link_stays_and_its_target_is_created_and_then_keeps_its_mode() {
        let by_draft = |path: &Path, bytes: &[u8]| Draft::new(path, bytes)?.commit();
        for write in [replace, by_draft] {
            let folder = tempfile::tempdir().unwrap();
            let [link, file] = ["link", "file"].map(|name| folder.path().join(name));
            symlink("file", &link).unwrap();
            write(&link, b"first").unwrap();
            fs::set_permissions(&file, PermissionsExt::from_mode(0o750)).unwrap();
            write(&link, b"second").unwrap();
            assert!(link.is_symlink());
            assert_eq!(fs::read(&file).unwrap(), b"second");
            assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o750);
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
        }
    }

    #[test]
    fn abandoned_draft_is_removed_but_no_draft_in_use_and_no_other_file() {
        let folder = tempfile::tempdir().unwrap();
        let [file, other] = ["file", ".palmetto-backup"].map(|name| folder.path().join(name));
        let [abandoned, in_use] = [(); 2].map(|()| Draft::new(&file, b"new").unwrap());
        let abandoned = abandoned.temporary.keep().unwrap();
        for path in [&abandoned, &other] {
            let file = File::create(path).unwrap();
            file.set_modified(std::time::UNIX_EPOCH).unwrap();
        }
        remove_abandoned_drafts(&file);
        assert!(!abandoned.exists() && other.exists());
        in_use.commit().unwrap();
    }

    #[test]
    fn loop_of_links_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link");
        symlink("link", &link).unwrap();
        assert!(
            replace(&link, b"")
                .unwrap_err()
                .to_string()
                .contains("loop")
        );
    }
}

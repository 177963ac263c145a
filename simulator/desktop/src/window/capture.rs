//! The pictures and GIFs that the window saves in the current folder. None of them replaces a file.
//!
//! Each outcome is printed, and returned as a short message for the window.

use std::{
    env,
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use palmetto_host::{Instant, Pacer};
use palmetto_os::{Input, Screen};
use serde_json::Value;

use crate::{handheld::Scene, output::gif::Gif};

const GIF_SCALE: u16 = 2;

/// A GIF of the screen that is being recorded, in real time.
pub(super) struct Recording {
    gif: Gif,
    pacer: Pacer,
}

impl Recording {
    /// Fails if the GIF could not be saved, so that no play is recorded in vain.
    pub(super) fn start(now: Instant) -> Result<Self, String> {
        let folder = folder();
        tempfile::tempfile_in(&folder).map_err(|cause| refusal("GIF", &folder, &cause))?;
        Ok(Self {
            gif: Gif::of_screen(GIF_SCALE),
            pacer: Pacer::new(now),
        })
    }

    pub(super) fn input(&mut self, input: Input) {
        self.gif.input(input);
    }

    /// Notes that `scene` has been showing until `now`.
    pub(super) fn pass(&mut self, scene: &Scene, now: Instant) {
        let elapsed = self.pacer.take_elapsed(now);
        self.gif.pass(&scene.screen, &scene.marks, elapsed);
    }

    /// Saves the GIF, whose last frame is `scene`.
    pub(super) fn save(self, scene: &Scene) -> Result<String, String> {
        let bytes = self.gif.finish(&scene.screen, &scene.marks);
        save_and_tell("GIF", &[("gif", &bytes)])
    }
}

/// Saves a picture of the screen, and the device's dump under the same name.
pub(super) fn save_screenshot(screen: &Screen, dump: &Value) -> Result<String, String> {
    let (png, json) = (crate::to_png(screen), format!("{dump}\n"));
    save_and_tell("screenshot", &[("png", &png), ("json", json.as_bytes())])
}

fn save_and_tell(what: &str, files: &[(&str, &[u8])]) -> Result<String, String> {
    let folder = folder();
    let path = save(&folder, files).map_err(|cause| refusal(what, &folder, &cause))?;
    crate::tell(format_args!("saved {}", path.display()));
    Ok(format!(
        "Saved {}",
        path.file_name().unwrap_or_default().display()
    ))
}

fn refusal(what: &str, folder: &Path, cause: &io::Error) -> String {
    crate::tell(format_args!(
        "cannot save a {what} in {}: {cause}",
        folder.display()
    ));
    format!(
        "Cannot save a {what} in the current folder: {}",
        cause.kind()
    )
}

fn folder() -> PathBuf {
    env::current_dir().unwrap_or_else(|_| ".".into())
}

/// Writes each file, which is an extension and its bytes, as `palmetto-N`, for the first N that is free for
/// them all. Gives the first file's path.
fn save(folder: &Path, files: &[(&str, &[u8])]) -> io::Result<PathBuf> {
    for number in 1..=u32::MAX {
        let mut created = Vec::new();
        let outcome = files.iter().try_for_each(|(extension, bytes)| {
            let path = folder.join(format!("palmetto-{number}.{extension}"));
            let mut file = File::create_new(&path)?;
            created.push(path);
            file.write_all(bytes)
        });
        let Err(error) = outcome else {
            return Ok(created.swap_remove(0));
        };
        created.iter().for_each(|path| _ = fs::remove_file(path));
        if error.kind() != ErrorKind::AlreadyExists {
            return Err(error);
        }
    }
    Err(ErrorKind::AlreadyExists.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn number_is_taken_if_either_of_its_files_exists() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        fs::write(path("palmetto-1.png"), "old").unwrap();
        fs::write(path("palmetto-2.json"), "old").unwrap();

        let saved = save(folder.path(), &[("png", b"new"), ("json", b"null\n")]).unwrap();
        assert_eq!(saved, path("palmetto-3.png"));
        assert_eq!(fs::read(path("palmetto-3.json")).unwrap(), b"null\n");
        assert_eq!(fs::read(path("palmetto-2.json")).unwrap(), b"old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 4);
    }
}

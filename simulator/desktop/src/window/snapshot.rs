//! What the screenshot key saves: a picture, and the device's dump under the same name.

use std::{
    env,
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use palmetto_os::Screen;
use serde_json::Value;

/// Saves the picture and the dump in the current folder. Prints a message about the outcome, and returns it.
pub(super) fn take(screen: &Screen, dump: &Value) -> String {
    let folder = env::current_dir().unwrap_or_else(|_| ".".into());
    let message = match save(&folder, &crate::to_png(screen), dump) {
        Ok(path) => format!("saved {}", path.display()),
        Err(cause) => format!("cannot save a screenshot in {}: {cause}", folder.display()),
    };
    crate::tell(&message);
    message
}

/// Writes `palmetto-N.png` and `palmetto-N.json`, for the first N that has neither, and gives the
/// picture's path.
fn save(folder: &Path, png: &[u8], dump: &Value) -> io::Result<PathBuf> {
    let line = format!("{dump}\n");
    for number in 1..=u32::MAX {
        let picture = folder.join(format!("palmetto-{number}.png"));
        let outcome = create(&picture, png).and_then(|()| {
            create(&picture.with_extension("json"), line.as_bytes())
                .inspect_err(|_| drop(fs::remove_file(&picture)))
        });
        match outcome {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            outcome => return outcome.map(|()| picture),
        }
    }
    Err(ErrorKind::AlreadyExists.into())
}

/// Writes a new file. It never replaces a file, and removes a partly written one.
fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let written = File::create_new(path)?.write_all(bytes);
    written.inspect_err(|_| drop(fs::remove_file(path)))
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

        let saved = save(folder.path(), b"new", &Value::Null).unwrap();
        assert_eq!(saved, path("palmetto-3.png"));
        assert_eq!(fs::read(path("palmetto-3.json")).unwrap(), b"null\n");
        assert_eq!(fs::read(path("palmetto-2.json")).unwrap(), b"old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 4);
    }
}

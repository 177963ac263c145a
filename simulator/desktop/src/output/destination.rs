//! A command's output file, which is checked before the work and replaced whole after it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use palmetto_atomic_file::Draft;

/// The file to which a command writes its result.
pub struct Destination(PathBuf);

impl Destination {
    /// Checks now, rather than after a long run, that `path` can be written and is not the `source` script.
    pub fn new(path: &Path, source: Option<&Path>) -> Result<Self> {
        let check = || {
            ensure!(path.is_file() || !path.exists(), "it is not a plain file");
            if let (Ok(path), Some(Ok(source))) =
                (fs::canonicalize(path), source.map(fs::canonicalize))
            {
                ensure!(path != source, "it is the script");
            }
            Draft::new(path, b"")?;
            Ok(Self(path.to_owned()))
        };
        check().with_context(|| format!("cannot write {}", path.display()))
    }

    /// Replaces the file. After an error, the file is as it was.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        palmetto_atomic_file::replace(&self.0, bytes)
            .with_context(|| format!("cannot write {}", self.0.display()))
    }
}

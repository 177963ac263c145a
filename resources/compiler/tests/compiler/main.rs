//! The compiler as its users meet it: through the library, a build script and the command.

#[cfg(feature = "cli")]
mod cases;
#[cfg(feature = "cli")]
mod command;
#[cfg(feature = "cli")]
mod encodings;
mod errors;
mod generated;
mod limits;
#[cfg(feature = "palm")]
mod palm;
#[cfg(feature = "palm")]
mod pictures;
#[cfg(feature = "palm")]
mod scripts;
mod sources;
#[cfg(feature = "palm")]
mod warnings;

use std::fs;

use palmetto_rc::{Compiled, Options, Report, compile};
use tempfile::TempDir;

/// A temporary folder that holds these files.
fn folder(files: &[(&str, impl AsRef<[u8]>)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    folder
}

fn strict() -> Options {
    let mut options = Options::default();
    options.strict = true;
    options
}

/// Compiles the first of these files, as the command does.
fn for_palm(files: &[(&str, impl AsRef<[u8]>)]) -> Result<Compiled, Report> {
    let mut options = Options::default();
    options.for_palm = true;
    compile(folder(files).path().join(files[0].0), &options)
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Compiles the first of these files, as a build does.
fn build(files: &[(&str, impl AsRef<[u8]>)]) -> Result<Compiled, Report> {
    compile(folder(files).path().join(files[0].0), &strict())
}

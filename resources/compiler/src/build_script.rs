//! The compiler as Cargo's build scripts call it.

use std::path::Path;
use std::{env, fs, process};

use crate::{Options, compile};

/// Compiles `path` to `$OUT_DIR/<its stem>.rs`, or prints why not and fails the build.
///
/// ```no_run
/// // In the `main` of build.rs:
/// palmetto_rc::build("resources/notes.rcp");
/// ```
///
/// The crate depends on `palmetto-tables`, and takes the result in with
/// `mod resources { include!(concat!(env!("OUT_DIR"), "/notes.rs")); }`.
pub fn build(path: impl AsRef<Path>) {
    build_with(path, &Options::default());
}

/// As [`build`], with include folders, symbols or a language. A build is always strict.
pub fn build_with(path: impl AsRef<Path>, options: &Options) {
    if let Err(message) = write_module(path.as_ref(), options) {
        eprintln!("{message}");
        process::exit(1);
    }
}

fn write_module(path: &Path, options: &Options) -> Result<(), String> {
    let folder = env::var_os("OUT_DIR")
        .ok_or("error: OUT_DIR is not set: `palmetto_rc::build` belongs in a build script")?;
    let options = Options {
        strict: true,
        ..options.clone()
    };
    let compiled = compile(path, &options).map_err(|report| report.to_string())?;
    for file in compiled.report().files() {
        println!("cargo::rerun-if-changed={}", file.display());
    }
    for line in compiled.report().to_string().lines() {
        println!("cargo::warning={line}");
    }
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(".rs");
    let output = Path::new(&folder).join(name);
    let rust = compiled.rust().expect("the options are strict");
    fs::write(&output, rust)
        .map_err(|error| format!("error: cannot write {}: {error}", output.display()))
}

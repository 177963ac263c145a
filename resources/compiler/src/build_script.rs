//! The compiler as Cargo's build scripts call it.

use std::path::Path;
use std::{env, fs, process};

use crate::{Options, compile};

/// Compiles an app's .rcp file to Rust. Call it from the app's build script.
///
/// It writes `$OUT_DIR/NAME.rs` for `NAME.rcp`, and tells Cargo to run the script again when the
/// .rcp file, or any include, picture or font that it uses, changes. A relative `path` starts at
/// the app's crate. Warnings appear as Cargo's warnings. On an error, it prints the diagnostics and
/// exits, which fails the build.
///
/// ```no_run
/// // In the `main` of build.rs:
/// palmetto_rc::build("resources/notes.rcp");
/// ```
///
/// The app's crate must depend on `palmetto-tables`, and includes the generated file as a module:
///
/// ```text
/// mod resources {
///     include!(concat!(env!("OUT_DIR"), "/notes.rs"));
/// }
/// ```
///
/// The module has `RESOURCES`, which holds all the tables, and a typed constant for each name in
/// the .rcp file: `FORM ID MainForm` gives `MAIN_FORM`, a `FormId`. To pass include folders,
/// symbols, a language or an encoding, use [`build_with`].
pub fn build(path: impl AsRef<Path>) {
    build_with(path, &Options::default());
}

/// Compiles an app's .rcp file to Rust as [`build`] does, with the include folders, symbols,
/// languages and encoding of `options`. [`Options::strict`] is always turned on.
///
/// ```no_run
/// let mut options = palmetto_rc::Options::default();
/// options.encoding = Some("macintosh".into());
/// palmetto_rc::build_with("resources/notes.rcp", &options);
/// ```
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

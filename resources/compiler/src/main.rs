//! The `palmetto-rc` command: checks an .rcp file, and writes its Rust tables or its header.

use std::error::Error;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use palmetto_rc::{Options, compile};

/// Checks a PilRC resource file, and can write it as Rust tables for Palmetto.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// Also look in DIR for includes, pictures and fonts
    #[arg(short = 'I', value_name = "DIR")]
    include_folders: Vec<PathBuf>,
    /// Define a symbol, as 1 if no value is given
    #[arg(short = 'D', value_name = "NAME[=VALUE]")]
    defines: Vec<String>,
    /// Apply the TRANSLATION blocks of this language
    #[arg(short = 'L', value_name = "LANGUAGE")]
    languages: Vec<String>,
    /// Give unknown names automatic ids, and write those to a C header
    #[arg(short = 'H', value_name = "FILE")]
    header: Option<PathBuf>,
    /// Print only errors and warnings
    #[arg(short)]
    quiet: bool,
    /// Check as a build does, and write the Rust tables
    #[arg(long, value_name = "FILE.rs")]
    rust: Option<PathBuf>,
    /// The resource file
    #[arg(value_name = "FILE.rcp")]
    source: PathBuf,
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            tell(&error);
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Arguments) -> Result<(), Box<dyn Error>> {
    let mut options = Options::default();
    options.include_folders = arguments.include_folders;
    options.defines = arguments.defines;
    options.languages = arguments.languages;
    options.automatic_ids = arguments.header.is_some();
    options.strict = arguments.rust.is_some();
    let compiled = compile(&arguments.source, &options)?;
    if !compiled.report().is_empty() {
        tell(compiled.report());
    }

    let header = arguments.header.as_deref().or(compiled.header_path());
    let outputs = [
        header.zip(Some(compiled.header())),
        arguments.rust.as_deref().zip(compiled.rust()),
    ];
    for (path, text) in outputs.iter().flatten() {
        let existing = path.canonicalize().ok();
        let is_source = |file: &Path| existing.is_some() && file.canonicalize().ok() == existing;
        if compiled.report().files().any(is_source) {
            return Err(format!(
                "error: will not overwrite {}, which is one of the sources",
                path.display()
            )
            .into());
        }
        replace(path, text)
            .map_err(|error| format!("error: cannot write {}: {error}", path.display()))?;
    }
    if !arguments.quiet {
        tell(&format!("{}: no errors", arguments.source.display()));
    }
    Ok(())
}

/// Unlike `eprintln`, this does not panic when the reader has gone.
fn tell(message: &dyn std::fmt::Display) {
    _ = writeln!(io::stderr(), "{message}");
}

/// Writes all of a file or none of it. One that is already right keeps its date, for `make`.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    if path.exists() && !path.is_file() {
        return fs::write(path, text);
    }
    if fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let mut draft = target.clone().into_os_string();
    draft.push(format!(".{}.tmp", std::process::id()));
    fs::write(&draft, text)
        .and_then(|()| fs::rename(&draft, target))
        .inspect_err(|_| _ = fs::remove_file(&draft))
}

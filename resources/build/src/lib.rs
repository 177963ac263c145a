//! The command `palmetto build`. It compiles an app's crate for a browser, a Pico or a Palm, and packs
//! the result as a site, a .uf2 file or a .prc file. docs/shipping.md is its manual.

mod cargo;
mod drive;
mod palm;
mod paths;
mod pico;
mod project;
mod toolchain;
mod web;

use std::{
    ffi::OsString,
    fs,
    io::{self, Write},
    path::Path,
};

use anyhow::{Context, Result};
use clap::Parser;
use palmetto_output::{Inputs, Kind, Output, exit_with_usage};

/// The command's line in `palmetto --help`.
pub const ABOUT: &str = "Build the app in this folder for a browser, a Pico or a Palm";

#[derive(Parser)]
#[command(about = ABOUT, subcommand_value_name = "HOST", subcommand_help_heading = "Hosts")]
enum Host {
    /// Make a static site
    Web(web::Arguments),
    /// Make a .uf2 file for a Raspberry Pi Pico
    Pico(pico::Arguments),
    /// Make a .prc file for Palm OS 5
    Palm(palm::Arguments),
}

/// Does what a command line asks. Its first word is the name for a usage line. The process exits here if
/// the line is bad or asks for help.
pub fn run(line: Vec<OsString>) -> Result<()> {
    match Host::try_parse_from(line).unwrap_or_else(|error| exit_with_usage(error)) {
        Host::Web(arguments) => web::build(arguments),
        Host::Pico(arguments) => pico::build(arguments),
        Host::Palm(arguments) => palm::build(arguments),
    }
}

/// Checks that the file to be built may be written, and makes its folder if need be. Call it before the build,
/// so that a refusal comes at once.
fn prepare_output(path: &Path, kind: Kind) -> Result<Output> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    }
    Ok(Output::new(path, kind, &Inputs::default())?)
}

/// Writes the file that was built, and announces it.
fn deliver(output: &Output, bytes: &[u8]) -> Result<()> {
    output.write(bytes)?;
    announce(output.path());
    Ok(())
}

/// Prints the path of what was built. It is all that goes to standard output, so a script can read it.
fn announce(path: &Path) {
    let _ = writeln!(io::stdout(), "{}", path.display()); // The reader may have gone.
}

//! The `palmetto-rc` command, which stands in for PilRC and can also write Rust tables.

mod arguments;
mod output;

use std::error::Error;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use palmetto_rc::palm::Resource;
use palmetto_rc::{Compiled, compile};
use palmetto_tables::Text;

use arguments::Arguments;
use output::Output;

/// The largest resource that HotSync can install.
const HOTSYNC_LIMIT: usize = 65_505;

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            tell(error);
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let arguments = Arguments::read()?;
    if arguments.script().is_none() {
        tell("warning: `-Fg` has no effect: text is measured in Palm Latin's widths");
    }
    let compiled = compile(&arguments.source, &arguments.options())?;
    if !compiled.report().is_empty() {
        tell(compiled.report());
    }

    let mut outputs = Vec::new();
    if arguments.wants_resources() {
        outputs = resource_files(&arguments, compiled.palm_resources());
    }
    if let Some(path) = arguments.header.as_deref().or(compiled.header_path()) {
        outputs.push(Output::code(path, compiled.header()));
    }
    if let Some((path, rust)) = arguments.rust.as_deref().zip(compiled.rust()) {
        outputs.push(Output::code(path, rust));
    }
    if arguments.dependencies || arguments.only_dependencies {
        let rule = make_rule(&outputs, &compiled);
        if arguments.only_dependencies {
            outputs.clear();
        }
        outputs.push(Output::new(arguments.beside_source("d"), rule));
    }
    if arguments.check {
        outputs.clear();
    }
    output::write_all(&outputs, compiled.report().files())?;
    if !arguments.quiet {
        tell(match outputs.as_slice() {
            [] => format!("{}: no errors", arguments.source.display()),
            [only] => format!("Wrote {}", only.path.display()),
            [first, rest @ ..] => format!("Wrote {} and {} more", first.path.display(), rest.len()),
        });
    }
    Ok(())
}

/// The database or the .bin files, and their listing.
fn resource_files(arguments: &Arguments, resources: Vec<Resource>) -> Vec<Output> {
    let mut outputs = Vec::new();
    if arguments.database {
        outputs.push(Output::database(
            arguments.database_path(),
            arguments.database().encode(&resources),
        ));
    }
    let mut listing = String::new();
    for resource in resources {
        let (kind, id, size) = (Text(&resource.kind), resource.id, resource.bytes.len());
        if size > HOTSYNC_LIMIT && !arguments.allow_large {
            tell(format!(
                "warning: `{kind}` resource {id} has {size} bytes, and HotSync takes {HOTSYNC_LIMIT}"
            ));
        }
        if !arguments.database {
            // Path separators in a resource's type are replaced, so that the file cannot land in
            // another folder.
            let name = format!("{kind}{id:04x}.bin").replace(['/', '\\', ':'], "_");
            let path = arguments
                .output()
                .map_or(PathBuf::new(), Path::to_owned)
                .join(name);
            listing += &format!("\tres '{kind}', {id}, \"{}\"\n", path.display());
            outputs.push(Output::new(path, resource.bytes));
        }
    }
    outputs.extend(
        arguments
            .listing
            .as_ref()
            .map(|path| Output::new(path, listing)),
    );
    outputs
}

fn make_rule(outputs: &[Output], compiled: &Compiled) -> String {
    let escape = |path: &Path| {
        path.to_string_lossy()
            .replace(' ', "\\ ")
            .replace('#', "\\#")
            .replace('$', "$$")
    };
    let targets = Vec::from_iter(outputs.iter().map(|output| escape(&output.path)));
    let sources = Vec::from_iter(compiled.report().files().map(escape));
    format!("{}: {}\n", targets.join(" "), sources.join(" "))
}

/// Prints a line to standard error. Unlike `eprintln`, this does not panic on a closed pipe.
fn tell(message: impl Display) {
    _ = writeln!(io::stderr(), "{message}");
}

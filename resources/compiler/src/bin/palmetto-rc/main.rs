//! The `palmetto-rc` command, which stands in for PilRC and can also write Rust tables.

mod arguments;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use palmetto_output::{Inputs, Kind, Output, tell, write_all};
use palmetto_rc::palm::Resource;
use palmetto_rc::{Compiled, compile};
use palmetto_tables::Text;

use arguments::Arguments;

/// The largest resource that HotSync can install.
const HOTSYNC_LIMIT: usize = 65_505;

/// A file that the run is to write.
struct Product {
    path: PathBuf,
    kind: Kind,
    bytes: Vec<u8>,
}

impl Product {
    fn new(path: impl Into<PathBuf>, kind: Kind, bytes: impl Into<Vec<u8>>) -> Self {
        let (path, bytes) = (path.into(), bytes.into());
        Self { path, kind, bytes }
    }
}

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

    let mut products = Vec::new();
    if arguments.wants_resources() {
        products = resource_files(&arguments, compiled.palm_resources());
    }
    if let Some(path) = arguments.header.as_deref().or(compiled.header_path()) {
        products.push(Product::new(path, Kind::Header, compiled.header()));
    }
    if let Some((path, rust)) = arguments.rust.as_deref().zip(compiled.rust()) {
        products.push(Product::new(path, Kind::Rust, rust));
    }
    if arguments.dependencies || arguments.only_dependencies {
        let rule = make_rule(&products, &compiled);
        if arguments.only_dependencies {
            products.clear();
        }
        products.push(Product::new(
            arguments.beside_source("d"),
            Kind::MakeRule,
            rule,
        ));
    }
    if arguments.check {
        products.clear();
    }
    write(&products, &compiled).map_err(|error| format!("error: {error}"))?;
    if !arguments.quiet {
        tell(match products.as_slice() {
            [] => format!("{}: no errors", arguments.source.display()),
            [only] => format!("Wrote {}", only.path.display()),
            [first, rest @ ..] => format!("Wrote {} and {} more", first.path.display(), rest.len()),
        });
    }
    Ok(())
}

/// The database or the .bin files, and their listing.
fn resource_files(arguments: &Arguments, resources: Vec<Resource>) -> Vec<Product> {
    let mut products = Vec::new();
    if arguments.database {
        products.push(Product::new(
            arguments.database_path(),
            Kind::Database,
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
            products.push(Product::new(path, Kind::Resource, resource.bytes));
        }
    }
    products.extend(
        arguments
            .listing
            .as_ref()
            .map(|path| Product::new(path, Kind::Listing, listing)),
    );
    products
}

fn make_rule(products: &[Product], compiled: &Compiled) -> String {
    let escape = |path: &Path| {
        path.to_string_lossy()
            .replace(' ', "\\ ")
            .replace('#', "\\#")
            .replace('$', "$$")
    };
    let targets = Vec::from_iter(products.iter().map(|product| escape(&product.path)));
    let sources = Vec::from_iter(compiled.report().files().map(escape));
    format!("{}: {}\n", targets.join(" "), sources.join(" "))
}

/// Writes all of the run's files, or leaves all of the earlier files as they were.
fn write(products: &[Product], compiled: &Compiled) -> Result<(), palmetto_output::Error> {
    let inputs = Inputs::new(compiled.report().inputs());
    let check = |product: &Product| Output::new(&product.path, product.kind, &inputs);
    let outputs: Vec<Output> = products.iter().map(check).collect::<Result<_, _>>()?;
    write_all(outputs.iter().zip(products.iter().map(|it| &*it.bytes)))
}

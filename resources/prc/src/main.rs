//! Packs an app's ARM code and resources into an application for Palm OS 5. docs/palm.md has the layout.

mod image;
mod stub;

mod ids {
    include!(concat!(env!("OUT_DIR"), "/host.rs"));
}

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Parser;
use palmetto_output::{Inputs, Kind, Output, exit_with_usage, tell};
use palmetto_rc::{
    Compiled, Options,
    palm::{Database, Resource},
};
use palmetto_tables::Text;

use image::Image;

/// The type of the resources that hold the ARM code, with ids from 0.
const CODE_TYPE: [u8; 4] = *b"armc";
/// The ARM code is split into resources of this size, since HotSync refuses a resource of nearly 64
/// KiB.
const PIECE_SIZE: usize = 32 << 10;

/// Packs ARM code and resources into an application for Palm OS 5.
#[derive(Parser)]
struct Arguments {
    /// The binary, as linked for palmetto-palm
    elf: PathBuf,
    /// The app's .rcp file, which gives its APPLICATIONICONNAME and APPLICATION, and the host's
    #[arg(required = true)]
    sources: Vec<PathBuf>,
    /// The .prc file
    #[arg(short)]
    output: PathBuf,
}

fn main() -> ExitCode {
    let arguments = Arguments::try_parse().unwrap_or_else(|error| exit_with_usage(error));
    match pack(arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            tell(format_args!("palmetto-prc: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn pack(arguments: Arguments) -> Result<()> {
    let Arguments {
        elf,
        sources,
        output,
    } = arguments;
    let image = Image::read(&elf).with_context(|| format!("cannot use {}", elf.display()))?;
    let mut resources = stub::resources(&image);
    let pieces = (0..).zip(image.bytes.chunks(PIECE_SIZE));
    resources.extend(pieces.map(|(id, piece)| Resource::new(CODE_TYPE, id, piece.to_vec())));
    let mut inputs = vec![elf];
    for source in &sources {
        let compiled = compile(source)?;
        inputs.extend(compiled.report().inputs().map(Path::to_owned));
        resources.extend(compiled.palm_resources());
    }
    let file = database(&resources)?.encode(&resources);
    Ok(Output::new(output, Kind::Database, &Inputs::new(inputs))?.write(&file)?)
}

fn compile(source: &Path) -> Result<Compiled> {
    let mut options = Options::default();
    options.automatic_ids = true;
    options.for_palm = true;
    let compiled = palmetto_rc::compile(source, &options).map_err(|report| anyhow!("{report}"))?;
    if !compiled.report().is_empty() {
        tell(compiled.report());
    }
    Ok(compiled)
}

fn database(resources: &[Resource]) -> Result<Database> {
    let mut seen = BTreeSet::new();
    for Resource { kind, id, .. } in resources {
        ensure!(
            seen.insert((kind, id)),
            "the Palm host needs `{}` resource {id} for itself: give the app's another id",
            Text(kind)
        );
    }
    let find = |kind: &[u8; 4], statement: &str| {
        let resource = resources.iter().find(|it| it.kind == *kind);
        resource
            .map(|it| it.bytes.as_slice())
            .with_context(|| format!("a Palm application needs {statement} in its .rcp file"))
    };
    let name = find(
        b"tAIN",
        r#"a name, such as `APPLICATIONICONNAME ID 1000 "Tally"`,"#,
    )?;
    let creator = find(
        b"APPL",
        r#"a creator id, such as `APPLICATION ID 1 "Taly"`,"#,
    )?;
    let mut database = Database::default();
    database.name = Text(name).to_string().trim_end_matches('\0').into();
    database.kind = *b"appl";
    database.creator = creator
        .try_into()
        .context("a creator id has four characters")?;
    database.backup = true;
    Ok(database)
}

//! `palmetto build palm`.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use clap::Parser;
use palmetto_output::Kind;
use palmetto_rc::{Compiled, SOURCE_VARIABLE_PREFIX, SourceArguments};

use crate::{
    cargo::{self, Built, Target},
    project::{Project, Selection},
};

const TARGET: Target = Target {
    triple: "armv4t-none-eabi",
    // Palm OS loads the image wherever it finds memory, so the code is position-independent and relocates
    // itself. palmetto-palm provides the linker script.
    flags: &[
        "-Crelocation-model=pic",
        "-Clink-arg=-pie",
        "-Clink-arg=--no-dynamic-linker",
        "-Clink-arg=-znotext",
        "-Clink-arg=-znorelro",
        "-Clink-arg=--nmagic",
        "-Clink-arg=-Tpalm.x",
    ],
    has_prebuilt_core: false,
};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The file to write [default: target/palmetto/NAME.prc]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    selection: Selection,
}

/// An .rcp file and its options, as `palmetto_rc::build` reports them.
#[derive(Parser)]
#[command(no_binary_name = true)]
struct Source {
    path: PathBuf,
    #[command(flatten)]
    arguments: SourceArguments,
}

pub(crate) fn build(arguments: Arguments) -> Result<()> {
    let project = Project::find(arguments.selection, "palm")?;
    let path = arguments.output.unwrap_or_else(|| project.output(".prc"));
    let output = crate::prepare_output(&path, Kind::Database)?;
    let Some(built) = cargo::build(&project, &TARGET, None)? else {
        return Ok(());
    };
    let source = choose_source(&project, &built)?;
    let resources = compile(&project, &source)?.palm_resources();
    let file = palmetto_prc::pack(&built.binary, resources).with_context(|| {
        format!(
            "cannot make a Palm application of {}",
            source.path.display()
        )
    })?;
    crate::deliver(&output, &file)
}

/// Of the .rcp files that the crate's build script compiled, chooses the one that is named after the
/// binary, or else the first.
fn choose_source(project: &Project, built: &Built) -> Result<Source> {
    let sources = built.variables.iter().filter_map(|(variable, line)| {
        Some((variable.strip_prefix(SOURCE_VARIABLE_PREFIX)?, line))
    });
    let (_, line) = sources
        .min_by_key(|(name, _)| *name != project.binary)
        .context(
            "a Palm application takes its name and creator id from an .rcp file, \
             and this crate's build script compiles none",
        )?;
    Ok(Source::try_parse_from(line.split('\t'))?)
}

/// Compiles the source in Palm's format. Its warnings are not shown: the build script has shown those that
/// concern the app, and the rest are about Palm's copies of pictures, which the app does not draw.
fn compile(project: &Project, source: &Source) -> Result<Compiled> {
    let mut options = source.arguments.options();
    for folder in &mut options.include_folders {
        *folder = project.folder().join(&folder);
    }
    options.automatic_ids = true;
    options.for_palm = true;
    let path = project.folder().join(&source.path);
    palmetto_rc::compile(path, &options).map_err(|report| anyhow!("{report}"))
}

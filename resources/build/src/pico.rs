//! `palmetto build pico`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use elf2flash_core::{
    NoProgress,
    boards::{BoardInfo, RP2040, RP2350},
    elf2uf2,
};
use palmetto_output::{Kind, tell};

use crate::{
    cargo::{self, Target},
    drive::Drive,
    project::{Project, Selection},
};

/// The boards that `palmetto_app::main!` knows.
const BOARDS: [&str; 4] = ["restouch35", "breadboard-kit", "st75161", "st7796"];

/// A model of the Pico.
pub(crate) struct Model {
    pub(crate) name: &'static str,
    /// The Board-ID in the INFO_UF2.TXT of its boot loader's drive, which is also the drive's name.
    pub(crate) drive: &'static str,
    /// The end of its images' names.
    ending: &'static str,
    triple: &'static str,
    chip: &'static dyn BoardInfo,
}

pub(crate) const PICO: Model = Model {
    name: "Pico",
    drive: "RPI-RP2",
    ending: ".uf2",
    triple: "thumbv6m-none-eabi",
    chip: &RP2040,
};

pub(crate) const PICO_2: Model = Model {
    name: "Pico 2",
    drive: "RP2350",
    ending: "-pico2.uf2",
    triple: "thumbv8m.main-none-eabihf",
    chip: &RP2350,
};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The display and buttons that the Pico is wired to. A binary that names its own board needs none
    #[arg(long, value_name = "NAME", value_parser = BOARDS)]
    board: Option<String>,
    /// Build for a Pico 2, whose chip is the RP2350. --flash tells the model by its drive
    #[arg(long, conflicts_with = "flash")]
    pico2: bool,
    /// The file to write [default: target/palmetto/NAME-BOARD.uf2]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Build for the Pico or Pico 2 that was plugged in with its BOOTSEL button held, and copy the file to it
    #[arg(long, conflicts_with = "clippy")]
    flash: bool,
    /// Where that Pico's drive is mounted [default: look for it]
    #[arg(long, value_name = "DIR", requires = "flash")]
    drive: Option<PathBuf>,
    #[command(flatten)]
    selection: Selection,
}

pub(crate) fn build(arguments: Arguments) -> Result<()> {
    let project = Project::find(arguments.selection, "pico")?;
    let board = arguments.board.as_deref();
    check_board(&project, board)?;
    let drive = arguments.flash.then(|| Drive::find(arguments.drive));
    let drive = drive.transpose()?;
    let model = match &drive {
        Some(drive) => drive.model,
        None if arguments.pico2 => &PICO_2,
        None => &PICO,
    };
    let target = Target {
        triple: model.triple,
        // cortex-m-rt provides the linker script, which includes palmetto-pico's memory map.
        flags: &["-Clink-arg=--nmagic", "-Clink-arg=-Tlink.x"],
        has_prebuilt_core: true,
    };
    let ending = board.map(|name| format!("-{name}")).unwrap_or_default() + model.ending;
    let path = arguments.output.unwrap_or_else(|| project.output(&ending));
    let output = crate::prepare_output(&path, Kind::Uf2)?;
    let Some(built) = cargo::build(&project, &target, board)? else {
        return Ok(());
    };

    let mut image = Vec::new();
    elf2uf2(&built.binary, &mut image, model.chip, NoProgress)
        .context("cannot make a .uf2 file")?;
    crate::deliver(&output, &image)?;
    if let Some(drive) = drive {
        drive.flash(&image)?;
        tell(format_args!(
            "Copied it to {}. The {} restarts by itself.",
            drive.path.display(),
            model.name
        ));
    }
    Ok(())
}

/// `palmetto_app::main!` needs a board. A binary that calls `palmetto_pico` itself names its own.
fn check_board(project: &Project, board: Option<&str>) -> Result<()> {
    let uses_main = project.depends_on("palmetto-app");
    ensure!(
        board.is_some() || !uses_main || project.depends_on("palmetto-pico"),
        "name the board with --board: {}",
        BOARDS.join(", ")
    );
    ensure!(
        board.is_none() || uses_main,
        "`{}` names its board in its source, so leave out --board",
        project.binary
    );
    Ok(())
}

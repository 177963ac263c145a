//! `palmetto play`: runs a script from a file or from standard input.

use std::{
    fs::File,
    io::{self, BufReader, Read},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use palmetto_os::{Device, Input};

use crate::{
    Runner,
    film::{Destination, Film},
    script::Command,
    storage::Storage,
};

/// Bounds the memory spent on a file that is no script.
const LONGEST_LINE: usize = 1 << 20;

/// Runs the script, and stores what the device wants stored however the script ends. A GIF, given
/// as its file and scale, is written only if the script ends well.
pub(crate) fn play(
    device: Device,
    storage: &mut Storage,
    script: &Path,
    gif: Option<(&Path, u16)>,
) -> Result<()> {
    let (name, source): (_, Box<dyn Read>) = if script == Path::new("-") {
        ("<stdin>".into(), Box::new(io::stdin()))
    } else {
        let name = script.display().to_string();
        let file = File::open(script).with_context(|| format!("cannot read {name}"))?;
        (name, Box::new(file))
    };
    let destination = gif
        .map(|(file, _)| Destination::new(file, script))
        .transpose()?;
    let mut runner = Runner::new(device);
    runner.film = gif.map(|(_, scale)| Film::new(runner.device(), scale));
    let outcome = (1u64..).zip(lines(source)).try_for_each(|(number, line)| {
        line.and_then(|line| run_line(&mut runner, storage, &line))
            .with_context(|| format!("{name}:{number}"))
    });
    // First, since closing pauses the game.
    let film = runner.film.take().map(|film| film.finish(runner.device()));
    storage.close(runner.device());
    outcome?;
    destination
        .zip(film)
        .map_or(Ok(()), |(file, film)| file.write(&film))
}

fn run_line(runner: &mut Runner, storage: &mut Storage, line: &str) -> Result<()> {
    let Some(command) = Command::parse(line)? else {
        return Ok(());
    };
    if command == Command::Input(Input::Focus(true)) {
        storage.load(runner.device());
    }
    let answer = runner.execute(&command)?;
    storage.store_if_asked(runner.device());
    answer.map_or(Ok(()), crate::print)
}

/// Each line as soon as it has ended, whether with LF, CRLF or CR. Bytes that are not UTF-8 become
/// U+FFFD, which is an error only outside a comment.
fn lines(source: impl Read) -> impl Iterator<Item = Result<String>> {
    // Windows PowerShell writes UTF-16, with a byte order mark.
    let source = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .build(source);
    let mut bytes = BufReader::new(source).bytes();
    let mut previous = 0;
    let mut next_line = move || {
        let mut line = Vec::new();
        for byte in &mut bytes {
            let byte = byte.context("cannot read the script")?;
            match (std::mem::replace(&mut previous, byte), byte) {
                (b'\r', b'\n') => {}
                (_, b'\r' | b'\n') => return Ok(Some(line)),
                _ => line.push(byte),
            }
            ensure!(line.len() <= LONGEST_LINE, "the line is longer than 1 MiB");
        }
        Ok((!line.is_empty()).then_some(line))
    };
    std::iter::from_fn(move || next_line().transpose())
        .map(|line| Ok(String::from_utf8_lossy(&line?).into_owned()))
}

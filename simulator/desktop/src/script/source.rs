//! A script's file, read a command at a time, and its header if it is a recording.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use anyhow::{Context, Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Command;
use crate::recording::{FORMAT, Header};

/// Bounds the memory spent on a file that is not a script.
const MAX_LINE_LENGTH: u64 = 1 << 20;

pub(crate) struct Script {
    pub(crate) name: String,
    /// `None` unless the script is a recording.
    pub(crate) header: Option<Header>,
    lines: Box<dyn Iterator<Item = Result<String>>>,
    line_number: u64,
    /// The script's first command, which was read to look for a header and has yet to be run.
    unread: Option<Command>,
}

impl Script {
    /// Opens a file, or standard input for `-`, and reads as far as its first command or header.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let (name, source): (_, Box<dyn Read>) = if path == Path::new("-") {
            ("<stdin>".into(), Box::new(io::stdin()))
        } else {
            let name = path.display().to_string();
            let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
            (name, Box::new(file))
        };
        let mut script = Self {
            name,
            header: None,
            lines: Box::new(lines(source)),
            line_number: 0,
            unread: None,
        };
        script.read_header().with_context(|| script.place())?;
        Ok(script)
    }

    /// The next command, or `None` at the end.
    pub(crate) fn next_command(&mut self) -> Result<Option<Command>> {
        self.read().with_context(|| self.place())
    }

    /// The next line of a recording, unparsed, or `None` at the end.
    #[cfg(feature = "games")]
    pub(crate) fn next_line(&mut self) -> Result<Option<String>> {
        self.line_number += 1;
        self.lines.next().transpose().with_context(|| self.place())
    }

    /// The file and line of the latest command.
    pub(crate) fn place(&self) -> String {
        format!("{}:{}", self.name, self.line_number)
    }

    fn read(&mut self) -> Result<Option<Command>> {
        while self.unread.is_none()
            && let Some(line) = self.lines.next()
        {
            self.line_number += 1;
            self.unread = Command::parse(&line?)?;
        }
        Ok(self.unread.take())
    }

    fn read_header(&mut self) -> Result<()> {
        let first = self.read()?;
        let Some(Command::Recording(format)) = first else {
            self.unread = first;
            return Ok(());
        };
        ensure!(
            format <= FORMAT,
            "a newer Palmetto made this recording, in format {format}; \
             this one reads up to format {FORMAT}"
        );
        ensure!(format > 0, "there is no format 0");
        let Some(Command::Rules(rules)) = self.read()? else {
            bail!("expected `rules \"VERSION\"` after `recording`");
        };
        let Some(Command::Seed(seed)) = self.read()? else {
            bail!("expected `seed N` after `rules`");
        };
        self.header = Some(Header {
            format,
            rules,
            seed,
        });
        Ok(())
    }
}

/// The lines of a script, which end with LF, CRLF or CR. Bytes that are not UTF-8 become U+FFFD, which
/// is an error only outside a comment.
fn lines(source: impl Read) -> impl Iterator<Item = Result<String>> {
    // Windows PowerShell writes UTF-16, with a byte order mark.
    let decoder = DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(source);
    let mut text = BufReader::new(decoder);
    let mut next_line = move || {
        let mut line = String::new();
        let mut limited = text.by_ref().take(MAX_LINE_LENGTH + 1);
        let read = limited.read_line(&mut line);
        ensure!(limited.limit() > 0, "the line is longer than 1 MiB");
        Ok((read.context("cannot read the script")? > 0).then_some(line))
    };
    std::iter::from_fn(move || next_line().transpose()).flat_map(|line| match line {
        Ok(line) => Vec::from_iter(
            (line.lines().flat_map(|line| line.split('\r'))).map(|line| Ok(line.into())),
        ),
        Err(error) => vec![Err(error)],
    })
}

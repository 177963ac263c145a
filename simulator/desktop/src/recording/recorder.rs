//! Turns play into the lines of a recording.

use std::path::Path;

use anyhow::Result;
use palmetto_os::Ticks;
use serde_json::Value;

use super::{Header, file::RecordingFile};
use crate::script::{Command, MAX_WAIT_MILLIS};

pub(crate) struct Recorder {
    file: RecordingFile,
    /// The length of the last line's wait, if that line is a `wait`.
    waited_millis: Option<u64>,
}

impl Recorder {
    pub(crate) fn create(file: &Path, header: &Header) -> Result<Self> {
        let mut file = RecordingFile::create(file)?;
        file.append(&header.to_string());
        Ok(Self {
            file,
            waited_millis: None,
        })
    }

    pub(crate) fn write(&mut self, line: &str) {
        self.waited_millis = None;
        self.file.append(line);
    }

    /// Lengthens the last `wait` in place, so that every tick is on file without a line of its own.
    pub(crate) fn wait(&mut self, ticks: Ticks) {
        let longer = self.waited_millis.map(|waited| waited + ticks.as_millis());
        let longer = longer.filter(|&sum| sum <= MAX_WAIT_MILLIS && self.file.can_rewrite());
        let millis = longer.unwrap_or(ticks.as_millis());
        let line = Command::Wait { millis }.to_string();
        match longer {
            Some(_) => self.file.rewrite(&line),
            None => self.file.append(&line),
        }
        self.waited_millis = Some(millis);
    }

    pub(crate) fn end(mut self, summary: Value) {
        self.write(&Command::End(summary).to_string());
        self.file.close();
    }
}

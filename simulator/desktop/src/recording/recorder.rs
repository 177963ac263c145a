//! Turns play into the lines of a recording.

use std::path::Path;

use anyhow::Result;
use palmetto_os::{Device, Item, Ticks};

use super::{Header, Summary, tape::Tape};
use crate::script::{Command, LONGEST_WAIT_MILLIS};

pub(crate) struct Recorder {
    tape: Tape,
    /// What the last line waits for, if it is a `wait`.
    waited_millis: Option<u64>,
    in_game: bool,
    results: u64,
}

impl Recorder {
    pub(crate) fn create(file: &Path, header: &Header) -> Result<Self> {
        let mut tape = Tape::create(file)?;
        tape.append(&header.to_string());
        Ok(Self {
            tape,
            waited_millis: None,
            in_game: false,
            results: 0,
        })
    }

    pub(crate) fn write(&mut self, line: &str) {
        self.waited_millis = None;
        self.tape.append(line);
    }

    /// Lengthens the last `wait` in place, so that every tick is on file without a line of its own.
    pub(crate) fn wait(&mut self, ticks: Ticks) {
        let longer = self.waited_millis.map(|waited| waited + ticks.as_millis());
        let longer = longer.filter(|&sum| sum <= LONGEST_WAIT_MILLIS && self.tape.can_rewrite());
        let millis = longer.unwrap_or(ticks.as_millis());
        let line = Command::Wait { millis }.to_string();
        match longer {
            Some(_) => self.tape.rewrite(&line),
            None => self.tape.append(&line),
        }
        self.waited_millis = Some(millis);
    }

    /// Whether the app's `phase` has gone from a game to its end since the last call.
    pub(crate) fn sees_game_end(&mut self, device: &Device) -> bool {
        let mut phase = String::new();
        device.describe(&mut |name, item| {
            if let ("phase", Item::Text(text)) = (name, item) {
                phase = text.to_string();
            }
        });
        let in_game = matches!(&*phase, "ready" | "playing" | "paused");
        let was_in_game = std::mem::replace(&mut self.in_game, in_game);
        // A game with no dialog about its result goes straight to its title.
        was_in_game && matches!(&*phase, "over" | "title")
    }

    pub(crate) fn result(&mut self, summary: Summary) {
        self.results += 1;
        self.write(&Command::Result(summary.after(self.results)).to_string());
    }

    pub(crate) fn end(mut self, summary: Summary) {
        self.write(&Command::End(summary.after(self.results)).to_string());
        self.tape.close();
    }
}

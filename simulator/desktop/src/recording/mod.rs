//! Recordings: scripts that say how the device started and what results the play had.
//! docs/recordings.md has the format.

mod file;
mod games;
mod recorder;
mod summary;
mod verifier;

use std::fmt;

pub(crate) use games::Games;
pub(crate) use recorder::Recorder;
pub(crate) use summary::summary;
pub(crate) use verifier::Verifier;

use crate::script::Command;

/// The format that this release writes and verifies, and the newest that it reads.
///
/// It must go up in each release in which the os or the save format gives the same input another
/// result. Other programs' recordings would otherwise be called wrong, since their rules are unchanged.
pub(crate) const FORMAT: u64 = 3;

/// A recording's first lines: what must be known before there is a device.
pub(crate) struct Header {
    pub(crate) format: u64,
    /// The version of the apps' rules, as their program gives it.
    pub(crate) rules: String,
    pub(crate) seed: u64,
}

impl fmt::Display for Header {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = Command::Rules(self.rules.clone());
        let (format, seed) = (Command::Recording(self.format), Command::Seed(self.seed));
        write!(out, "{format}\n{rules}\n{seed}")
    }
}

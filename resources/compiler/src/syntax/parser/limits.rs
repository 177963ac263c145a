//! Bounds on what a source may ask for, so that a small file cannot take much time or memory.

use super::Parser;
use crate::diagnostic::Diagnostic;
use crate::syntax::cursor::Parsed;

/// The most resources in a source, and the most objects, items or rows in one resource.
const MAX_COUNT: usize = 10_000;
/// The most bytes of text, data, pixels and table cells in a source, all together.
const MAX_CONTENT: usize = 64 << 20;

impl Parser<'_> {
    /// Returns `count` as a `u16`, or an error that names `what` if it exceeds `MAX_COUNT`.
    pub(super) fn count(&mut self, count: usize, what: &str) -> Parsed<u16> {
        if count > MAX_COUNT {
            return Err(self.abandon(format!("there are more than {MAX_COUNT} {what}")));
        }
        Ok(count as u16)
    }

    /// Adds `bytes` to the source's total, and fails if the total exceeds `MAX_CONTENT`.
    pub(super) fn spend(&mut self, bytes: usize) -> Parsed<()> {
        self.content = self.content.saturating_add(bytes);
        if self.content > MAX_CONTENT {
            let limit = MAX_CONTENT >> 20;
            return Err(self.abandon(format!("the resources hold more than {limit} MiB")));
        }
        Ok(())
    }

    fn abandon(&mut self, message: String) -> Diagnostic {
        self.abandoned = true;
        Diagnostic::error(self.statement, message)
    }
}

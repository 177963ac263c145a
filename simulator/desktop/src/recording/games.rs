//! Counts the games that apps report with `Os::report_game`.

use palmetto_os::Device;
use serde_json::{Value, json};

use crate::output::json::collect;

#[derive(Default)]
pub(crate) struct Games {
    pub(crate) ended: u64,
    /// What the app reported of the last game.
    pub(crate) last_report: Option<Value>,
    /// The [summary](super::summary) at the end of each game.
    pub(crate) summaries: Vec<Value>,
}

impl Games {
    /// Takes the report of a game that has ended since the last call, and says whether there was one.
    pub(crate) fn take_report(&mut self, device: &mut Device) -> bool {
        let mut has_ended = false;
        let report = collect(json!({}), |visitor| {
            has_ended = device.take_ended_game(visitor);
        });
        if has_ended {
            self.ended += 1;
            self.last_report = Some(report);
        }
        has_ended
    }
}

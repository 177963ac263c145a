//! The rule against double taps: when a tap changes what is under the pen, a second tap on that spot
//! within [`DOUBLE_TAP_TIME`] does nothing. The Action button counts as a pen that rests on the focus.

use crate::{
    Ticks,
    ui::{Press, Target},
};

/// How long the guard lasts from the change. Ignored presses never extend it.
const DOUBLE_TAP_TIME: Ticks = Ticks::from_millis(400);

/// Recognizes the second half of a double tap.
#[derive(Default)]
pub(super) struct Guard(Option<FirstTap>);

/// A press that has changed its own target.
struct FirstTap {
    press: Press,
    before: Target,
    after: Target,
    time_left: Ticks,
}

impl Guard {
    /// Starts guarding if `press` has changed its target. A change within play is never guarded.
    pub(super) fn note(&mut self, press: Press, before: Target, after: Target) {
        if before != after && !(before.is_in_play() && after.is_in_play()) {
            self.0 = Some(FirstTap {
                press,
                before,
                after,
                time_left: DOUBLE_TAP_TIME,
            });
        }
    }

    pub(super) fn advance(&mut self, elapsed: Ticks) {
        self.0.take_if(|first| {
            first.time_left -= elapsed;
            first.time_left == Ticks::ZERO
        });
    }

    /// Ends the guard early, because the user has done something else.
    pub(super) fn lower(&mut self) {
        self.0 = None;
    }

    #[cfg(feature = "describe")]
    pub(super) fn time_left(&self) -> Ticks {
        self.0.as_ref().map_or(Ticks::ZERO, |first| first.time_left)
    }

    /// Whether `press`, which would land on `target`, is the second half of a double tap. A press on
    /// a neighbour that was there before the first tap is not.
    pub(super) fn is_second_tap(&self, press: Press, target: Target) -> bool {
        self.0.as_ref().is_some_and(|first| {
            let is_new = target.layer != first.before.layer || target.object == first.after.object;
            is_new && press.repeats(first.press)
        })
    }
}

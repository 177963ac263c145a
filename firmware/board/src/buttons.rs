//! Debounces the buttons without delay: the first edge counts, and more are ignored until the contact settles.

use palmetto_os::{Input, Key};

use crate::Instant;

/// Longer than a tactile switch bounces, and shorter than a finger taps.
const SETTLING_MILLIS: u32 = 15;
/// No press is shorter than this, so only a longer gap between polls can hide a whole press.
const STALL_MILLIS: u32 = 20;

pub(crate) struct Buttons {
    down: [bool; Key::ALL.len()],
    settled_at: [Instant; Key::ALL.len()],
    last_poll: Instant,
}

impl Buttons {
    /// Buttons that are down at the start give no press.
    pub(crate) fn new(levels: [bool; Key::ALL.len()]) -> Self {
        Self {
            down: levels,
            settled_at: Default::default(),
            last_poll: Instant::default(),
        }
    }

    /// `edges` are the buttons whose contacts have moved since the last call.
    pub(crate) fn update(
        &mut self,
        now: Instant,
        levels: [bool; 7],
        edges: [bool; 7],
        mut report: impl FnMut(Input),
    ) {
        let last_poll = core::mem::replace(&mut self.last_poll, now);
        for (index, key) in Key::ALL.into_iter().enumerate() {
            let settled_at = self.settled_at[index];
            // After a stall, a contact that has moved and is back where it was has made a whole press.
            let was_missed = edges[index]
                && settled_at <= last_poll
                && last_poll.after_millis(STALL_MILLIS) <= now;
            let changes = match levels[index] != self.down[index] {
                true => u8::from(now >= settled_at),
                false => 2 * u8::from(was_missed),
            };
            for _ in 0..changes {
                self.down[index] = !self.down[index];
                self.settled_at[index] = now.after_millis(SETTLING_MILLIS);
                report(if self.down[index] {
                    Input::KeyDown(key)
                } else {
                    Input::KeyUp(key)
                });
            }
        }
    }

    /// When the next contact will have settled. It must be polled then, since its edges have been ignored.
    pub(crate) fn deadline(&self, now: Instant) -> Option<Instant> {
        self.settled_at
            .into_iter()
            .filter(|&settled_at| settled_at > now)
            .min()
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;

    /// The inputs from the Left button, for one level each millisecond. `#` is down.
    fn inputs(at_start: bool, levels: &str) -> Vec<(u64, Input)> {
        let left = |level| core::array::from_fn(|index| level && index == 0);
        let (mut buttons, mut inputs) = (Buttons::new(left(at_start)), Vec::new());
        for (millis, level) in (0..).zip(levels.chars()) {
            buttons.update(
                Instant(millis * 1000),
                left(level == '#'),
                [false; 7],
                |it| inputs.push((millis, it)),
            );
        }
        inputs
    }

    #[test]
    fn bouncing_contact_is_one_prompt_press() {
        let inputs = inputs(false, "_#_#__##############_#_#________________");
        assert_eq!(
            inputs,
            [
                (1, Input::KeyDown(Key::Left)),
                (20, Input::KeyUp(Key::Left))
            ]
        );
    }

    #[test]
    fn very_short_press_is_released_once_settled() {
        let inputs = inputs(false, "##__________________");
        assert_eq!(
            inputs,
            [
                (0, Input::KeyDown(Key::Left)),
                (15, Input::KeyUp(Key::Left))
            ]
        );
    }

    #[test]
    fn press_that_falls_within_a_stall_counts() {
        let (mut buttons, mut inputs) = (Buttons::new([false; 7]), Vec::new());
        let edges = core::array::from_fn(|index| index == 0);
        for millis in [1, 2, 400] {
            buttons.update(Instant(millis * 1000), [false; 7], edges, |it| {
                inputs.push((millis, it))
            });
        }
        assert_eq!(
            inputs,
            [
                (400, Input::KeyDown(Key::Left)),
                (400, Input::KeyUp(Key::Left))
            ]
        );
    }

    #[test]
    fn button_held_at_the_start_is_no_press() {
        assert_eq!(inputs(true, "###__"), [(3, Input::KeyUp(Key::Left))]);
    }
}

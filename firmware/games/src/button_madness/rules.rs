//! The rules of Button Madness: a run of forms, each cleared by tapping all its buttons.

use oorandom::Rand32;
use palmetto_os::Ticks;
use serde::{Deserialize, Serialize};

/// How many buttons each type of form has.
pub(super) const BUTTONS: [u8; 5] = [4, 3, 3, 2, 4];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Length {
    Short,
    Long,
}

impl Length {
    pub(super) const fn forms(self) -> u8 {
        match self {
            Self::Short => 10,
            Self::Long => 20,
        }
    }
}

/// What a tap on a button has done.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum TapResult {
    Nothing,
    ButtonGone,
    NextForm,
    Finished,
}

/// The state of one game.
#[derive(Serialize, Deserialize)]
pub(super) struct Run {
    pub(super) length: Length,
    pub(super) forms_done: u8,
    /// An index into [`BUTTONS`].
    pub(super) form_type: usize,
    /// Unpaused time since the first form appeared.
    pub(super) time: Ticks,
    /// The value of `time` when this form appeared.
    pub(super) form_shown_at: Ticks,
    /// A bit for each button that has yet to be tapped.
    pub(super) remaining: u8,
    #[serde(with = "crate::serde_rand32")]
    pub(super) random: Rand32,
}

impl Run {
    pub(super) fn new(length: Length, seed: u64) -> Self {
        let (time, random) = (Ticks::ZERO, Rand32::new(seed));
        let mut run = Self {
            length,
            forms_done: 0,
            form_type: 0,
            time,
            form_shown_at: time,
            remaining: 0,
            random,
        };
        run.pick_next_form();
        run
    }

    /// Whether a real, unfinished game could have reached this state. A kept game may be forged.
    pub(super) fn is_possible(&self) -> bool {
        let buttons = BUTTONS.get(self.form_type);
        buttons.is_some_and(|buttons| (1..1 << buttons).contains(&self.remaining))
            && self.forms_done < self.length.forms()
            && self.form_shown_at <= self.time
    }

    pub(super) fn buttons_left(&self) -> u32 {
        self.remaining.count_ones()
    }

    pub(super) fn has_button(&self, button: u8) -> bool {
        self.remaining.unbounded_shr(button.into()) & 1 != 0
    }

    pub(super) fn is_over(&self) -> bool {
        self.forms_done == self.length.forms()
    }

    pub(super) fn tap(&mut self, button: u8) -> TapResult {
        if !self.has_button(button) {
            return TapResult::Nothing;
        }
        self.remaining &= !(1 << button);
        if self.remaining != 0 {
            return TapResult::ButtonGone;
        }
        self.forms_done += 1;
        if self.is_over() {
            return TapResult::Finished;
        }
        self.pick_next_form();
        TapResult::NextForm
    }

    fn pick_next_form(&mut self) {
        self.form_type = self.random.rand_range(0..BUTTONS.len() as u32) as usize;
        self.remaining = (1 << BUTTONS[self.form_type]) - 1;
        self.form_shown_at = self.time;
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;

    /// Plays a game to its end, and gives the types of its forms.
    fn types(length: Length, seed: u64) -> Vec<usize> {
        let (mut run, mut types) = (Run::new(length, seed), Vec::new());
        while !run.is_over() {
            types.push(run.form_type);
            for button in 0..BUTTONS[run.form_type] {
                assert_ne!(run.tap(button), TapResult::Nothing);
            }
        }
        types
    }

    #[test]
    fn a_game_is_ten_or_twenty_forms() {
        assert_eq!(types(Length::Short, 1).len(), 10);
        assert_eq!(types(Length::Long, 1).len(), 20);
    }

    #[test]
    fn each_form_is_drawn_at_random_from_five_types() {
        let drawn: Vec<_> = (0..100)
            .flat_map(|seed| types(Length::Short, seed))
            .collect();
        for form_type in 0..5 {
            let count = drawn.iter().filter(|&&drawn| drawn == form_type).count();
            assert!(
                (160..240).contains(&count),
                "type {form_type} came {count} times in 1000"
            );
        }
        assert_ne!(drawn[..10], drawn[10..20]);
    }

    #[test]
    fn a_button_counts_once() {
        let mut run = Run::new(Length::Short, 1);
        let before = run.buttons_left();
        assert_eq!(
            [run.tap(0), run.tap(0), run.tap(200)],
            [
                TapResult::ButtonGone,
                TapResult::Nothing,
                TapResult::Nothing
            ]
        );
        assert_eq!(run.buttons_left(), before - 1);
    }
}

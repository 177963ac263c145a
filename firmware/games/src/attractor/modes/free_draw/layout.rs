//! The attractors, rule and turn that decide Free Draw's picture.

use serde::{Deserialize, Serialize};

use super::{
    MAX_ATTRACTORS,
    presets::{Choices, FRACTIONS, PRESETS},
};
use crate::attractor::{
    geometry::{
        screen::ScreenPos,
        space::{FLOOR, Turn},
    },
    rules::chaos::Target,
};

/// Saved data holds these fields in this order, with no version.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Layout {
    pub(super) targets: [Target; MAX_ATTRACTORS],
    /// The preset that was chosen last, as an index into [`PRESETS`].
    pub(super) preset: u8,
    pub(super) choices: Choices,
    pub(super) turn: Turn,
}

impl Layout {
    pub(super) fn of_preset(preset: u8) -> Self {
        let &(targets, choices) = PRESETS.get(usize::from(preset)).unwrap_or(&PRESETS[0]);
        Self {
            targets: core::array::from_fn(|slot| *targets.get(slot).unwrap_or(&Target::FREE)),
            preset,
            choices,
            turn: Turn::NONE,
        }
    }

    /// This layout made flat: each attractor moves to z = 0 at the pixel where it shows, above the
    /// strip.
    pub(super) fn flattened(mut self) -> Self {
        let turn = core::mem::replace(&mut self.turn, Turn::NONE);
        for target in &mut self.targets {
            let ScreenPos { x, y } = turn.project(target.at);
            target.at = Turn::NONE.unproject(ScreenPos::new(x, y.min(FLOOR)), 0);
        }
        self
    }

    pub(super) fn is_possible(&self) -> bool {
        self.targets.iter().all(|it| it.weight <= Target::HEAVIEST)
            && usize::from(self.preset) < PRESETS.len()
            && usize::from(self.choices.fraction) < FRACTIONS.len()
    }
}

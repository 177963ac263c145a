//! The attractors, rule and turn that decide Free Draw's picture. They are saved between visits.

use palmetto_os::{Os, Setting};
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

const SAVED: Setting = Setting(6);

/// Saved data holds these fields in this order, with no version. Another layout needs another setting.
#[derive(Clone, Copy, Serialize, Deserialize)]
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

    /// The saved layout, or the first preset if none is saved or it cannot be read.
    pub(super) fn load(os: &Os) -> Self {
        os.setting(SAVED)
            .and_then(|bytes| postcard::from_bytes(bytes).ok())
            .filter(Self::is_possible)
            .unwrap_or_else(|| Self::of_preset(0))
    }

    pub(super) fn save(&self, os: &mut Os) {
        // Every field is made of single bytes, which postcard writes as they are.
        let mut buffer = [0; size_of::<Self>()];
        if let Ok(bytes) = postcard::to_slice(self, &mut buffer) {
            os.set_setting(SAVED, bytes);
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

    fn is_possible(&self) -> bool {
        self.targets.iter().all(|it| it.weight <= Target::HEAVIEST)
            && usize::from(self.preset) < PRESETS.len()
            && usize::from(self.choices.fraction) < FRACTIONS.len()
    }
}

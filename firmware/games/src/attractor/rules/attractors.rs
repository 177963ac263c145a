//! The player's attractors, and the allowance of placements that limits them.

use serde::{Deserialize, Serialize};

use super::{
    Change, Notify,
    chaos::{JumpTable, Target},
    tuning::{
        ATTRACTOR_BLINKING, ATTRACTOR_LIFE, FEW_PLACEMENTS, PLACEMENT_WINDOW, PLACEMENTS, SECOND,
    },
};
use crate::attractor::geometry::hull::MAX_CORNERS;

/// The size of the attractors' array. It is one more than can be alive at once, so that every stroke
/// finds a free slot.
pub(super) const SLOTS: usize =
    ATTRACTOR_LIFE.end.div_ceil(PLACEMENT_WINDOW) as usize * PLACEMENTS + 1;
const _: () = assert!(SLOTS <= MAX_CORNERS);
const _: () = assert!(SLOTS * Target::HEAVIEST as usize <= JumpTable::MAX_WEIGHT);

pub(crate) type Targets = [Target; SLOTS];

#[derive(Serialize, Deserialize)]
pub(crate) struct Attractors {
    pub(crate) targets: Targets,
    /// The beats that each attractor has left, or 0 for a free slot.
    pub(crate) lives: [u16; SLOTS],
}

/// Whether an attractor with this much life is in the dim half of a blink.
fn is_dim(life: u16) -> bool {
    u32::from(life) <= ATTRACTOR_BLINKING && life & 2 != 0
}

impl Attractors {
    pub(crate) const NONE: Self = Self {
        targets: [Target::FREE; SLOTS],
        lives: [0; SLOTS],
    };

    /// Each living attractor, with whether it is in the dim half of a blink.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Target, bool)> {
        let slots = self.targets.iter().zip(&self.lives);
        slots
            .filter(|slot| *slot.1 > 0)
            .map(|(&target, &life)| (target, is_dim(life)))
    }

    pub(crate) fn is_any_blinking(&self) -> bool {
        let mut lives = self.lives.iter();
        lives.any(|&life| (1..=ATTRACTOR_BLINKING).contains(&life.into()))
    }

    pub(super) fn is_possible(&self) -> bool {
        let mut slots = self.targets.iter().zip(self.lives);
        slots.all(|(target, life)| {
            target.weight <= Target::HEAVIEST && (target.weight > 0) == (life > 0)
        })
    }

    /// Puts an attractor in `slot`. A moved attractor gets a whole new life too, since moving uses up a
    /// placement.
    pub(super) fn place(&mut self, slot: usize, target: Target, life: u32) {
        (self.targets[slot], self.lives[slot]) = (target, life as u16);
    }

    /// Ages the attractors by a beat, and returns whether any has vanished.
    pub(super) fn beat(&mut self, notify: Notify) -> bool {
        let mut vanished = false;
        for (target, life) in self.targets.iter_mut().zip(&mut self.lives) {
            if *life == 1 {
                vanished = true;
                notify(Change::Vanished(
                    core::mem::replace(target, Target::FREE).at,
                ));
            } else if *life > 1 && is_dim(*life) != is_dim(*life - 1) {
                notify(Change::Blinked(target.at));
            }
            *life = life.saturating_sub(1);
        }
        vanished
    }
}

/// Limits the player to [`PLACEMENTS`] in any [`PLACEMENT_WINDOW`]. For each placement, it holds the
/// beats until that placement can be used again.
#[derive(Serialize, Deserialize)]
pub(crate) struct Allowance(pub(crate) [u16; PLACEMENTS]);

impl Allowance {
    pub(crate) const FULL: Self = Self([0; PLACEMENTS]);

    pub(crate) fn left(&self) -> u32 {
        self.0.iter().filter(|&&wait| wait == 0).count() as u32
    }

    /// Whether so few placements are left that the player should be warned.
    pub(crate) fn is_low(&self) -> bool {
        self.left() <= FEW_PLACEMENTS
    }

    /// The beats until the next used placement returns, or 0 if none is used.
    pub(crate) fn until_return(&self) -> u32 {
        let waits = self.0.iter().filter(|&&wait| wait > 0);
        waits.min().map_or(0, |&wait| wait.into())
    }

    /// [`Self::until_return`] as the player is told it.
    pub(crate) fn seconds_until_return(&self) -> u8 {
        self.until_return()
            .saturating_sub(1)
            .div_ceil(SECOND)
            .clamp(1, 99) as u8
    }

    /// Uses up a placement, and says whether there was one.
    pub(super) fn spend(&mut self) -> bool {
        let free = self.0.iter_mut().find(|wait| **wait == 0);
        // Add a beat, because part of the current beat has already passed.
        free.map(|wait| *wait = PLACEMENT_WINDOW as u16 + 1)
            .is_some()
    }

    pub(super) fn beat(&mut self, notify: Notify) {
        if self.left() == 0 && self.until_return() == 1 {
            notify(Change::PlacementReturned);
        }
        for wait in &mut self.0 {
            *wait = wait.saturating_sub(1);
        }
    }
}

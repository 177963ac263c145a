//! The player's attractors, and the allowance of placements that limits them.

use heapless::Vec;

use super::{
    Change, Notify, Spot,
    tuning::{ATTRACTOR_BLINKING, ATTRACTOR_LIFE, GRAB_RADIUS, PLACEMENT_WINDOW, PLACEMENTS},
};

/// One more than can be alive at once, so that every stroke finds a free slot.
const SLOTS: usize = ATTRACTOR_LIFE.end.div_ceil(PLACEMENT_WINDOW) as usize * PLACEMENTS + 1;

/// The places of some or all of the attractors.
pub(crate) type Spots = Vec<Spot, SLOTS>;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Attractor {
    pub(crate) at: Spot,
    /// Beats left. A slot with none is free.
    life: u16,
}

impl Attractor {
    /// Whether it is in the dim half of a blink.
    pub(crate) fn is_dim(self) -> bool {
        u32::from(self.life) <= ATTRACTOR_BLINKING && self.life & 2 != 0
    }
}

/// A placement in the making.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Stroke {
    /// Where the pen is now.
    pub(crate) at: Spot,
    /// That of the attractor being moved, or a free one. If the attractor vanishes on the way, the
    /// stroke therefore places a new one.
    slot: usize,
}

pub(crate) struct Attractors([Attractor; SLOTS]);

impl Attractors {
    pub(crate) const NONE: Self = Self(
        [Attractor {
            at: Spot::ORIGIN,
            life: 0,
        }; SLOTS],
    );

    pub(crate) fn iter(&self) -> impl Iterator<Item = Attractor> {
        self.0.iter().copied().filter(|it| it.life > 0)
    }

    /// Where they are, or where they would be if `stroke` ended now.
    pub(crate) fn spots(&self, stroke: Option<Stroke>) -> Spots {
        let spot = |(slot, attractor): (usize, &Attractor)| match stroke {
            Some(stroke) if stroke.slot == slot => Some(stroke.at),
            _ => (attractor.life > 0).then_some(attractor.at),
        };
        self.0.iter().enumerate().filter_map(spot).collect()
    }

    /// Takes hold of the nearest attractor within reach, or else of a new one.
    pub(crate) fn begin_stroke(&self, at: Spot) -> Stroke {
        const REACH: i32 = GRAB_RADIUS * GRAB_RADIUS;
        let rank = |&slot: &usize| match self.0[slot] {
            Attractor { life: 0, .. } => 2 * REACH + 1,
            attractor => 2 * attractor.at.distance_squared(at),
        };
        let slot = (0..SLOTS).min_by_key(rank).unwrap_or_default();
        Stroke { at, slot }
    }

    /// A move gives a whole new life too, since it costs as much as a new attractor.
    pub(super) fn place(&mut self, Stroke { at, slot }: Stroke, life: u32) {
        let life = life as u16;
        self.0[slot] = Attractor { at, life };
    }

    /// Ages them, and says whether any has vanished.
    pub(super) fn beat(&mut self, notify: Notify) -> bool {
        let mut vanished = false;
        for attractor in self.0.iter_mut().filter(|it| it.life > 0) {
            let was_dim = attractor.is_dim();
            attractor.life -= 1;
            if attractor.life == 0 {
                vanished = true;
                notify(Change::Vanished(attractor.at));
            } else if attractor.is_dim() != was_dim {
                notify(Change::Blinked(attractor.at));
            }
        }
        vanished
    }
}

/// For each placement, the beats until it can be made again.
pub(crate) struct Allowance([u16; PLACEMENTS]);

impl Allowance {
    pub(crate) const FULL: Self = Self([0; PLACEMENTS]);

    pub(crate) fn left(&self) -> u32 {
        self.0.iter().filter(|&&wait| wait == 0).count() as u32
    }

    /// The beats until a placement is allowed.
    pub(crate) fn wait(&self) -> u32 {
        self.0.iter().min().map_or(0, |&wait| wait.into())
    }

    /// Uses up a placement, and says whether there was one.
    pub(super) fn spend(&mut self) -> bool {
        let free = self.0.iter_mut().find(|wait| **wait == 0);
        // One more, because the beat under way is partly gone.
        free.map(|wait| *wait = PLACEMENT_WINDOW as u16 + 1)
            .is_some()
    }

    pub(super) fn beat(&mut self) {
        for wait in &mut self.0 {
            *wait = wait.saturating_sub(1);
        }
    }
}

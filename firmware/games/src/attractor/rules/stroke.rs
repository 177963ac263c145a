//! What a stroke takes hold of, and what lifting the pen then does.

use super::{
    Change, Footing, Notify, Pitfall, Round, Targets,
    chaos::Target,
    options::Options,
    tuning::{ATTRACTOR_LIFE, TAP_DISTANCE_SQUARED},
};
use crate::attractor::geometry::{
    hull,
    screen::ScreenPos,
    space::{Turn, WorldPos},
};

#[derive(Debug, Clone, Copy)]
enum Held {
    /// The index of an attractor or of a free slot. If the attractor vanishes during the stroke, the
    /// stroke places a new one.
    Slot(u8),
    /// The pitfall with this serial number.
    Pitfall(u8),
}

/// What a stroke took hold of, and where it began.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Grab {
    held: Held,
    from: ScreenPos,
    depth: i8,
    turn: Turn,
}

/// A stroke that is under way.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Stroke {
    pub(crate) grab: Grab,
    /// Where the pen is now.
    pub(crate) at: ScreenPos,
}

/// What a stroke would do if it ended now.
pub(crate) enum Intent<'a> {
    /// Put this attractor in this slot.
    Place(usize, Target),
    /// Move this pitfall's centre here.
    Drag(&'a Pitfall, WorldPos),
    /// The pitfall that the stroke held has vanished.
    Nothing,
}

impl Intent<'_> {
    /// Where the centre of `pitfall` would be.
    pub(crate) fn center_of(&self, pitfall: &Pitfall) -> WorldPos {
        match *self {
            Self::Drag(dragged, to) if dragged.serial == pitfall.serial => to,
            _ => pitfall.center,
        }
    }
}

impl Round {
    /// Begins a stroke at `from`. If the player has earned a move, the stroke holds any pitfall there.
    /// Otherwise it holds the nearest attractor within reach, or a new attractor at depth 0.
    pub(crate) fn grab(&self, from: ScreenPos, turn: Turn) -> Option<Grab> {
        let targets = &self.attractors.targets;
        let slot = Target::slot_for(targets, turn, from)?;
        let is_under_pen =
            |it: &&Pitfall| hull::contains(&it.outline(it.center, turn), from.into());
        // The oldest pitfall comes first, and is drawn on top.
        let held = match self
            .hazards
            .pitfalls
            .iter()
            .filter(|_| self.has_move())
            .find(is_under_pen)
        {
            Some(pitfall) => Held::Pitfall(pitfall.serial),
            None => Held::Slot(slot as u8),
        };
        // A free slot's position is the origin, so its depth is 0.
        let depth = turn.depth(targets[slot].at) as i8;
        Some(Grab {
            held,
            from,
            depth,
            turn,
        })
    }

    pub(crate) fn intent(&self, Stroke { grab, at }: Stroke) -> Intent<'_> {
        match grab.held {
            Held::Slot(slot) => {
                let mut weight = self.attractors.targets[usize::from(slot)].weight;
                if self.options.has(Options::WEIGHTS)
                    && grab.from.distance_squared(at) <= TAP_DISTANCE_SQUARED
                {
                    weight += 1;
                }
                if !(1..=Target::HEAVIEST).contains(&weight) {
                    weight = 1;
                }
                let at = grab.turn.unproject(at, grab.depth.into());
                Intent::Place(slot.into(), Target { at, weight })
            }
            Held::Pitfall(serial) => {
                let way = at.point() - grab.from.point();
                match self.hazards.pitfalls.iter().find(|it| it.serial == serial) {
                    Some(it) => Intent::Drag(it, it.dragged(way, grab.turn, self.is_3d())),
                    None => Intent::Nothing,
                }
            }
        }
    }

    /// The attractors as they would be after `intent`.
    pub(crate) fn targets_after(&self, intent: &Intent) -> Targets {
        let mut targets = self.attractors.targets;
        if let Intent::Place(slot, target) = *intent {
            targets[slot] = target;
        }
        targets
    }

    /// The footing that `pitfall` would have after `intent`.
    pub(crate) fn footing_after(&self, pitfall: &Pitfall, intent: &Intent) -> Footing {
        let center = intent.center_of(pitfall);
        if center == pitfall.center && !matches!(intent, Intent::Place(..)) {
            return pitfall.footing;
        }
        let (targets, rule) = (self.targets_after(intent), self.options.rule());
        Footing::of(pitfall, center, &targets, rule, self.is_3d())
    }

    /// Ends a stroke: places the seed point or an attractor, or moves a pitfall.
    pub(crate) fn end_stroke(&mut self, stroke: Stroke, notify: Notify) {
        match self.intent(stroke) {
            Intent::Place(_, target) if self.awaits_seed_point() => {
                self.place_seed_point(target.at, notify)
            }
            Intent::Place(slot, target) => {
                if !self.allowance.spend() {
                    return notify(Change::Refused(stroke.at));
                }
                let life = self.random.rand_range(ATTRACTOR_LIFE);
                self.attractors.place(slot, target, life);
                self.measure();
                notify(Change::Placed);
                self.survey(notify);
                if self.allowance.is_low() {
                    notify(Change::FewPlacements);
                }
            }
            // A mere tap on a pitfall does not use up the move.
            Intent::Drag(pitfall, to)
                if stroke.grab.from.distance_squared(stroke.at) > TAP_DISTANCE_SQUARED =>
            {
                let serial = pitfall.serial;
                for pitfall in &mut self.hazards.pitfalls {
                    if pitfall.serial == serial {
                        pitfall.center = to;
                    }
                }
                self.clean_beats = 0;
                notify(Change::Placed);
                self.survey(notify);
            }
            _ => {}
        }
    }
}

//! How the targets of each scene move. No two ever overlap, and none leaves the field.
//!
//! Times are in frames, and speeds in pixels a frame.

use core::ops::Range;

use embedded_graphics::geometry::Point;

use super::{Cast, Place, Presence, Scene, TARGET_SIZE, Target};

/// Where a mole stands in each hole of garden.bmp.
#[rustfmt::skip]
const HOLES: [Place; 8] = [
    Place(6, 58), Place(62, 58), Place(118, 58),
    Place(34, 92), Place(90, 92),
    Place(6, 126), Place(62, 126), Place(118, 126),
];
/// How long a mole stays up, or a ghost solid.
const STAY: Range<u8> = 60..90;

/// The middles of the lanes in which the balloons rise.
const LANES: [u8; 3] = [8, 62, 116];
/// How far a balloon sways to each side of its lane.
const SWAY: i32 = 8;
const ASCENT: Range<u8> = 65..105;

/// Where a frog sits on each lily pad of pond.bmp.
#[rustfmt::skip]
const PADS: [Place; 7] = [
    Place(34, 58), Place(90, 58),
    Place(6, 92), Place(62, 92), Place(118, 92),
    Place(34, 126), Place(90, 126),
];
const REST: Range<u8> = 20..50;
/// How soon a frog hops when a miss has startled it.
const FLINCH: u8 = 6;
const HOP: u8 = 20;
const HOP_HEIGHT: i32 = 12;
/// How far a frog can hop across, and up or down: to a neighbouring pad.
const HOP_REACH: Point = Point::new(56, 34);

/// How long the last saucer dashes, and how often.
const DASH: u16 = 24;
const DASH_PERIOD: u16 = 64;

/// The middle and the radii of the ellipse on which the ghosts dance.
const RING: (Point, Point) = (Point::new(62, 82), Point::new(58, 44));
/// How long a ghost stays faded.
const ABSENCE: Range<u8> = 30..55;

impl Cast {
    /// How a target begins. Those before it have been placed.
    pub(super) fn entrance(&mut self, index: usize) -> Target {
        match self.scene {
            Scene::Garden => Target::resting_at(self.free_spot(&HOLES), Presence::Hidden, 0),
            Scene::Fair => {
                let balloon = self.new_balloon(index);
                Target {
                    age: self.roll(0..balloon.span / 2),
                    ..balloon
                }
            }
            Scene::Pond => Target::resting_at(
                self.free_spot(&PADS),
                Presence::Out,
                self.roll(REST) - REST.start / 2,
            ),
            Scene::Moon => {
                let left = 84 * index as u8;
                let place = Place(self.roll(left..left + 40), self.roll(40..120));
                let goal = [Place::TOP_LEFT, Place::BOTTOM_RIGHT][usize::from(self.roll(0..2))];
                Target {
                    goal,
                    ..Target::resting_at(place, Presence::Out, 0)
                }
            }
            Scene::Graveyard => match index {
                0 | 2 => Target::resting_at(Place::TOP_LEFT, Presence::Out, self.roll(STAY)),
                _ => Target::resting_at(Place::TOP_LEFT, Presence::Hidden, self.roll(ABSENCE) / 2),
            },
        }
    }

    /// Moves every target on by one frame.
    pub(super) fn step(&mut self) {
        self.frame = self.frame.wrapping_add(1);
        // All age before any moves, since a frog foresees the others' hops by their ages.
        for target in &mut self.targets {
            target.age = target.age.saturating_add(1);
        }
        for index in 0..self.scene.targets() {
            match (self.targets[index].presence, self.scene) {
                (Presence::Gone, _) => {}
                (_, Scene::Garden) => self.step_mole(index),
                (_, Scene::Fair) => self.step_balloon(index),
                (_, Scene::Pond) => self.step_frog(index),
                (_, Scene::Moon) => self.step_saucer(index),
                (_, Scene::Graveyard) => self.step_ghost(index),
            }
        }
    }

    /// Makes a mole pop up, or a ghost solid.
    pub(super) fn come_out(&mut self, index: usize) {
        self.targets[index] =
            Target::resting_at(self.targets[index].place, Presence::Out, self.roll(STAY));
    }

    /// A miss makes the frogs hop.
    pub(super) fn startle(&mut self) {
        if self.scene == Scene::Pond {
            for frog in self.targets.iter_mut().filter(|frog| !frog.is_under_way()) {
                frog.span = frog.span.min(frog.age.saturating_add(FLINCH));
            }
        }
    }

    /// A mole that has been up for its time ducks, and pops up from another hole.
    fn step_mole(&mut self, index: usize) {
        if self.targets[index].is_out() && self.targets[index].frames_left() == 0 {
            self.targets[index].place = self.free_spot(&HOLES);
            self.come_out(index);
        }
    }

    /// A balloon rises and sways. At the top it is lost from sight, and is blown up again at the bottom.
    fn step_balloon(&mut self, index: usize) {
        if self.targets[index].frames_left() == 0 {
            self.targets[index] = self.new_balloon(index);
        }
        let balloon = &mut self.targets[index];
        let sway = sine(balloon.age.wrapping_add(balloon.span).wrapping_mul(4), SWAY);
        balloon.place = Place::near(on_the_way(balloon) + Point::new(sway, 0));
    }

    fn new_balloon(&mut self, index: usize) -> Target {
        let ground = Place(LANES[index], Place::BOTTOM_RIGHT.1);
        Target {
            goal: Place(ground.0, Place::TOP_LEFT.1),
            ..Target::resting_at(ground, Presence::Out, self.roll(ASCENT))
        }
    }

    /// A frog rests, and then hops to a neighbouring pad as soon as the way there is clear.
    fn step_frog(&mut self, index: usize) {
        let frog = self.targets[index];
        self.targets[index] = match (frog.is_under_way(), frog.frames_left()) {
            (true, 0) => Target::resting_at(
                Place::near(frog.goal.corner()),
                Presence::Out,
                self.roll(REST),
            ),
            (true, _) => Target {
                place: frog_place(&frog, 0),
                ..frog
            },
            (false, 0) => {
                let goal = PADS[usize::from(self.roll(0..PADS.len() as u8))];
                let hop = Target {
                    goal,
                    age: 0,
                    span: HOP,
                    ..frog
                };
                let way = (goal.corner() - frog.place.corner()).abs();
                let is_in_reach = way.component_min(HOP_REACH) == way && hop.is_under_way();
                let is_clear = |ahead| self.is_clear(index, &|it| frog_place(it, ahead), &hop);
                if is_in_reach && (1..=HOP).all(is_clear) {
                    hop
                } else {
                    frog
                }
            }
            (false, _) => frog,
        };
    }

    /// A saucer drifts on a slant, and bounces off the field's edges and off the other saucer. Alone, it flees
    /// in dashes, between which even a slow hand can catch it.
    fn step_saucer(&mut self, index: usize) {
        let is_dashing = self.left() == 1 && self.frame % DASH_PERIOD < DASH;
        let speed = if is_dashing { 2 } else { 1 };
        let Target {
            mut place,
            mut goal,
            ..
        } = self.targets[index];
        let try_step = |place: &mut Place, step: Point| {
            let next = Place::near(place.corner() + step);
            let moved = Target {
                place: next,
                ..self.targets[index]
            };
            let is_free = next != *place && self.is_clear(index, &|it| it.place, &moved);
            if is_free {
                *place = next;
            }
            is_free
        };
        let (Place(left, top), Place(right, bottom)) = (Place::TOP_LEFT, Place::BOTTOM_RIGHT);
        let (is_leftward, is_upward) = (goal.0 == left, goal.1 == top);
        if !try_step(
            &mut place,
            Point::new(if is_leftward { -speed } else { speed }, 0),
        ) {
            goal.0 = if is_leftward { right } else { left };
        }
        if !try_step(&mut place, Point::new(0, if is_upward { -1 } else { 1 })) {
            goal.1 = if is_upward { bottom } else { top };
        }
        // A saucer has one endless act, whose age only times its lights.
        let age = self.frame as u8;
        self.targets[index] = Target {
            place,
            goal,
            age,
            ..self.targets[index]
        };
    }

    /// The ghosts dance in a ring, a quarter turn apart. Each fades now and then, unless no other is solid.
    fn step_ghost(&mut self, index: usize) {
        let ghost = self.targets[index];
        if ghost.frames_left() == 0 {
            if ghost.is_out() && self.out() > 1 {
                self.targets[index] =
                    Target::resting_at(ghost.place, Presence::Hidden, self.roll(ABSENCE));
            } else {
                self.come_out(index);
            }
        }
        let turned = match self.variant % 2 {
            0 => self.frame as u8,
            _ => (self.frame as u8).wrapping_neg(),
        };
        let angle = turned
            .wrapping_add(self.variant)
            .wrapping_add(64 * index as u8);
        let (middle, radii) = RING;
        let offset = Point::new(sine(angle, radii.x), sine(angle.wrapping_add(64), radii.y));
        self.targets[index].place = Place::near(middle + offset);
    }

    /// A random one of `spots` that no target has, not even a target that is gone. There must be more
    /// spots than targets.
    fn free_spot(&mut self, spots: &[Place]) -> Place {
        loop {
            let spot = spots[usize::from(self.roll(0..spots.len() as u8))];
            if self.targets.iter().all(|target| target.place != spot) {
                return spot;
            }
        }
    }

    /// Whether the target at `index` would be apart from the others if it were `changed`. `place_of` gives
    /// each target's place at the moment in question.
    fn is_clear(
        &self,
        index: usize,
        place_of: &dyn Fn(&Target) -> Place,
        changed: &Target,
    ) -> bool {
        let Place(x, y) = place_of(changed);
        let is_apart = |Place(other_x, other_y)| {
            u32::from(x.abs_diff(other_x)) >= TARGET_SIZE.width
                || u32::from(y.abs_diff(other_y)) >= TARGET_SIZE.height
        };
        let mut targets = self.targets.iter().enumerate();
        targets
            .all(|(other, target)| other == index || !target.is_out() || is_apart(place_of(target)))
    }
}

/// Where a target is that goes from its origin to its goal at an even speed. Its act must not be over.
fn on_the_way(target: &Target) -> Point {
    let origin = target.origin.corner();
    origin + (target.goal.corner() - origin) * i32::from(target.age) / i32::from(target.span)
}

/// Where a frog will be some frames `ahead`, unless it begins another hop.
fn frog_place(frog: &Target, ahead: u8) -> Place {
    let age = frog.age.saturating_add(ahead);
    if !frog.is_under_way() || age >= frog.span {
        return frog.goal;
    }
    let half_turn = 128 * u32::from(age) / u32::from(frog.span);
    let lift = Point::new(0, sine(half_turn as u8, HOP_HEIGHT));
    Place::near(on_the_way(&Target { age, ..*frog }) - lift)
}

/// `amplitude` times the sine of `angle`, of which 256 make a turn. Each half wave is a parabola.
pub(crate) fn sine(angle: u8, amplitude: i32) -> i32 {
    let half = i32::from(angle % 128);
    let height = amplitude * half * (128 - half) / (64 * 64);
    if angle < 128 { height } else { -height }
}

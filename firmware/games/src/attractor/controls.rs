//! Turns the pen, or the arrows and Action, into strokes.

use embedded_graphics::geometry::Point;
use palmetto_os::{Event, Key, Os, Ticks};

use super::{
    ids,
    rules::{Round, Spot, Stroke},
};

const CENTER: Spot = Spot::new(80, 87);
/// A press moves the crosshair by one step. Held for this long, it glides on.
const GLIDE_DELAY: Ticks = Ticks::from_millis(120);
const GLIDE_INTERVAL: Ticks = Ticks::from_millis(20);
/// A step is a pixel at first, and grows by another after each this many.
const STEPS_TO_ACCELERATE: u8 = 6;
const LONGEST_STEP: u8 = 3;

#[derive(Clone, Copy)]
pub(super) struct Controls {
    pub(super) stroke: Option<Stroke>,
    /// It shows once a button has been used, until the pen is.
    pub(super) crosshair: Option<Spot>,
    /// Zero unless an arrow is held.
    until_step: Ticks,
    steps: u8,
}

impl Controls {
    pub(super) const IDLE: Self = Self {
        stroke: None,
        crosshair: None,
        until_step: Ticks::ZERO,
        steps: 0,
    };

    /// Follows an event, and gives the stroke that it has completed, if any.
    pub(super) fn handle(&mut self, event: Event, round: &Round, os: &Os) -> Option<Stroke> {
        let by_buttons = self.crosshair.is_some();
        match event {
            Event::Paused => {
                self.stroke = None;
                self.until_step = Ticks::ZERO;
            }
            Event::PenDown(ids::FIELD, point) => {
                *self = Self::IDLE;
                self.stroke = Some(round.attractors.begin_stroke(Spot::nearest(point)));
            }
            Event::PenMove(ids::FIELD, point) if !by_buttons => self.drag(Spot::nearest(point)),
            Event::PenUp(ids::FIELD, _) if !by_buttons => return self.stroke.take(),
            Event::KeyUp(Key::Action) if by_buttons => return self.stroke.take(),
            // The buttons wait for the pen to lift.
            Event::KeyDown(_) if !by_buttons && self.stroke.is_some() => {}
            Event::KeyDown(Key::Action) => {
                let at = *self.crosshair.get_or_insert(CENTER);
                self.stroke = Some(round.attractors.begin_stroke(at));
            }
            Event::KeyDown(_) if self.next_tick().is_none() => {
                self.steps = 0;
                self.step(GLIDE_DELAY, os);
            }
            Event::KeyUp(_) if direction(os) == Point::zero() => self.until_step = Ticks::ZERO,
            // Letting go of one of two opposed arrows sets it going again.
            Event::KeyUp(_) if by_buttons && self.next_tick().is_none() => {
                self.until_step = GLIDE_INTERVAL;
            }
            _ => {}
        }
        None
    }

    pub(super) fn next_tick(&self) -> Option<Ticks> {
        Some(self.until_step).filter(|&left| left > Ticks::ZERO)
    }

    pub(super) fn advance(&mut self, elapsed: Ticks, os: &Os) {
        if self.next_tick().is_some_and(|due| due <= elapsed) {
            self.step(GLIDE_INTERVAL, os);
        } else {
            self.until_step -= elapsed;
        }
    }

    fn step(&mut self, until_next: Ticks, os: &Os) {
        let length = (1 + self.steps / STEPS_TO_ACCELERATE).min(LONGEST_STEP);
        let from = self.crosshair.unwrap_or(CENTER).point();
        let to = Spot::nearest(from + direction(os) * length.into());
        self.crosshair = Some(to);
        self.drag(to);
        self.steps = self.steps.saturating_add(1);
        self.until_step = until_next;
    }

    fn drag(&mut self, to: Spot) {
        if let Some(stroke) = &mut self.stroke {
            stroke.at = to;
        }
    }
}

fn direction(os: &Os) -> Point {
    let axis = |less, more| i32::from(os.is_held(more)) - i32::from(os.is_held(less));
    Point::new(axis(Key::Left, Key::Right), axis(Key::Up, Key::Down))
}

//! Pointing at the field: with the pen, or with a crosshair that the buttons steer. In 3D, either can
//! also turn the world by a strip along the bottom of the screen.
//!
//! The pointer handles the events of the gadget `Field`. It marks the crosshair's pixels as dirty when
//! the crosshair moves, and the whole field when the world turns or a stroke begins, moves or ends.

use embedded_graphics::{
    geometry::{Point, Size},
    primitives::Rectangle,
};
use palmetto_os::{Canvas, Event, Key, Os, Screen, Ticks, gray};
use serde::{Deserialize, Serialize};

use super::shapes;
use crate::attractor::{
    geometry::{
        screen::ScreenPos,
        space::{CENTER, FLOOR, Turn},
    },
    ids,
    rules::tuning::TAP_DISTANCE_SQUARED,
};

/// Where the turning strip is, in 3D.
pub(crate) const STRIP: Rectangle = Rectangle::new(Point::new(0, 151), Size::new(160, 9));
/// A tap within this many pixels of either end of the strip turns the world by [`ARROW_TURN`], an
/// eighth of a turn.
const ARROW_WIDTH: i32 = 14;
const ARROW_TURN: u8 = 32;
/// A press of an arrow moves the crosshair one step. After the arrow has been held this long, the
/// crosshair keeps stepping.
const GLIDE_DELAY: Ticks = Ticks::from_millis(120);
const GLIDE_INTERVAL: Ticks = Ticks::from_millis(20);
/// A step is one pixel at first, and grows by a pixel each time this many steps have been taken.
const STEPS_TO_ACCELERATE: u8 = 6;
const MAX_STEP: u8 = 3;

/// The start or the end of a stroke. In between, [`Pointer::pen`] follows the stroke. A pause drops a
/// stroke without an `Up`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gesture {
    Down(ScreenPos),
    Up(ScreenPos),
}

/// A stroke on the strip.
#[derive(Clone, Copy)]
struct StripStroke {
    /// The world's angle minus the pen's column, which stays constant during the stroke.
    offset: u8,
    /// The column where the stroke began, until the pen moves too far for the stroke to be a tap.
    tap: Option<i32>,
}

/// A pause ends any stroke and any glide, so a kept game leaves those fields out.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Pointer {
    /// The current position of the stroke under way. It is held within the field, and above the strip.
    #[serde(skip)]
    pub(crate) pen: Option<ScreenPos>,
    /// The crosshair shows from the first press of a button until the pen is used. While it is on the
    /// strip, Left and Right turn the world.
    pub(crate) crosshair: Option<ScreenPos>,
    /// This never changes during a stroke on the field.
    pub(crate) turn: Turn,
    /// Whether there is a strip.
    pub(crate) is_3d: bool,
    #[serde(skip)]
    on_strip: Option<StripStroke>,
    /// The time until the crosshair's next step. It is zero unless an arrow is held.
    #[serde(skip)]
    until_step: Ticks,
    /// The steps taken since the arrow was pressed.
    #[serde(skip)]
    steps: u8,
}

impl Pointer {
    pub(crate) const fn new(is_3d: bool) -> Self {
        Self {
            pen: None,
            crosshair: None,
            turn: Turn::NONE,
            is_3d,
            on_strip: None,
            until_step: Ticks::ZERO,
            steps: 0,
        }
    }

    pub(crate) fn handle(&mut self, event: Event, os: &mut Os) -> Option<Gesture> {
        let by_buttons = self.crosshair.is_some();
        match event {
            Event::Paused => {
                self.lift(os);
                self.until_step = Ticks::ZERO;
            }
            Event::PenDown(ids::FIELD, point) => {
                self.lift(os);
                self.until_step = Ticks::ZERO;
                self.set_crosshair(None, os);
                if self.is_on_strip(point) {
                    self.on_strip = Some(StripStroke {
                        offset: self.turn.angle().wrapping_sub(point.x as u8),
                        tap: Some(point.x),
                    });
                } else {
                    return Some(Gesture::Down(self.drag(point, os)));
                }
            }
            Event::PenMove(ids::FIELD, point) if !by_buttons => {
                if let Some(stroke) = &mut self.on_strip {
                    stroke
                        .tap
                        .take_if(|x| (point.x - *x).pow(2) > TAP_DISTANCE_SQUARED);
                    let angle = stroke.offset.wrapping_add(point.x as u8);
                    self.turn_to(angle, os);
                } else if self.pen.is_some() {
                    self.drag(point, os);
                }
            }
            Event::PenUp(ids::FIELD, _) if !by_buttons => {
                let step = match self.on_strip.and_then(|stroke| stroke.tap) {
                    Some(x) if x < ARROW_WIDTH => ARROW_TURN.wrapping_neg(),
                    Some(x) if x >= Screen::SIDE - ARROW_WIDTH => ARROW_TURN,
                    _ => 0,
                };
                self.turn_to(self.turn.angle().wrapping_add(step), os);
                return self.lift(os);
            }
            Event::KeyUp(Key::Action) if by_buttons => return self.lift(os),
            // The buttons wait for the pen to lift.
            Event::KeyDown(_) if !by_buttons && (self.pen.is_some() || self.on_strip.is_some()) => {
            }
            Event::KeyDown(Key::Action) => {
                let at = self.crosshair.unwrap_or(CENTER);
                self.set_crosshair(Some(at), os);
                if !self.is_on_strip(at.point()) {
                    return Some(Gesture::Down(self.drag(at.point(), os)));
                }
            }
            Event::KeyDown(_) if self.next_tick().is_none() => {
                self.steps = 0;
                self.step(GLIDE_DELAY, os);
            }
            Event::KeyUp(_) if direction(os) == Point::zero() => self.until_step = Ticks::ZERO,
            // Letting go of one of two opposed arrows sets the crosshair moving again.
            Event::KeyUp(_) if by_buttons && self.next_tick().is_none() => {
                self.until_step = GLIDE_INTERVAL;
            }
            _ => {}
        }
        None
    }

    /// Moves a touch that lands in the gap between the field and the strip onto the strip.
    pub(crate) fn aim(&self, point: Point) -> Point {
        if self.is_3d && point.y >= FLOOR.into() {
            point.component_max(Point::new(point.x, STRIP.top_left.y))
        } else {
            point
        }
    }

    pub(crate) fn next_tick(&self) -> Option<Ticks> {
        Some(self.until_step).filter(|&left| left > Ticks::ZERO)
    }

    pub(crate) fn advance(&mut self, elapsed: Ticks, os: &mut Os) {
        if self.next_tick().is_some_and(|due| due <= elapsed) {
            self.step(GLIDE_INTERVAL, os);
        } else {
            self.until_step -= elapsed;
        }
    }

    /// Draws the strip and the crosshair, which go over everything else.
    pub(crate) fn draw(&self, canvas: &mut Canvas) {
        if self.is_3d && canvas.touches(STRIP) {
            // The strip looks like a ridged wheel seen edge on, whose ridges follow the pen.
            shapes::plate(canvas, STRIP, gray::LIGHT);
            for x in (12 + i32::from(self.turn.angle() % 8)..148).step_by(8) {
                let top = Point::new(x, STRIP.top_left.y + 2);
                canvas.fill(Rectangle::new(top, Size::new(2, 5)), gray::DARK);
            }
            for (tip, inward) in [(3, 1), (156, -1)] {
                for step in 0..4 {
                    let top = Point::new(tip + inward * step, STRIP.top_left.y + 4 - step);
                    let size = Size::new(1, 2 * step as u32 + 1);
                    canvas.fill(Rectangle::new(top, size), gray::BLACK);
                }
            }
            if self
                .crosshair
                .is_some_and(|at| self.is_on_strip(at.point()))
            {
                canvas.invert(STRIP);
            }
        }
        if let Some(at) = self.crosshair {
            shapes::sprite(canvas, ids::CROSSHAIR_BITMAP, at);
        }
    }

    fn is_on_strip(&self, point: Point) -> bool {
        self.is_3d && point.y >= STRIP.top_left.y
    }

    fn step(&mut self, until_next: Ticks, os: &mut Os) {
        let length = (1 + self.steps / STEPS_TO_ACCELERATE).min(MAX_STEP);
        let from = self.crosshair.unwrap_or(CENTER).point();
        let mut way = direction(os) * length.into();
        if self.is_on_strip(from) {
            let angle = core::mem::take(&mut way.x) as u8;
            self.turn_to(self.turn.angle().wrapping_add(angle), os);
        }
        let to = match self.pen {
            Some(_) => self.drag(from + way, os),
            None => ScreenPos::nearest(from + way),
        };
        self.set_crosshair(Some(to), os);
        self.steps = self.steps.saturating_add(1);
        self.until_step = until_next;
    }

    fn drag(&mut self, to: Point, os: &mut Os) -> ScreenPos {
        let mut to = ScreenPos::nearest(to);
        if self.is_3d {
            to.y = to.y.min(FLOOR);
        }
        if self.pen.replace(to) != Some(to) {
            os.invalidate_gadget(ids::FIELD);
        }
        to
    }

    fn lift(&mut self, os: &mut Os) -> Option<Gesture> {
        self.on_strip = None;
        let at = self.pen.take()?;
        os.invalidate_gadget(ids::FIELD);
        Some(Gesture::Up(at))
    }

    fn turn_to(&mut self, angle: u8, os: &mut Os) {
        if angle != self.turn.angle() {
            self.turn = Turn::new(angle);
            os.invalidate_gadget(ids::FIELD);
        }
    }

    fn set_crosshair(&mut self, to: Option<ScreenPos>, os: &mut Os) {
        let old = core::mem::replace(&mut self.crosshair, to);
        for &at in [old, to].iter().flatten() {
            shapes::invalidate(at, shapes::SPRITE_RADIUS, os);
            if self.is_on_strip(at.point()) {
                os.invalidate(STRIP);
            }
        }
    }
}

/// A step of one pixel in the direction of the arrows that are down.
pub(crate) fn direction(os: &Os) -> Point {
    let axis = |less, more| i32::from(os.is_held(more)) - i32::from(os.is_held(less));
    Point::new(axis(Key::Left, Key::Right), axis(Key::Up, Key::Down))
}

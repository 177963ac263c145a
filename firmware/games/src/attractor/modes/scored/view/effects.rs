//! Short-lived marks and numbers, which show each gain, loss and refusal where it happened.

use core::fmt;

use embedded_graphics::{
    geometry::{Point, Size},
    primitives::Rectangle,
};
use heapless::Vec;
use palmetto_os::{Canvas, Os, Screen, TextStyle, fonts, gray};
use serde::{Deserialize, Serialize};

use super::FIELD_TOP;
use crate::attractor::{
    field::shapes,
    geometry::{screen::ScreenPos, space::FLOOR},
    ids,
};

/// How many marks, and how many numbers, can show at once. A further one replaces the oldest.
const MAX_AT_ONCE: usize = 4;
const MARK_BEATS: u8 = 8;
const NUMBER_BEATS: u8 = 10;
const NUMBER_HEIGHT: i32 = 11;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum MarkKind {
    Hit,
    Refusal,
    Vanishing,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Mark {
    pub(crate) kind: MarkKind,
    pub(crate) at: ScreenPos,
    pub(crate) beats_left: u8,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Number {
    pub(crate) amount: i32,
    /// Whether a trapped pitfall paid it.
    pub(crate) is_pay: bool,
    /// The top left of its plate.
    pub(crate) corner: ScreenPos,
    /// The width of its plate. Measuring the text again for each dirty area would be slow.
    pub(crate) width: u8,
    pub(crate) beats_left: u8,
}

impl Number {
    /// Places the number as near to `center` as it can be while on the field and above the turning
    /// strip.
    fn new(amount: i32, is_pay: bool, center: Point) -> Self {
        let mut number = Self {
            amount,
            is_pay,
            corner: ScreenPos::new(0, 0),
            width: 0,
            beats_left: NUMBER_BEATS,
        };
        number.width = number.measure();
        let width = i32::from(number.width);
        let corner = (center - Point::new(width, NUMBER_HEIGHT) / 2)
            .component_min(Point::new(
                Screen::SIDE - width,
                i32::from(FLOOR) - NUMBER_HEIGHT,
            ))
            .component_max(Point::new(0, FIELD_TOP + 1));
        number.corner = ScreenPos::new(corner.x as u8, corner.y as u8);
        number
    }

    /// The width that the plate needs.
    pub(crate) fn measure(&self) -> u8 {
        self.style().width(self) as u8 + 3
    }

    fn area(&self) -> Rectangle {
        Rectangle::new(
            self.corner.point(),
            Size::new(self.width.into(), NUMBER_HEIGHT as u32),
        )
    }

    fn is_loss(&self) -> bool {
        self.amount < 0
    }

    fn style(&self) -> TextStyle<'static> {
        if self.is_loss() {
            TextStyle::new(&fonts::BOLD).gray(gray::WHITE)
        } else if self.is_pay {
            TextStyle::new(&fonts::BOLD)
        } else {
            TextStyle::new(&fonts::STANDARD).gray(gray::DARK)
        }
    }

    fn overlaps(&self, other: &Self) -> bool {
        overlap(&self.area(), &other.area())
    }

    fn draw(&self, canvas: &mut Canvas) {
        if self.is_loss() || self.is_pay {
            shapes::plate(canvas, self.area(), gray::BLACK);
        }
        if !self.is_loss() {
            let inset = -i32::from(self.is_pay);
            shapes::plate(canvas, self.area().offset(inset), gray::WHITE);
        }
        canvas.text(self, self.corner.point() + Point::new(2, 0), self.style());
    }
}

impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:+}", self.amount)
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Effects {
    pub(crate) marks: Vec<Mark, MAX_AT_ONCE>,
    pub(crate) numbers: Vec<Number, MAX_AT_ONCE>,
}

impl Effects {
    pub(crate) fn is_possible(&self) -> bool {
        self.marks.iter().all(|it| it.beats_left > 0)
            && self
                .numbers
                .iter()
                .all(|it| it.beats_left > 0 && it.width == it.measure())
    }

    pub(super) fn mark(&mut self, kind: MarkKind, at: ScreenPos, os: &mut Os) {
        if self.marks.is_full() {
            shapes::invalidate(self.marks.remove(0).at, shapes::SPRITE_RADIUS, os);
        }
        shapes::invalidate(at, shapes::SPRITE_RADIUS, os);
        // There is room: see above.
        let _ = self.marks.push(Mark {
            kind,
            at,
            beats_left: MARK_BEATS,
        });
    }

    /// Shows what the hull has earned or drained, or a hit has cost.
    pub(super) fn number(&mut self, amount: i32, center: Point, os: &mut Os) {
        self.add(Number::new(amount, false, center), os);
    }

    /// Shows what a trapped pitfall has paid.
    pub(super) fn pay(&mut self, amount: u32, center: Point, os: &mut Os) {
        self.add(Number::new(amount as i32, true, center), os);
    }

    /// A number replaces those that it would cover, unless one of them matters more.
    fn add(&mut self, new: Number, os: &mut Os) {
        let importance = |it: &Number| (it.is_loss(), it.is_pay);
        let outranks = |old: &Number| importance(old) > importance(&new) && old.overlaps(&new);
        if new.amount == 0 || self.numbers.iter().any(outranks) {
            return;
        }
        let mut needs_room = self.numbers.is_full();
        self.numbers.retain(|old| {
            let goes = core::mem::take(&mut needs_room) || old.overlaps(&new);
            if goes {
                os.invalidate(old.area());
            }
            !goes
        });
        os.invalidate(new.area());
        let _ = self.numbers.push(new); // There is room: see above.
    }

    pub(super) fn beat(&mut self, os: &mut Os) {
        let mut lasts = |area, beats_left: &mut u8| {
            *beats_left -= 1;
            if *beats_left == 0 {
                os.invalidate(area);
            }
            *beats_left > 0
        };
        self.marks
            .retain_mut(|mark| lasts(shapes::sprite_area(mark.at), &mut mark.beats_left));
        self.numbers
            .retain_mut(|number| lasts(number.area(), &mut number.beats_left));
    }

    pub(super) fn invalidate_numbers(&self, os: &mut Os) {
        for number in &self.numbers {
            os.invalidate(number.area());
        }
    }

    pub(super) fn draw_marks(&self, canvas: &mut Canvas) {
        for mark in &self.marks {
            let sprite = match mark.kind {
                MarkKind::Hit => ids::BURST_BITMAP,
                MarkKind::Refusal => ids::REFUSAL_BITMAP,
                MarkKind::Vanishing => ids::PUFF_BITMAP,
            };
            shapes::sprite(canvas, sprite, mark.at);
        }
    }

    /// Draws the numbers. A gain that would overlap `notice` is left out, but a loss always shows.
    pub(super) fn draw_numbers(&self, canvas: &mut Canvas, notice: &Rectangle) {
        for number in &self.numbers {
            let area = number.area();
            let gives_way = !number.is_loss() && overlap(&area, notice);
            if canvas.touches(area) && !gives_way {
                number.draw(canvas);
            }
        }
    }
}

fn overlap(one: &Rectangle, other: &Rectangle) -> bool {
    !one.intersection(other).is_zero_sized()
}

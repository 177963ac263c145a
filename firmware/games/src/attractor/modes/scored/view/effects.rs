//! Short-lived marks and numbers, which show each gain, loss and refusal where it happened.

use core::fmt;

use embedded_graphics::{
    geometry::{Point, Size},
    primitives::Rectangle,
};
use heapless::Vec;
use palmetto_os::{Canvas, Os, Screen, TextStyle, fonts, gray};

use super::FIELD_TOP;
use crate::{
    attractor::{
        field::shapes,
        geometry::{screen::ScreenPos, space::FLOOR},
        ids,
    },
    wire::{self, Reader, Wire, Writer},
};

/// How many of each kind can show at once. One more ends the oldest.
const MOST: usize = 4;
const MARK_BEATS: u8 = 8;
const NUMBER_BEATS: u8 = 10;
const NUMBER_HEIGHT: i32 = 11;

#[derive(Clone, Copy)]
pub(super) enum MarkKind {
    Hit,
    Refusal,
    Vanishing,
}

wire::variants!(MarkKind { Hit = 0, Refusal = 1, Vanishing = 2 });

struct Mark {
    kind: MarkKind,
    at: ScreenPos,
    beats_left: u8,
}

wire::fields!(Mark {
    kind,
    at,
    beats_left
});

struct Number {
    amount: i32,
    area: Rectangle,
    beats_left: u8,
}

impl Wire for Number {
    fn write(&self, out: &mut Writer) {
        self.amount.write(out);
        self.area.write(out);
        self.beats_left.write(out);
    }

    /// A number that is larger than its area would be left on the screen.
    fn read(from: &mut Reader) -> Self {
        let number = Self {
            amount: from.get(),
            area: from.get(),
            beats_left: from.get(),
        };
        if number.area.size != Self::new(number.amount, Point::zero()).area.size {
            from.fail();
        }
        number
    }
}

impl Number {
    /// Centred as near to `center` as it can be while whole and clear of the foot of the field.
    fn new(amount: i32, center: Point) -> Self {
        let mut number = Self {
            amount,
            area: Rectangle::zero(),
            beats_left: NUMBER_BEATS,
        };
        let width = number.style().width(&number) + 3;
        let corner = (center - Point::new(width, NUMBER_HEIGHT) / 2)
            .component_min(Point::new(
                Screen::SIDE - width,
                i32::from(FLOOR) - NUMBER_HEIGHT,
            ))
            .component_max(Point::new(0, FIELD_TOP + 1));
        number.area = Rectangle::new(corner, Size::new(width as u32, NUMBER_HEIGHT as u32));
        number
    }

    fn is_loss(&self) -> bool {
        self.amount < 0
    }

    fn style(&self) -> TextStyle<'static> {
        if self.is_loss() {
            TextStyle::new(&fonts::BOLD).gray(gray::WHITE)
        } else {
            TextStyle::new(&fonts::STANDARD).gray(gray::DARK)
        }
    }

    fn overlaps(&self, other: &Self) -> bool {
        shapes::overlap(&self.area, &other.area)
    }

    fn draw(&self, canvas: &mut Canvas) {
        let ground = if self.is_loss() {
            gray::BLACK
        } else {
            gray::WHITE
        };
        shapes::plate(canvas, self.area, ground);
        canvas.text(self, self.area.top_left + Point::new(2, 0), self.style());
    }
}

impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(if self.is_loss() { "-" } else { "+" })?;
        self.amount.unsigned_abs().fmt(out)
    }
}

pub(super) struct Effects {
    marks: Vec<Mark, MOST>,
    numbers: Vec<Number, MOST>,
}

wire::fields!(Effects { marks, numbers });

impl Effects {
    pub(super) const fn new() -> Self {
        Self {
            marks: Vec::new(),
            numbers: Vec::new(),
        }
    }

    pub(super) fn is_possible(&self) -> bool {
        self.marks.iter().all(|it| it.beats_left > 0)
            && self
                .numbers
                .iter()
                .all(|it| it.beats_left > 0 && it.area.size.width.min(it.area.size.height) >= 2)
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

    /// Shows a gain or a loss. It replaces the numbers that it would cover, but no gain hides a loss.
    pub(super) fn number(&mut self, amount: i32, center: Point, os: &mut Os) {
        let new = Number::new(amount, center);
        let mut losses = self.numbers.iter().filter(|old| old.is_loss());
        if amount == 0 || amount > 0 && losses.any(|old| old.overlaps(&new)) {
            return;
        }
        let mut needs_room = self.numbers.is_full();
        self.numbers.retain(|old| {
            let goes = core::mem::take(&mut needs_room) || old.overlaps(&new);
            if goes {
                os.invalidate(old.area);
            }
            !goes
        });
        os.invalidate(new.area);
        let _ = self.numbers.push(new); // There is room: see above.
    }

    pub(super) fn beat(&mut self, os: &mut Os) {
        let mut lasts = |beats_left: &mut u8, area| {
            *beats_left -= 1;
            if *beats_left == 0 {
                os.invalidate(area);
            }
            *beats_left > 0
        };
        self.marks
            .retain_mut(|mark| lasts(&mut mark.beats_left, shapes::sprite_area(mark.at)));
        self.numbers
            .retain_mut(|number| lasts(&mut number.beats_left, number.area));
    }

    pub(super) fn invalidate_numbers(&self, os: &mut Os) {
        for number in &self.numbers {
            os.invalidate(number.area);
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

    /// Leaves out the gains that would touch `notice`. A loss matters more than any words.
    pub(super) fn draw_numbers(&self, canvas: &mut Canvas, notice: &Rectangle) {
        for number in &self.numbers {
            let gives_way = !number.is_loss() && shapes::overlap(&number.area, notice);
            if canvas.touches(number.area) && !gives_way {
                number.draw(canvas);
            }
        }
    }
}

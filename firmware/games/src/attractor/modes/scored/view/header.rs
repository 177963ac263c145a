//! The readings beside the title: the meter of placements left, the clock and the score.

use core::fmt::Display;

use embedded_graphics::{
    geometry::{Point, Size},
    primitives::Rectangle,
};
use palmetto_os::{Canvas, Os, TextStyle, Ticks, fonts, gray};
use palmetto_shell::{Figure, Unit};

use crate::attractor::{
    field::shapes,
    rules::{Round, tuning::PLACEMENTS},
};

const METER: Rectangle = Rectangle::new(Point::new(60, 0), Size::new(28, 12));
const CLOCK: Rectangle = Rectangle::new(Point::new(89, 0), Size::new(32, 12));
const SCORE: Rectangle = Rectangle::new(Point::new(122, 0), Size::new(38, 12));
const PIPS_IN_A_ROW: u32 = PLACEMENTS as u32 / 2;

/// The readings, each with whether it is shown white on black.
#[derive(Clone, Copy)]
pub(super) struct Header {
    placements: (u32, bool),
    seconds: (u32, bool),
    score: (u32, bool),
}

impl Header {
    pub(super) const BLANK: Self = Self {
        placements: (0, false),
        seconds: (0, false),
        score: (0, false),
    };

    pub(super) fn new(round: &Round, just_refused: bool, just_hit: bool) -> Self {
        Self {
            placements: (round.allowance.left(), just_refused),
            seconds: (
                round.time.0 / Ticks::PER_SECOND,
                round.hazards.is_speed_up(),
            ),
            score: (round.score.points(), just_hit || round.is_draining()),
        }
    }

    /// Takes the `new` readings, and marks those that changed as dirty.
    pub(super) fn update(&mut self, new: Self, os: &mut Os) {
        for (differs, area) in [
            (self.placements != new.placements, METER),
            (self.seconds != new.seconds, CLOCK),
            (self.score != new.score, SCORE),
        ] {
            if differs {
                os.invalidate(area);
            }
        }
        *self = new;
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        if canvas.touches(METER) {
            draw_meter(canvas, self.placements);
        }
        let (seconds, speed_up) = self.seconds;
        let clock = Figure(Unit::Clock, seconds * Ticks::PER_SECOND);
        draw_reading(
            canvas,
            CLOCK,
            &clock,
            TextStyle::new(&fonts::STANDARD),
            speed_up,
        );
        let (score, losing) = self.score;
        draw_reading(canvas, SCORE, &score, TextStyle::new(&fonts::BOLD), losing);
    }
}

fn draw_meter(canvas: &mut Canvas, (left, inverted): (u32, bool)) {
    if inverted {
        shapes::plate(canvas, METER, gray::BLACK);
    }
    for row in 0..2 {
        for column in 0..PIPS_IN_A_ROW {
            let corner = METER.top_left + Size::new(2 + 5 * column, 1 + 5 * row);
            let is_left = 2 * column + row < left;
            let shade = if is_left && !inverted {
                gray::BLACK
            } else {
                gray::LIGHT
            };
            shapes::plate(canvas, Rectangle::new(corner, Size::new_equal(4)), shade);
        }
    }
}

/// Draws text against the right edge of `area`.
fn draw_reading(
    canvas: &mut Canvas,
    area: Rectangle,
    text: &dyn Display,
    mut style: TextStyle,
    inverted: bool,
) {
    if !canvas.touches(area) {
        return;
    }
    let width = (style.width(text) as u32 + 3).min(area.size.width);
    let corner = area.top_left + Size::new(area.size.width - width, 0);
    if inverted {
        let size = Size::new(width, area.size.height);
        shapes::plate(canvas, Rectangle::new(corner, size), gray::BLACK);
        style = style.gray(gray::WHITE);
    }
    canvas.text(text, corner + Point::new(2, 1), style);
}

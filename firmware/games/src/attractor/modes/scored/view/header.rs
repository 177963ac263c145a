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
    rules::{
        Round,
        tuning::{FEW_PLACEMENTS, PLACEMENTS},
    },
};

const METER: Rectangle = Rectangle::new(Point::new(60, 0), Size::new(28, 12));
const CLOCK: Rectangle = Rectangle::new(Point::new(89, 0), Size::new(32, 12));
const SCORE: Rectangle = Rectangle::new(Point::new(122, 0), Size::new(38, 12));

/// The readings, each with whether it is shown white on black.
#[derive(Clone, Copy)]
pub(super) struct Header {
    placements: (u32, bool),
    /// The seconds until a placement returns, while few are left.
    countdown: Option<u8>,
    seconds: (u32, bool),
    score: (u32, bool),
}

impl Header {
    pub(super) const BLANK: Self = Self {
        placements: (0, false),
        countdown: None,
        seconds: (0, false),
        score: (0, false),
    };

    pub(super) fn new(round: &Round, is_meter_flashing: bool, just_hit: bool) -> Self {
        let allowance = &round.allowance;
        Self {
            placements: (allowance.left(), is_meter_flashing || allowance.left() == 0),
            countdown: allowance.is_low().then(|| allowance.seconds_until_return()),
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
            (
                (self.placements, self.countdown) != (new.placements, new.countdown),
                METER,
            ),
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
            draw_meter(canvas, self.placements, self.countdown);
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

/// A countdown takes the place of the pips beyond the last few.
fn draw_meter(canvas: &mut Canvas, (left, inverted): (u32, bool), countdown: Option<u8>) {
    let (ink, spent) = if inverted {
        shapes::plate(canvas, METER, gray::BLACK);
        (gray::WHITE, gray::DARK)
    } else {
        (gray::BLACK, gray::LIGHT)
    };
    let pips = countdown.map_or(PLACEMENTS as u32, |_| FEW_PLACEMENTS.next_multiple_of(2));
    for pip in 0..pips {
        let corner = METER.top_left + Size::new(2 + pip / 2 * 5, 1 + pip % 2 * 5);
        let shade = if pip < left { ink } else { spent };
        shapes::plate(canvas, Rectangle::new(corner, Size::new_equal(4)), shade);
    }
    if let Some(seconds) = countdown {
        let style = TextStyle::new(&fonts::STANDARD).gray(ink);
        let text = format_args!("{seconds}s");
        let corner = METER.top_left + Point::new(METER.size.width as i32 - style.width(text), 1);
        canvas.text(text, corner, style);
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

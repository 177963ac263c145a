//! The trophy and confetti that greet a new record on its leaderboard, or on the title of a game that has none.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use palmetto_os::{Canvas, Os, Ticks, Tone, gray};

use crate::{draw_banner, ids};

const LENGTH: Ticks = Ticks::from_millis(2400);
/// Each frame redraws the whole table, so they are few.
const FRAME: Ticks = Ticks::from_millis(80);
const FLAKES: i32 = 40;

/// The tune that greets a new record.
pub const FANFARE: &[Tone] = &[
    Tone::new(1047, 90),
    Tone::new(1319, 90),
    Tone::new(1568, 90),
    Tone::new(2093, 180),
    Tone::new(1568, 90),
    Tone::new(2093, 360),
];

#[derive(Clone, Copy)]
pub(crate) struct Celebration {
    left: Ticks,
    until_frame: Ticks,
}

impl Celebration {
    pub(crate) const fn new(is_record: bool) -> Self {
        Self {
            left: if is_record { LENGTH } else { Ticks::ZERO },
            until_frame: FRAME,
        }
    }

    /// Plays the fanfare, if the celebration is about to begin.
    pub(crate) fn play_fanfare(self, os: &mut Os) {
        if self.left == LENGTH {
            os.play(FANFARE);
        }
    }

    pub(crate) fn next_tick(self) -> Option<Ticks> {
        (self.left > Ticks::ZERO).then_some(self.until_frame)
    }

    pub(crate) fn advance(&mut self, elapsed: Ticks, os: &mut Os) {
        self.until_frame -= elapsed;
        if self.next_tick() == Some(Ticks::ZERO) {
            (self.left, self.until_frame) = (self.left - FRAME, FRAME);
            os.invalidate_gadget(ids::BOARD_CONFETTI);
        }
    }

    /// Draws on a plate that sets the trophy off from the title's picture.
    pub(crate) fn draw_on_title(self, canvas: &mut Canvas) {
        if self.left > Ticks::ZERO {
            let plate = Rectangle::new(Point::new(58, 54), Size::new(44, 36));
            canvas.fill(plate, gray::BLACK);
            canvas.fill(plate.offset(-2), gray::WHITE);
            self.draw(canvas);
        }
    }

    pub(crate) fn draw(self, canvas: &mut Canvas) {
        if self.left == Ticks::ZERO {
            return;
        }
        let age = (LENGTH - self.left).0 as i32;
        for flake in 0..FLAKES {
            // Strides that share no factor with their ranges scatter the flakes without a generator.
            let flutter = (age / 16 + flake) & 1;
            let x = ((flake * 53) & 127) * 5 / 4 + flutter;
            let y = age * (6 + (flake & 3)) / 8 + 40 - ((flake * 29) & 63);
            let size = Size::new(2 + flutter as u32, 3 - flutter as u32);
            let shade = [gray::BLACK, gray::DARK, gray::LIGHT, gray::DARK][flake as usize / 4 % 4];
            canvas.fill(Rectangle::new(Point::new(x, y), size), shade);
        }
        canvas.bitmap(&ids::bitmaps::TROPHY, Point::new(68, 62));
        draw_banner(canvas, Point::new(80, 96), ids::strings::NEW_RECORD);
    }
}

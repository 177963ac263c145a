//! The picture in Free Draw and Learn: a jumping point, and a bit for each pixel that it has landed on.
//!
//! The os may ask for any part of the picture to be redrawn. Drawing from these bits is far quicker
//! than making thousands of jumps again.

use embedded_graphics::geometry::Point;
use palmetto_os::{Canvas, Screen, tables::Bitmap};

use crate::attractor::{
    geometry::space::{Turn, WorldPos},
    rules::chaos::{Dice, JumpTable, Rule, Target, Walker},
};

const WIDTH: usize = Screen::SIDE as usize;
/// The first screen row of the picture. It is a multiple of 8, so that every band starts at a byte of
/// the screen.
const TOP: usize = 16;
const BANDS: usize = (WIDTH - TOP) / 8;
/// Converts four one-bit pixels to a byte of a [`Bitmap`], with the set pixels in dark gray.
static NIBBLE_TO_PIXELS: [u8; 16] = [
    0x00, 0x02, 0x08, 0x0A, 0x20, 0x22, 0x28, 0x2A, 0x80, 0x82, 0x88, 0x8A, 0xA0, 0xA2, 0xA8, 0xAA,
];

pub(crate) struct Sketch {
    pub(crate) walker: Walker,
    pub(crate) dice: Dice,
    /// Bands of eight rows, one after another. A band has a byte for each column, with the top pixel in
    /// bit 0.
    bands: [u8; WIDTH * BANDS],
}

impl Sketch {
    pub(crate) fn new(dice: Dice) -> Self {
        Self {
            walker: Walker::new(WorldPos::ORIGIN),
            dice,
            bands: [0; WIDTH * BANDS],
        }
    }

    pub(crate) fn restart(&mut self, start: WorldPos) {
        self.walker = Walker::new(start);
        self.bands.fill(0);
    }

    /// Makes `jumps` jumps, and plots the last `plotted` positions of the point, counting its starting
    /// position as the first. Returns how many pixels were newly set.
    pub(crate) fn trace(
        &mut self,
        (targets, rule): (&[Target], Rule),
        turn: Turn,
        mut jumps: u32,
        plotted: u32,
    ) -> u32 {
        let table = JumpTable::new(targets, rule);
        let mut new_pixels = 0;
        loop {
            if jumps < plotted {
                let Point { x, y } = turn.locate(self.walker.position);
                let index = ((y - TOP as i32) >> 3) * WIDTH as i32 + x;
                if let Some(byte) = self
                    .bands
                    .get_mut(index as usize)
                    .filter(|_| (x as usize) < WIDTH)
                {
                    new_pixels += u32::from(!*byte >> (y & 7) & 1);
                    *byte |= 1 << (y & 7);
                }
            }
            if jumps == 0 || self.walker.jump(&table, self.dice.roll()).is_none() {
                return new_pixels;
            }
            jumps -= 1;
        }
    }

    /// Draws the picture. Call this first, because it also paints the unset pixels white.
    pub(crate) fn draw(&self, canvas: &mut Canvas) {
        let clip = canvas.clip();
        let mut pages = [0; 2 * WIDTH];
        let mut corner = Point::new(clip.top_left.x, TOP as i32);
        let (left, width) = (corner.x as usize, clip.size.width as usize);
        for band in self.bands.as_chunks::<WIDTH>().0 {
            if let Some(columns) = band.get(left..left + width)
                && (1 - 8..clip.size.height as i32).contains(&(corner.y - clip.top_left.y))
            {
                let (upper, lower) = pages.split_at_mut(width);
                for ((upper, lower), &column) in upper.iter_mut().zip(lower).zip(columns) {
                    *upper = NIBBLE_TO_PIXELS[usize::from(column & 15)];
                    *lower = NIBBLE_TO_PIXELS[usize::from(column >> 4)];
                }
                canvas.bitmap(&Bitmap::new(width as u16, 8, &pages), corner);
            }
            corner.y += 8;
        }
    }
}

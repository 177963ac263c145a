//! The points drawn so far, a bit for each pixel, from which the os can have any part repainted.

use embedded_graphics::{geometry::Point, pixelcolor::Gray2, prelude::GrayColor};
use palmetto_os::{Canvas, Screen, tables::Bitmap};

const WIDTH: usize = Screen::SIDE as usize;
/// The first row that it holds. Like every band, it starts a page of the screen.
const TOP: usize = 16;
const BANDS: usize = (WIDTH - TOP) / 8;
/// Four one-bit pixels as a byte of a [`Bitmap`], in light gray.
const WIDENED: [u8; 16] = [
    0x00, 0x01, 0x04, 0x05, 0x10, 0x11, 0x14, 0x15, 0x40, 0x41, 0x44, 0x45, 0x50, 0x51, 0x54, 0x55,
];

/// Bands of eight rows, each a byte for each column with the top pixel in bit 0.
pub(crate) struct Plane([[u8; WIDTH]; BANDS]);

impl Plane {
    pub(crate) const BLANK: Self = Self([[0; WIDTH]; BANDS]);

    pub(crate) fn clear(&mut self) {
        self.0.as_flattened_mut().fill(0);
    }

    /// Sets a pixel, and says whether that changed anything.
    #[inline]
    pub(crate) fn plot(&mut self, Point { x, y }: Point) -> bool {
        let band = self.0.get_mut((y as usize).wrapping_sub(TOP) / 8);
        band.and_then(|band| band.get_mut(x as usize))
            .is_some_and(|byte| core::mem::replace(byte, *byte | 1 << (y & 7)) != *byte)
    }

    /// Draws on a white ground, and may whiten what was there.
    pub(crate) fn draw(&self, canvas: &mut Canvas, gray: Gray2) {
        let shades = WIDENED.map(|pixels| pixels * (3 - gray.luma()));
        let clip = canvas.clip();
        let mut pages = [0; 2 * WIDTH];
        for (band, y) in self.0.iter().zip((TOP as i32..).step_by(8)) {
            let mut x = clip.top_left.x as usize;
            let mut columns = band.get(x..x + clip.size.width as usize).unwrap_or(&[]);
            if y + 8 <= clip.top_left.y || y >= clip.top_left.y + clip.size.height as i32 {
                continue;
            }
            // Passing over a blank column costs a fraction of drawing it.
            while let [0, rest @ ..] = columns {
                (columns, x) = (rest, x + 1);
            }
            while let [rest @ .., 0] = columns {
                columns = rest;
            }
            let (upper, lower) = pages.split_at_mut(columns.len());
            for ((upper, lower), &column) in upper.iter_mut().zip(lower).zip(columns) {
                *upper = shades[usize::from(column & 15)];
                *lower = shades[usize::from(column >> 4)];
            }
            let bitmap = Bitmap::new(columns.len() as u16, 8, &pages);
            canvas.bitmap(&bitmap, Point::new(x as i32, y));
        }
    }
}

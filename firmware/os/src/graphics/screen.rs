//! The frame buffer.

use core::convert::Infallible;

use embedded_graphics::{
    image::{GetPixel, ImageDrawable},
    pixelcolor::Gray2,
    prelude::*,
    primitives::Rectangle,
};

use super::{Area, Canvas, Changes};

pub(super) const WIDTH: usize = Screen::SIDE as usize;
pub(super) const PAGE_HEIGHT: i32 = 4;
pub(super) const PAGES: usize = (Screen::SIDE / PAGE_HEIGHT) as usize;

/// Words rather than bytes, so that the buffer is aligned and fills can take four columns at once.
pub(super) type Words = [[u32; WIDTH / 4]; PAGES];

/// A scratch buffer for drawing text: 256 columns of 16 one-bit pixels, two columns to a word. It
/// is a field of the screen so that it need not be cleared for each line of text.
pub(super) type Line = [[u32; 2]; 256 / 4];

/// The frame buffer: 160x160 pixels in four grays, with a record of which parts have changed.
///
/// A host owns one screen. It passes the screen to [`Device::draw`](crate::Device::draw), and then
/// sends each rectangle from [`take_changes`](Self::take_changes) to its display, reading the
/// pixels with [`page`](Self::page) or [`GetPixel`]. An app never sees the screen, and draws on a
/// [`Canvas`] instead.
///
/// A screen is an embedded-graphics [`DrawTarget`], and also an [`ImageDrawable`] that can be drawn
/// on any other target.
///
/// ```
/// use embedded_graphics::{prelude::*, primitives::{Circle, PrimitiveStyle}};
/// use palmetto_os::{Screen, gray};
///
/// let mut screen = Screen::new();
/// let dot = Circle::new(Point::new(8, 4), 4).into_styled(PrimitiveStyle::with_fill(gray::BLACK));
/// let Ok(()) = dot.draw(&mut screen);
/// assert_eq!(screen.take_changes().map(|tile| tile.top_left).collect::<Vec<_>>(), [Point::new(8, 4)]);
/// ```
#[derive(Clone)]
pub struct Screen {
    pub(super) words: Words,
    changes: Changes,
    line: Line,
}

impl Screen {
    /// The width and the height, in pixels.
    pub const SIDE: i32 = 160;

    /// A white screen with no changes.
    pub const fn new() -> Self {
        // As one constant it is cleared in place. Field by field, it is built twice on the stack.
        const {
            Self {
                words: [[0; WIDTH / 4]; PAGES],
                changes: Changes::NONE,
                line: [[0; 2]; 256 / 4],
            }
        }
    }

    /// Returns the rectangles that have been drawn on since the last call, and forgets them.
    #[inline(never)] // Inlined into a host, it would run from flash.
    pub fn take_changes(&mut self) -> Changes {
        core::mem::replace(&mut self.changes, Changes::NONE)
    }

    /// One page of the screen, which is rows `4 * index` to `4 * index + 3`, in the format of the
    /// ST75161 display controller: a byte for each column, with the top pixel in bits 1:0. 0 is
    /// white and 3 is black.
    ///
    /// # Panics
    ///
    /// If `index` is 40 or more.
    pub fn page(&self, index: usize) -> &[u8; 160] {
        bytemuck::must_cast_ref(&self.words[index])
    }

    /// Every pixel, row by row, as a gray level: 0 (black), 85, 170 or 255 (white).
    pub fn grays(&self) -> impl Iterator<Item = u8> {
        (0..Self::SIDE)
            .flat_map(|y| self.row(y))
            .map(|gray| gray.luma() * 85)
    }

    /// The CRC-32 of [`grays`](Self::grays), which is the same on every host.
    pub fn checksum(&self) -> u32 {
        let mut digest = crate::CRC.digest();
        self.grays().for_each(|gray| digest.update(&[gray]));
        digest.finalize()
    }

    /// A canvas on the whole screen, all of which then counts as changed. It is for a host that must
    /// draw without a device, as after a crash.
    pub fn whole_canvas(&mut self) -> Canvas<'_> {
        self.canvas(Area::SCREEN)
    }

    /// A canvas that clips to `area`, all of which then counts as changed.
    pub(crate) fn canvas(&mut self, area: Area) -> Canvas<'_> {
        let clip = area.intersection(Area::SCREEN);
        self.changes.mark(clip);
        Canvas {
            words: &mut self.words,
            line: &mut self.line,
            clip,
            bounds: Area::SCREEN,
        }
    }

    fn row(&self, y: i32) -> impl Iterator<Item = Gray2> {
        self.page((y / PAGE_HEIGHT) as usize)
            .iter()
            .map(move |&byte| unpack(byte, y))
    }
}

fn unpack(byte: u8, y: i32) -> Gray2 {
    Gray2::new(!byte >> (y % PAGE_HEIGHT * 2) & 3)
}

impl Default for Screen {
    fn default() -> Self {
        Self::new()
    }
}

/// Screens are equal when their pixels are.
impl PartialEq for Screen {
    fn eq(&self, other: &Self) -> bool {
        self.words == other.words
    }
}

impl OriginDimensions for Screen {
    fn size(&self) -> Size {
        Size::new_equal(Self::SIDE as u32)
    }
}

impl GetPixel for Screen {
    type Color = Gray2;

    fn pixel(&self, point: Point) -> Option<Gray2> {
        let byte = || self.page((point.y / PAGE_HEIGHT) as usize)[point.x as usize];
        Area::SCREEN
            .contains(point)
            .then(|| unpack(byte(), point.y))
    }
}

impl DrawTarget for Screen {
    type Color = Gray2;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Gray2>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(point, gray) in pixels {
            self.canvas(Rectangle::new(point, Size::new_equal(1)).into())
                .pixel(point, gray);
        }
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, gray: Gray2) -> Result<(), Infallible> {
        self.canvas((*area).into()).fill(*area, gray);
        Ok(())
    }
}

impl ImageDrawable for Screen {
    type Color = Gray2;

    fn draw<D: DrawTarget<Color = Gray2>>(&self, target: &mut D) -> Result<(), D::Error> {
        self.draw_sub_image(target, &self.bounding_box())
    }

    fn draw_sub_image<D>(&self, target: &mut D, area: &Rectangle) -> Result<(), D::Error>
    where
        D: DrawTarget<Color = Gray2>,
    {
        let grays = area
            .points()
            .map(|point| self.pixel(point).unwrap_or(super::gray::WHITE));
        target.fill_contiguous(&Rectangle::new(Point::zero(), area.size), grays)
    }
}

#[cfg(test)]
mod tests {
    use embedded_graphics::{image::Image, mock_display::MockDisplay};

    use super::*;
    use crate::gray;

    #[test]
    fn byte_is_four_vertical_pixels_with_the_top_one_lowest() {
        let mut screen = Screen::new();
        let column = [gray::BLACK, gray::WHITE, gray::LIGHT, gray::DARK];
        let Ok(()) = screen.draw_iter((4..).zip(column).map(|(y, g)| Pixel(Point::new(7, y), g)));
        assert_eq!(screen.page(1)[7], 0b10_01_00_11);
    }

    #[test]
    fn checksum_is_the_crc_of_the_gray_bytes() {
        assert_eq!(
            Screen::new().checksum(),
            crate::CRC.checksum(&[255; 25_600])
        );
    }

    #[test]
    fn part_of_it_shows_on_another_target() {
        let mut screen = Screen::new();
        let Ok(()) = Pixel(Point::new(101, 50), gray::DARK).draw(&mut screen);
        let part = screen.sub_image(&Area::new(100, 50, 3, 2).into());
        let mut display = MockDisplay::new();
        Image::new(&part, Point::zero()).draw(&mut display).unwrap();
        display.assert_pattern(&["313", "333"]);
    }

    #[test]
    fn drawing_far_off_the_screen_changes_nothing() {
        let mut screen = Screen::new();
        for far in [i32::MIN, -1, 160, i32::MAX] {
            let Ok(()) = Pixel(Point::new(far, far), gray::BLACK).draw(&mut screen);
        }
        assert_eq!(screen.take_changes().count(), 0);
        assert!(screen == Screen::new());
    }
}

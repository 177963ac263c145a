//! Drawing text, a column of a glyph at a time.

use core::fmt::Display;

use embedded_graphics::{
    geometry::Point, pixelcolor::Gray2, primitives::Rectangle, text::Alignment,
};
use palmetto_tables::Font;

use super::{Canvas, gray, ink, screen::WIDTH};
use crate::text;

/// The rows in a word of a font's strip.
const BAND: i32 = 16;
/// The longest text that [`Canvas::text`] draws, in characters.
const LONGEST: usize = 200;
/// Four one-bit pixels, widened to a byte of the screen.
const WIDENED: [u8; 16] = [
    0x00, 0x03, 0x0C, 0x0F, 0x30, 0x33, 0x3C, 0x3F, 0xC0, 0xC3, 0xCC, 0xCF, 0xF0, 0xF3, 0xFC, 0xFF,
];

/// How text is drawn: its font, gray and alignment.
///
/// ```
/// use palmetto_os::{Lettering, fonts, gray};
///
/// let heading = Lettering::new(&fonts::BOLD).gray(gray::DARK).centered();
/// assert_eq!(heading.width("OK"), 15);
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Lettering<'a> {
    font: &'a Font<'a>,
    gray: Gray2,
    alignment: Alignment,
}

impl<'a> Lettering<'a> {
    /// Black text that starts at the given point.
    pub const fn new(font: &'a Font<'a>) -> Self {
        Self {
            font,
            gray: gray::BLACK,
            alignment: Alignment::Left,
        }
    }

    /// The same in another gray.
    #[must_use]
    pub const fn gray(self, gray: Gray2) -> Self {
        Self { gray, ..self }
    }

    /// The same with each line's middle at the given point.
    #[must_use]
    pub const fn centered(self) -> Self {
        Self {
            alignment: Alignment::Center,
            ..self
        }
    }

    /// The same with each line ending at the given point.
    #[must_use]
    pub const fn right_aligned(self) -> Self {
        Self {
            alignment: Alignment::Right,
            ..self
        }
    }

    /// The width of the widest line of `text`, in pixels.
    pub fn width(&self, text: impl Display) -> i32 {
        self.measure(&text::encode::<LONGEST>(&text)).0
    }

    /// The width and height of lines of Palm Latin.
    pub(crate) fn measure(&self, codes: &[u8]) -> (i32, i32) {
        codes
            .split(text::is_break)
            .fold((0, 0), |(width, height), line| {
                (
                    width.max(self.font.width(line)),
                    height + i32::from(self.font.height),
                )
            })
    }
}

impl Canvas<'_> {
    /// Draws up to 200 characters over what is there. `at.y` is the top of the first line, and
    /// `\n` starts another.
    pub fn text(&mut self, text: impl Display, at: Point, lettering: Lettering) {
        if at.y < self.clip.bottom {
            self.lines(&text::encode::<LONGEST>(&text), at, lettering);
        }
    }

    /// Draws up to 200 characters in black, wrapped to `area` and cut off at its bottom.
    pub fn paragraph(&mut self, text: impl Display, area: Rectangle, font: &Font) {
        if self.touches(area) {
            let codes = text::encode::<LONGEST>(&text);
            let lines = text::wrap(&codes, font, area.size.width as i32);
            self.within(area.into()).stacked_lines(lines, font);
        }
    }

    /// As [`text`](Self::text), for Palm Latin of any length.
    pub(crate) fn lines(&mut self, codes: &[u8], mut at: Point, lettering: Lettering) {
        let Lettering {
            font,
            gray,
            alignment,
        } = lettering;
        for line in codes.split(text::is_break) {
            let x = at.x.saturating_sub(match alignment {
                Alignment::Left => 0,
                Alignment::Center => font.width(line) / 2,
                Alignment::Right => font.width(line),
            });
            self.line(line, Point::new(x, at.y), font, gray);
            at.y = at.y.saturating_add(font.height.into());
        }
    }

    /// Draws black lines down from the top left corner of the canvas's bounds, as many as fit.
    pub(crate) fn stacked_lines<'t>(&mut self, lines: impl Iterator<Item = &'t [u8]>, font: &Font) {
        let tops = (self.bounds.top..self.clip.bottom).step_by(font.height.max(1).into());
        for (top, line) in tops.zip(lines) {
            self.line(line, Point::new(self.bounds.left, top), font, gray::BLACK);
        }
    }

    /// Draws one line of Palm Latin from its top left corner.
    pub(crate) fn line(&mut self, codes: &[u8], corner: Point, font: &Font, gray: Gray2) {
        let strip = font.starts.last().map_or(0, |&width| usize::from(width));
        let (mut bands, mut top) = (font.columns, corner.y);
        while let Some(band) = bands.split_off(..strip.max(1)) {
            self.band(codes, Point::new(corner.x, top), font, band, ink(gray));
            top = top.saturating_add(BAND);
        }
    }

    fn band(&mut self, codes: &[u8], corner: Point, font: &Font, strip: &[u16], ink: u8) {
        let clip = self.clip;
        let top = corner.y.max(clip.top);
        let bottom = corner.y.saturating_add(BAND).min(clip.bottom);
        if top >= bottom || clip.is_empty() {
            return;
        }
        // A column is shifted so that bit 0 is the top row of the first page that it reaches.
        let (hidden, offset) = (top - corner.y, top % 4);
        let visible = (1 << (bottom - top)) - 1;
        let pages = &mut self.bytes()[top as usize / 4 * WIDTH..];

        let mut x = corner.x;
        for &code in codes {
            if x >= clip.right {
                break;
            }
            let glyph = strip.get(font.glyph(code)).unwrap_or_default();
            let end = x + glyph.len() as i32;
            let (left, right) = (x.max(clip.left), end.min(clip.right));
            if left < right {
                let columns = &glyph[(left - x) as usize..(right - x) as usize];
                for (at, &column) in (left as usize..).zip(columns) {
                    draw_column(
                        pages,
                        at,
                        (u32::from(column) >> hidden & visible) << offset,
                        ink,
                    );
                }
            }
            x = end;
        }
    }
}

#[inline(always)]
fn draw_column(pages: &mut [u8], mut at: usize, mut bits: u32, ink: u8) {
    while bits != 0 {
        let Some(byte) = pages.get_mut(at) else { break };
        *byte ^= (*byte ^ ink) & WIDENED[bits as usize & 15];
        bits >>= 4;
        at += WIDTH;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Screen,
        graphics::{Area, assert_picture},
    };

    /// `L`, and a dot for every other code.
    const FONT: Font = Font::new(3, b'L', &[0, 3, 5], &[0b111, 0b100, 0, 0b010, 0]);

    #[test]
    fn text_crosses_a_page_and_leaves_its_ground() {
        let mut screen = Screen::new();
        let mut canvas = screen.canvas(Area::SCREEN);
        canvas.fill_area(Area::new(0, 3, 9, 2), gray::LIGHT);
        canvas.text("L?L", Point::new(1, 2), Lettering::new(&FONT));
        assert_picture(
            &screen,
            &[
                "         ",
                "         ",
                " #    #  ",
                ".#..#.#..",
                ".##...##.",
            ],
        );
    }

    #[test]
    fn text_is_clipped_on_every_side() {
        let mut screen = Screen::new();
        let lettering = Lettering::new(&FONT).gray(gray::DARK);
        screen
            .canvas(Area::new(0, 0, 6, 3))
            .text("LLL\nLLL", Point::new(-1, -2), lettering);
        assert_picture(&screen, &["+ ++ + ", "  +  + ", "  +  + ", "       "]);
    }

    #[test]
    fn each_line_is_aligned_by_itself() {
        let mut screen = Screen::new();
        let lettering = Lettering::new(&FONT).right_aligned();
        screen
            .canvas(Area::SCREEN)
            .text("LL\nL", Point::new(6, 0), lettering);
        assert_picture(
            &screen,
            &["#  #  ", "#  #  ", "## ## ", "   #  ", "   #  ", "   ## "],
        );
    }

    #[test]
    fn tall_font_draws_its_second_band() {
        let font = Font::new(18, 0, &[0, 1], &[0x8000, 0b10]);
        let mut screen = Screen::new();
        screen
            .canvas(Area::SCREEN)
            .text("x", Point::new(0, -14), Lettering::new(&font));
        assert_picture(&screen, &[" ", "#", " ", "#", " "]);
    }
}

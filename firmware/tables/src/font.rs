//! Proportional one-bit fonts, stored by column because the screen is.

use core::ops::Range;

/// A font: its glyphs side by side in one long strip.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Font<'a> {
    /// The height of a line, in pixels.
    pub height: u8,
    /// The code of the first glyph.
    pub first: u8,
    /// The column at which each glyph starts, then that of the box shown for a missing glyph, then
    /// the strip's width. A glyph's columns include the gap after it; one with none is missing.
    pub starts: &'a [u16],
    /// The strip, a word for each column with the top pixel in bit 0. A font that is taller than
    /// 16 pixels repeats the strip for each further band of 16 rows.
    pub columns: &'a [u16],
}

impl<'a> Font<'a> {
    /// A font from its parts.
    pub const fn new(height: u8, first: u8, starts: &'a [u16], columns: &'a [u16]) -> Self {
        Self {
            height,
            first,
            starts,
            columns,
        }
    }

    /// The columns of the strip that show `code`.
    #[inline]
    pub fn glyph(&self, code: u8) -> Range<usize> {
        let index = usize::from(code).wrapping_sub(usize::from(self.first));
        match (self.starts.get(index..), self.starts) {
            (Some(&[start, end, _, ..]), _) if start < end => start.into()..end.into(),
            (_, &[.., start, end]) => start.into()..end.into(),
            _ => 0..0,
        }
    }

    /// The width of one line of Palm Latin codes, in pixels, with the gap after the last glyph.
    pub fn width(&self, codes: &[u8]) -> i32 {
        codes
            .iter()
            .map(|&code| self.glyph(code).len() as i32)
            .sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FONT: Font = Font::new(5, b'A', &[0, 3, 3, 5, 9], &[0; 9]);

    #[test]
    fn glyphs_have_their_own_widths() {
        assert_eq!(FONT.glyph(b'C'), 3..5);
        assert_eq!(FONT.width(b"ACA"), 8);
    }

    #[test]
    fn missing_glyph_is_the_box() {
        for code in [0, b'@', b'B', b'D', b'E', 255] {
            assert_eq!(FONT.glyph(code), 5..9);
        }
    }
}

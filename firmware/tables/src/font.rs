//! Proportional one-bit fonts. They are stored column by column, as the screen's pixels are.

use core::ops::Range;

/// A font: its glyphs side by side in one long strip.
///
/// Each of the 256 codes has an entry, so a look-up needs no check. A code with no glyph shows the
/// font's stand-in glyph, which in the built-in fonts is a box.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Font<'a> {
    /// The height of a line, in pixels.
    pub height: u8,
    /// The column of the strip at which each code's glyph starts.
    #[doc(hidden)]
    pub starts: &'a [u16; 256],
    /// Each glyph's width, with the gap after it.
    pub widths: &'a [u8; 256],
    /// The strip, cut into bands of rows from the top down. Most fonts need only one.
    #[doc(hidden)]
    pub bands: &'a [Band<'a>],
}

/// Up to 16 rows of a font's strip. A strip has few distinct columns, so each column is stored as a
/// one-byte index into a table of shapes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[doc(hidden)]
#[non_exhaustive]
pub struct Band<'a> {
    /// The number of rows in the band.
    pub height: u8,
    /// An index into `shapes` for each column of the strip.
    pub columns: &'a [u8],
    /// The distinct columns of pixels, each with its top pixel in bit 0.
    pub shapes: &'a [u16; 256],
}

impl<'a> Band<'a> {
    /// A band from its parts.
    pub const fn new(height: u8, columns: &'a [u8], shapes: &'a [u16; 256]) -> Self {
        Self {
            height,
            columns,
            shapes,
        }
    }
}

impl<'a> Font<'a> {
    /// A font from its parts.
    #[doc(hidden)]
    pub const fn new(
        height: u8,
        starts: &'a [u16; 256],
        widths: &'a [u8; 256],
        bands: &'a [Band<'a>],
    ) -> Self {
        Self {
            height,
            starts,
            widths,
            bands,
        }
    }

    /// The columns of the strip that show `code`.
    #[doc(hidden)]
    pub fn glyph(&self, code: u8) -> Range<usize> {
        let start = usize::from(self.starts[usize::from(code)]);
        start..start + usize::from(self.widths[usize::from(code)])
    }

    /// The width of one line of Palm Latin codes, in pixels, with the gap after the last glyph.
    pub fn width(&self, codes: &[u8]) -> i32 {
        codes
            .iter()
            .map(|&code| i32::from(self.widths[usize::from(code)]))
            .sum()
    }
}

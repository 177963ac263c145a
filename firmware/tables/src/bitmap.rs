//! Pictures, stored as the screen stores them so that drawing one is little more than a copy.

/// A picture in four grays.
///
/// A *page* is four rows, stored as one byte for each column with the top pixel in bits 1:0.
/// 0 is white and 3 is black. Pages run from the top, and the last is padded with zeros.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bitmap<'a> {
    /// In pixels.
    pub width: u16,
    /// In pixels.
    pub height: u16,
    /// `width` bytes for each page.
    pub pixels: &'a [u8],
    /// Laid out as `pixels`, with 3 where the picture shows and 0 where it is transparent.
    pub mask: Option<&'a [u8]>,
}

impl<'a> Bitmap<'a> {
    /// An opaque picture.
    pub const fn new(width: u16, height: u16, pixels: &'a [u8]) -> Self {
        Self {
            width,
            height,
            pixels,
            mask: None,
        }
    }
}

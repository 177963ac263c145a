//! Drawing BMP files at run time, without the resource compiler.

use core::fmt;

use embedded_graphics::{image::Image, pixelcolor::Rgb888, prelude::*, primitives::Rectangle};
use tinybmp::{CompressionMethod, ParseError};

use super::Canvas;

/// A BMP file that needs no resource compiler, such as one from `include_bytes!` or from a card.
///
/// ```
/// use palmetto_os::{Bmp, BmpError};
///
/// assert_eq!(Bmp::parse(b"GIF89a, which is another format").err(), Some(BmpError::Foreign));
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Bmp<'a>(tinybmp::Bmp<'a, Rgb888>);

/// Why a file cannot be drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum BmpError {
    /// The file does not start with a BMP's signature.
    Foreign,
    /// The file ends before its header or its pixels do.
    CutShort,
    /// The file has a header, bit depth or compression that is not supported, or is more than 1,024
    /// pixels wide or high.
    Unsupported,
}

/// The greatest width or height. Every pixel is decoded each time that the picture is drawn, so a
/// larger picture could hang a board.
const MAX_SIDE: u32 = 1024;

impl fmt::Display for BmpError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Foreign => "it is no BMP file",
            Self::CutShort => "the BMP file is cut short",
            Self::Unsupported => "save the BMP file uncompressed, in Windows' format, and at most 1,024 pixels each way",
        })
    }
}

impl core::error::Error for BmpError {}

impl<'a> Bmp<'a> {
    /// Reads an uncompressed file of 1, 4, 8, 16, 24 or 32 bits a pixel.
    pub fn parse(file: &'a [u8]) -> Result<Self, BmpError> {
        let bmp = tinybmp::Bmp::from_slice(file).map_err(|error| match error {
            ParseError::InvalidFileSignature(_) => BmpError::Foreign,
            ParseError::UnexpectedEndOfFile => BmpError::CutShort,
            _ => BmpError::Unsupported,
        })?;
        let header = bmp.as_raw().header();
        // tinybmp misplaces the pixels of some run-length files.
        let is_packed = matches!(
            header.compression_method,
            CompressionMethod::Rle4 | CompressionMethod::Rle8
        );
        if is_packed || header.image_size.width.max(header.image_size.height) > MAX_SIDE {
            return Err(BmpError::Unsupported);
        }
        Ok(Self(bmp))
    }

    /// The picture's width and height, in pixels.
    pub fn size(&self) -> Size {
        self.0.size()
    }
}

impl Canvas<'_> {
    /// Draws a BMP with its top left corner at `corner`, each color as the nearest gray.
    pub fn bmp(&mut self, bmp: &Bmp, corner: Point) {
        if self.touches(Rectangle::new(corner, bmp.size())) {
            let Ok(()) = Image::new(&bmp.0, corner).draw(&mut self.color_converted());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;
    use crate::{Screen, graphics::assert_picture};

    /// Two rows of four pixels in 24 bits, the lower first.
    fn file(width: u32) -> Vec<u8> {
        let header =
            [78, 0, 54, 40, width, 2, 24 << 16 | 1, 0, 24, 0, 0, 0, 0].map(u32::to_le_bytes);
        let pixels = [0, 0, 255, 0, 0, 85, 170, 255].map(|gray| [gray; 3]);
        [b"BM", header.as_flattened(), pixels.as_flattened()].concat()
    }

    #[test]
    fn picture_is_drawn_upright_in_the_nearest_grays_and_clipped() {
        let (file, mut screen) = (file(4), Screen::new());
        let bmp = Bmp::parse(&file).unwrap();
        screen.whole_canvas().bmp(&bmp, Point::new(-1, 1));
        assert_picture(&screen, &["    ", "+.  ", "# # "]);
    }

    #[test]
    fn bad_file_is_refused_with_its_cause() {
        let whole = file(4);
        for length in 2..whole.len() {
            assert_eq!(
                Bmp::parse(&whole[..length]).err(),
                Some(BmpError::CutShort),
                "{length}"
            );
        }
        let mut wide = file(1025);
        wide.resize(7000, 0);
        assert_eq!(Bmp::parse(&wide).err(), Some(BmpError::Unsupported));
    }
}

//! A picture file's pixels, as they were painted.

use std::io::Cursor;

use image::{ImageError, ImageFormat, ImageReader, ImageResult, Limits, Rgba, RgbaImage};

use super::palette::Rgb;
use super::{bmp, png, typed};
use crate::script::Script;
use crate::source::decode;

pub(super) const MAX_SIDE: u32 = 2048;

#[derive(Debug)]
pub(crate) struct Raster {
    pub image: RgbaImage,
    pub origin: Origin,
}

/// The kinds of file that PilRC treats differently. A PNG counts as a BMP.
#[derive(Debug)]
pub(crate) enum Origin {
    TrueColor,
    Indexed {
        palette: Vec<Rgb>,
        /// One for each pixel.
        indices: Vec<u8>,
    },
    Pnm,
    XBitmap,
    /// A `.pbitm` file.
    Drawing,
}

impl Raster {
    /// Decodes a picture file, or says why it cannot. The format is recognized by its signature;
    /// the extension of `name` matters only for formats that have none.
    pub(crate) fn decode(name: &str, bytes: &[u8]) -> Result<Self, String> {
        let text = || decode(bytes, None, Script::Latin).0;
        let extension = name.rsplit('.').next().unwrap_or(name).to_ascii_lowercase();
        let raster = match (image::guess_format(bytes), extension.as_str()) {
            (Ok(ImageFormat::Bmp), _) => bmp::read(bytes)?,
            (Ok(ImageFormat::Png), _) => png::read(bytes)?,
            (Ok(ImageFormat::Pnm), _) => Self::new(read_image(bytes)?, Origin::Pnm),
            (_, "xbm") => Self::new(typed::read_x_bitmap(&text())?, Origin::XBitmap),
            (_, "pbitm") => Self::new(typed::read_drawing(&text())?, Origin::Drawing),
            _ => return Err("it is not a BMP, PNG or PNM file".into()),
        };
        if raster.image.is_empty() {
            return Err("it has no pixels".into());
        }
        Ok(raster)
    }

    pub(super) fn new(image: RgbaImage, origin: Origin) -> Self {
        Self { image, origin }
    }

    /// Each pixel's color, row by row, or `None` where its alpha is under a half.
    pub(crate) fn colors(&self) -> impl Iterator<Item = Option<Rgb>> {
        self.image
            .pixels()
            .map(|&Rgba([color @ .., alpha])| (alpha >= 128).then_some(color))
    }
}

pub(super) fn too_large() -> String {
    format!("it is more than {MAX_SIDE} pixels wide or high")
}

pub(super) fn read_image(bytes: &[u8]) -> Result<RgbaImage, String> {
    let read = || -> ImageResult<RgbaImage> {
        let mut limits = Limits::default();
        limits.max_image_width = Some(MAX_SIDE);
        limits.max_image_height = Some(MAX_SIDE);
        let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
        reader.limits(limits);
        Ok(reader.decode()?.into_rgba8())
    };
    read().map_err(|error| match error {
        ImageError::Limits(_) => too_large(),
        error => error.to_string(),
    })
}

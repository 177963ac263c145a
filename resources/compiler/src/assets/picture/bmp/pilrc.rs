//! A BMP as PilRC reads it, which is not always as it was painted.
//!
//! PilRC reads the palette from the end of the 40-byte header, whichever header the file has. It
//! computes where the pixels start, ignoring the header's offset, and is four bytes off at 32 bits
//! a pixel. A project that switches from PilRC must ship the same pictures, so output in Palm's
//! format repeats these mistakes.

use super::{
    COLORS_USED, COMPRESSION, DEPTH, File, HEADER_SIZE, MASKED, PIXELS_START, PLAIN_HEADER,
    UNCOMPRESSED,
};
use crate::assets::picture::Raster;

const WIDTH: usize = 18;
const HEIGHT: usize = 22;
const MASKS_SIZE: usize = 12;
/// How many bytes PilRC may read past the file's end, which we take to be zeros. If it overruns by
/// more, its output depends on what its memory held, and cannot be reproduced.
const MAX_OVERRUN: usize = 4;

/// The picture as PilRC reads it, and whether that is wrong by more than rounding. Returns `None`
/// if PilRC reads the file correctly, or in no way that can be reproduced.
pub(crate) fn reading(bytes: &[u8], painted: &Raster) -> Option<(Raster, bool)> {
    let file = File(bytes.to_vec());
    let size = file
        .get(HEADER_SIZE)
        .filter(|&size| bytes.starts_with(b"BM") && size >= PLAIN_HEADER)?;
    let masks = match file.get(COMPRESSION)? {
        UNCOMPRESSED => 0,
        MASKED => MASKS_SIZE,
        _ => return None,
    };
    let depth = usize::from(bytes[DEPTH]);
    let colors = match (file.get(COLORS_USED)?, depth) {
        (0, 1 | 4 | 8) => 1 << depth,
        (0, 32) => 1,
        (used, 1 | 4 | 8 | 16 | 24 | 32) => used,
        _ => return None,
    };
    // PilRC cannot read a negative height. Read as unsigned, such a height puts `end` far past the
    // file's end.
    let row_size = (file.get(WIDTH)? * depth).div_ceil(32) * 4;
    let start = HEADER_SIZE + size + masks + 4 * colors;
    let end = start + row_size * file.get(HEIGHT)?;
    let is_ordinary =
        size == PLAIN_HEADER && file.get(PIXELS_START)? == start && !matches!(depth, 16 | 32);
    if is_ordinary || end > bytes.len() + MAX_OVERRUN {
        return None;
    }

    let mut plain = file;
    plain.0.resize(end, 0);
    plain.set(HEADER_SIZE, PLAIN_HEADER);
    plain.set(PIXELS_START, start);
    let mut raster = super::read(&plain.0).ok()?;
    raster
        .image
        .pixels_mut()
        .for_each(|pixel| pixel[3] = u8::MAX);
    let is_wrong = raster.image != painted.image;
    if depth == 16 {
        let spare_bits = [3, if masks == 0 { 3 } else { 2 }, 3];
        for pixel in raster.image.pixels_mut() {
            for (channel, spare) in pixel.0.iter_mut().zip(spare_bits) {
                // It widens a channel by repeating its lowest bits, and not its highest.
                let value = *channel >> spare;
                *channel = value << spare | value & ((1 << spare) - 1);
            }
        }
    }
    Some((raster, is_wrong))
}

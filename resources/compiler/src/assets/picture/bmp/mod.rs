//! BMP files as paint programs save them. The `image` crate decodes the pixels, once the headers
//! that it refuses or misreads are put in a form that it knows.

#[cfg(feature = "palm")]
pub(crate) mod pilrc;

use super::palette::Rgb;
use super::raster::{Origin, Raster, read_image};

/// The byte offsets of the header fields that are used here.
const PIXELS_START: usize = 10;
const HEADER_SIZE: usize = 14;
const DEPTH: usize = 28;
const COMPRESSION: usize = 30;
const COLORS_USED: usize = 46;

/// The size of Windows' usual header, and of the one that adds four channel masks.
const PLAIN_HEADER: usize = 40;
const MASKED_HEADER: usize = 56;
const OS2_HEADERS: [usize; 2] = [16, 64];
/// The oldest header, whose fields and palette entries are shorter.
const CORE_HEADER: usize = 12;
const CORE_DEPTH: usize = 24;

const UNCOMPRESSED: usize = 0;
const MASKED: usize = 3;
const ALPHA_MASKED: usize = 6;
/// Two compression numbers that mean something else to OS/2 than to Windows: the number, the depth
/// at which it has OS/2's meaning, and that meaning.
const OS2_COMPRESSIONS: [(usize, u8, &str); 2] =
    [(3, 1, "Huffman codes"), (4, 24, "24-bit run lengths")];
const RGBA_MASKS: [u32; 4] = [0x00FF_0000, 0x0000_FF00, 0x0000_00FF, 0xFF00_0000];

pub(super) fn read(bytes: &[u8]) -> Result<Raster, String> {
    let mut file = File(bytes.to_vec());
    if let Some(kind) = file.os2_compression() {
        return Err(format!(
            "it is packed with OS/2's {kind}; save it uncompressed"
        ));
    }
    // If the header is damaged, the decoder's own error says more than ours could.
    _ = file.mend_header();
    let palette = file.swap_palette();
    let mut image = read_image(&file.0)?;
    let Some(palette) = palette else {
        // Many programs leave the fourth byte at zero, and do not mean "invisible" by it.
        if image.pixels().all(|pixel| pixel[3] == 0) {
            image.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
        }
        return Ok(Raster::new(image, Origin::TrueColor));
    };
    let indices = Vec::from_iter(image.pixels().map(|pixel| pixel[0]));
    for (pixel, &index) in image.pixels_mut().zip(&indices) {
        let color = palette.get(usize::from(index)).unwrap_or(&[0; 3]);
        pixel.0[..3].copy_from_slice(color);
    }
    Ok(Raster::new(image, Origin::Indexed { palette, indices }))
}

struct File(Vec<u8>);

/// The header is cut short, or its offset of the pixels is impossible.
struct DamagedHeader;

impl File {
    fn get(&self, at: usize) -> Option<usize> {
        Some(u32::from_le_bytes(*self.0.get(at..)?.first_chunk()?) as usize)
    }

    fn set(&mut self, at: usize, value: usize) {
        self.0[at..at + 4].copy_from_slice(&(value as u32).to_le_bytes());
    }

    fn os2_compression(&self) -> Option<&'static str> {
        self.get(HEADER_SIZE).filter(|&size| size >= PLAIN_HEADER)?;
        let found = (self.get(COMPRESSION)?, self.0[DEPTH]);
        let row = OS2_COMPRESSIONS
            .iter()
            .find(|row| (row.0, row.1) == found)?;
        Some(row.2)
    }

    /// Reads a field that the header must have.
    fn field(&self, at: usize) -> Result<usize, DamagedHeader> {
        self.get(at).ok_or(DamagedHeader)
    }

    /// Rewrites a header that the decoder would refuse or misread into a form that it knows.
    fn mend_header(&mut self) -> Result<(), DamagedHeader> {
        if OS2_HEADERS.contains(&self.field(HEADER_SIZE)?) {
            self.end_header_with(&[])?;
        }
        let size = self.field(HEADER_SIZE)?;
        if size < PLAIN_HEADER {
            return Ok(());
        }
        match self.field(COMPRESSION)? {
            UNCOMPRESSED if self.0[DEPTH] == 32 => {
                self.end_header_with(RGBA_MASKS.map(u32::to_le_bytes).as_flattened())?;
            }
            ALPHA_MASKED => self.set(HEADER_SIZE, size.max(MASKED_HEADER)),
            _ => return Ok(()),
        }
        self.set(COMPRESSION, MASKED);
        Ok(())
    }

    /// Cuts or pads the header to the plain 40 bytes, and appends `tail` to it.
    fn end_header_with(&mut self, tail: &[u8]) -> Result<(), DamagedHeader> {
        let old = self.field(HEADER_SIZE)?;
        let mut header = self.0[HEADER_SIZE..]
            .get(..old)
            .ok_or(DamagedHeader)?
            .to_vec();
        header.resize(PLAIN_HEADER, 0);
        header.extend(tail);
        let new = header.len();
        let start = self.field(PIXELS_START)?.checked_add(new);
        let start = start
            .and_then(|start| start.checked_sub(old))
            .ok_or(DamagedHeader)?;
        self.0.splice(HEADER_SIZE..HEADER_SIZE + old, header);
        self.set(HEADER_SIZE, new);
        self.set(PIXELS_START, start);
        Ok(())
    }

    /// Returns the file's palette, if it has one, and replaces it with a palette in which each
    /// color equals its index. The decoder then yields indices, and 0 for the pixels that run
    /// lengths skip.
    fn swap_palette(&mut self) -> Option<Vec<Rgb>> {
        let size = self.get(HEADER_SIZE)?;
        let (depth, used, entry_size) = if size == CORE_HEADER {
            (*self.0.get(CORE_DEPTH)?, 0, 3)
        } else {
            (*self.0.get(DEPTH)?, self.get(COLORS_USED)?, 4)
        };
        let most = (depth <= 8).then(|| 1_usize << depth)?;
        let place = HEADER_SIZE.checked_add(size)?..self.get(PIXELS_START)?;
        let entries = self.0.get(place.clone())?.chunks_exact(entry_size);
        let palette = entries
            .take(if used == 0 { most } else { used.min(256) })
            .map(|entry| [entry[2], entry[1], entry[0]])
            .collect();
        if size != CORE_HEADER {
            self.set(COLORS_USED, 0);
        }
        self.set(PIXELS_START, place.start + most * entry_size);
        let identity = (0..most).flat_map(|index| vec![index as u8; entry_size]);
        self.0.splice(place, identity);
        Some(palette)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assets::picture::gray::tests::drawn;

    const GRAYS: [u8; 4] = [255, 170, 85, 0];
    const RAMP: &str = "0123 3210";

    /// A file of 4x2 pixels. `extra` follows the first 40 bytes of a header of `size`.
    fn bmp(size: usize, depth: u8, compression: u32, extra: &[u32], pixels: &[u8]) -> Vec<u8> {
        let colors = if depth <= 8 { 4.min(1 << depth) } else { 0 };
        let fields = [
            size as u32,
            4,
            2,
            1 | u32::from(depth) << 16,
            compression,
            0,
            0,
            0,
            colors,
            0,
        ];
        let mut body = Vec::from_iter(
            fields
                .iter()
                .chain(extra)
                .flat_map(|field| field.to_le_bytes()),
        );
        if size != PLAIN_HEADER {
            body.resize(size, 0);
        }
        body.extend(
            GRAYS[..colors as usize]
                .iter()
                .flat_map(|&gray| [gray, gray, gray, 0]),
        );
        file(&body, pixels)
    }

    fn file(headers: &[u8], pixels: &[u8]) -> Vec<u8> {
        let start = 14 + headers.len() as u32;
        let sizes = [start + pixels.len() as u32, 0, start].map(u32::to_le_bytes);
        [b"BM", sizes.as_flattened(), headers, pixels].concat()
    }

    /// `RAMP`, bottom row first, with each gray as `pixel` spells it.
    fn ramp<const N: usize>(pixel: impl Fn(u8) -> [u8; N]) -> Vec<u8> {
        [0, 85, 170, 255, 255, 170, 85, 0].map(pixel).concat()
    }

    #[test]
    fn palette_of_every_depth() {
        assert_eq!(
            drawn(&bmp(40, 1, 0, &[], &[0x30, 0, 0, 0, 0x90, 0, 0, 0])),
            "1001 0011"
        );
        assert_eq!(
            drawn(&bmp(40, 2, 0, &[], &[0xE4, 0, 0, 0, 0x1B, 0, 0, 0])),
            RAMP
        );
        assert_eq!(
            drawn(&bmp(40, 4, 0, &[], &[0x32, 0x10, 0, 0, 0x01, 0x23, 0, 0])),
            RAMP
        );
        assert_eq!(drawn(&bmp(40, 8, 0, &[], &[3, 2, 1, 0, 0, 1, 2, 3])), RAMP);
    }

    #[test]
    fn header_of_every_windows_and_os2_version() {
        for size in [40, 52, 56, 64, 108, 124] {
            assert_eq!(
                drawn(&bmp(size, 8, 0, &[], &[3, 2, 1, 0, 0, 1, 2, 3])),
                RAMP,
                "{size}"
            );
        }
        assert_eq!(drawn(&bmp(16, 24, 0, &[], &ramp(|gray| [gray; 3]))), RAMP);
        let oldest = [12, 0, 0, 0, 4, 0, 2, 0, 1, 0, 1, 0, 255, 255, 255, 0, 0, 0];
        assert_eq!(
            drawn(&file(&oldest, &[0x30, 0, 0, 0, 0x90, 0, 0, 0])),
            "3003 0033"
        );
    }

    #[test]
    fn sixteen_bits_are_555_unless_masks_say_565() {
        let packed = |green_bits: u16| {
            ramp(|gray| {
                let (five, green) = (u16::from(gray) >> 3, u16::from(gray) >> (8 - green_bits));
                (five << (5 + green_bits) | green << 5 | five).to_le_bytes()
            })
        };
        assert_eq!(drawn(&bmp(40, 16, 0, &[], &packed(5))), RAMP);
        for size in [40, 56, 124] {
            assert_eq!(
                drawn(&bmp(size, 16, 3, &[0xF800, 0x07E0, 0x001F], &packed(6))),
                RAMP
            );
        }
    }

    #[test]
    fn negative_height_puts_the_top_row_first() {
        let mut file = bmp(40, 24, 0, &[], &ramp(|gray| [gray; 3]));
        assert_eq!(drawn(&file), RAMP);
        file[22..26].copy_from_slice(&(-2_i32).to_le_bytes());
        assert_eq!(drawn(&file), "3210 0123");
    }

    #[test]
    fn fourth_byte_is_alpha_unless_it_is_always_zero() {
        let unused = ramp(|gray| [gray, gray, gray, 0]);
        let black_hidden = ramp(|gray| [gray, gray, gray, if gray == 0 { 0 } else { 255 }]);
        for (size, compression) in [(40, 0), (124, 0), (56, 3), (108, 3), (124, 3), (40, 6)] {
            let masks = if compression == 0 {
                &[][..]
            } else {
                &RGBA_MASKS
            };
            assert_eq!(drawn(&bmp(size, 32, compression, masks, &unused)), RAMP);
            assert_eq!(
                drawn(&bmp(size, 32, compression, masks, &black_hidden)),
                "012- -210"
            );
        }
    }

    #[test]
    fn run_lengths_of_eight_and_four_bits() {
        let eight = [0, 3, 3, 2, 1, 0, 1, 0, 0, 0, 4, 2, 0, 1];
        assert_eq!(drawn(&bmp(40, 8, 1, &[], &eight)), "2222 3210");
        let four = [0, 4, 0x32, 0x10, 0, 0, 4, 0x12, 0, 1];
        assert_eq!(drawn(&bmp(40, 4, 2, &[], &four)), "1212 3210");
    }

    #[test]
    fn pixels_that_a_delta_skips_have_the_first_color() {
        let right_and_up = [1, 0x03, 0, 2, 1, 1, 1, 0x02, 0, 1];
        assert_eq!(drawn(&bmp(40, 8, 1, &[], &right_and_up)), "0020 3000");
        let along = [1, 0x30, 0, 2, 2, 0, 1, 0x10, 0, 0, 1, 0x20, 0, 1];
        assert_eq!(drawn(&bmp(40, 4, 2, &[], &along)), "2000 3001");
    }

    #[test]
    fn palette_may_be_longer_than_its_depth_needs() {
        let mut file = bmp(40, 4, 0, &[], &[0x30, 0, 0, 0, 0x90, 0, 0, 0]);
        file[DEPTH] = 1;
        assert_eq!(drawn(&file), "1001 0011");
    }

    #[test]
    fn os2_compression_is_refused_by_its_own_name() {
        let refusal = read(&bmp(64, 24, 4, &[], &[4, 0, 0, 0, 0, 1])).unwrap_err();
        assert!(refusal.contains("24-bit run lengths"), "{refusal}");
    }

    #[test]
    fn file_cut_off_anywhere_is_refused() {
        let whole = bmp(64, 32, 0, &[], &ramp(|gray| [gray; 4]));
        for length in 0..whole.len() {
            assert!(read(&whole[..length]).is_err(), "{length}");
        }
    }
}

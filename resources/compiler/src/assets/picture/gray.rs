//! Brings a picture to the screen's four grays, packed as the tables hold them.

use super::palette::{self, Rgb};
use super::{Depth, Format, Member, Origin, SINGLE_DENSITY, Transparency};

/// The least luma of white, light gray and dark gray. Each lies midway between two of the screen's
/// 255, 170, 85 and 0, but the second lies between 170 and 128, which is PilRC's dark gray.
const LEAST_LUMA: [f32; 3] = [212.5, 149.0, 42.5];

/// The owned parts of a [`palmetto_tables::Bitmap`].
#[derive(Debug)]
pub(crate) struct Picture {
    pub width: u16,
    pub height: u16,
    pub pixels: Vec<u8>,
    pub mask: Option<Vec<u8>>,
}

impl Picture {
    /// A sort key that puts first the member of a family that will look best in four grays. Density
    /// counts most, since scaling blurs more than any depth does. Color ranks above black and
    /// white, since it keeps the shading.
    pub(crate) fn rank(format: &Format) -> impl Ord + use<> {
        let by_depth = match format.depth {
            Depth::Gray4 => 0,
            Depth::Gray16 => 1,
            Depth::Color16 => 3,
            Depth::Mono => 4,
            _ => 2,
        };
        (format.density, by_depth, format.depth)
    }

    pub(crate) fn of(member: &Member) -> Self {
        let colors = visible_colors(member);
        let (full_width, full_height) = member.raster.image.dimensions();
        let [width, height] = [full_width, full_height]
            .map(|side| (side * SINGLE_DENSITY).div_ceil(member.format.density));
        // Blending would smear the transparent color into its neighbors.
        let sample = |at: u32, side: u32, full: u32| (2 * at + 1) * full / (2 * side);
        let mut pixels = vec![0; (width * height.div_ceil(4)) as usize];
        let mut mask = pixels.clone();
        let mut opaque = true;
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let from = sample(y, height, full_height) * full_width + sample(x, width, full_width);
            if let Some(color) = colors[from as usize] {
                let (at, shift) = ((y / 4 * width + x) as usize, y % 4 * 2);
                pixels[at] |= darkness(color) << shift;
                mask[at] |= 3 << shift;
            } else {
                opaque = false;
            }
        }
        Self {
            width: width as u16,
            height: height as u16,
            pixels,
            mask: (!opaque).then_some(mask),
        }
    }
}

/// Each pixel's color, or `None` where it is transparent.
fn visible_colors(Member { raster, format, .. }: &Member) -> Vec<Option<Rgb>> {
    let palette = palette::of(format);
    let hides = |at: usize, color: Rgb| match (format.transparency, &raster.origin) {
        (None, _) => false,
        (Some(Transparency::Color(hidden)), _) => color == hidden,
        (Some(Transparency::Index(index)), _) if format.depth.bits() <= 4 => {
            palette::nearest(&palette, color) == index
        }
        (Some(Transparency::Index(index)), Origin::Indexed { indices, .. })
            if format.color_table =>
        {
            indices[at] == index
        }
        (Some(Transparency::Index(index)), _) => color == palette[usize::from(index)],
    };
    let colors = raster.colors().enumerate();
    colors
        .map(|(at, color)| color.filter(|&color| !hides(at, color)))
        .collect()
}

/// From 0 for white to 3 for black, by Rec. 601 luma.
fn darkness(color: Rgb) -> u8 {
    let [red, green, blue] = color.map(f32::from);
    let luma = 0.299 * red + 0.587 * green + 0.114 * blue;
    LEAST_LUMA.iter().filter(|&&least| luma < least).count() as u8
}

#[cfg(test)]
pub(super) mod tests {
    use std::io::Cursor;

    use image::RgbaImage;

    use super::*;
    use crate::assets::picture::Raster;

    fn decode(
        name: &str,
        bytes: &[u8],
        transparency: Option<Transparency>,
    ) -> Result<Picture, String> {
        let format = Format {
            transparency,
            ..Format::new(Depth::Color256)
        };
        let raster = Raster::decode(name, bytes)?;
        Ok(Picture::of(&Member {
            raster,
            format,
            is_misread: false,
        }))
    }

    /// Each row's grays as digits, with `-` where it is transparent.
    pub(crate) fn drawn(bytes: &[u8]) -> String {
        drawn_from("", bytes)
    }

    fn drawn_from(name: &str, bytes: &[u8]) -> String {
        let picture = decode(name, bytes, None).unwrap();
        let pixel = |x: usize, y: usize| {
            let of =
                |plane: &[u8]| plane[y / 4 * usize::from(picture.width) + x] >> (y % 4 * 2) & 3;
            let is_shown = picture.mask.as_ref().is_none_or(|mask| of(mask) != 0);
            if is_shown {
                char::from(b'0' + of(&picture.pixels))
            } else {
                '-'
            }
        };
        let row = |y| String::from_iter((0..picture.width.into()).map(|x| pixel(x, y)));
        Vec::from_iter((0..picture.height.into()).map(row)).join(" ")
    }

    #[test]
    fn black_and_white_formats_agree() {
        let x_bitmap = "#define a_width 3\n#define a_height 2\nchar a_bits[] = { 0x01, 0x06 };";
        for (name, bytes) in [
            ("a.pbm", &b"P1\n# plain\n3 2\n100\n011"[..]),
            ("a.pbm", b"P4 3 2\n\x80\x60"),
            ("a.XBM", x_bitmap.as_bytes()),
            ("a.pbitm", b"#\r\n-##\r\n"),
        ] {
            assert_eq!(drawn_from(name, bytes), "300 033", "{name}");
        }
    }

    #[test]
    fn png_may_be_gray_color_or_sixteen_bit() {
        let grays = image::GrayImage::from_raw(4, 1, vec![255, 170, 85, 0]).unwrap();
        let grays = image::DynamicImage::from(grays);
        for image in [
            grays.to_rgb8().into(),
            grays.to_luma16().into(),
            grays.to_rgba16().into(),
            grays,
        ] {
            let mut file = Cursor::new(Vec::new());
            image.write_to(&mut file, image::ImageFormat::Png).unwrap();
            assert_eq!(drawn(file.get_ref()), "0123");
        }
    }

    #[test]
    fn four_grays_are_exact_and_packed_by_column() {
        let picture = decode("", b"P2 1 5 255 255 170 85 0 85 ", None).unwrap();
        assert_eq!(picture.pixels, [0b11_10_01_00, 0b10]);
        assert_eq!(picture.mask, None);
    }

    #[test]
    fn pilrcs_four_grays_stay_four() {
        assert_eq!(drawn(b"P2 4 1 255 255 192 128 0 "), "0123");
    }

    #[test]
    fn transparent_pixels_are_masked_and_white() {
        let magenta_and_black = b"P3 2 1 255 255 0 255 0 0 0 ";
        for transparency in [Transparency::Color([255, 0, 255]), Transparency::Index(5)] {
            let picture = decode("", magenta_and_black, Some(transparency)).unwrap();
            assert_eq!(
                (picture.pixels, picture.mask),
                (vec![0, 3], Some(vec![0, 3]))
            );
        }
    }

    #[test]
    fn unused_transparent_color_stores_no_mask() {
        let magenta = Some(Transparency::Color([255, 0, 255]));
        assert_eq!(decode("", b"P2 1 1 255 0 ", magenta).unwrap().mask, None);
    }

    #[test]
    fn alpha_makes_a_mask() {
        let image = RgbaImage::from_raw(2, 1, vec![0, 0, 0, 0, 0, 0, 0, 255]).unwrap();
        for kind in [image::ImageFormat::Png, image::ImageFormat::Bmp] {
            let mut file = Cursor::new(Vec::new());
            image.write_to(&mut file, kind).unwrap();
            assert_eq!(
                decode("", file.get_ref(), None).unwrap().mask,
                Some(vec![0, 3])
            );
        }
    }

    #[test]
    fn refusal_names_its_cause() {
        assert!(
            decode("", b"hello", None)
                .unwrap_err()
                .contains("not a BMP")
        );
        assert!(
            decode("", b"P5 9000 9000 255 ", None)
                .unwrap_err()
                .contains("2048")
        );
    }
}

//! Draws the site's icon at any size, in the LCD's tints.

use anyhow::Result;
use png::{BitDepth, ColorType, Compression, Encoder};

/// Rows of pixels, from 0 for black to 3 for white.
pub(crate) type Art = Vec<Vec<u8>>;

const WHITE: u8 = 3;
/// The red, green and blue of each gray, from black to white, as in `simulator/web/page/view.ts`.
const TINTS: [[u8; 3]; 4] = [
    [0x1b, 0x26, 0x20],
    [0x55, 0x66, 0x52],
    [0x96, 0xa8, 0x88],
    [0xd3, 0xdf, 0xbf],
];
/// The margin keeps the art whole when a phone crops the icon to a circle.
const MARGIN: usize = 5;

const PALM_TREE: [&str; 20] = [
    "......###....###......",
    "....######..######....",
    "...##++####.###++##...",
    "...#....+#####+...#...",
    ".....#####+##+####....",
    "...#######+##+######..",
    "..####++.######.++###.",
    ".###+...###++###...+##",
    ".##....###.##.###....#",
    ".#....###..#+..###....",
    "......##...##...##....",
    "......#....+#....#....",
    "...........##.........",
    "...........#+.........",
    "..........###.........",
    "..........+##.........",
    "..........##+.........",
    ".........####.........",
    ".....----#+##----.....",
    "...----++++++++----...",
];

/// Palmetto's own icon.
pub(crate) fn palm_tree() -> Art {
    let luma = |mark| match mark {
        '#' => 0,
        '+' => 1,
        '-' => 2,
        _ => WHITE,
    };
    let rows = PALM_TREE.map(|row| row.chars().map(luma).collect());
    rows.into()
}

/// A square PNG of `side` pixels, with the art in its middle.
pub(crate) fn to_png(art: &Art, side: u16) -> Result<Vec<u8>> {
    let cells = art.len().max(art.first().map_or(0, Vec::len)) + 2 * MARGIN;
    let cell = |pixel: u16, length: usize| {
        (usize::from(pixel) * cells / usize::from(side)).checked_sub((cells - length) / 2)
    };
    let luma = |x, y| {
        let row = art.get(cell(y, art.len())?)?;
        row.get(cell(x, row.len())?).copied()
    };
    // A byte has four pixels, with the leftmost in its top bits.
    let byte = |x, y| (x..x + 4).fold(0, |byte, x| byte << 2 | luma(x, y).unwrap_or(WHITE));
    let rows = (0..side).flat_map(|y| (0..side).step_by(4).map(move |x| byte(x, y)));

    let mut png = Vec::new();
    let mut encoder = Encoder::new(&mut png, side.into(), side.into());
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(BitDepth::Two);
    encoder.set_palette(TINTS.as_flattened());
    encoder.set_compression(Compression::High);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&Vec::from_iter(rows))?;
    writer.finish()?;
    Ok(png)
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    #[test]
    fn art_is_enlarged_in_the_middle_of_a_white_margin() {
        let png = to_png(&vec![vec![0, 1], vec![2, 0]], 24).unwrap();
        let mut bytes = [0; 24 * 24 / 4];
        let mut reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
        reader.next_frame(&mut bytes).unwrap();
        let pixels = bytes
            .map(|byte| [6, 4, 2, 0].map(|shift| byte >> shift & 3))
            .concat();
        let middle = |y: usize| &pixels[24 * y..][9..15];
        assert_eq!(middle(9), [3; 6]);
        assert_eq!([middle(10), middle(11)], [[3, 0, 0, 1, 1, 3]; 2]);
        assert_eq!([middle(12), middle(13)], [[3, 2, 2, 0, 0, 3]; 2]);
        assert_eq!(middle(14), [3; 6]);
    }
}

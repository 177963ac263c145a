//! The colors that a Palm's pixel may have, at each depth that has a palette.

use super::{Depth, Format};

pub(crate) type Rgb = [u8; 3];

const SIXTEEN_COLORS: [u32; 16] = [
    0xFF_FF_FF, 0x80_80_80, 0x80_00_00, 0x80_80_00, 0x00_80_00, 0x00_80_80, 0x00_00_80, 0x80_00_80,
    0xFF_00_FF, 0xC0_C0_C0, 0xFF_00_00, 0xFF_FF_00, 0x00_FF_00, 0x00_FF_FF, 0x00_00_FF, 0x00_00_00,
];

/// The palette for a format. A direct-color depth gets the system palette, since `TRANSPARENTINDEX`
/// may index it.
pub(crate) fn of(format: &Format) -> Vec<Rgb> {
    let mut colors: Vec<Rgb> = match format.depth {
        Depth::Mono => return vec![[255; 3], [0; 3]],
        Depth::Gray4 => return [255, 192, 128, 0].map(|gray| [gray; 3]).into(),
        Depth::Gray16 => return (0..16).map(|step| [255 - 17 * step; 3]).collect(),
        Depth::Color16 => SIXTEEN_COLORS
            .map(u32::to_be_bytes)
            .map(|[_, color @ ..]| color)
            .into(),
        _ => (0..=u8::MAX).map(system_color).collect(),
    };
    if let Some(own) = &format.palette {
        let size = colors.len();
        colors.clone_from(own);
        colors.resize(size, [0; 3]);
    }
    colors
}

/// The index of the palette entry nearest to `color`. In a tie the last entry wins, as in PilRC.
pub(crate) fn nearest(palette: &[Rgb], color: Rgb) -> u8 {
    let distance = |entry: &Rgb| -> u32 {
        let apart = |(one, other): (&u8, u8)| u32::from(one.abs_diff(other)).pow(2);
        entry.iter().zip(color).map(apart).sum()
    };
    let entries = palette
        .iter()
        .zip(0..=u8::MAX)
        .map(|(entry, index)| (distance(entry), std::cmp::Reverse(index)));
    entries.min().map_or(0, |(_, index)| index.0)
}

/// Palm's 256 colors: a cube in two halves by blue, ten more grays, five named colors, then black.
fn system_color(index: u8) -> Rgb {
    const GRAYS: [u8; 11] = [
        0x11, 0x22, 0x44, 0x55, 0x77, 0x88, 0xAA, 0xBB, 0xDD, 0xEE, 0xC0,
    ];
    match index {
        0..215 => {
            let steps = [
                index % 108 / 18,
                index % 6,
                index / 108 * 3 + index % 18 / 6,
            ];
            steps.map(|step| 0xFF - 0x33 * step)
        }
        215..226 => [GRAYS[usize::from(index - 215)]; 3],
        226 => [0x80, 0, 0],
        227 => [0x80, 0, 0x80],
        228 => [0, 0x80, 0],
        229 => [0, 0x80, 0x80],
        _ => [0; 3],
    }
}

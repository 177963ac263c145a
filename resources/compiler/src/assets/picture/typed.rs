//! The two black-and-white picture formats that are text files: X bitmaps, and `.pbitm` drawings.

use image::{Rgba, RgbaImage};

use super::raster::{MAX_SIDE, too_large};
use crate::syntax::lexer::{TokenKind, tokenize};

/// C source that defines `…_width` and `…_height`, then lists bytes with the left pixel lowest.
pub(super) fn read_x_bitmap(text: &str) -> Result<RgbaImage, String> {
    let tokens = tokenize(0, text);
    let side = |suffix: &str| {
        let found = tokens.windows(2).find_map(|pair| match pair[1].kind {
            TokenKind::Number(side) if pair[0].spelling.ends_with(suffix) => side.try_into().ok(),
            _ => None,
        });
        found.ok_or_else(|| format!("it does not define its {suffix}"))
    };
    let (width, height): (usize, usize) = (side("width")?, side("height")?);
    let list = tokens.iter().skip_while(|token| !token.is("{"));
    let bytes = Vec::from_iter(list.filter_map(|token| match token.kind {
        TokenKind::Number(byte) => Some(byte),
        _ => None,
    }));
    let row = width.div_ceil(8);
    if bytes.len() < row.saturating_mul(height) {
        return Err("it lists too few bytes for its size".into());
    }
    draw(width, height, |x, y| {
        bytes[y * row + x / 8] >> (x % 8) & 1 == 1
    })
}

/// A line for each row, in which anything but a space or `-` is black.
pub(super) fn read_drawing(text: &str) -> Result<RgbaImage, String> {
    let rows = Vec::from_iter(text.lines().map(str::as_bytes));
    let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
    draw(width, rows.len(), |x, y| {
        rows[y].get(x).is_some_and(|pixel| !b" -".contains(pixel))
    })
}

fn draw(
    width: usize,
    height: usize,
    black: impl Fn(usize, usize) -> bool,
) -> Result<RgbaImage, String> {
    if width.max(height) > MAX_SIDE as usize {
        return Err(too_large());
    }
    Ok(RgbaImage::from_fn(width as u32, height as u32, |x, y| {
        let level = if black(x as usize, y as usize) {
            0
        } else {
            u8::MAX
        };
        Rgba([level, level, level, u8::MAX])
    }))
}

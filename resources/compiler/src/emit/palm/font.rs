//! `NFNT` and `nfnt`: a header, the glyphs side by side in one strip, and where each one starts.

use std::iter;

use super::Writer;
use crate::assets::font::Font;
use crate::assets::picture::SINGLE_DENSITY;

const HEADER_SIZE: usize = 26;
/// The offset of the header field that holds the distance to the table of widths.
const WIDTHS_POINTER: usize = 16;
const NO_GLYPH: u16 = 0xFFFF;

pub(super) fn write(out: &mut Writer, font: &Font) {
    let strip = strip(font, row_words(font));
    header(out, font, 0, strip.len());
    out.bytes(&strip.0);
    tables(out, font);
}

/// The members share the tables of the single-density one, which a Palm scales.
pub(super) fn write_family(out: &mut Writer, font: &Font) {
    const EXTENDED: u16 = 0x0200;
    const VERSION: u16 = 1;
    let others = font.denser.iter().map(|(density, font)| (*density, font));
    let members = Vec::from_iter(iter::once((SINGLE_DENSITY, font)).chain(others));
    let directory_size = 4 + 6 * members.len();
    header(out, font, EXTENDED, directory_size);

    let mut rest = Writer::default();
    tables(&mut rest, font);
    rest.words([NO_GLYPH]);
    out.words([VERSION, members.len() as u16]);
    for (density, member) in members {
        out.words([density as u16])
            .offset(HEADER_SIZE + directory_size + rest.len());
        let words = (row_words(font) * density as usize).div_ceil(SINGLE_DENSITY as usize);
        rest.bytes(&strip(member, words).0);
    }
    out.bytes(&rest.0);
}

/// `gap` is the number of bytes between the header and the tables.
fn header(out: &mut Writer, font: &Font, type_bits: u16, gap: usize) {
    let setting = |name, usual| font.settings.get(name).copied().unwrap_or(usual);
    let widest = widths(font).max().unwrap_or(0);
    let first = u16::from(font.first);
    // After the last glyph come the stand-in and the end of the strip.
    let last = first + font.starts.len() as u16 - 3;
    let to_widths = HEADER_SIZE - WIDTHS_POINTER + gap + 2 * font.starts.len();
    out.words([
        // PilRC adds the bit even to a type that has it.
        setting("fontType", 0).wrapping_add(type_bits),
        first,
        last,
        setting("maxWidth", widest),
        setting("kernMax", 0),
        setting("nDescent", 0),
        setting("fRectWidth", widest),
        font.height.into(),
        (to_widths / 2) as u16,
        setting("ascent", 0),
        setting("descent", 0),
        setting("leading", 0),
        row_words(font) as u16,
    ]);
}

fn tables(out: &mut Writer, font: &Font) {
    out.words(font.starts.iter().copied());
    // The last is the stand-in, which has an entry even if it is empty.
    let last = font.starts.len() - 2;
    let entry = |(index, width)| {
        if width == 0 && index != last {
            NO_GLYPH
        } else {
            width
        }
    };
    out.words(widths(font).enumerate().map(entry));
}

fn widths(font: &Font) -> impl Iterator<Item = u16> {
    font.starts.windows(2).map(|pair| pair[1] - pair[0])
}

fn row_words(font: &Font) -> usize {
    font.strip_width().div_ceil(16)
}

fn strip(font: &Font, row_words: usize) -> Writer {
    let mut strip = Writer::default();
    for y in 0..font.height.into() {
        strip.row(16 * row_words, 1, |x| font.has_ink(x, y).into());
    }
    strip
}

//! Palm Latin text at run time: formatting it, filling in templates and breaking it into lines.

use core::fmt::{self, Display, Write};

use heapless::{Vec, VecView};
use palmetto_tables::{Field, Font, Text};

/// The longest text that an object can be given, in characters.
pub(crate) const MAX_LENGTH: usize = Field::MAX_CHARACTERS;
pub(crate) const BACKSPACE: char = '\u{8}';
/// A code that no font has, and that therefore shows as a box.
const MISSING: u8 = 0x81;

/// The Palm Latin code of `character`. A Latin letter or a punctuation mark that Palm Latin lacks gives
/// the nearest ASCII character, so `Ł` gives `L`, and a minus sign gives `-`.
pub(crate) fn nearest(character: char) -> Option<u8> {
    macro_rules! table {
        ($name:literal) => {
            include_bytes!(concat!(env!("OUT_DIR"), "/", $name))
        };
    }
    /// The first character of each table that build.rs makes.
    const BLOCKS: [(usize, &[u8]); 7] = [
        (0x100, table!("latin-extended")),
        (0x2B9, table!("apostrophes")),
        (0x1E00, table!("latin-additional")),
        (0x2000, table!("punctuation")),
        (0x2212, table!("operators")),
        (0x3000, table!("wide-space")),
        (0xFF01, table!("full-width")),
    ];
    let in_block = |&(first, letters): &(usize, &[u8])| {
        letters
            .get((character as usize).checked_sub(first)?)
            .copied()
    };
    Text::encode(character).or_else(|| BLOCKS.iter().find_map(in_block).filter(|&code| code != 0))
}

/// Formats `text` as Palm Latin. What does not fit in `N` bytes is cut off.
pub(crate) fn encode<const N: usize>(text: &dyn Display) -> Vec<u8, N> {
    let mut codes = Vec::new();
    encode_into(&mut codes, text);
    codes
}

/// Appends `text` to `codes` as Palm Latin, cut off when `codes` is full. Unlike [`encode`], it
/// does not copy the whole buffer, so hot paths use it.
#[inline(never)] // Each caller would have a copy of the code that sets up the formatting.
pub(crate) fn encode_into<'c>(codes: &'c mut VecView<u8>, text: &dyn Display) -> &'c [u8] {
    // The only failure is a full buffer, and the text up to there is what we want.
    let _ = write!(Encoder(codes), "{text}");
    codes
}

struct Encoder<'a>(&'a mut VecView<u8>);

impl Write for Encoder<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars()
            .try_for_each(|character| self.write_char(character))
    }

    fn write_char(&mut self, character: char) -> fmt::Result {
        self.0
            .push(nearest(character).unwrap_or(MISSING))
            .map_err(|_| fmt::Error)
    }
}

/// Text from an .rcp file with `^1` to `^9` replaced by the caller's values.
///
/// ```
/// use palmetto_os::{Template, tables::Text};
///
/// let line = Template::new(Text(b"Level ^2: ^1"), &[&"juggle", &3]);
/// assert_eq!(line.to_string(), "Level 3: juggle");
/// ```
#[derive(Clone, Copy)]
pub struct Template<'a> {
    text: Text<'a>,
    values: &'a [&'a dyn Display],
}

impl<'a> Template<'a> {
    /// Makes a template in which `^1` stands for `values[0]`, `^2` for `values[1]`, and so on. A
    /// marker with no value displays as nothing. A marker inside a value is not replaced.
    pub const fn new(text: Text<'a>, values: &'a [&'a dyn Display]) -> Self {
        Self { text, values }
    }

    /// The number of the first marker that has no value.
    pub(crate) fn missing_value(&self) -> Option<usize> {
        let mut numbers = self.text.0.windows(2).filter_map(|pair| match pair {
            [b'^', digit @ b'1'..=b'9'] => Some(usize::from(digit - b'0')),
            _ => None,
        });
        numbers.find(|&number| number > self.values.len())
    }

    /// Each run of plain text, with the value that follows it.
    fn parts(&self) -> impl Iterator<Item = (Text<'a>, Option<&'a dyn Display>)> {
        let (mut rest, values) = (self.text.0, self.values);
        core::iter::from_fn(move || {
            let marker = rest
                .windows(2)
                .position(|pair| matches!(pair, [b'^', b'1'..=b'9']));
            let plain = rest.split_off(..marker.unwrap_or(rest.len()))?;
            let Some([_, digit]) = rest.split_off(..2) else {
                return (!plain.is_empty()).then_some((Text(plain), None));
            };
            Some((Text(plain), values.get(usize::from(digit - b'1')).copied()))
        })
    }

    /// Appends the filled-in template to `codes` as Palm Latin. It is faster than [`encode_into`],
    /// which would convert the plain text to Unicode and back.
    pub(crate) fn encode_into<'c>(&self, codes: &'c mut VecView<u8>) -> &'c [u8] {
        for (Text(plain), value) in self.parts() {
            let _ =
                codes.extend_from_slice(&plain[..plain.len().min(codes.capacity() - codes.len())]); // It was cut to fit.
            if let Some(value) = value {
                encode_into(codes, value);
            }
        }
        codes
    }
}

impl Display for Template<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.parts().try_for_each(|(plain, value)| {
            plain.fmt(out)?;
            value.map_or(Ok(()), |value| value.fmt(out))
        })
    }
}

/// Whether `code` is a line break. `\r` counts too, since classic Mac tools wrote it into many Palm
/// sources.
pub(crate) fn is_break(code: &u8) -> bool {
    matches!(code, b'\n' | b'\r')
}

/// Whether `code` is a letter, a digit or an apostrophe.
pub(crate) fn is_in_word(code: &u8) -> bool {
    let has_case =
        capital(*code) != *code || matches!(code, 0x8A | 0x8C | 0x9F | 0xC0..=0xD6 | 0xD8..=0xDF);
    code.is_ascii_alphanumeric() || has_case || matches!(code, b'\'' | 0x92)
}

/// The length of the first line of `text` when it is wrapped to `width` pixels, with the space or
/// line break that ends it. A word wider than a whole line is split.
pub(crate) fn line_length(text: &[u8], font: &Font, width: i32) -> usize {
    let (mut used, mut last_gap) = (0, None);
    for (index, code) in text.iter().enumerate() {
        if is_break(code) {
            return index + 1;
        }
        used += font.glyph(*code).len() as i32;
        if *code == b' ' {
            last_gap = Some(index + 1);
        } else if used > width {
            return last_gap.unwrap_or(index.max(1));
        }
    }
    text.len()
}

/// The lines of `text` when it is wrapped to `width` pixels, without their line breaks.
pub(crate) fn wrap<'t>(
    mut text: &'t [u8],
    font: &'t Font<'t>,
    width: i32,
) -> impl Iterator<Item = &'t [u8]> {
    core::iter::from_fn(move || {
        let line = text.split_off(..line_length(text, font, width))?;
        let (last, body) = line.split_last()?;
        Some(if is_break(last) { body } else { line })
    })
}

/// The capital of a small letter. Any other code stays as it is.
pub(crate) const fn capital(code: u8) -> u8 {
    match code {
        b'a'..=b'z' | 0xE0..=0xF6 | 0xF8..=0xFE => code - 0x20,
        0x9A | 0x9C => code - 0x10, // š and œ.
        0xFF => 0x9F,               // ÿ.
        _ => code,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fonts;

    fn lines(text: &str, width: i32) -> std::vec::Vec<&str> {
        let lines = wrap(text.as_bytes(), &fonts::STANDARD, width);
        lines.map(|line| str::from_utf8(line).unwrap()).collect()
    }

    #[test]
    fn lines_break_after_spaces() {
        assert_eq!(lines("one two one", 32), ["one two ", "one"]);
    }

    #[test]
    fn line_breaks_are_kept() {
        assert_eq!(lines("a\n\nb\rc\n", 100), ["a", "", "b", "c"]);
    }

    #[test]
    fn long_word_is_split() {
        assert_eq!(lines("aaaaa", 10), ["aa", "aa", "a"]);
        assert_eq!(lines("aa", 0), ["a", "a"]);
    }

    #[test]
    fn foreign_character_becomes_a_box_and_overflow_is_cut() {
        assert_eq!(encode::<3>(&"éЖxy"), [0xE9, MISSING, b'x']);
    }

    #[test]
    fn latin_letter_that_is_lacking_becomes_its_nearest() {
        assert_eq!(encode::<20>(&"ŁřŽőğıđșệŠ"), *b"LrZogidse\x8A");
    }

    #[test]
    fn marker_in_a_value_stays_text() {
        let text = Template::new(Text(b"^1^2^3^"), &[&"^2", &"b"]);
        assert_eq!(std::format!("{text}"), "^2b^");
    }
}

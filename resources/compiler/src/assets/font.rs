//! Reads PilRC's font files: a few header lines, then a drawing of each glyph.

use std::collections::BTreeMap;

use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::cursor::Parsed;
use crate::syntax::lexer::{Token, TokenKind, tokenize};

/// The settings that a file may give. The drawings imply all that the tables need.
const SETTINGS: [&str; 15] = [
    "fontType",
    "firstChar",
    "lastChar",
    "owTLoc",
    "rowWords",
    "maxWidth",
    "kernMax",
    "nDescent",
    "fRectWidth",
    "fRectHeight",
    "ascent",
    "descent",
    "leading",
    "offset",
    "width",
];
const INK: [char; 2] = ['#', '@'];
const PAPER: [char; 2] = ['-', '.'];
/// The greatest width or height of a glyph. The os draws text through a buffer of 256 columns: the
/// screen's 160, and 96 for a glyph that overhangs the edge.
const MAX_GLYPH_SIZE: usize = 96;
/// The code of the glyph that stands in for missing ones.
const STAND_IN: i64 = -1;

/// The owned parts of a [`palmetto_tables::Font`].
#[derive(Debug)]
pub(crate) struct Font {
    pub height: u8,
    pub first: u8,
    pub starts: Vec<u16>,
    pub columns: Vec<u16>,
    /// This field and those below are used only for Palm's format.
    pub settings: Settings,
    pub has_glyph_settings: bool,
    /// The other members of its family, by density.
    pub denser: Vec<(u32, Font)>,
}

type Settings = BTreeMap<&'static str, u16>;

struct Glyph<'a> {
    span: Span,
    rows: Vec<&'a str>,
}

impl Font {
    pub(crate) fn parse(file: usize, text: &str) -> Parsed<Self> {
        let (mut glyphs, settings) = read(file, text)?;
        let Some(model) = glyphs.values().min_by_key(|glyph| glyph.span.start) else {
            return Err(Diagnostic::error(
                Span {
                    file,
                    start: 0,
                    end: 0,
                },
                "this font has no `GLYPH`",
            ));
        };
        let height = model.rows.len();
        for glyph in glyphs.values() {
            let rows = glyph.rows.len();
            if rows != height {
                let message = format!("this glyph has {rows} rows, and the first has {height}");
                return Err(Diagnostic::error(glyph.span, message).related(model.span, "the first"));
            }
        }
        let stand_in = glyphs.remove(&STAND_IN);
        let first = glyphs.keys().next().copied().unwrap_or(0);
        let last = glyphs.keys().next_back().copied().unwrap_or(0);
        let strip = (first..=last)
            .map(|code| glyphs.get(&code))
            .chain([stand_in.as_ref()]);

        let mut starts = vec![0];
        let mut bands = vec![Vec::new(); height.div_ceil(16)];
        let mut strip_width = 0;
        for glyph in strip {
            let rows = glyph.map_or(&[][..], |glyph| &glyph.rows);
            let width = rows.first().map_or(0, |row| row.len());
            for (band, rows) in bands.iter_mut().zip(rows.chunks(16)) {
                band.extend((0..width).map(|x| column(rows, x)));
            }
            strip_width += width as u16;
            starts.push(strip_width);
        }
        Ok(Self {
            height: height as u8,
            first: first as u8,
            starts,
            columns: bands.concat(),
            has_glyph_settings: ["offset", "width"]
                .iter()
                .any(|name| settings.contains_key(name)),
            settings,
            denser: Vec::new(),
        })
    }

    pub(crate) fn strip_width(&self) -> usize {
        self.starts.last().map_or(0, |&end| end.into())
    }

    /// Whether a pixel of the strip is black.
    pub(crate) fn has_ink(&self, x: usize, y: usize) -> bool {
        let width = self.strip_width();
        x < width && self.columns[y / 16 * width + x] >> (y % 16) & 1 == 1
    }

    /// The start and width of what the screen shows for a code: its glyph, or else the stand-in.
    pub(crate) fn shown(&self, code: u8) -> (u16, u8) {
        let index = match self.width(code) {
            0 => self.starts.len() - 2,
            _ => usize::from(code - self.first),
        };
        (
            self.starts[index],
            (self.starts[index + 1] - self.starts[index]) as u8,
        )
    }

    /// The width of a glyph. As in PilRC, one that is missing has none.
    pub(crate) fn width(&self, code: u8) -> u16 {
        match code
            .checked_sub(self.first)
            .and_then(|index| self.starts.get(index.into()..))
        {
            Some(&[start, end, _, ..]) => end - start,
            _ => 0,
        }
    }
}

fn column(rows: &[&str], x: usize) -> u16 {
    rows.iter().rev().fold(0, |bits, row| {
        bits << 1 | u16::from(row[x..].starts_with(INK))
    })
}

fn read(file: usize, text: &str) -> Parsed<(BTreeMap<i64, Glyph<'_>>, Settings)> {
    let mut settings = Settings::new();
    let mut glyphs = BTreeMap::<i64, Glyph>::new();
    let mut current = None;
    let mut offset = 0;
    for whole in text.split_inclusive('\n') {
        let start = offset + whole.len() - whole.trim_start().len();
        offset += whole.len();
        let line = whole.split("//").next().unwrap_or(whole).trim();
        let span = Span {
            file,
            start,
            end: start + line.len(),
        };
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if line.is_empty() {
            continue;
        }
        if let Some(name) = SETTINGS.iter().find(|name| name.eq_ignore_ascii_case(word)) {
            let value =
                number(rest).ok_or_else(|| Diagnostic::error(span, "a setting is one number"))?;
            settings.insert(name, value as u16);
        } else if word.eq_ignore_ascii_case("GLYPH") {
            let message = "a glyph's code is 0 to 255, a character in single quotes, or -1";
            let code = number(rest).filter(|code| (STAND_IN..=255).contains(code));
            let code = code.ok_or_else(|| Diagnostic::error(span, message))?;
            if let Some(earlier) = glyphs.insert(
                code,
                Glyph {
                    span,
                    rows: Vec::new(),
                },
            ) {
                return Err(Diagnostic::error(span, "this glyph is drawn twice")
                    .related(earlier.span, "first here"));
            }
            current = Some(code);
        } else if let Some(glyph) = current.and_then(|code| glyphs.get_mut(&code))
            && line
                .chars()
                .all(|pixel| INK.contains(&pixel) || PAPER.contains(&pixel))
        {
            glyph
                .add_row(line)
                .map_err(|message| Diagnostic::error(span, message))?;
        } else {
            let message = "expected a setting, `GLYPH`, or a glyph's row of `#` and `-`";
            return Err(Diagnostic::error(span, message)
                .suggest(word, SETTINGS.into_iter().chain(["GLYPH"])));
        }
    }
    Ok((glyphs, settings))
}

/// In a font file, a backslash in single quotes is that character.
fn number(text: &str) -> Option<i64> {
    let (sign, digits) = text
        .trim()
        .strip_prefix('-')
        .map_or((1, text), |digits| (-1, digits));
    match tokenize(0, &digits.replace("'\\'", "92")).as_slice() {
        [
            Token {
                kind: TokenKind::Number(value),
                ..
            },
        ] => Some(sign * value),
        _ => None,
    }
}

impl<'a> Glyph<'a> {
    fn add_row(&mut self, row: &'a str) -> Result<(), String> {
        let width = self.rows.first().unwrap_or(&row).len();
        if row.len() != width {
            return Err(format!(
                "this row is {} wide, and the glyph's first is {width}",
                row.len()
            ));
        }
        if width > MAX_GLYPH_SIZE || self.rows.len() == MAX_GLYPH_SIZE {
            return Err(format!(
                "a glyph is at most {MAX_GLYPH_SIZE} pixels each way"
            ));
        }
        self.rows.push(row);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn glyphs_stand_in_code_order_with_the_stand_in_last() {
        let text = "ascent 2\nGLYPH -1\n#\n#\nGLYPH 'C'\n-\n#\n\nGLYPH 65 // A\n#-\n##";
        let font = Font::parse(0, text).unwrap();
        assert_eq!((font.height, font.first), (2, b'A'));
        assert_eq!(font.starts, [0, 2, 2, 3, 4]);
        assert_eq!(
            b"@ABCD".map(|code| font.shown(code)),
            [(3, 1), (0, 2), (3, 1), (2, 1), (3, 1)]
        );
        assert_eq!(font.columns, [0b11, 0b10, 0b10, 0b11]);
        assert_eq!(b"@ABCD".map(|code| font.width(code)), [0, 2, 0, 1, 0]);
    }

    #[test]
    fn tall_font_repeats_the_strip_for_each_band() {
        let text = format!("GLYPH 48\n{}-#\n", "#-\n".repeat(16));
        assert_eq!(Font::parse(0, &text).unwrap().columns, [0xFFFF, 0, 0, 1]);
    }

    #[test]
    fn ragged_or_repeated_glyphs_are_refused() {
        for text in [
            "",
            "##",
            "GLYPH 1\n#\n##",
            "GLYPH 1\n#\nGLYPH 2\n#\n#",
            "GLYPH 1\n#\nGLYPH 1\n#",
            "GLYPH 256\n#",
        ] {
            assert!(Font::parse(0, text).is_err(), "{text:?}");
        }
    }
}

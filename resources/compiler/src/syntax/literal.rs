//! Converts string literals to the bytes of a Palm's encoding.

use std::iter::Peekable;
use std::str::Chars;

use palmetto_tables::Text;
use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::Diagnostic;
use crate::script::Script;
use crate::source::{Span, TRAILING_BACKSLASH};

const ELLIPSIS: u8 = 0x85;

/// Encodes text and resolves its escapes, or returns the first character that has no code.
pub(crate) fn unescape(text: &str, script: Script) -> Result<Vec<u8>, char> {
    composing(text, |text| resolve_escapes(text, script))
}

/// Encodes text that has no escapes, or returns the first character that has no code.
pub(crate) fn plain(text: &str, script: Script) -> Result<Vec<u8>, char> {
    composing(text, |text| {
        let mut codes = Vec::new();
        text.chars()
            .try_for_each(|character| encode(character, script, &mut codes))?;
        Ok(codes)
    })
}

/// Converts text as it is, or else with its accents joined to their letters. The text as it is comes
/// first, because composing also replaces some characters that Asian encodings have codes for.
fn composing(text: &str, convert: impl Fn(&str) -> Result<Vec<u8>, char>) -> Result<Vec<u8>, char> {
    convert(text).or_else(|_| convert(&String::from_iter(text.nfc())))
}

fn resolve_escapes(text: &str, script: Script) -> Result<Vec<u8>, char> {
    let mut codes = Vec::new();
    let mut rest = text.chars().peekable();
    while let Some(character) = rest.next() {
        let code = match (character, rest.peek()) {
            ('\\', Some('0'..='7')) => digits(&mut rest, 8, 3),
            ('\\', _) => match rest.next() {
                None | Some('\n' | '_') => continue,
                Some('a') => 0x07,
                Some('b') => 0x08,
                Some('t') => b'\t',
                Some('n') => b'\n',
                Some('v') => 0x0B,
                Some('f') => 0x0C,
                Some('r') => b'\r',
                Some('z') => 0x1A,
                Some('e') => 0x1B,
                Some('x' | 'X') => digits(&mut rest, 16, 2),
                Some(other) => {
                    encode(other, script, &mut codes)?;
                    continue;
                }
            },
            _ => {
                encode(character, script, &mut codes)?;
                continue;
            }
        };
        codes.push(code);
    }
    // A zero would end the string on a Palm.
    codes.retain(|&code| code != 0);
    Ok(codes)
}

/// Appends the one or two bytes that encode `character`, or returns the character if the script
/// lacks it.
fn encode(character: char, script: Script, codes: &mut Vec<u8>) -> Result<(), char> {
    if character == TRAILING_BACKSLASH {
        codes.push(b'\\');
    } else if let Some(encoding) = script.encoding() {
        let text = character.to_string();
        let (encoded, _, is_missing) = encoding.encode(&text);
        if is_missing {
            return Err(character);
        }
        codes.extend_from_slice(&encoded);
    } else {
        // A Latin-1 file that was converted to UTF-8 has Palm's upper codes as control characters.
        let code = Text::encode(character).or(u8::try_from(character).ok());
        codes.push(code.ok_or(character)?);
    }
    Ok(())
}

fn digits(rest: &mut Peekable<Chars>, radix: u32, most: usize) -> u8 {
    let digits =
        std::iter::from_fn(|| rest.next_if(|digit| digit.is_digit(radix))?.to_digit(radix));
    digits
        .take(most)
        .fold(0, |value, digit| value * radix + digit) as u8
}

/// The error for a character, somewhere in `text` at `span`, that has no code.
pub(crate) fn no_code(character: char, script: Script, text: &str, span: Span) -> Diagnostic {
    // A character that was composed is not in the text.
    let span = text.find(character).map_or(span, |offset| Span {
        start: span.start + offset,
        end: span.start + offset + character.len_utf8(),
        ..span
    });
    let point = u32::from(character);
    let set = script
        .encoding()
        .map_or("Palm Latin", |encoding| encoding.name());
    Diagnostic::error(span, format!("{set} has no `{character}` (U+{point:04X})"))
        .help("if the file has another character here, name its encoding with `--encoding`")
}

/// Turns three final dots into one glyph.
pub(crate) fn with_ellipsis(mut codes: Vec<u8>) -> Vec<u8> {
    if codes.ends_with(b"...") {
        codes.truncate(codes.len() - 3);
        codes.push(ELLIPSIS);
    }
    codes
}

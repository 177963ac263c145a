//! From a text file's bytes to its text.
//!
//! A file is in the encoding that its byte order mark or the user names, and otherwise in UTF-8.
//! A file that is not UTF-8 is taken as PilRC takes every file: its bytes are the Palm's codes.
//! No standard encoding could stand in for that, since real sources hold translations in several
//! encodings at once.

use encoding_rs::{Encoding, UTF_8, X_USER_DEFINED};
use palmetto_tables::Text;

use crate::script::Script;

/// A private-use character that replaces the byte 0x5C where that is the second byte of a two-byte
/// character. The lexer would otherwise take the byte for a backslash that starts an escape.
pub(crate) const TRAILING_BACKSLASH: char = '\u{F05C}';

/// How a file's bytes became its text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reading {
    Decoded {
        encoding: &'static Encoding,
        /// Whether some bytes were invalid, and became U+FFFD.
        has_errors: bool,
    },
    /// Each byte became its Palm Latin character, and reaches the output unchanged.
    Codes {
        /// Where in the text the file stops being UTF-8, unless the user asked for this reading.
        not_utf8_at: Option<usize>,
    },
}

/// Decodes a file, and turns every line ending into `\n`. `named` is the encoding that the user
/// named, of which `x-user-defined` asks for the bytes as they are.
pub(crate) fn decode(
    bytes: &[u8],
    named: Option<&'static Encoding>,
    script: Script,
) -> (String, Reading) {
    let spelt = |bytes: &[u8]| with_plain_lines(&spell(bytes, script));
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    let encoding = match (marked.or(named), str::from_utf8(bytes)) {
        (Some(encoding), _) if encoding == X_USER_DEFINED => {
            return (spelt(bytes), Reading::Codes { not_utf8_at: None });
        }
        (Some(encoding), _) => encoding,
        (None, Ok(_)) => UTF_8,
        (None, Err(error)) => {
            let not_utf8_at = Some(spelt(&bytes[..error.valid_up_to()]).len());
            return (spelt(bytes), Reading::Codes { not_utf8_at });
        }
    };
    let (text, has_errors) = encoding.decode_with_bom_removal(bytes);
    let reading = Reading::Decoded {
        encoding,
        has_errors,
    };
    (with_plain_lines(&text), reading)
}

/// Turns each byte into its Palm Latin character, whatever the script.
fn spell(codes: &[u8], script: Script) -> String {
    let spelling = |character: &[u8]| match character {
        &[lead, b'\\'] => format!("{}{TRAILING_BACKSLASH}", Text(&[lead])),
        _ => Text(character).to_string(),
    };
    script.characters(codes).map(spelling).collect()
}

/// The bytes that a piece of a file had, if the file was read as [`Reading::Codes`].
pub(crate) fn codes(spelling: &str) -> Vec<u8> {
    // Only `TRAILING_BACKSLASH` has no code.
    let code = |character| Text::encode(character).unwrap_or(b'\\');
    spelling.chars().map(code).collect()
}

fn with_plain_lines(text: &str) -> String {
    // DOS editors end a file with Control-Z.
    text.trim_end_matches('\x1A')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        for bytes in [
            "é€\n".as_bytes(),
            "\u{FEFF}é€\r\n".as_bytes(),
            b"\xE9\x80\r",
            b"\xE9\x80\r\n\x1A",
            b"\xFF\xFE\xE9\0\xAC\x20\r\0\n\0",
            b"\xFE\xFF\0\xE9\x20\xAC\0\n",
        ] {
            assert_eq!(decode(bytes, None, Script::Latin).0, "é€\n");
        }
    }
}

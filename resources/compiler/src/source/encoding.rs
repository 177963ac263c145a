//! From a text file's bytes to its text.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;
use palmetto_tables::Text;

use crate::script::Script;

/// A private-use character that replaces the byte 0x5C where that is the second byte of a two-byte
/// character. The lexer would otherwise take the byte for a backslash that starts an escape.
pub(crate) const TRAILING_BACKSLASH: char = '\u{F05C}';

/// How a file was saved.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Encoding {
    Unicode,
    /// Not Unicode. The bytes are taken to be in the Palm's own encoding, and reach the output
    /// unchanged.
    Codes,
    /// Mostly UTF-8, but with invalid bytes, and therefore read as `Codes` is. The number is the
    /// offset of the first invalid byte in the decoded text.
    Mixed(usize),
}

/// Decodes UTF-8, UTF-16 with a byte-order mark, or else a Palm's own encoding, and turns every
/// line ending into `\n`.
pub(crate) fn decode(bytes: &[u8], script: Script) -> (String, Encoding) {
    let mut unmarked = Vec::new();
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(bytes)
        .read_to_end(&mut unmarked)
        .expect("reading from memory cannot fail");
    let spelt = |bytes: &[u8]| with_plain_lines(&spell(bytes, script));
    match str::from_utf8(&unmarked) {
        Ok(text) => (with_plain_lines(text), Encoding::Unicode),
        Err(error) if script == Script::Latin && is_mostly_utf8(&unmarked) => {
            let stray = spelt(&unmarked[..error.valid_up_to()]).len();
            (spelt(&unmarked), Encoding::Mixed(stray))
        }
        Err(_) => (spelt(&unmarked), Encoding::Codes),
    }
}

/// Turns each byte into its Palm Latin character, whatever the script, so that encoding the result
/// as Palm Latin gives the same bytes back.
fn spell(codes: &[u8], script: Script) -> String {
    let spelling = |character: &[u8]| match character {
        &[lead, b'\\'] => format!("{}{TRAILING_BACKSLASH}", Text(&[lead])),
        _ => Text(character).to_string(),
    };
    script.characters(codes).map(spelling).collect()
}

fn with_plain_lines(text: &str) -> String {
    // DOS editors end a file with Control-Z.
    text.trim_end_matches('\x1A')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (mut valid, mut stray) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        valid += chunk
            .valid()
            .bytes()
            .filter(|byte| !byte.is_ascii())
            .count();
        stray += chunk.invalid().len();
    }
    valid > stray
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
            assert_eq!(decode(bytes, Script::Latin).0, "é€\n");
        }
    }
}

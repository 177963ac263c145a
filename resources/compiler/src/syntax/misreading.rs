//! Refuses text that would come out as other characters than its author typed.
//!
//! Only text that reaches the output is checked, so a stray byte in a comment is no error by itself.

use super::cursor::Parsed;
use super::lexer::{Token, TokenKind};
use super::literal;
use crate::diagnostic::Diagnostic;
use crate::source::{Reading, Sources, Span, TextFile, codes};

/// Whether a file that is not UTF-8 has all of its invalid bytes outside its quoted strings.
pub(super) fn only_strings_are_utf8(source: &TextFile, tokens: &[Token]) -> bool {
    let mut strings = tokens.iter().filter(|token| token.kind == TokenKind::Text);
    matches!(source.reading, Reading::Codes { .. })
        && strings.all(|string| str::from_utf8(&codes(&string.spelling)).is_ok())
}

/// Checks `text`, which starts at `span` in its file.
pub(super) fn check(text: &str, span: Span, sources: &Sources) -> Parsed<()> {
    let source = &sources.texts[span.file];
    let place = |offset: usize| source.character_at(span.file, span.start + offset);
    match source.reading {
        Reading::Decoded {
            encoding,
            has_errors: true,
        } => text.find(char::REPLACEMENT_CHARACTER).map_or(Ok(()), |at| {
            let message = format!("this is not valid {}", encoding.name());
            let help = "type the character again, or name the file's encoding with `--encoding`";
            Err(Diagnostic::error(place(at), message).help(help))
        }),
        Reading::Codes {
            not_utf8_at: Some(stray),
        } => word_in_utf8(text, source, sources).map_or(Ok(()), |(at, word)| {
            let message = format!("this is `{word}` in UTF-8, but the file is not all UTF-8");
            let error = Diagnostic::error(place(at), message)
                .related(source.character_at(span.file, stray), "not UTF-8");
            Err(error.help(
                "give `--encoding utf-8` or the file's other encoding, or \
                 `--encoding x-user-defined` to keep its bytes as PilRC does",
            ))
        }),
        _ => Ok(()),
    }
}

/// The first word that its author may have saved as UTF-8, with the offset of its first character
/// that is not ASCII.
///
/// Words in older encodings are often valid UTF-8 by chance: `谢谢` in GBK reads as `лл`. So a word
/// counts only if the Palm could show it, or if no string in the file speaks against UTF-8.
fn word_in_utf8(text: &str, source: &TextFile, sources: &Sources) -> Option<(usize, String)> {
    let mut end = 0;
    text.split_inclusive([' ', '\n']).find_map(|spelling| {
        let start = end;
        end += spelling.len();
        let offset = spelling.find(|character: char| !character.is_ascii())?;
        let word = String::from_utf8(codes(spelling)).ok()?;
        let counts = source.only_strings_are_utf8 || literal::plain(&word, sources.script).is_ok();
        counts.then(|| (start + offset, word.trim_end().trim_matches('"').into()))
    })
}

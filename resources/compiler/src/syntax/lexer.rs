//! Splits .rcp sources and C headers into tokens.
//!
//! The lexer never fails: what it cannot read becomes a `Fault` token, which matters only if it is
//! outside skipped text and the parser reaches it.

use std::rc::Rc;

use super::literal;
use crate::script::Script;
use crate::source::Span;

/// The most tokens in a source, with all the files that it includes.
pub(crate) const MAX_TOKENS: usize = 4_000_000;

/// Other spellings of keywords: mostly the types of Apple's resource tools.
#[rustfmt::skip]
const SYNONYMS: [(&str, &str); 34] = [
    ("tFRM", "FORM"), ("MBAR", "MENU"), ("tALT", "ALERT"), ("tVER", "VERSION"), ("tSTR", "STRING"),
    ("tSTL", "STRINGTABLE"), ("tAIS", "CATEGORIES"), ("tAIC", "LAUNCHERCATEGORY"),
    ("APPL", "APPLICATION"), ("tTTL", "TITLE"), ("tLBL", "LABEL"), ("tBTN", "BUTTON"),
    ("tPBN", "PUSHBUTTON"), ("tCBX", "CHECKBOX"), ("tPUT", "POPUPTRIGGER"), ("tPUL", "POPUPLIST"),
    ("tSLT", "SELECTORTRIGGER"), ("tREP", "REPEATBUTTON"), ("tLST", "LIST"), ("tFLD", "FIELD"),
    ("tTBL", "TABLE"), ("tFBM", "FORMBITMAP"), ("tGDT", "GADGET"), ("tSLD", "SLIDER"),
    ("tSCL", "SCROLLBAR"), ("tGSI", "GRAFFITISTATEINDICATOR"), ("FONTID", "FONT"),
    ("NUMROWS", "ROWS"), ("NUMCOLUMNS", "COLUMNS"), ("WIDTHS", "COLUMNWIDTHS"),
    ("AUTOCOMPRESS", "COMPRESS"), ("COLOURTABLE", "COLORTABLE"), ("NOCOLOURTABLE", "NOCOLORTABLE"),
    ("TRANSPARENCYINDEX", "TRANSPARENTINDEX"),
];

const PAIRS: [&str; 8] = ["<<", ">>", "<=", ">=", "==", "!=", "&&", "||"];

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum TokenKind {
    Word,
    Number(i64),
    /// Quoted text, whose escapes are still as they were written.
    Text,
    Mark,
    Fault(&'static str),
    /// Follows the last token.
    End,
}

/// What a symbol stands for.
#[derive(Debug, Clone)]
pub(crate) enum Value {
    Number(i64),
    /// `Text` tokens, to be joined.
    Text(Rc<[Token]>),
    /// A definition that is neither a number nor a string, so that only a C compiler could use it.
    /// The span is where it was defined.
    Opaque(Span),
}

#[derive(Debug, Clone)]
pub(crate) struct Token {
    pub kind: TokenKind,
    pub spelling: Rc<str>,
    pub span: Span,
    pub starts_line: bool,
    /// The keyword that this is another spelling of.
    pub synonym: Option<&'static str>,
    /// The value that this word was defined as at this point in the source, set by the
    /// preprocessor. The preprocessor cannot replace the word, because only the parser knows
    /// whether it is a keyword.
    pub value: Option<Value>,
}

impl Token {
    pub(crate) fn end(span: Span) -> Self {
        Self {
            kind: TokenKind::End,
            spelling: "".into(),
            span,
            starts_line: true,
            synonym: None,
            value: None,
        }
    }

    /// Whether this is the given mark, or the given keyword in any letter case.
    pub(crate) fn is(&self, spelling: &str) -> bool {
        self.spelling.eq_ignore_ascii_case(spelling) || self.synonym == Some(spelling)
    }

    pub(crate) fn is_any(&self, spellings: &[&str]) -> bool {
        spellings.iter().any(|spelling| self.is(spelling))
    }

    pub(crate) fn is_word(&self) -> bool {
        self.kind == TokenKind::Word
    }

    /// The quoted texts that this token is or stands for.
    pub(crate) fn texts(&self) -> Option<&[Token]> {
        match (&self.kind, &self.value) {
            (TokenKind::Text, _) => Some(std::slice::from_ref(self)),
            (_, Some(Value::Text(texts))) => Some(texts),
            _ => None,
        }
    }

    /// What is between the quotes of a `Text` token.
    pub(crate) fn unquoted(&self) -> &str {
        &self.spelling[1..self.spelling.len() - 1]
    }
}

/// Splits a file's text into tokens. It stops at the first token past [`MAX_TOKENS`].
pub(crate) fn tokenize(file: usize, text: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut start = 0;
    let mut starts_line = true;
    let mut continued = false;
    let mut comments_nest = true;
    while let Some(first) = text[start..].chars().next()
        && tokens.len() <= MAX_TOKENS
    {
        let rest = &text[start..];
        let (length, kind) = if first.is_whitespace() || first == '\u{FEFF}' {
            if first == '\n' {
                starts_line |= !std::mem::take(&mut continued);
            }
            (first.len_utf8(), None)
        } else if rest.starts_with("//") {
            (rest.find('\n').unwrap_or(rest.len()), None)
        } else if rest.starts_with("/*") {
            // PilRC's comments nest and C's do not. Once nesting would leave a comment open, the
            // rest of the file is read by C's rule.
            let nested = comments_nest.then(|| nested_comment(rest)).flatten();
            comments_nest = nested.is_some();
            match nested.or_else(|| Some(rest[2..].find("*/")? + 4)) {
                Some(length) => (length, None),
                None => (
                    rest.len(),
                    Some(TokenKind::Fault("this comment has no end")),
                ),
            }
        } else {
            let (length, kind) = token(first, rest);
            (length, Some(kind))
        };
        if let Some(kind) = kind {
            let spelling = &rest[..length];
            let end = start + spelling.find('\n').unwrap_or(length);
            let span = Span { file, start, end };
            tokens.push(Token {
                kind,
                spelling: spelling.into(),
                span,
                starts_line,
                synonym: SYNONYMS
                    .iter()
                    .find(|row| row.0.eq_ignore_ascii_case(spelling))
                    .map(|row| row.1),
                value: None,
            });
            starts_line = false;
            continued = first == '\\';
        }
        start += length;
    }
    tokens
}

fn nested_comment(text: &str) -> Option<usize> {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 {
        match text.as_bytes().get(at..at + 2)? {
            b"/*" => (at, depth) = (at + 2, depth + 1),
            b"*/" => (at, depth) = (at + 2, depth - 1),
            _ => at += 1,
        }
    }
    Some(at)
}

fn token(first: char, text: &str) -> (usize, TokenKind) {
    let in_word = |character: char| character.is_ascii_alphanumeric() || character == '_';
    let word = || {
        &text[..text
            .find(|character| !in_word(character))
            .unwrap_or(text.len())]
    };
    match first {
        '0'..='9' => (word().len(), number(word())),
        '\'' if text.starts_with("'''") => (3, TokenKind::Number(b'\''.into())),
        '"' | '\'' => match quoted(first, text) {
            Ok(length) if first == '"' => (length, TokenKind::Text),
            Ok(length) => (length, characters(&text[1..length - 1])),
            Err(length) => (
                length,
                TokenKind::Fault("this quote is not closed on its line"),
            ),
        },
        _ if in_word(first) => (word().len(), TokenKind::Word),
        _ if PAIRS.iter().any(|pair| text.starts_with(pair)) => (2, TokenKind::Mark),
        _ => (first.len_utf8(), TokenKind::Mark),
    }
}

/// `Ok` with the length through the closing quote, or `Err` with the length of the line if the
/// quote is not closed.
fn quoted(quote: char, text: &str) -> Result<usize, usize> {
    let mut characters = text.char_indices().skip(1);
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => _ = characters.next(),
            '\n' => return Err(at),
            _ if character == quote => return Ok(at + 1),
            _ => {}
        }
    }
    Err(text.len())
}

/// A leading zero does not make a number octal.
fn number(word: &str) -> TokenKind {
    let digits = word.trim_end_matches(['l', 'L', 'u', 'U']);
    let value = match digits.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => u32::from_str_radix(digits, 16),
        _ => digits.parse(),
    };
    value.map_or(TokenKind::Fault("this is not a 32-bit number"), |value| {
        TokenKind::Number(value.into())
    })
}

fn characters(text: &str) -> TokenKind {
    match literal::unescape(text, Script::Latin) {
        Ok(codes) if codes.len() <= 4 => TokenKind::Number(
            codes
                .iter()
                .fold(0, |value, &code| value << 8 | i64::from(code)),
        ),
        _ => TokenKind::Fault("single quotes hold up to four Palm Latin characters"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spellings(text: &str) -> Vec<String> {
        tokenize(0, text)
            .iter()
            .map(|token| token.spelling.to_string())
            .collect()
    }

    #[test]
    fn numbers_take_c_spellings_except_octal() {
        for (text, value) in [
            ("010", 10),
            ("0x1F", 31),
            ("7UL", 7),
            ("'AB'", 0x4142),
            ("'''", 39),
        ] {
            assert_eq!(tokenize(0, text)[0].kind, TokenKind::Number(value));
        }
    }

    #[test]
    fn comments_nest_unless_that_leaves_one_open() {
        assert_eq!(spellings("a /* b /* c */ d */ e // f"), ["a", "e"]);
        assert_eq!(spellings("a /* img/*.bmp */ e"), ["a", "e"]);
    }

    #[test]
    fn backslash_continues_a_line() {
        let starts: Vec<bool> = tokenize(0, "a \\\n b\nc")
            .iter()
            .map(|token| token.starts_line)
            .collect();
        assert_eq!(starts, [true, false, false, true]);
    }
}

//! The values that statements are made of: numbers, strings and file names.

use std::any::type_name;

use super::Parser;
use super::id::AutomaticIds;
use crate::diagnostic::Diagnostic;
use crate::model::{Codes, ResourceType};
use crate::source::FileName;
use crate::syntax::cursor::{Cursor, Parsed};
use crate::syntax::expression::{Dialect, evaluate};
use crate::syntax::lexer::{Token, TokenKind, Value};
use crate::syntax::{literal, misreading};

impl Parser<'_> {
    pub(super) fn at_number(&self) -> bool {
        let token = self.cursor.peek();
        matches!(token.kind, TokenKind::Number(_))
            || matches!(token.value, Some(Value::Number(_)))
            || token.is_any(&["(", "-"])
            || self.automatic.named.contains_key(&*token.spelling)
    }

    /// Reads an expression. Of a value too large for `T`, PilRC keeps the low bits.
    pub(super) fn number<T: TryFrom<i64>>(&mut self) -> Parsed<T> {
        let start = self.cursor.peek().span;
        let [x, y, width, height] = [
            self.previous.x,
            self.previous.y,
            self.previous.width,
            self.previous.height,
        ]
        .map(i64::from);
        let edges = [
            ("PREVLEFT", x),
            ("PREVTOP", y),
            ("PREVRIGHT", x + width),
            ("PREVBOTTOM", y + height),
            ("PREVWIDTH", width),
            ("PREVHEIGHT", height),
        ];
        let word = |cursor: &mut Cursor| match cursor.choose(&edges) {
            Some(edge) => Ok(edge),
            None => symbol(cursor, &self.automatic, self.symbols),
        };
        let value = evaluate(&mut self.cursor, Dialect::Rcp, &word)?;
        if let Ok(fitting) = value.try_into() {
            return Ok(fitting);
        }
        let span = self.cursor.since(start);
        let message = format!(
            "{value} is out of range: it must fit `{}`",
            type_name::<T>()
        );
        let spare = 64 - 8 * size_of::<T>();
        let signed = value << spare >> spare;
        let unsigned = ((value << spare).cast_unsigned() >> spare).cast_signed();
        let low_bits = [signed, unsigned]
            .into_iter()
            .find_map(|low| Some((low, low.try_into().ok()?)));
        match low_bits {
            Some((low, fitting)) if !self.options.strict => {
                let warning = Diagnostic::warning(span, message);
                self.report
                    .add(warning.help(format!("it is stored as {low}")));
                Ok(fitting)
            }
            _ => Err(Diagnostic::error(span, message)),
        }
    }

    pub(super) fn at_text(&self) -> bool {
        self.cursor.peek().texts().is_some()
    }

    /// Reads the quoted pieces of one string.
    pub(super) fn pieces(&mut self) -> Parsed<Vec<Token>> {
        let mut pieces = Vec::new();
        loop {
            let token = self.cursor.peek();
            let Some(texts) = token.texts() else {
                let symbols = self.symbols.iter().map(String::as_str);
                let error = self.cursor.expected("a string");
                return Err(if token.is_word() {
                    error.suggest(&token.spelling, symbols)
                } else {
                    error
                });
            };
            let size = texts.iter().map(|text| text.spelling.len()).sum();
            pieces.extend_from_slice(texts);
            self.count(pieces.len(), "strings joined")?;
            self.spend(size)?;
            self.cursor.advance();
            if !self.cursor.eat_any(&["+", "\\"]) {
                return Ok(pieces);
            }
        }
    }

    /// Reads a string, and translates each piece of it.
    pub(super) fn text(&mut self) -> Parsed<Codes> {
        let mut text = Codes::new();
        for piece in self.pieces()? {
            let codes = self.salvaged_codes(&piece)?;
            text.extend(self.translation(&codes)?.unwrap_or(codes));
        }
        Ok(text)
    }

    fn translation(&mut self, codes: &Codes) -> Parsed<Option<Codes>> {
        let translated = self.translations.get(codes).cloned();
        self.spend(translated.as_ref().map_or(0, Codes::len))?;
        Ok(translated)
    }

    /// Encodes a string, and tolerates U+FFFD unless the check is strict. An editor that misreads a
    /// Latin-1 file leaves U+FFFD for each non-ASCII character. The original is lost, so this warns
    /// and passes U+FFFD's three bytes on, as PilRC does.
    fn salvaged_codes(&mut self, piece: &Token) -> Parsed<Codes> {
        const LOST: char = char::REPLACEMENT_CHARACTER;
        if self.options.strict || !piece.spelling.contains(LOST) {
            return self.codes(piece);
        }
        misreading::check(&piece.spelling, piece.span, &self.report.sources)?;
        let warning = Diagnostic::warning(
            piece.span,
            "this text has U+FFFD, the mark of a lost character",
        );
        self.report
            .add(warning.help("a Palm will show `ï¿½`; type the character again"));
        self.unescape(&piece.unquoted().replace(LOST, r"\xEF\xBF\xBD"), piece)
    }

    pub(super) fn codes(&self, piece: &Token) -> Parsed<Codes> {
        misreading::check(&piece.spelling, piece.span, &self.report.sources)?;
        self.unescape(piece.unquoted(), piece)
    }

    fn unescape(&self, text: &str, piece: &Token) -> Parsed<Codes> {
        let script = self.report.sources.script_of(piece.span.file);
        literal::unescape(text, script)
            .map_err(|character| literal::no_code(character, script, &piece.spelling, piece.span))
    }

    /// Reads a string in which three final dots become one glyph.
    pub(super) fn text_with_ellipsis(&mut self) -> Parsed<Codes> {
        let text = self.text()?;
        Ok(if self.options.keep_dots {
            text
        } else {
            literal::with_ellipsis(text)
        })
    }

    /// Reads strings for as long as they come.
    pub(super) fn texts(&mut self) -> Parsed<Vec<Codes>> {
        let mut texts = Vec::new();
        while self.at_text() {
            texts.push(self.text()?);
            self.count(texts.len(), "strings in a row")?;
        }
        Ok(texts)
    }

    /// Reads a string in which a backslash separates folders and starts no escape.
    pub(super) fn file_name(&mut self) -> Parsed<FileName> {
        let start = self.cursor.peek().span;
        let mut name = String::new();
        for piece in self.pieces()? {
            match self
                .codes(&piece)
                .map_or(Ok(None), |codes| self.translation(&codes))?
            {
                Some(translated) => name += &palmetto_tables::Text(&translated).to_string(),
                None => name += piece.unquoted(),
            }
        }
        Ok(FileName {
            name,
            span: self.cursor.since(start),
        })
    }

    pub(super) fn four_letters(&mut self) -> Parsed<ResourceType> {
        // The lexer reads four letters in single quotes as a number.
        if self.at_number() {
            return self.number().map(u32::to_be_bytes);
        }
        let start = self.cursor.peek().span;
        self.text()?.try_into().map_err(|_| {
            Diagnostic::error(
                self.cursor.since(start),
                "this must be four characters long",
            )
        })
    }
}

fn symbol(cursor: &mut Cursor, automatic: &AutomaticIds, defined: &[String]) -> Parsed<i64> {
    let token = cursor.peek();
    let name = &*token.spelling;
    let error = |fault: &str| Diagnostic::error(token.span, format!("`{name}` {fault}"));
    let value = match (&token.value, automatic.named.get(name)) {
        (&Some(Value::Number(number)), _) => number,
        (Some(Value::Text(_)), _) => return Err(error("is a string, and a number belongs here")),
        (&Some(Value::Opaque(span)), _) => {
            return Err(error("has no value that a resource can use").related(span, "defined here"));
        }
        (None, Some(&number)) => number.into(),
        (None, None) => {
            let names = defined
                .iter()
                .chain(automatic.named.keys())
                .map(String::as_str);
            let keywords = cursor.tried().map(|keyword| -> &str { keyword });
            return Err(error("is not defined").suggest(name, names.chain(keywords)));
        }
    };
    cursor.advance();
    Ok(value)
}

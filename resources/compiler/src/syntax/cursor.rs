//! A cursor over tokens. It remembers which keywords were tried at its position, in order to
//! suggest a spelling.

use super::lexer::{Token, TokenKind};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

pub(crate) type Parsed<T> = Result<T, Diagnostic>;

pub(crate) struct Cursor<'a> {
    tokens: &'a [Token],
    end: Token,
    position: usize,
    /// The keywords that would have been taken here: the candidates for a misspelling.
    tried: Vec<&'static str>,
}

impl<'a> Cursor<'a> {
    /// With no tokens, errors point at `origin`.
    pub(crate) fn new(tokens: &'a [Token], origin: Span) -> Self {
        let last = tokens.last().map_or(origin, |token| token.span);
        let end = Token::end(Span {
            start: last.end,
            ..last
        });
        Self {
            tokens,
            end,
            position: 0,
            tried: Vec::new(),
        }
    }

    pub(crate) fn peek(&self) -> &Token {
        self.ahead(0)
    }

    pub(crate) fn ahead(&self, count: usize) -> &Token {
        self.tokens.get(self.position + count).unwrap_or(&self.end)
    }

    pub(crate) fn at_end(&self) -> bool {
        self.position >= self.tokens.len()
    }

    pub(crate) fn position(&self) -> usize {
        self.position
    }

    pub(crate) fn seek(&mut self, position: usize) {
        self.position = position.min(self.tokens.len());
        self.tried.clear();
    }

    pub(crate) fn advance(&mut self) -> Token {
        let token = self.peek().clone();
        self.seek(self.position + 1);
        token
    }

    /// The span from `start` through the last token that was consumed.
    pub(crate) fn since(&self, start: Span) -> Span {
        self.tokens[..self.position]
            .last()
            .map_or(start, |last| start.to(last.span))
    }

    /// Consumes the next token if it is this keyword or punctuation mark, and returns whether it
    /// was.
    pub(crate) fn eat(&mut self, spelling: &'static str) -> bool {
        let found = self.peek().is(spelling);
        if found {
            self.seek(self.position + 1);
        } else {
            self.tried.push(spelling);
        }
        found
    }

    pub(crate) fn eat_any(&mut self, spellings: &[&'static str]) -> bool {
        spellings.iter().any(|spelling| self.eat(spelling))
    }

    /// If the next token is one of `table`'s keywords, consumes it and returns that keyword's
    /// value.
    pub(crate) fn choose<T: Copy>(&mut self, table: &[(&'static str, T)]) -> Option<T> {
        table.iter().find(|row| self.eat(row.0)).map(|row| row.1)
    }

    pub(crate) fn expect(&mut self, spelling: &'static str) -> Parsed<()> {
        if self.eat(spelling) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{spelling}`")))
        }
    }

    pub(crate) fn tried(&self) -> impl Iterator<Item = &'static str> + use<'_> {
        self.tried
            .iter()
            .copied()
            .filter(|keyword| keyword.len() > 1)
    }

    /// The error for finding the next token in place of `what`.
    pub(crate) fn expected(&self, what: &str) -> Diagnostic {
        let token = self.peek();
        let error =
            |found: &str| Diagnostic::error(token.span, format!("expected {what}, found {found}"));
        let quoted = format!("`{}`", token.spelling);
        match token.kind {
            TokenKind::Fault(message) => Diagnostic::error(token.span, message),
            TokenKind::End => error("nothing more"),
            TokenKind::Text => error("a string"),
            TokenKind::Word => error(&quoted).suggest(&token.spelling, self.tried()),
            TokenKind::Number(_) | TokenKind::Mark => error(&quoted),
        }
    }
}

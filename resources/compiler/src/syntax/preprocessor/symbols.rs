//! The defined symbols. Each holds a value, worked out where it is defined, and not text to paste.

use std::collections::HashMap;
use std::rc::Rc;

use crate::diagnostic::Diagnostic;
use crate::syntax::cursor::{Cursor, Parsed};
use crate::syntax::expression::{Dialect, evaluate};
use crate::syntax::lexer::{Token, Value};

/// Keeps strings that are defined in terms of each other from filling memory.
const MAX_TEXTS: usize = 1_000_000;

#[derive(Default)]
pub(super) struct Symbols {
    values: HashMap<Rc<str>, Value>,
    /// How many quoted strings have gone into definitions.
    texts: usize,
}

impl Symbols {
    pub(super) fn has(&self, name: &Token) -> bool {
        self.values.contains_key(&name.spelling)
    }

    pub(super) fn remove(&mut self, name: &Token) {
        self.values.remove(&name.spelling);
    }

    pub(super) fn set(&mut self, name: &Token, number: Option<i64>) {
        let value = number.map_or(Value::Opaque(name.span), Value::Number);
        self.values.insert(name.spelling.clone(), value);
    }

    pub(super) fn names(&self) -> Vec<String> {
        self.values.keys().map(|name| name.to_string()).collect()
    }

    pub(super) fn annotate(&self, token: &Token) -> Token {
        Token {
            value: self.values.get(&token.spelling).cloned(),
            ..token.clone()
        }
    }

    /// Handles a `#define`. A body that is neither a number nor a string is not an error until a
    /// resource uses it, so this fails only when `MAX_TEXTS` is exceeded.
    pub(super) fn define(&mut self, name: &Token, body: &[Token]) -> Parsed<()> {
        if body.is_empty() {
            self.set(name, Some(1));
        } else if let Some(texts) = self.texts(body) {
            self.values
                .insert(name.spelling.clone(), Value::Text(texts.into()));
        } else {
            let number = [Dialect::Rcp, Dialect::C].into_iter().find_map(|dialect| {
                let mut cursor = Cursor::new(body, name.span);
                let number = self.number(&mut cursor, dialect);
                cursor.eat(";");
                number.filter(|_| cursor.at_end())
            });
            self.set(name, number);
        }
        if self.texts > MAX_TEXTS {
            let message = format!("the definitions join more than {MAX_TEXTS} strings");
            return Err(Diagnostic::error(name.span, message));
        }
        Ok(())
    }

    fn texts(&mut self, body: &[Token]) -> Option<Vec<Token>> {
        let mut texts = Vec::new();
        for token in body.iter().filter(|token| !token.is("+")) {
            let token = self.annotate(token);
            self.texts += token.texts()?.len();
            texts.extend_from_slice(token.texts()?);
            if self.texts > MAX_TEXTS {
                return None;
            }
        }
        Some(texts).filter(|texts| !texts.is_empty())
    }

    pub(super) fn number(&self, cursor: &mut Cursor, dialect: Dialect) -> Option<i64> {
        let word = |cursor: &mut Cursor| match self.values.get(&cursor.advance().spelling) {
            Some(&Value::Number(number)) => Ok(number),
            _ => Err(cursor.expected("a number")),
        };
        evaluate(cursor, dialect, &word).ok()
    }

    /// The test of an `#if`, in which an unknown name counts as zero.
    pub(super) fn condition(&self, cursor: &mut Cursor) -> Parsed<bool> {
        let word = |cursor: &mut Cursor| {
            if cursor.eat("defined") {
                let bracketed = cursor.eat("(");
                let name = super::symbol(cursor)?;
                if bracketed {
                    cursor.expect(")")?;
                }
                return Ok(self.has(&name).into());
            }
            match self.values.get(&cursor.advance().spelling) {
                Some(&Value::Number(number)) => Ok(number),
                _ => Ok(0),
            }
        };
        Ok(evaluate(cursor, Dialect::C, &word)? != 0)
    }
}

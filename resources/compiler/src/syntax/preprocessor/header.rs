//! Picks the constants out of a header's code, and passes over the rest: C enumerations, Java's
//! `final` fields and an assembler's `equ` lines.

use super::symbols::Symbols;
use crate::syntax::cursor::Cursor;
use crate::syntax::expression::Dialect;
use crate::syntax::lexer::Token;

/// The scanner's state. It lasts from one run of code to the next, since directives may split an
/// enumeration.
#[derive(Default)]
pub(super) struct Header {
    in_enumeration: bool,
    /// The next enumerator's value, or `None` if an earlier enumerator could not be evaluated.
    next: Option<i64>,
}

impl Header {
    pub(super) fn scan(&mut self, code: &[Token], symbols: &mut Symbols) {
        let mut cursor = Cursor::new(code, code[0].span);
        while !cursor.at_end() {
            let token = cursor.advance();
            if self.in_enumeration {
                self.in_enumeration = !token.is("}");
                if token.is_word() {
                    self.enumerator(&token, &mut cursor, symbols);
                }
            } else if &*token.spelling == "enum" {
                if cursor.peek().is_word() {
                    cursor.advance();
                }
                *self = Self {
                    in_enumeration: cursor.eat("{"),
                    next: Some(0),
                };
            } else if token.is_word() && cursor.eat("equ") {
                symbols.set(&token, symbols.number(&mut cursor, Dialect::Rcp));
            } else if &*token.spelling == "final" && cursor.ahead(2).is("=") {
                let [_type, name, _equals] = [(); 3].map(|()| cursor.advance());
                symbols.set(&name, symbols.number(&mut cursor, Dialect::C));
            }
        }
    }

    fn enumerator(&mut self, name: &Token, cursor: &mut Cursor, symbols: &mut Symbols) {
        if cursor.eat("=") {
            self.next = symbols.number(cursor, Dialect::C);
        }
        while !cursor.at_end() && !cursor.peek().is_any(&[",", "}"]) {
            cursor.advance();
            self.next = None;
        }
        symbols.set(name, self.next);
        self.next = self.next.and_then(|value| value.checked_add(1));
    }
}

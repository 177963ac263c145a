//! Integer expressions, by PilRC's rules or by C's.

use super::cursor::{Cursor, Parsed};
use super::lexer::TokenKind;
use crate::diagnostic::Diagnostic;

const MAX_NESTING: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Dialect {
    /// Strictly from left to right, and a leading minus negates all that follows.
    Rcp,
    /// For `#if`, enumerations, and definitions that PilRC could not read.
    C,
}

type Operation = fn(i64, i64) -> Option<i64>;

/// Each operator with its precedence in C.
const OPERATORS: [(&str, u8, Operation); 18] = [
    ("*", 10, i64::checked_mul),
    ("/", 10, i64::checked_div),
    ("%", 10, i64::checked_rem),
    ("+", 9, i64::checked_add),
    ("-", 9, i64::checked_sub),
    ("<<", 8, |a, b| a.checked_shl(b.try_into().ok()?)),
    (">>", 8, |a, b| a.checked_shr(b.try_into().ok()?)),
    ("<", 7, |a, b| Some((a < b).into())),
    (">", 7, |a, b| Some((a > b).into())),
    ("<=", 7, |a, b| Some((a <= b).into())),
    (">=", 7, |a, b| Some((a >= b).into())),
    ("==", 6, |a, b| Some((a == b).into())),
    ("!=", 6, |a, b| Some((a != b).into())),
    ("&", 5, |a, b| Some(a & b)),
    ("^", 4, |a, b| Some(a ^ b)),
    ("|", 3, |a, b| Some(a | b)),
    ("&&", 2, |a, b| Some((a != 0 && b != 0).into())),
    ("||", 1, |a, b| Some((a != 0 || b != 0).into())),
];

pub(crate) const RCP_OPERATORS: [&str; 5] = ["+", "-", "*", "/", "|"];

/// Reads and evaluates one expression. When the cursor is at a name, `word` is called to consume
/// the name and return its value.
pub(crate) fn evaluate(
    cursor: &mut Cursor,
    dialect: Dialect,
    word: &dyn Fn(&mut Cursor) -> Parsed<i64>,
) -> Parsed<i64> {
    Evaluator { dialect, word }.binary(cursor, 0, 0)
}

struct Evaluator<'a> {
    dialect: Dialect,
    word: &'a dyn Fn(&mut Cursor) -> Parsed<i64>,
}

impl Evaluator<'_> {
    /// Applies operators for as long as they bind more tightly than `floor`.
    fn binary(&self, cursor: &mut Cursor, floor: u8, depth: usize) -> Parsed<i64> {
        let start = cursor.peek().span;
        let mut value = self.operand(cursor, depth)?;
        while let Some((precedence, operation)) =
            self.operator(cursor).filter(|found| found.0 > floor)
        {
            cursor.advance();
            let right = self.binary(cursor, precedence, depth)?;
            value = operation(value, right).ok_or_else(|| {
                let fault = if right == 0 {
                    "this divides by zero"
                } else {
                    "this overflows"
                };
                Diagnostic::error(cursor.since(start), fault)
            })?;
        }
        Ok(value)
    }

    fn operator(&self, cursor: &Cursor) -> Option<(u8, Operation)> {
        let &(mark, precedence, operation) =
            OPERATORS.iter().find(|row| cursor.peek().is(row.0))?;
        match self.dialect {
            Dialect::Rcp => RCP_OPERATORS.contains(&mark).then_some((1, operation)),
            Dialect::C => Some((precedence, operation)),
        }
    }

    fn operand(&self, cursor: &mut Cursor, depth: usize) -> Parsed<i64> {
        if depth > MAX_NESTING {
            let message = format!("this expression nests more than {MAX_NESTING} deep");
            return Err(Diagnostic::error(cursor.peek().span, message));
        }
        let in_c = self.dialect == Dialect::C;
        if let TokenKind::Number(value) = cursor.peek().kind {
            cursor.advance();
            Ok(value)
        } else if cursor.peek().is_word() {
            (self.word)(cursor)
        } else if cursor.eat("(") {
            let value = self.binary(cursor, 0, depth + 1)?;
            cursor.expect(")")?;
            Ok(value)
        } else if cursor.eat("-") {
            let floor = if in_c { u8::MAX } else { 0 };
            Ok(self.binary(cursor, floor, depth + 1)?.wrapping_neg())
        } else if in_c && cursor.eat("!") {
            Ok((self.operand(cursor, depth + 1)? == 0).into())
        } else if in_c && cursor.eat("~") {
            Ok(!self.operand(cursor, depth + 1)?)
        } else {
            Err(cursor.expected("a number"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::lexer::tokenize;

    fn value(dialect: Dialect, text: &str) -> Option<i64> {
        let tokens = tokenize(0, text);
        let mut cursor = Cursor::new(&tokens, tokens[0].span);
        evaluate(&mut cursor, dialect, &|cursor| {
            Err(cursor.expected("no word"))
        })
        .ok()
    }

    #[test]
    fn only_c_has_precedence() {
        for (text, rcp, c) in [
            ("2+3*4", 20, 14),
            ("-2+5", -7, 3),
            ("9-3-2", 4, 4),
            ("2*(3+4)", 14, 14),
        ] {
            assert_eq!(value(Dialect::Rcp, text), Some(rcp));
            assert_eq!(value(Dialect::C, text), Some(c));
        }
        assert_eq!(value(Dialect::C, "!0 && 1 << 3 == 8"), Some(1));
    }

    #[test]
    fn impossible_arithmetic_is_an_error() {
        for text in ["1/0", "4000000000*4000000000", "(1", &"(".repeat(100_000)] {
            assert_eq!(value(Dialect::Rcp, text), None);
        }
    }
}

//! Turns tokens into the model, and carries on after an error to find the next.
//!
//! Keywords are not reserved, so each is recognized only where it may stand.

mod alert;
mod data;
mod form;
mod id;
mod limits;
mod menu;
mod navigation;
mod object;
mod picture;
mod picture_format;
mod placement;
mod text;
mod value;

use std::collections::HashMap;

use palmetto_tables::{Bounds, Text};

use super::cursor::{Cursor, Parsed};
use super::lexer::Token;
use super::preprocessor::Program;
use crate::Options;
use crate::assets::metrics::Fonts;
use crate::diagnostic::{Diagnostic, Report, Severity};
use crate::model::{Body, Codes, Id, Model, Resource, ResourceType};
use crate::source::Span;
use id::AutomaticIds;

/// Reads what follows a statement's keyword.
type Statement = fn(&mut Parser) -> Parsed<()>;

const STATEMENTS: [&[(&str, Statement)]; 4] = [
    &[
        ("FORM", form::form),
        ("MENU", menu::menu),
        ("ALERT", alert::alert),
        ("NAVIGATION", navigation::navigation),
        ("GENERATEHEADER", id::generate_header),
        ("RESETAUTOID", id::reset_automatic_ids),
    ],
    text::STATEMENTS,
    picture::STATEMENTS,
    data::STATEMENTS,
];

/// Keywords that never occur inside a block. Finding one there means that an `END` is missing.
const NEVER_NESTED: [&str; 5] = ["FORM", "MENU", "ALERT", "STRING", "TRANSLATION"];

pub(crate) fn parse(program: &Program, options: &Options, report: &mut Report) -> Model {
    let tokens = without_line_continuations(&program.tokens);
    let origin = Span {
        file: 0,
        start: 0,
        end: 0,
    };
    let mut parser = Parser {
        cursor: Cursor::new(&tokens, origin),
        options,
        report,
        symbols: &program.symbols,
        model: Model::default(),
        automatic: AutomaticIds::new(
            options.automatic_ids || options.strict || !program.includes_header,
            options.ids_after,
        ),
        translations: HashMap::new(),
        fonts: Fonts::new(options.script),
        previous: Bounds::default(),
        statement: origin,
        locale: None,
        content: 0,
        abandoned: false,
    };
    while !parser.cursor.at_end() && parser.report.has_room(Severity::Error) {
        let start = parser.cursor.position();
        if let Err(error) = parser.statement() {
            parser.report.add(error);
            if parser.abandoned {
                break;
            }
            parser.cursor.seek(start + 1);
            parser.skip_statement();
        }
    }
    parser.model
}

/// Drops each backslash that only continues a line. A backslash between two strings joins them, and
/// is kept.
fn without_line_continuations(tokens: &[Token]) -> Vec<Token> {
    let is_text = |at: usize| tokens.get(at).is_some_and(|token| token.texts().is_some());
    let matters =
        |at: usize| !tokens[at].is("\\") || (at > 0 && is_text(at - 1) && is_text(at + 1));
    (0..tokens.len())
        .filter(|&at| matters(at))
        .map(|at| tokens[at].clone())
        .collect()
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    options: &'a Options,
    report: &'a mut Report,
    symbols: &'a [String],
    model: Model,
    automatic: AutomaticIds,
    translations: HashMap<Codes, Codes>,
    fonts: Fonts,
    /// The rectangle that `PREVLEFT`, `PREVTOP` and the other `PREV` keywords refer to.
    previous: Bounds,
    /// The keyword of the statement being read.
    statement: Span,
    /// That statement's `LOCALE`.
    locale: Option<String>,
    /// The bytes of text, data and pixels so far.
    content: usize,
    /// Set when a limit is exceeded, which stops the parser.
    abandoned: bool,
}

impl Parser<'_> {
    fn statement(&mut self) -> Parsed<()> {
        self.statement = self.cursor.peek().span;
        self.locale = None;
        match STATEMENTS
            .iter()
            .find_map(|table| self.cursor.choose(table))
        {
            Some(statement) => statement(self),
            None => Err(self
                .cursor
                .expected("a resource, such as `FORM` or `STRING`")),
        }
    }

    /// Moves on to the next line that starts a statement, past any blocks.
    fn skip_statement(&mut self) {
        let mut depth = 0_usize;
        while !self.cursor.at_end() && !self.at_unnested_statement() {
            let token = self.cursor.peek();
            let mut keywords = STATEMENTS.iter().copied().flatten();
            if depth == 0 && token.starts_line && keywords.any(|row| token.is(row.0)) {
                return;
            } else if token.is("BEGIN") {
                depth += 1;
            } else if token.is("END") {
                depth = depth.saturating_sub(1);
            }
            self.cursor.advance();
        }
    }

    fn at_unnested_statement(&self) -> bool {
        let token = self.cursor.peek();
        token.starts_line && token.value.is_none() && token.is_any(&NEVER_NESTED)
    }

    /// Reads `BEGIN`, items, and `END`. After an error in an item, it resumes at the next line
    /// whose first token satisfies `starts`.
    fn block(
        &mut self,
        starts: impl Fn(&Token) -> bool,
        mut item: impl FnMut(&mut Self) -> Parsed<()>,
    ) -> Parsed<()> {
        let begin = self.cursor.peek().span;
        self.cursor.expect("BEGIN")?;
        while !self.cursor.eat("END") {
            if self.cursor.at_end()
                || self.at_unnested_statement()
                || !self.report.has_room(Severity::Error)
            {
                return Err(Diagnostic::error(begin, "this `BEGIN` has no `END`"));
            }
            let start = self.cursor.position();
            if let Err(error) = item(self) {
                if self.abandoned {
                    return Err(error);
                }
                self.report.add(error);
                self.cursor.seek(start);
                self.skip_item(&starts);
            }
        }
        Ok(())
    }

    fn skip_item(&mut self, starts: impl Fn(&Token) -> bool) {
        let mut depth = 0_usize;
        loop {
            match self.cursor.advance() {
                token if token.is("BEGIN") => depth += 1,
                token if token.is("END") => depth = depth.saturating_sub(1),
                _ => {}
            }
            let next = self.cursor.peek();
            let resumes = depth == 0 && (next.is("END") || (next.starts_line && starts(next)));
            if resumes || self.cursor.at_end() || self.at_unnested_statement() {
                return;
            }
        }
    }

    /// Reads a `LOCALE`, if one is next.
    fn locale(&mut self) -> Parsed<bool> {
        let found = self.cursor.eat("LOCALE");
        if found {
            self.locale = Some(Text(&self.text()?).to_string());
        }
        Ok(found)
    }

    /// Reads the id and locale with which most statements open.
    fn heading(&mut self) -> Parsed<Id> {
        let id = self.id()?;
        self.locale()?;
        Ok(id)
    }

    /// Reads an optional id and a locale. Without an id, the statement gets the id `default`.
    fn heading_or(&mut self, default: u16) -> Parsed<Id> {
        if self.at_id() {
            return self.heading();
        }
        self.locale()?;
        Ok(Id::unnamed(default, self.statement))
    }

    /// Whether the options ask for the locale of the statement being read.
    fn is_wanted(&self) -> bool {
        match self.locale {
            Some(_) => self.locale == self.options.locale,
            None => !self.options.localized_only,
        }
    }

    /// Keeps a resource, unless it belongs to another locale.
    fn define(&mut self, kind: ResourceType, id: Id, body: Body) -> Parsed<()> {
        if self.is_wanted() {
            self.model.resources.push(Resource { kind, id, body });
            self.count(self.model.resources.len(), "resources")?;
        } else {
            self.pass_over(kind, &id);
        }
        Ok(())
    }

    /// Warns that a localized resource is left out, unless the user chose a locale and so meant to
    /// leave the others out.
    fn pass_over(&mut self, kind: ResourceType, id: &Id) {
        if let (Some(locale), None) = (&self.locale, &self.options.locale) {
            let kind = Text(&kind);
            let message = format!("`{kind}` resource {id} is left out: it needs `-Loc {locale}`");
            self.report.add_loss(id.span, message);
        }
    }
}

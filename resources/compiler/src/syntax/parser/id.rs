//! Ids: given, referred to, or drawn from the automatic counter.

use std::collections::HashMap;

use super::Parser;
use crate::diagnostic::Diagnostic;
use crate::model::Id;
use crate::source::Span;
use crate::syntax::cursor::Parsed;
use crate::syntax::expression::RCP_OPERATORS;

/// The counter behind `AUTOID`, and the names that have taken an id from it.
pub(super) struct AutomaticIds {
    for_names: bool,
    last: i32,
    step: i32,
    pub(super) named: HashMap<String, u16>,
}

impl AutomaticIds {
    pub(super) fn new(for_names: bool, after: Option<u16>) -> Self {
        let (last, step) = after.map_or((9999, -1), |last| (last.into(), 1));
        Self {
            for_names,
            last,
            step,
            named: HashMap::new(),
        }
    }

    pub(super) fn take(&mut self, span: Span) -> Parsed<u16> {
        self.last += self.step;
        let error = || {
            Diagnostic::error(span, "the automatic ids have run out")
                .help("`RESETAUTOID` starts a new range")
        };
        self.last.try_into().map_err(|_| error())
    }
}

pub(super) fn reset_automatic_ids(parser: &mut Parser) -> Parsed<()> {
    parser.automatic.last = parser.number::<u16>()?.into();
    parser.automatic.step = 1;
    Ok(())
}

pub(super) fn generate_header(parser: &mut Parser) -> Parsed<()> {
    let file = parser.file_name()?;
    parser.model.header_path = Some(file.path());
    parser.automatic.for_names = true;
    Ok(())
}

impl Parser<'_> {
    pub(super) fn at_id(&self) -> bool {
        self.at_number() || self.cursor.peek().is_any(&["ID", "AUTOID"])
    }

    /// Reads the id that something is given, before which `ID` may be left out.
    pub(super) fn id(&mut self) -> Parsed<Id> {
        let introduced = self.cursor.eat("ID");
        let token = self.cursor.peek().clone();
        if self.cursor.eat("AUTOID") {
            return Ok(Id::unnamed(self.automatic.take(token.span)?, token.span));
        }
        // If the author left the id out, the keyword that follows must not be taken for a new name.
        let is_next_keyword = !self.at_number()
            && ((token.is("AT") && !self.cursor.ahead(1).is("AT"))
                || (!introduced && token.is_any(&["BEGIN", "END", "MENUITEM"])));
        if is_next_keyword {
            return Err(self.cursor.expected("an id"));
        }
        self.reference()
    }

    /// Reads an id. An unknown name takes the next automatic one.
    pub(super) fn reference(&mut self) -> Parsed<Id> {
        let token = self.cursor.peek().clone();
        if !token.is_word() && !self.at_number() {
            return Err(self.cursor.expected("an id"));
        }
        let is_name = token.is_word() && !self.cursor.ahead(1).is_any(&RCP_OPERATORS);
        let name = is_name.then(|| token.spelling.to_string());
        if let Some(name) = &name
            && token.value.is_none()
            && self.automatic.for_names
            && !self.automatic.named.contains_key(name)
        {
            let number = self.automatic.take(token.span)?;
            self.automatic.named.insert(name.clone(), number);
            self.model.automatic_ids.push((name.clone(), number));
        }
        let number = self.number()?;
        Ok(Id {
            number,
            name,
            span: self.cursor.since(token.span),
        })
    }

    /// Reads a reference in which 0 means none.
    pub(super) fn optional_reference(&mut self) -> Parsed<Option<Id>> {
        Ok(Some(self.reference()?).filter(|id| id.number != 0))
    }
}

//! `MENU`, its pulldowns and their items.

use super::Parser;
use super::placement::too_large;
use crate::diagnostic::Diagnostic;
use crate::model::layout::place_pulldowns;
use crate::model::{Body, Id, MENU, MenuItem, Pulldown};
use crate::syntax::cursor::Parsed;

pub(super) fn menu(parser: &mut Parser) -> Parsed<()> {
    let id = parser.heading()?;
    let mut pulldowns = Vec::new();
    parser.block(
        |token| token.is("PULLDOWN"),
        |parser| pulldown(parser).map(|pulldown| pulldowns.push(pulldown)),
    )?;
    parser.count(pulldowns.len(), "pulldowns in this menu")?;
    let pulldowns = place_pulldowns(pulldowns, parser.fonts.bold())
        .ok_or_else(|| too_large(parser.statement))?;
    parser.define(MENU, id, Body::Menu(pulldowns))
}

fn pulldown(parser: &mut Parser) -> Parsed<Pulldown> {
    parser.cursor.expect("PULLDOWN")?;
    let title = parser.text()?;
    let mut items = Vec::new();
    parser.block(
        |token| token.is("MENUITEM"),
        |parser| item(parser).map(|item| items.push(item)),
    )?;
    parser.count(items.len(), "items in a pulldown")?;
    Ok(Pulldown {
        title,
        items,
        ..Pulldown::default()
    })
}

fn item(parser: &mut Parser) -> Parsed<MenuItem> {
    let span = parser.cursor.peek().span;
    parser.cursor.expect("MENUITEM")?;
    if parser.cursor.eat("SEPARATOR") {
        // PilRC uses up a number here, and every later automatic id depends on that.
        parser.automatic.take(span)?;
        let id = if parser.at_id() {
            parser.id()?
        } else {
            Id::unnamed(0, span)
        };
        return Ok(MenuItem {
            id,
            text: b"-".into(),
            shortcut: None,
        });
    }
    let text = parser.text_with_ellipsis()?;
    let id = parser.id()?;
    let shortcut = if parser.at_text() {
        shortcut(parser)?
    } else {
        None
    };
    Ok(MenuItem { id, text, shortcut })
}

fn shortcut(parser: &mut Parser) -> Parsed<Option<u8>> {
    let span = parser.cursor.peek().span;
    match parser.text()?[..] {
        [] => Ok(None),
        [key] => Ok(Some(key.to_ascii_uppercase())),
        _ => Err(Diagnostic::error(span, "a shortcut is one character")),
    }
}

//! The statements that hold text, translate it, or bring fonts for it.

use std::collections::BTreeMap;

use palmetto_tables::Text;

use super::{Parser, Statement};
use crate::assets::font::Font;
use crate::assets::picture::SINGLE_DENSITY;
use crate::diagnostic::Diagnostic;
use crate::model::{Body, CATEGORIES, Codes, FONT, ICON_NAME, Id, ResourceType, STRING, VERSION};
use crate::source::{FileName, Span};
use crate::syntax::cursor::Parsed;
use crate::syntax::{literal, misreading};

pub(super) const STATEMENTS: &[(&str, Statement)] = &[
    ("STRING", string),
    ("STRINGTABLE", |parser| several(parser, *b"tSTL")),
    ("CATEGORIES", |parser| several(parser, CATEGORIES)),
    ("VERSION", |parser| single(parser, VERSION, 1)),
    ("APPLICATIONICONNAME", |parser| {
        single(parser, ICON_NAME, 1000)
    }),
    ("LAUNCHERCATEGORY", |parser| single(parser, *b"taic", 1000)),
    ("TRANSLATION", translation),
    ("FONT", font),
    ("FONTFAMILY", font_family),
];

fn string(parser: &mut Parser) -> Parsed<()> {
    let id = parser.heading()?;
    let text = if parser.cursor.eat("FILE") {
        file_text(parser)?
    } else {
        parser.text_with_ellipsis()?
    };
    let text = text
        .into_iter()
        .map(|code| if code == b'\r' { b'\n' } else { code });
    parser.define(STRING, id, Body::Text(text.collect()))
}

fn file_text(parser: &mut Parser) -> Parsed<Codes> {
    let name = parser.file_name()?;
    let file = parser.report.sources.text(&name)?;
    parser.spend(parser.report.sources.texts[file].text.len())?;
    let sources = &parser.report.sources;
    let text = sources.texts[file].text.trim_end_matches('\0');
    // Greek, Cyrillic and Hebrew words in UTF-16 have these codes, and no zeros.
    if let Some(start) = text.find(|character| character < '\x07') {
        return Err(sources.not_text(file, start));
    }
    let top = Span {
        file,
        start: 0,
        end: 0,
    };
    misreading::check(text, top, sources)?;
    let script = sources.script_of(file);
    literal::plain(text, script).map_err(|character| literal::no_code(character, script, text, top))
}

fn single(parser: &mut Parser, kind: ResourceType, default_id: u16) -> Parsed<()> {
    let id = parser.heading_or(default_id)?;
    let text = parser.text()?;
    parser.define(kind, id, Body::Text(text))
}

fn several(parser: &mut Parser, kind: ResourceType) -> Parsed<()> {
    let id = parser.heading()?;
    let texts = parser.texts()?;
    parser.define(kind, id, Body::Texts(texts))
}

fn translation(parser: &mut Parser) -> Parsed<()> {
    let language = Text(&untranslated(parser)?).to_string();
    let wanted = parser
        .options
        .languages
        .iter()
        .any(|wanted| wanted.eq_ignore_ascii_case(&language));
    parser.block(
        |token| token.texts().is_some(),
        |parser| {
            // Another language's text need not be Palm Latin.
            let side = |parser: &mut Parser| {
                if wanted {
                    // As in PilRC, earlier lines translate both sides.
                    parser.text()
                } else {
                    parser.pieces().map(|_| Codes::new())
                }
            };
            let original = side(parser)?;
            parser.cursor.expect("=")?;
            let translated = side(parser)?;
            if wanted {
                parser.translations.insert(original, translated);
            }
            Ok(())
        },
    )
}

fn untranslated(parser: &mut Parser) -> Parsed<Codes> {
    let pieces: Parsed<Vec<Codes>> = parser
        .pieces()?
        .iter()
        .map(|piece| parser.codes(piece))
        .collect();
    Ok(pieces?.concat())
}

fn font(parser: &mut Parser) -> Parsed<()> {
    let (id, number) = font_heading(parser)?;
    let file = parser.file_name()?;
    let font = read_font(parser, &file)?;
    define_font(parser, FONT, id, number, font)
}

fn font_family(parser: &mut Parser) -> Parsed<()> {
    let (id, number) = font_heading(parser)?;
    let mut members = BTreeMap::new();
    parser.block(
        |token| token.is_any(&["FONT", "DENSITY"]),
        |parser| {
            let named_first = if parser.cursor.eat("FONT") {
                Some(parser.file_name()?)
            } else {
                None
            };
            parser.cursor.expect("DENSITY")?;
            let density = parser.density()?;
            let file = named_first.map_or_else(|| parser.file_name(), Ok)?;
            members.insert(density, read_font(parser, &file)?);
            Ok(())
        },
    )?;
    let mut font = members
        .remove(&SINGLE_DENSITY)
        .ok_or_else(|| Diagnostic::error(id.span, "this family has no font of `DENSITY 72`"))?;
    font.denser = members.into_iter().collect();
    define_font(parser, *b"nfnt", id, number, font)
}

fn font_heading(parser: &mut Parser) -> Parsed<(Id, u8)> {
    let id = parser.heading()?;
    if !parser.cursor.eat("FONT") {
        parser.cursor.expect("FONTID")?;
    }
    let start = parser.cursor.peek().span;
    let number = parser.number()?;
    if number < 128 {
        return Err(Diagnostic::error(
            parser.cursor.since(start),
            "a `FONTID` is 128 to 255",
        ));
    }
    parser.locale()?;
    Ok((id, number))
}

fn read_font(parser: &mut Parser, name: &FileName) -> Parsed<Font> {
    let file = parser.report.sources.text(name)?;
    parser.spend(parser.report.sources.texts[file].text.len())?;
    Font::parse(file, &parser.report.sources.texts[file].text)
}

fn define_font(
    parser: &mut Parser,
    kind: ResourceType,
    id: Id,
    number: u8,
    font: Font,
) -> Parsed<()> {
    parser.fonts.declare(number, &font);
    parser.define(kind, id, Body::Font(number, font))
}

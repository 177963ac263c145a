//! The many spellings of `BITMAP` and `ICON`, and the files that each names.

use super::picture_format::Attributes;
use super::{Parser, Statement};
use crate::assets::picture::Depth::{
    self, Color16, Color256, Direct16, Direct24, Direct32, Gray4, Gray16, Mono,
};
use crate::assets::picture::{Family, Member, Picture, Raster, SINGLE_DENSITY};
use crate::diagnostic::{Diagnostic, Severity};
use crate::model::{BITMAP, Body, ICON, Id, LARGE_ICON_ID, ResourceType, SMALL_ICON_ID};
use crate::source::FileName;
use crate::syntax::cursor::Parsed;

/// The depth of each file in a family's list of file names, in order.
const FAMILY: &[Depth] = &[Mono, Gray4, Gray16, Color256, Direct16, Direct24, Direct32];
const SPECIAL: &[Depth] = &[Mono, Gray4, Color16, Color256, Direct16, Direct24, Direct32];

pub(super) const STATEMENTS: &[(&str, Statement)] = &[
    ("BITMAP", |parser| bitmap(parser, FAMILY)),
    ("BITMAPFAMILY", |parser| bitmap(parser, FAMILY)),
    ("BITMAPFAMILYEX", |parser| bitmap(parser, FAMILY)),
    ("BITMAPFAMILYSPECIAL", |parser| bitmap(parser, SPECIAL)),
    ("BITMAPGREY", |parser| bitmap(parser, &[Gray4])),
    ("BITMAPGRAY", |parser| bitmap(parser, &[Gray4])),
    ("BITMAPGREY16", |parser| bitmap(parser, &[Gray16])),
    ("BITMAPGRAY16", |parser| bitmap(parser, &[Gray16])),
    ("BITMAPCOLOR16", |parser| bitmap(parser, &[Color16])),
    ("BITMAPCOLOUR16", |parser| bitmap(parser, &[Color16])),
    ("BITMAPCOLOR", |parser| bitmap(parser, &[Color256])),
    ("BITMAPCOLOUR", |parser| bitmap(parser, &[Color256])),
    ("BITMAPCOLOR16K", |parser| bitmap(parser, &[Direct16])),
    ("BITMAPCOLOUR16K", |parser| bitmap(parser, &[Direct16])),
    ("BITMAPCOLOR24K", |parser| bitmap(parser, &[Direct24])),
    ("BITMAPCOLOUR24K", |parser| bitmap(parser, &[Direct24])),
    ("BITMAPCOLOR32K", |parser| bitmap(parser, &[Direct32])),
    ("BITMAPCOLOUR32K", |parser| bitmap(parser, &[Direct32])),
    ("ICON", |parser| icon(parser, LARGE_ICON_ID)),
    ("ICONFAMILY", |parser| icon(parser, LARGE_ICON_ID)),
    ("ICONFAMILYEX", |parser| icon(parser, LARGE_ICON_ID)),
    ("SMALLICON", |parser| icon(parser, SMALL_ICON_ID)),
    ("SMALLICONFAMILY", |parser| icon(parser, SMALL_ICON_ID)),
    ("SMALLICONFAMILYEX", |parser| icon(parser, SMALL_ICON_ID)),
];

const DEPTHS: [(&str, Depth); 4] = [
    ("DEPTH2", Gray4),
    ("DEPTH4", Gray16),
    ("DEPTH8", Color256),
    ("DEPTH16", Direct16),
];

/// A member of a family, before its files are read.
struct Listed {
    file: FileName,
    attributes: Attributes,
}

fn bitmap(parser: &mut Parser, depths: &[Depth]) -> Parsed<()> {
    let mut kind = if parser.at_text() {
        parser.four_letters()?
    } else {
        BITMAP
    };
    let id = parser.heading()?;
    if parser.cursor.eat("RSCTYPE") {
        kind = parser.four_letters()?;
    }
    define(parser, kind, id, depths, Body::Picture)
}

fn icon(parser: &mut Parser, default_id: u16) -> Parsed<()> {
    let id = parser.heading_or(default_id)?;
    let body = if default_id == LARGE_ICON_ID {
        Body::Icon
    } else {
        Body::Picture
    };
    define(parser, ICON, id, FAMILY, body)
}

fn define(
    parser: &mut Parser,
    kind: ResourceType,
    id: Id,
    depths: &[Depth],
    body: fn(Family) -> Body,
) -> Parsed<()> {
    let mut shared = Attributes::new(depths[0]);
    shared.read(parser)?;
    let is_block = parser.cursor.peek().is("BEGIN");
    let mut listed = if is_block {
        block(parser, &shared)?
    } else {
        row(parser, depths, shared)?
    };
    listed.retain(|member| !member.file.name.is_empty());
    parser.count(listed.len(), "pictures in a family")?;
    for member in &listed {
        parser.report.sources.note(&member.file);
    }
    // The files of a locale that is not wanted need not exist.
    if !parser.is_wanted() {
        parser.pass_over(kind, &id);
        return Ok(());
    }
    listed.sort_by_key(|member| Picture::rank(&member.attributes.format));
    if !parser.options.for_palm {
        listed.truncate(1);
    }
    let (mut shown, mut members) = (None, Vec::new());
    for Listed { file, attributes } in listed {
        let (_, bytes) = parser.report.sources.bytes(&file)?;
        let mut member = decode(parser, &file, &bytes, attributes)?;
        shown.get_or_insert_with(|| Picture::of(&member));
        #[cfg(feature = "palm")]
        member.follow_pilrc(&bytes);
        // PilRC heeds `DENSITY` only in a block.
        if !is_block {
            member.format.density = SINGLE_DENSITY;
        }
        members.push(member);
    }
    let Some(shown) = shown else {
        let severity = Severity::by_strictness(parser.options.strict);
        let fault = Diagnostic::new(severity, parser.statement, "this names no picture file");
        parser.report.add(fault);
        return parser.define(kind, id, Body::Data(Vec::new()));
    };
    parser.define(kind, id, body(Family { shown, members }))
}

/// `BEGIN`, a `BITMAP` line with its own attributes for each member, and `END`.
fn block(parser: &mut Parser, shared: &Attributes) -> Parsed<Vec<Listed>> {
    let mut listed = Vec::new();
    parser.block(
        |token| token.is("BITMAP"),
        |parser| {
            parser.cursor.expect("BITMAP")?;
            let (file, mut attributes) = (parser.file_name()?, shared.clone());
            attributes.read(parser)?;
            listed.push(Listed { file, attributes });
            Ok(())
        },
    )?;
    Ok(listed)
}

/// A file name for each depth in turn, and then attributes for them all.
fn row(parser: &mut Parser, depths: &[Depth], mut shared: Attributes) -> Parsed<Vec<Listed>> {
    let (mut files, mut depths) = (Vec::new(), depths.iter());
    while parser.at_text() {
        let file = parser.file_name()?;
        match depths.next() {
            Some(&depth) => files.push((file, depth)),
            None => {
                let message = "this file is left out: the statement has no more depths";
                parser.report.add_loss(file.span, message.into());
            }
        }
    }
    while let Some(depth) = parser.cursor.choose(&DEPTHS) {
        files.push((parser.file_name()?, depth));
    }
    if files.is_empty() {
        return Err(parser.cursor.expected("a file name"));
    }
    shared.read(parser)?;
    let listed = files.into_iter().map(|(file, depth)| {
        let mut attributes = shared.clone();
        attributes.format.depth = depth;
        Listed { file, attributes }
    });
    Ok(listed.collect())
}

fn decode(
    parser: &mut Parser,
    file: &FileName,
    bytes: &[u8],
    attributes: Attributes,
) -> Parsed<Member> {
    let raster = Raster::decode(&file.name, bytes).map_err(|cause| {
        Diagnostic::error(file.span, format!("cannot use `{}`: {cause}", file.name))
    })?;
    parser.spend(raster.image.pixels().len())?;
    let format = attributes.finish(parser)?;
    Ok(Member {
        raster,
        format,
        is_misread: false,
    })
}

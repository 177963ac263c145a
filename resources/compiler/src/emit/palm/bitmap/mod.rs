//! `Tbmp` and `tAIB`: a family of bitmaps, each of which says how far on the next one starts.
//!
//! A member of single density has the SDK's header of version 1 or 2, and a denser one version 3.

mod pixels;
mod scanline;

use super::{Writer, flags};
use crate::assets::picture::{Compression, Depth, Family, Member, Origin, SINGLE_DENSITY};
use pixels::{Pixels, TABLE_SIZE, Transparent};

const COMPRESSED: u16 = 0x8000;
const HAS_COLOR_TABLE: u16 = 0x4000;
const HAS_TRANSPARENCY: u16 = 0x2000;
const DIRECT_COLOR: u16 = 0x0400;

/// A dummy bitmap of no size and depth 255, which goes before the high-density members. It stops a
/// Palm that does not know version 3 from reading them.
const BEFORE_DENSE: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 1, 0, 0, 0, 0, 0, 0];
const DENSE_HEADER_SIZE: u8 = 24;
/// The largest member that another can follow. A single-density header stores the offset to the
/// next member in 16 bits, in units of four bytes.
const MAX_LINKED_SIZE: usize = 4 * u16::MAX as usize;

pub(super) fn write(out: &mut Writer, family: &Family) {
    let members = in_order(family);
    let first_dense = members.iter().position(|member| is_dense(member));
    for (at, member) in members.iter().enumerate() {
        if first_dense == Some(at) {
            out.bytes(&BEFORE_DENSE);
        }
        out.bytes(&Bitmap::of(member).encode(at + 1 < members.len()));
    }
}

/// Describes each way in which Palm's format loses part of this family.
pub(super) fn losses(family: &Family) -> Vec<&'static str> {
    let members = in_order(family);
    let mut losses = Vec::new();
    if members.len() < family.members.len() {
        losses.push("of two members with one depth and density, the second is left out");
    }
    for (at, member) in members.iter().enumerate() {
        let bitmap = Bitmap::of(member);
        losses.extend(bitmap.pixels.loss);
        if member.is_misread {
            losses.push(
                "PilRC misreads one of its files, and this is the same; \
                save it as a PNG, or as a 24-bit BMP without color space information",
            );
        }
        let is_counted = bitmap.compressed && bitmap.body.len() > u16::MAX.into();
        let is_linked = at + 1 < members.len() && bitmap.body.len() > MAX_LINKED_SIZE;
        if !is_dense(member) && (is_counted || is_linked) {
            losses.push("a member is too large for its header to give its size");
        }
    }
    losses.sort_unstable();
    losses.dedup();
    losses
}

fn in_order(family: &Family) -> Vec<&Member> {
    let key = |member: &Member| (member.format.density, member.format.depth);
    let mut members = Vec::from_iter(&family.members);
    members.sort_by_key(|member| key(member));
    members.dedup_by_key(|member| key(member));
    members
}

fn is_dense(member: &Member) -> bool {
    member.format.density != SINGLE_DENSITY
}

struct Bitmap<'a> {
    member: &'a Member,
    pixels: Pixels,
    compressed: bool,
    /// All that follows the header.
    body: Vec<u8>,
}

impl<'a> Bitmap<'a> {
    fn of(member: &'a Member) -> Self {
        let pixels = Pixels::of(member);
        let mut body = Writer::default();
        if let Some(table) = &pixels.color_table {
            body.words([table.len() as u16]);
            for (color, index) in table.iter().zip(0..=u8::MAX) {
                body.bytes(&[index]).bytes(color);
            }
        }
        if pixels.depth >= Depth::Direct16 && !is_dense(member) {
            direct_info(&mut body, pixels.depth, pixels.transparent);
        }
        let lines = (member.format.compression != Compression::Never)
            .then(|| scanline::compress(&pixels.rows, pixels.row_bytes))
            .filter(|lines| {
                let size_field = if is_dense(member) { 4 } else { 2 };
                // In deciding whether compression saves space, PilRC counts the color table's size
                // even at a depth that stores no table.
                let is_table_idle = member.format.color_table && pixels.color_table.is_none();
                let idle_table = if is_table_idle { 2 + 4 * TABLE_SIZE } else { 0 };
                member.format.compression == Compression::Always
                    || lines.len() + size_field + idle_table < pixels.rows.len()
            });
        // The size counts from the header's end.
        match &lines {
            Some(lines) if is_dense(member) => {
                body.offset(body.len() + 4 + lines.len()).bytes(lines)
            }
            Some(lines) => body
                .words([(body.len() + 2 + lines.len()) as u16])
                .bytes(lines),
            None => body.bytes(&pixels.rows),
        };
        Self {
            member,
            pixels,
            compressed: lines.is_some(),
            body: body.0,
        }
    }

    fn encode(&self, has_next: bool) -> Vec<u8> {
        let Member { raster, format, .. } = self.member;
        let Pixels {
            depth,
            row_bytes,
            transparent,
            ..
        } = self.pixels;
        let bits = depth.bits();
        let attributes = flags([
            (COMPRESSED, self.compressed),
            (HAS_COLOR_TABLE, self.pixels.color_table.is_some()),
            (HAS_TRANSPARENCY, transparent.is_some()),
            (DIRECT_COLOR, bits >= 16),
        ]);
        let mut out = Writer::default();
        let (width, height) = raster.image.dimensions();
        out.words([width as u16, height as u16, row_bytes as u16, attributes]);
        let unit = if has_next || is_dense(self.member) {
            4
        } else {
            2
        };
        let length = |header: usize| (header + self.body.len()).next_multiple_of(unit);
        let next = |header: usize| if has_next { length(header) } else { 0 };
        if is_dense(self.member) {
            let is_565 = depth == Depth::Direct16;
            out.bytes(&[bits, 3, DENSE_HEADER_SIZE, is_565.into(), 0, 0]);
            out.words([format.density as u16]);
            out.long(transparent.map_or(0, |it| it.value(depth)));
            out.offset(next(DENSE_HEADER_SIZE.into()));
        } else {
            let index = match transparent {
                Some(Transparent::Index(index)) => index,
                _ => 0,
            };
            out.bytes(&match raster.origin {
                // The first Palms' header gives neither depth nor version.
                Origin::XBitmap => [0, 0],
                _ => [bits, if bits < 8 { 1 } else { 2 }],
            });
            out.words([(next(16) / 4) as u16]).bytes(&[index]).zeros(3);
        }
        let length = length(out.len());
        out.bytes(&self.body).pad_to(length);
        out.0
    }
}

/// The bits of each channel, and the transparent color.
fn direct_info(out: &mut Writer, depth: Depth, transparent: Option<Transparent>) {
    let channels = if depth == Depth::Direct16 {
        [5, 6, 5]
    } else {
        [8; 3]
    };
    let color = match transparent {
        Some(Transparent::Color(color)) => color,
        _ => [0; 3],
    };
    out.bytes(&channels).zeros(2).bytes(&color);
}

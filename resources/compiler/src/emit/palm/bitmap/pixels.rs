//! A picture's colors as the values of one depth, chosen as PilRC chooses them.

use std::collections::{HashMap, HashSet};

use super::Writer;
use crate::assets::picture::palette::{self, Rgb};
use crate::assets::picture::{Depth, Format, Member, Origin, Raster, Transparency};

pub(super) const TABLE_SIZE: usize = 256;

pub(super) struct Pixels {
    pub depth: Depth,
    pub rows: Vec<u8>,
    pub row_bytes: usize,
    pub color_table: Option<Vec<Rgb>>,
    pub transparent: Option<Transparent>,
    pub loss: Option<&'static str>,
}

/// The value that a Palm does not draw.
#[derive(Clone, Copy)]
pub(super) enum Transparent {
    Index(u8),
    Color(Rgb),
}

impl Transparent {
    pub(super) fn value(self, depth: Depth) -> u32 {
        match self {
            Self::Index(index) => index.into(),
            Self::Color(color) => direct(color, depth),
        }
    }
}

impl Pixels {
    pub(super) fn of(Member { raster, format, .. }: &Member) -> Self {
        // X bitmaps and `.pbitm` drawings stay black and white, whatever the source asks for.
        let plain = Format::new(Depth::Mono);
        let is_typed = matches!(raster.origin, Origin::XBitmap | Origin::Drawing);
        let format = if is_typed { &plain } else { format };
        let (mut color_table, mut loss) = (None, None);
        if format.color_table && format.depth == Depth::Color256 {
            (color_table, loss) = own_palette(raster);
        }
        let values = values(raster, format, color_table.as_deref());
        let mut transparent = declared_transparent(raster, format, &values);
        // Palm's format has no alpha, so an unused pixel value is chosen to mean transparent.
        if transparent.is_none() && values.contains(&None) {
            transparent = spare(&values, format.depth);
            if transparent.is_none() {
                loss = Some(
                    "it uses every color of its depth, so its transparent pixels become white",
                );
            }
        }
        let hidden = transparent.map_or(0, |it| it.value(format.depth));

        let (width, bits) = (
            raster.image.width() as usize,
            usize::from(format.depth.bits()),
        );
        let mut rows = Writer::default();
        for row in values.chunks(width) {
            if bits <= 8 {
                let mask: u32 = (1 << bits) - 1;
                rows.row(width, bits, |x| (row[x].unwrap_or(hidden) & mask) as u8);
            } else {
                for value in row {
                    rows.bytes(&value.unwrap_or(hidden).to_be_bytes()[4 - bits / 8..]);
                }
                rows.align();
            }
        }
        Self {
            depth: format.depth,
            row_bytes: rows.len() / raster.image.height() as usize,
            rows: rows.0,
            color_table,
            transparent,
            loss,
        }
    }
}

/// The color table for `COLORTABLE`, and a description of anything that is lost.
fn own_palette(raster: &Raster) -> (Option<Vec<Rgb>>, Option<&'static str>) {
    match &raster.origin {
        Origin::Indexed { palette, .. } => {
            let mut table = palette.clone();
            table.resize(TABLE_SIZE, [0; 3]);
            (Some(table), None)
        }
        Origin::TrueColor => (
            Some(vec![[0; 3]; TABLE_SIZE]),
            Some("`COLORTABLE` needs a file with a palette, so it is all black, as from PilRC"),
        ),
        Origin::Pnm | Origin::XBitmap | Origin::Drawing => {
            let mut seen = HashSet::new();
            let table = Vec::from_iter(
                raster
                    .colors()
                    .flatten()
                    .filter(|&color| seen.insert(color)),
            );
            if table.len() > TABLE_SIZE {
                return (
                    None,
                    Some("it has too many colors for `COLORTABLE`, so it takes Palm's"),
                );
            }
            (Some(table), None)
        }
    }
}

/// Each pixel's value, or `None` where its alpha hides it.
fn values(raster: &Raster, format: &Format, table: Option<&[Rgb]>) -> Vec<Option<u32>> {
    if let (Origin::Indexed { indices, .. }, Some(_)) = (&raster.origin, table) {
        let pixels = raster.colors().zip(indices);
        return pixels
            .map(|(color, &index)| color.and(Some(index.into())))
            .collect();
    }
    let palette = table.map_or_else(|| palette::of(format), Vec::from);
    let mut known = HashMap::new();
    let mut value = |color: Rgb| match (&raster.origin, format.depth) {
        (_, depth) if depth >= Depth::Direct16 => direct(color, depth),
        (Origin::Pnm, depth) if depth <= Depth::Gray16 => even_gray(color, depth),
        _ => *known
            .entry(color)
            .or_insert_with(|| palette::nearest(&palette, color).into()),
    };
    raster.colors().map(|color| color.map(&mut value)).collect()
}

fn direct(color: Rgb, depth: Depth) -> u32 {
    let [red, green, blue] = color.map(u32::from);
    if depth == Depth::Direct16 {
        red >> 3 << 11 | green >> 2 << 5 | blue >> 3
    } else {
        red << 16 | green << 8 | blue
    }
}

/// The nearest of evenly spaced grays by luma, where 0 is white.
fn even_gray(color: Rgb, depth: Depth) -> u32 {
    let [red, green, blue] = color.map(u32::from);
    let luma = (299 * red + 587 * green + 114 * blue) / 1000;
    let black = (1 << depth.bits()) - 1;
    ((255 - luma) * black + 127) / 255
}

fn declared_transparent(
    raster: &Raster,
    format: &Format,
    values: &[Option<u32>],
) -> Option<Transparent> {
    let is_direct = format.depth >= Depth::Direct16;
    let index = match (format.transparency?, &raster.origin) {
        (Transparency::Color(color), ..) if is_direct => return Some(Transparent::Color(color)),
        (Transparency::Index(_), ..) if is_direct => return None,
        (Transparency::Index(index), ..) => index,
        // A PNM file can hide only a color that it has, and only at eight bits.
        (Transparency::Color(_), Origin::Pnm) if format.depth != Depth::Color256 => return None,
        (Transparency::Color(color), Origin::Pnm) => {
            values[raster.colors().position(|other| other == Some(color))?]? as u8
        }
        (Transparency::Color(color), ..) => palette::nearest(&palette::of(format), color),
    };
    Some(Transparent::Index(index))
}

/// A value that no pixel has.
fn spare(values: &[Option<u32>], depth: Depth) -> Option<Transparent> {
    let used: HashSet<u32> = values.iter().flatten().copied().collect();
    let is_free = |candidate: &Transparent| !used.contains(&candidate.value(depth));
    if depth >= Depth::Direct16 {
        let colors = (0..1_u32 << 24).rev().map(u32::to_be_bytes);
        colors
            .map(|[_, color @ ..]| Transparent::Color(color))
            .find(is_free)
    } else {
        (0..=u8::MAX >> (8 - depth.bits()))
            .map(Transparent::Index)
            .find(is_free)
    }
}

//! The attributes that say how a picture is stored.

use std::collections::BTreeMap;

use super::Parser;
use crate::assets::picture::palette::Rgb;
use crate::assets::picture::{Compression, Depth, Format, SINGLE_DENSITY, Transparency};
use crate::diagnostic::Diagnostic;
use crate::source::FileName;
use crate::syntax::cursor::Parsed;

const COMPRESSIONS: [(&str, Compression); 3] = [
    ("NOCOMPRESS", Compression::Never),
    ("COMPRESS", Compression::IfSmaller),
    ("FORCECOMPRESS", Compression::Always),
];
const COLOR_TABLES: [(&str, bool); 3] = [
    ("COLORTABLE", true),
    ("INCLUDECLUT", true),
    ("NOCOLORTABLE", false),
];
/// The names of compression methods. PilRC accepts and ignores them: it compresses by scan lines or
/// not at all.
const METHODS: [&str; 4] = [
    "COMPRESSSCANLINE",
    "COMPRESSRLE",
    "COMPRESSPACKBITS",
    "COMPRESSBEST",
];

#[derive(Clone)]
pub(super) struct Attributes {
    pub format: Format,
    /// Handspring's tools follow a compression with the depths that it is for, in bits.
    compression_by_bits: BTreeMap<u8, Compression>,
    palette: Option<FileName>,
}

impl Attributes {
    pub(super) fn new(depth: Depth) -> Self {
        Self {
            format: Format::new(depth),
            compression_by_bits: BTreeMap::new(),
            palette: None,
        }
    }

    /// Reads attributes for as long as they come. A later one overrules an earlier one.
    pub(super) fn read(&mut self, parser: &mut Parser) -> Parsed<()> {
        loop {
            let (cursor, format) = (&mut parser.cursor, &mut self.format);
            if cursor.eat_any(&["TRANSPARENT", "TRANSPARENCY"]) {
                let color = [parser.number()?, parser.number()?, parser.number()?];
                format.transparency = Some(Transparency::Color(color));
            } else if cursor.eat("TRANSPARENTINDEX") {
                format.transparency = Some(Transparency::Index(parser.number()?));
            } else if cursor.eat("BPP") {
                format.depth = parser.depth()?;
            } else if cursor.eat("DENSITY") {
                format.density = parser.density()?;
            } else if cursor.eat("BITMAPPALETTE") {
                self.palette = Some(parser.file_name()?);
            } else if let Some(wanted) = cursor.choose(&COLOR_TABLES) {
                format.color_table = wanted;
            } else if let Some(compression) = cursor.choose(&COMPRESSIONS) {
                self.compress(parser, compression)?;
            } else if cursor.eat_any(&METHODS) {
                while parser.at_number() {
                    parser.number::<u8>()?;
                }
            } else if !parser.locale()? {
                return Ok(());
            }
        }
    }

    fn compress(&mut self, parser: &mut Parser, compression: Compression) -> Parsed<()> {
        if !parser.at_number() {
            self.format.compression = compression;
            self.compression_by_bits.clear();
        }
        while parser.at_number() {
            self.compression_by_bits
                .insert(parser.number()?, compression);
        }
        Ok(())
    }

    /// The format, once its depth is settled.
    pub(super) fn finish(self, parser: &mut Parser) -> Parsed<Format> {
        let mut format = self.format;
        if let Some(&compression) = self.compression_by_bits.get(&format.depth.bits()) {
            format.compression = compression;
        }
        if let Some(name) = self.palette.filter(|_| parser.options.for_palm) {
            format.palette = Some(parser.palette(&name)?);
        }
        Ok(format)
    }
}

impl Parser<'_> {
    fn depth(&mut self) -> Parsed<Depth> {
        let start = self.cursor.peek().span;
        Depth::numbered(self.number()?).ok_or_else(|| {
            let message = "a depth is 1, 2, 4, 8, 16, 24 or 32, or 5 for sixteen colors";
            Diagnostic::error(self.cursor.since(start), message)
        })
    }

    /// Reads a density, and gives it in dots per inch.
    pub(super) fn density(&mut self) -> Parsed<u32> {
        let start = self.cursor.peek().span;
        match self.number()? {
            times @ (1 | 2) => Ok(times * SINGLE_DENSITY),
            density @ (72 | 108 | 144 | 216 | 288) => Ok(density),
            _ => Err(Diagnostic::error(
                self.cursor.since(start),
                "a density is 72, 108, 144, 216 or 288",
            )),
        }
    }

    /// Reads a file that has a line of red, green and blue for each color.
    pub(super) fn palette(&mut self, name: &FileName) -> Parsed<Vec<Rgb>> {
        let file = self.report.sources.text(name)?;
        let lines = self.report.sources.texts[file].text.lines();
        let color = |(line, index): (&str, u8)| {
            let levels: Result<Vec<u8>, _> =
                line.split_whitespace().take(3).map(str::parse).collect();
            levels
                .ok()
                .and_then(|levels| levels.try_into().ok())
                .ok_or_else(|| {
                    let message = format!(
                        "color {index} of `{}` is not three numbers from 0 to 255",
                        name.name
                    );
                    Diagnostic::error(name.span, message)
                })
        };
        lines
            .filter(|line| !line.trim().is_empty())
            .zip(0..=u8::MAX)
            .map(color)
            .collect()
    }
}

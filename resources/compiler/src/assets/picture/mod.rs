//! Pictures: the files that a source names, what it says of each, and what the tables hold.

mod bmp;
mod gray;
pub(crate) mod palette;
mod png;
mod raster;
mod typed;

pub(crate) use gray::Picture;
use palette::Rgb;
pub(crate) use raster::{Origin, Raster};

/// The density of the screen, in the dots per inch that `DENSITY` counts.
pub(crate) const SINGLE_DENSITY: u32 = 72;

/// One picture, in each depth and density that the source gives.
#[derive(Debug)]
pub(crate) struct Family {
    /// The member that suits the screen best, in its grays.
    pub shown: Picture,
    /// Every member when compiling for Palm's format, and otherwise only the member that is shown.
    pub members: Vec<Member>,
}

#[derive(Debug)]
pub(crate) struct Member {
    pub raster: Raster,
    pub format: Format,
    /// Whether the raster is PilRC's reading of a file that it reads wrongly.
    pub is_misread: bool,
}

impl Member {
    /// Replaces the raster with the picture as PilRC reads the file, if PilRC reads it differently.
    #[cfg(feature = "palm")]
    pub(crate) fn follow_pilrc(&mut self, bytes: &[u8]) {
        if let Some(reading) = bmp::pilrc::reading(bytes, &self.raster) {
            (self.raster, self.is_misread) = reading;
        }
    }
}

/// What the source says about a picture file.
#[derive(Debug, Clone)]
pub(crate) struct Format {
    pub depth: Depth,
    pub density: u32,
    pub transparency: Option<Transparency>,
    pub compression: Compression,
    /// `COLORTABLE`: the picture carries its own palette.
    pub color_table: bool,
    /// `BITMAPPALETTE`: these take the place of Palm's colors, and any left over are black.
    pub palette: Option<Vec<Rgb>>,
}

impl Format {
    pub(crate) fn new(depth: Depth) -> Self {
        Self {
            depth,
            density: SINGLE_DENSITY,
            transparency: None,
            compression: Compression::Never,
            color_table: false,
            palette: None,
        }
    }
}

/// A picture's color depth. The variants are in the order in which a family stores its members.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Depth {
    Mono,
    Gray4,
    Gray16,
    Color16,
    Color256,
    Direct16,
    Direct24,
    Direct32,
}

impl Depth {
    /// The depth that the number after `BPP` names. 5 stands for four bits of color.
    pub(crate) fn numbered(number: u8) -> Option<Self> {
        Some(match number {
            1 => Self::Mono,
            2 => Self::Gray4,
            4 => Self::Gray16,
            5 => Self::Color16,
            8 => Self::Color256,
            16 => Self::Direct16,
            24 => Self::Direct24,
            32 => Self::Direct32,
            _ => return None,
        })
    }

    pub(crate) fn bits(self) -> u8 {
        match self {
            Self::Mono => 1,
            Self::Gray4 => 2,
            Self::Gray16 | Self::Color16 => 4,
            Self::Color256 => 8,
            Self::Direct16 => 16,
            Self::Direct24 => 24,
            Self::Direct32 => 32,
        }
    }
}

/// Which pixels are transparent, besides those whose alpha says so.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Transparency {
    Color(Rgb),
    /// An entry of Palm's palette for the depth, or with `COLORTABLE` of the picture's own.
    Index(u8),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Compression {
    Never,
    IfSmaller,
    Always,
}

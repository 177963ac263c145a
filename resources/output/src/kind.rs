//! The kinds of file that commands write, and how an existing file of each kind is recognized.

use std::{fmt, path::Path};

/// What a command writes to a file. An output replaces only an empty file or a file of its own kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A PNG picture.
    Png,
    /// A GIF picture.
    Gif,
    /// A script whose first command is `recording`.
    Recording,
    /// An entrant's result in a contest, whose first line is `Palmetto contest result N`.
    ContestResult,
    /// A Palm OS resource database: a .prc or .ro file.
    Database,
    /// An image for a Pico.
    Uf2,
    /// The bytes of one Palm OS resource. They can be anything, so only the file's name tells its
    /// kind. Use this kind only for a name that the command makes up, such as `tFRM03e8.bin`.
    Resource,
    /// A C header that palmetto-rc or PilRC generated.
    Header,
    /// Rust tables that palmetto-rc generated.
    Rust,
    /// A list of resource files for the PilA assembler.
    Listing,
    /// A rule that tells `make` what a target depends on.
    MakeRule,
    /// The page of a Palmetto site, `index.html`.
    SitePage,
    /// Any other file of a Palmetto site. Its bytes do not tell its kind, so replace such a file only
    /// beside a [`SitePage`](Self::SitePage).
    SiteAsset,
}

impl Kind {
    /// Whether a file that starts with these bytes is of this kind.
    pub(crate) fn matches(self, start: &[u8]) -> bool {
        // An editor may have added a byte order mark, or saved the text as UTF-16.
        let text = || encoding_rs::UTF_8.decode(start).0;
        match self {
            Self::Png => start.starts_with(b"\x89PNG\r\n\x1A\n"),
            Self::Gif => start.starts_with(b"GIF87a") || start.starts_with(b"GIF89a"),
            Self::Recording => is_recording(&text()),
            Self::ContestResult => text().starts_with("Palmetto contest result "),
            Self::Uf2 => start.starts_with(b"UF2\n"),
            Self::Database => is_database(start),
            Self::Resource | Self::SiteAsset => true,
            Self::Header => ["/* Written by palmetto-rc.", "/* pilrc generated file."]
                .iter()
                .any(|mark| text().starts_with(mark)),
            Self::Rust => text().starts_with("// Written by palmetto-rc."),
            Self::Listing => text().lines().all(|line| line.starts_with("\tres '")),
            Self::MakeRule => is_make_rule(&text()),
            Self::SitePage => text().contains(r#"id="wasm" href="palmetto.wasm?v="#),
        }
    }

    /// What `path` is named as, if files of that name are read by commands and are never of this
    /// kind. This protects a file that is empty, or that does not exist yet.
    pub(crate) fn clashes_with_name(self, path: &Path) -> Option<&'static str> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            // The shell expands `-ro *.rcp` so that the second source is taken as the output.
            "rcp" => Some("a source, which is never an output"),
            "sav" if self != Self::ContestResult => Some("saved data; choose another name"),
            _ => None,
        }
    }

    /// Whether a file that is already right keeps its date, so that `make` rebuilds no code.
    pub(crate) fn keeps_date(self) -> bool {
        matches!(self, Self::Header | Self::Rust)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Png => "a PNG picture",
            Self::Gif => "a GIF picture",
            Self::Recording => "a recording",
            Self::ContestResult => "a contest result",
            Self::Uf2 => "a .uf2 image",
            Self::Database => "a resource database",
            Self::Resource => "a resource",
            Self::Header => "a header that palmetto-rc or PilRC wrote",
            Self::Rust => "tables that palmetto-rc wrote",
            Self::Listing => "a list of resources",
            Self::MakeRule => "a rule for make",
            Self::SitePage => "the page of a Palmetto site",
            Self::SiteAsset => "a file of a Palmetto site",
        })
    }
}

fn is_recording(text: &str) -> bool {
    let mut commands = (text.split(['\r', '\n']))
        .map(|line| line.split('#').next().unwrap_or(line))
        .map(|command| Vec::from_iter(command.split_whitespace()))
        .filter(|words| !words.is_empty());
    matches!(commands.next().as_deref(), Some(["recording", format]) if format.parse::<u64>().is_ok())
}

/// A resource database has no signature, so this checks that its header is consistent.
fn is_database(start: &[u8]) -> bool {
    const HEADER_SIZE: usize = 78;
    const ENTRY_SIZE: usize = 10;
    let Some((header, entries)) = start.split_first_chunk::<HEADER_SIZE>() else {
        return false;
    };
    let (name_ends, holds_resources) = (header[..32].contains(&0), header[33] & 1 == 1);
    let count = usize::from(u16::from_be_bytes([header[76], header[77]]));
    let data_start = match entries.first_chunk::<ENTRY_SIZE>() {
        Some(&[.., a, b, c, d]) if count > 0 => u32::from_be_bytes([a, b, c, d]) as usize,
        _ => start.len(),
    };
    // The data follows the entries, usually after a gap of two bytes.
    let gap = data_start.checked_sub(HEADER_SIZE + count * ENTRY_SIZE);
    name_ends && holds_resources && matches!(gap, Some(0 | 2))
}

fn is_make_rule(text: &str) -> bool {
    let text = text.replace("\\\r\n", " ").replace("\\\n", " ");
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    lines.all(|line| line.contains(':') && !line.ends_with(';'))
}

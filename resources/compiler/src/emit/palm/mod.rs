//! Resources as a 68k Palm reads them, and the .prc database that holds them.
//!
//! The structures are those of the Palm OS SDK: big-endian, with zeros where a running Palm keeps
//! its pointers. Where the SDK leaves a choice, the bytes are PilRC's.

mod bitmap;
mod font;
mod form;
mod menu;

use std::time::{SystemTime, UNIX_EPOCH};

use palmetto_tables::{AlertKind, Bounds, Text};

use crate::model::{self, Alert, Body, CATEGORIES, Codes, ICON_NAME, Id, Model};

/// The longest name of a category.
const CATEGORY_LENGTH: usize = 15;
/// A Palm reads this many names of categories, used or not.
const CATEGORY_COUNT: usize = 16;

/// One resource in Palm's format.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Resource {
    /// The resource's type, such as `tFRM`.
    pub kind: [u8; 4],
    /// The resource's id, which is unique within its type.
    pub id: u16,
    /// The resource's data.
    pub bytes: Vec<u8>,
}

impl Resource {
    /// A resource from its parts.
    pub fn new(kind: [u8; 4], id: u16, bytes: Vec<u8>) -> Self {
        Self { kind, id, bytes }
    }
}

/// The header of a .prc file.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Database {
    /// The database's name. The first 31 characters are kept, with `?` for any that Palm Latin
    /// lacks.
    pub name: String,
    /// The database's type, such as `appl`.
    pub kind: [u8; 4],
    /// The creator id of the app that owns the database.
    pub creator: [u8; 4],
    /// The creation date. `None` gives a fixed date, so that one source always makes the same file.
    pub created: Option<SystemTime>,
    /// Whether HotSync keeps a copy of it on the desktop.
    pub backup: bool,
}

impl Default for Database {
    fn default() -> Self {
        Self {
            name: String::new(),
            kind: *b"RESO",
            creator: *b"pRES",
            created: None,
            backup: false,
        }
    }
}

impl Database {
    /// Returns the bytes of a .prc file with this header and these resources.
    ///
    /// # Panics
    ///
    /// Past 65,535 resources or 4 GiB, which is more than any one source may hold.
    pub fn encode(&self, resources: &[Resource]) -> Vec<u8> {
        const IS_RESOURCE_DATABASE: u16 = 1;
        const BACKUP: u16 = 8;
        const VERSION: u16 = 1;
        let mut file = Writer::default();
        let name = self.name.chars().take(31);
        file.0
            .extend(name.map(|letter| Text::encode(letter).unwrap_or(b'?')));
        let attributes = flags([(IS_RESOURCE_DATABASE, true), (BACKUP, self.backup)]);
        file.pad_to(32).words([attributes, VERSION]);
        file.long(self.date()).long(self.date()).pad_to(60);
        file.bytes(&self.kind).bytes(&self.creator).pad_to(76);
        file.words([resources.len().try_into().expect("too many resources")]);
        let mut start = file.len() + 10 * resources.len() + 2;
        for resource in resources {
            file.bytes(&resource.kind)
                .words([resource.id])
                .offset(start);
            start += resource.bytes.len();
        }
        file.zeros(2);
        for resource in resources {
            file.bytes(&resource.bytes);
        }
        file.0
    }

    /// The creation date, in seconds since the start of 1904.
    fn date(&self) -> u32 {
        const MAY_1996: u32 = 0xADC0_BEA0;
        const START_OF_1970: u32 = 2_082_844_800;
        let elapsed = self
            .created
            .and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        elapsed.map_or(MAY_1996, |elapsed| {
            START_OF_1970.wrapping_add(elapsed.as_secs() as u32)
        })
    }
}

pub(crate) fn resources(model: &Model) -> Vec<Resource> {
    let encoded = |resource: &model::Resource| Resource {
        kind: resource.kind,
        id: resource.id.number,
        bytes: encode(resource),
    };
    model.resources.iter().map(encoded).collect()
}

/// Describes each way in which Palm's format loses part of this resource.
pub(crate) fn losses(resource: &model::Resource) -> Vec<&'static str> {
    match &resource.body {
        Body::Picture(family) | Body::Icon(family) => bitmap::losses(family),
        Body::Texts(names)
            if resource.kind == CATEGORIES
                && names.iter().any(|name| name.len() > CATEGORY_LENGTH) =>
        {
            vec!["a category's name is cut to 15 characters"]
        }
        Body::Font(_, font) if font.has_glyph_settings => {
            vec!["its glyphs' own `offset` and `width` settings are left out"]
        }
        _ => Vec::new(),
    }
}

fn encode(resource: &model::Resource) -> Vec<u8> {
    let mut record = Writer::default();
    let out = &mut record;
    match &resource.body {
        Body::Form(source) => form::write(out, resource.id.number, source),
        Body::Menu(pulldowns) => menu::write(out, pulldowns),
        Body::Alert(source) => alert(out, source),
        Body::Text(codes) if resource.kind == ICON_NAME => _ = out.text(codes).align(),
        Body::Text(codes) => _ = out.text(codes),
        Body::Texts(names) if resource.kind == CATEGORIES => categories(out, names),
        Body::Texts(texts) => string_table(out, texts),
        Body::Picture(family) | Body::Icon(family) => bitmap::write(out, family),
        Body::Font(_, source) if resource.kind == model::FONT => font::write(out, source),
        Body::Font(_, source) => font::write_family(out, source),
        Body::Data(bytes) => _ = out.bytes(bytes),
    }
    record.0
}

fn alert(out: &mut Writer, alert: &Alert) {
    let kind = match alert.kind {
        AlertKind::Confirmation => 1,
        AlertKind::Warning => 2,
        AlertKind::Error => 3,
        _ => 0,
    };
    let default_button = alert.default_button.map_or(0, |(index, _)| index.into());
    out.words([
        kind,
        number(&alert.help),
        alert.buttons.len() as u16,
        default_button,
    ]);
    out.text(&alert.title)
        .text(&alert.message)
        .texts(&alert.buttons);
}

fn categories(out: &mut Writer, names: &[Codes]) {
    for name in names {
        out.text(&name[..name.len().min(CATEGORY_LENGTH)]);
    }
    out.zeros(CATEGORY_COUNT.saturating_sub(names.len()));
}

fn string_table(out: &mut Writer, texts: &[Codes]) {
    match texts.split_first() {
        Some((prefix, items)) => out.text(prefix).words([items.len() as u16]).texts(items),
        None => out.text(b"").words([0]),
    };
}

/// The number of an optional id: 0 if there is none.
fn number(id: &Option<Id>) -> u16 {
    id.as_ref().map_or(0, |id| id.number)
}

/// A 16-bit word with each bit set whose condition is true.
fn flags<const N: usize>(bits: [(u16, bool); N]) -> u16 {
    bits.iter()
        .filter(|bit| bit.1)
        .fold(0, |word, bit| word | bit.0)
}

/// Bytes being written. The parser's limits keep every count within its 16 bits.
#[derive(Default)]
struct Writer(Vec<u8>);

impl Writer {
    fn len(&self) -> usize {
        self.0.len()
    }

    fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend_from_slice(bytes);
        self
    }

    fn words(&mut self, words: impl IntoIterator<Item = u16>) -> &mut Self {
        self.0.extend(words.into_iter().flat_map(u16::to_be_bytes));
        self
    }

    fn signed(&mut self, words: impl IntoIterator<Item = i16>) -> &mut Self {
        self.words(words.into_iter().map(i16::cast_unsigned))
    }

    fn long(&mut self, long: u32) -> &mut Self {
        self.bytes(&long.to_be_bytes())
    }

    fn offset(&mut self, offset: usize) -> &mut Self {
        self.long(offset.try_into().expect("too many bytes"))
    }

    fn bounds(&mut self, bounds: Bounds) -> &mut Self {
        self.signed([bounds.x, bounds.y, bounds.width, bounds.height])
    }

    fn text(&mut self, codes: &[u8]) -> &mut Self {
        self.bytes(codes).zeros(1)
    }

    fn texts(&mut self, texts: &[Codes]) -> &mut Self {
        texts.iter().fold(self, |out, codes| out.text(codes))
    }

    fn zeros(&mut self, count: usize) -> &mut Self {
        self.pad_to(self.len() + count)
    }

    fn pad_to(&mut self, length: usize) -> &mut Self {
        self.0.resize(length, 0);
        self
    }

    /// Pads to an even length, since a 68000 reads words only at even addresses.
    fn align(&mut self) -> &mut Self {
        self.zeros(self.len() % 2)
    }

    /// A row of `width` pixels of `depth` bits, leftmost in the highest bits, in whole words.
    fn row(&mut self, width: usize, depth: usize, pixel: impl Fn(usize) -> u8) {
        let start = self.len();
        self.zeros(2 * (width * depth).div_ceil(16));
        for x in 0..width {
            self.0[start + x * depth / 8] |= pixel(x) << (8 - depth - x * depth % 8);
        }
    }
}

//! The model: every resource that a source defines, laid out, with source spans for diagnostics.
//!
//! The model holds everything in the .rcp language, which is more than Palmetto's tables use.

pub(crate) mod layout;

use std::path::PathBuf;

use palmetto_tables::{AlertKind, Bounds, Frame, Text};

use crate::assets::font::Font;
use crate::assets::picture::Family;
use crate::source::Span;

/// Palm Latin text.
pub(crate) type Codes = Vec<u8>;

#[derive(Debug, Default)]
pub(crate) struct Model {
    /// In the source's order.
    pub resources: Vec<Resource>,
    /// The names that took automatic ids, in the order that they did.
    pub automatic_ids: Vec<(String, u16)>,
    pub header_path: Option<PathBuf>,
}

/// One occurrence of an id in the source: a definition or a reference.
#[derive(Debug, Clone)]
pub(crate) struct Id {
    pub number: u16,
    /// The symbol, if the id was written as one and nothing more.
    pub name: Option<String>,
    pub span: Span,
}

impl Id {
    pub(crate) fn unnamed(number: u16, span: Span) -> Self {
        Self {
            number,
            name: None,
            span,
        }
    }
}

impl std::fmt::Display for Id {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.name {
            Some(name) => write!(out, "`{name}`"),
            None => write!(out, "{}", self.number),
        }
    }
}

/// The four letters by which Palm OS tells kinds of resource apart.
pub(crate) type ResourceType = [u8; 4];

pub(crate) const FORM: ResourceType = *b"tFRM";
pub(crate) const MENU: ResourceType = *b"MBAR";
pub(crate) const ALERT: ResourceType = *b"Talt";
pub(crate) const STRING: ResourceType = *b"tSTR";
pub(crate) const VERSION: ResourceType = *b"tver";
pub(crate) const ICON_NAME: ResourceType = *b"tAIN";
pub(crate) const CATEGORIES: ResourceType = *b"tAIS";
pub(crate) const FONT: ResourceType = *b"NFNT";
pub(crate) const BITMAP: ResourceType = *b"Tbmp";
pub(crate) const ICON: ResourceType = *b"tAIB";

pub(crate) const LARGE_ICON_ID: u16 = 1000;
pub(crate) const SMALL_ICON_ID: u16 = 1001;

#[derive(Debug)]
pub(crate) struct Resource {
    pub kind: ResourceType,
    pub id: Id,
    pub body: Body,
}

/// Names the resource in a diagnostic, by its type and id.
impl std::fmt::Display for Resource {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "`{}` resource {}", Text(&self.kind), self.id)
    }
}

#[derive(Debug)]
pub(crate) enum Body {
    Form(Form),
    Menu(Vec<Pulldown>),
    Alert(Alert),
    /// A string, a version or one of the app's names.
    Text(Codes),
    /// The strings of a `STRINGTABLE`, of which the first is the prefix, or the names of a
    /// `CATEGORIES`.
    Texts(Vec<Codes>),
    /// A bitmap, or an icon other than the launcher's.
    Picture(Family),
    /// The launcher's icon.
    Icon(Family),
    /// A font and its `FONTID`.
    Font(u8, Font),
    /// Bytes that are already as a Palm reads them.
    Data(Vec<u8>),
}

#[derive(Debug, Default)]
pub(crate) struct Form {
    pub bounds: Bounds,
    pub objects: Vec<Object>,
    pub modal: bool,
    /// `usable`, `framed` and `saves_behind` are `None` unless the source sets them.
    pub usable: Option<bool>,
    pub framed: Option<bool>,
    pub saves_behind: Option<bool>,
    pub menu: Option<Id>,
    pub help: Option<Id>,
    pub default_button: Option<Id>,
}

#[derive(Debug)]
pub(crate) struct Object {
    /// Where the object's keyword is in the source.
    pub span: Span,
    pub kind: ObjectKind,
    /// Titles, pictures, popup links and the Graffiti indicator have none.
    pub id: Option<Id>,
    pub bounds: Bounds,
    pub text: Codes,
    pub font: u8,
    pub usable: bool,
    pub enabled: bool,
}

#[derive(Debug)]
pub(crate) enum ObjectKind {
    Title,
    Label,
    Control(Control),
    List(List),
    PopupList { trigger: Id, list: Id },
    Bitmap(Option<Id>),
    Gadget,
    Field(Field),
    Table(Table),
    ScrollBar(Range),
    Slider(Slider),
    GraffitiIndicator,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Button,
    PushButton,
    Checkbox,
    PopupTrigger,
    SelectorTrigger,
    RepeatButton,
}

#[derive(Debug)]
pub(crate) struct Control {
    pub style: Style,
    /// `None` unless the source names a frame.
    pub frame: Option<Frame>,
    pub group: u8,
    pub on: bool,
    pub right_anchored: bool,
    pub graphical: bool,
    pub bitmap: Option<Id>,
    pub selected_bitmap: Option<Id>,
}

#[derive(Debug, Default)]
pub(crate) struct List {
    pub items: Vec<Codes>,
    pub visible_items: u16,
    pub search: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Field {
    pub read_only: bool,
    pub underlined: bool,
    pub multiple_lines: bool,
    pub dynamic_size: bool,
    pub right_aligned: bool,
    pub auto_shift: bool,
    pub numeric: bool,
    pub has_scroll_bar: bool,
    pub max_characters: u16,
}

#[derive(Debug, Default)]
pub(crate) struct Table {
    pub read_only: bool,
    pub rows: u16,
    pub columns: u16,
    pub column_widths: Vec<u16>,
}

/// The range of a scroll bar or slider.
#[derive(Debug, Default)]
pub(crate) struct Range {
    pub value: i16,
    pub min: i16,
    pub max: i16,
    pub page_size: i16,
}

#[derive(Debug, Default)]
pub(crate) struct Slider {
    pub range: Range,
    pub vertical: bool,
    pub feedback: bool,
    pub thumb: Option<Id>,
    pub background: Option<Id>,
}

#[derive(Debug, Default)]
pub(crate) struct Pulldown {
    pub title: Codes,
    pub title_bounds: Bounds,
    pub bounds: Bounds,
    pub items: Vec<MenuItem>,
}

#[derive(Debug)]
pub(crate) struct MenuItem {
    pub id: Id,
    pub text: Codes,
    pub shortcut: Option<u8>,
}

impl MenuItem {
    pub(crate) fn is_separator(&self) -> bool {
        self.text == b"-"
    }
}

#[derive(Debug)]
pub(crate) struct Alert {
    pub kind: AlertKind,
    pub title: Codes,
    pub message: Codes,
    pub buttons: Vec<Codes>,
    pub default_button: Option<(u8, Span)>,
    pub help: Option<Id>,
}

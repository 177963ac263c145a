//! The kinds of object.

use crate::{BitmapId, Control, ControlStyle, Field, List, Slider, Table, ValueRange};

/// The kinds of [`Object`](crate::Object). Details stand apart, so that objects are small and like ones share them.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Kind<'a> {
    /// `TITLE`.
    Title,
    /// `LABEL`.
    Label,
    /// One of the things that are tapped.
    Control(&'a Control),
    /// `LIST`.
    List(&'a List<'a>),
    /// `FORMBITMAP`.
    Bitmap(BitmapId),
    /// `GADGET`: an area that the app draws, and whose pen strokes it gets.
    Gadget,
    /// `FIELD`.
    Field(&'a Field),
    /// `SCROLLBAR`.
    ScrollBar(&'a ValueRange),
    /// `SLIDER`.
    Slider(&'a Slider),
    /// `TABLE`.
    Table(&'a Table<'a>),
    /// `GRAFFITISTATEINDICATOR`, which shows nothing, since there is no Graffiti.
    GraffitiIndicator,
}

/// A [`Kind`] without its details, and with each [`ControlStyle`] apart.
///
/// Those two are open to additions, so other crates cannot match them exhaustively. The os matches on
/// this instead, and so fails to compile if it forgets a kind.
#[doc(hidden)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KindTag {
    Title,
    Label,
    Bitmap,
    Button,
    PushButton,
    Checkbox,
    PopupTrigger,
    RepeatButton,
    SelectorTrigger,
    List,
    Field,
    ScrollBar,
    Slider,
    Table,
    GraffitiIndicator,
    /// It stays last, for [`COUNT`](Self::COUNT).
    Gadget,
}

impl KindTag {
    pub const COUNT: usize = Self::Gadget as usize + 1;
}

impl Kind<'_> {
    #[doc(hidden)]
    #[inline(always)] // Each search asks it of each object, and a call costs more than the answer.
    pub const fn tag(&self) -> KindTag {
        match self {
            Self::Title => KindTag::Title,
            Self::Label => KindTag::Label,
            Self::Bitmap(_) => KindTag::Bitmap,
            Self::Control(control) => match control.style {
                ControlStyle::Button => KindTag::Button,
                ControlStyle::PushButton => KindTag::PushButton,
                ControlStyle::Checkbox => KindTag::Checkbox,
                ControlStyle::PopupTrigger => KindTag::PopupTrigger,
                ControlStyle::RepeatButton => KindTag::RepeatButton,
                ControlStyle::SelectorTrigger => KindTag::SelectorTrigger,
            },
            Self::List(_) => KindTag::List,
            Self::Field(_) => KindTag::Field,
            Self::ScrollBar(_) => KindTag::ScrollBar,
            Self::Slider(_) => KindTag::Slider,
            Self::Table(_) => KindTag::Table,
            Self::GraffitiIndicator => KindTag::GraffitiIndicator,
            Self::Gadget => KindTag::Gadget,
        }
    }
}

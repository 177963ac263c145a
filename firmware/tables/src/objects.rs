//! The details of fields, scroll bars, sliders and tables.

use crate::BitmapId;

/// A `FIELD`: text that the user can edit.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct Field {
    /// `NONEDITABLE`.
    pub read_only: bool,
    /// Whether each line has a dotted rule.
    pub underlined: bool,
    /// Whether the text wraps and takes line breaks.
    pub multiple_lines: bool,
    /// Whether each line ends at the right edge.
    pub right_aligned: bool,
    /// Whether it takes only digits, a sign and a decimal mark.
    pub numeric: bool,
    /// Whether a first letter is made a capital.
    pub auto_shift: bool,
    /// Whether it works the form's first scroll bar.
    pub has_scroll_bar: bool,
    /// `MAXCHARS`, or 0 for as many as there is room for.
    pub max_characters: u16,
}

impl Field {
    /// One plain, editable line.
    pub const fn new() -> Self {
        Self {
            read_only: false,
            underlined: false,
            multiple_lines: false,
            right_aligned: false,
            numeric: false,
            auto_shift: false,
            has_scroll_bar: false,
            max_characters: 0,
        }
    }
}

/// The values of a `SCROLLBAR` or a `SLIDER`.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct ValueRange {
    /// The value when the form opens.
    pub value: i16,
    /// The least value.
    pub min: i16,
    /// The greatest value.
    pub max: i16,
    /// How far a tap on a scroll bar's track, or an arrow button on a slider, moves it.
    pub page: i16,
}

impl ValueRange {
    /// A range from its parts.
    pub const fn new(value: i16, min: i16, max: i16, page: i16) -> Self {
        Self {
            value,
            min,
            max,
            page,
        }
    }
}

/// A `SLIDER`.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Slider {
    /// Its values.
    pub range: ValueRange,
    /// Whether it runs from top to bottom.
    pub vertical: bool,
    /// Whether the app hears of each value while it is dragged.
    pub feedback: bool,
    /// A picture in place of the plain thumb.
    pub thumb: Option<BitmapId>,
    /// A picture in place of the plain track.
    pub background: Option<BitmapId>,
}

impl Slider {
    /// A plain slider that runs from left to right.
    pub const fn new(range: ValueRange) -> Self {
        Self {
            range,
            vertical: false,
            feedback: false,
            thumb: None,
            background: None,
        }
    }
}

/// A `TABLE`: a grid of cells, whose contents the app draws as it does a gadget's.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Table<'a> {
    /// They share the table's height equally.
    pub rows: u16,
    /// From the left, in pixels.
    pub column_widths: &'a [u16],
}

impl<'a> Table<'a> {
    /// A table from its parts.
    pub const fn new(rows: u16, column_widths: &'a [u16]) -> Self {
        Self {
            rows,
            column_widths,
        }
    }
}

//! One cell of a list or a table whose rows the app supplies.

use core::fmt::Display;

use embedded_graphics::{geometry::Point, pixelcolor::Gray2, text::Alignment};
use heapless::Vec;
use palmetto_tables::{Font, Text};

use super::objects::checkbox;
use crate::{Canvas, fonts, graphics::Area, text};

/// The most characters that a cell keeps, which is more than fit across the screen in any font.
const MAX_LENGTH: usize = 80;
const ELLIPSIS: u8 = 0x85;
const MARGIN: i32 = 2;

/// The contents of one cell of a list or a table: a line of text, and optionally a checkbox.
///
/// After an app calls [`Os::set_rows`](crate::Os::set_rows), the os passes an empty cell to
/// [`App::cell`](crate::App::cell) for each visible cell that it needs, and the app fills the cell
/// in. For anything other than text and a checkbox, draw on the table in
/// [`App::draw`](crate::App::draw).
///
/// ```
/// use palmetto_os::Cell;
///
/// // The body of an `App::cell`, for a shopping list of two columns.
/// fn fill(row: usize, column: usize, cell: &mut Cell) {
///     let (is_bought, name, count) = [(true, "Milk", 2), (false, "Eggs", 12)][row];
///     match column {
///         0 => cell.checkbox(is_bought).text(name).bold(),
///         _ => cell.text(count).right_aligned(),
///     };
/// }
/// ```
#[derive(Debug)]
pub struct Cell {
    codes: Vec<u8, MAX_LENGTH>,
    pub(in crate::ui) checked: Option<bool>,
    is_bold: bool,
    alignment: Alignment,
}

impl Cell {
    pub(in crate::ui) const fn new() -> Self {
        Self {
            codes: Vec::new(),
            checked: None,
            is_bold: false,
            alignment: Alignment::Left,
        }
    }

    /// Appends `text` to the cell's text. Text that is too wide for the cell, or has a second line,
    /// is cut short with an ellipsis.
    pub fn text(&mut self, text: impl Display) -> &mut Self {
        text::encode_into(&mut self.codes, &text);
        self
    }

    /// Appends text that is already in Palm Latin, such as a field's text or a string from the .rcp
    /// file. It is much faster than [`text`](Self::text), since it converts nothing.
    pub fn latin_text(&mut self, Text(codes): Text) -> &mut Self {
        let fitting = &codes[..codes.len().min(MAX_LENGTH - self.codes.len())];
        let _ = self.codes.extend_from_slice(fitting); // It was cut to fit.
        self
    }

    /// Shows a checkbox before the text. The checkbox does not toggle itself: a tap on the cell
    /// gives [`Selected`](crate::Event::Selected), and the app then changes its own data.
    pub fn checkbox(&mut self, is_on: bool) -> &mut Self {
        self.checked = Some(is_on);
        self
    }

    /// Shows the text in the bold font.
    pub fn bold(&mut self) -> &mut Self {
        self.is_bold = true;
        self
    }

    /// Centers the text in the cell.
    pub fn centered(&mut self) -> &mut Self {
        self.alignment = Alignment::Center;
        self
    }

    /// Aligns the text with the cell's right edge.
    pub fn right_aligned(&mut self) -> &mut Self {
        self.alignment = Alignment::Right;
        self
    }

    pub(crate) fn codes(&self) -> &[u8] {
        &self.codes
    }

    pub(in crate::ui) fn draw(&self, mut area: Area, font: &Font, ink: Gray2, canvas: &mut Canvas) {
        let (canvas, font) = (
            &mut canvas.within(area),
            if self.is_bold { &fonts::BOLD } else { font },
        );
        if let Some(is_on) = self.checked {
            area.left = checkbox::draw_box(area, is_on, ink, canvas).right + MARGIN;
        }
        let (line, ending) = shortened(&self.codes, font, area.width() - MARGIN);
        let width = font.width(line);
        let left = match self.alignment {
            _ if !ending.is_empty() => area.left + MARGIN,
            Alignment::Left => area.left + MARGIN,
            Alignment::Center => area.centered(width - 1, 0).x,
            Alignment::Right => area.right - width,
        };
        let top = area.centered(0, font.height.into()).y;
        canvas.line(line, Point::new(left, top), font, ink);
        if !ending.is_empty() {
            canvas.line(ending, Point::new(left + width, top), font, ink);
        }
    }
}

/// As much of the first line as fits in `width`, and an ellipsis if that leaves out more than white space.
fn shortened<'c>(codes: &'c [u8], font: &Font, width: i32) -> (&'c [u8], &'static [u8]) {
    let (mut used, mut kept) = (0, 0);
    let room = width - font.glyph(ELLIPSIS).len() as i32;
    for (index, code) in codes.iter().enumerate() {
        used += font.glyph(*code).len() as i32;
        if used > width || text::is_break(code) {
            return match codes[index..].trim_ascii() {
                [] => (&codes[..index], &[]),
                _ => (codes[..kept].trim_ascii_end(), &[ELLIPSIS]),
            };
        }
        kept += usize::from(used <= room);
    }
    (codes, &[])
}

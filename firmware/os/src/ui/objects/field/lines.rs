//! Where a field's text stands: its lines, and the place of each character.

use core::ops::Range;

use embedded_graphics::geometry::Point;
use palmetto_tables::{Field, Kind};

use crate::{Boundary, graphics::Area, text, ui::Widget};

/// The caret's width, which each line leaves free.
const CARET_WIDTH: i32 = 2;

/// A field with its state: `value` is the caret's index. `scroll` is the first line that shows or, in
/// a field of one line, the first character.
pub(super) struct Lines<'f, 'w> {
    pub(super) widget: &'f Widget<'w>,
    pub(super) field: &'w Field,
}

impl<'f, 'w> Lines<'f, 'w> {
    pub(super) fn of(widget: &'f Widget<'w>) -> Option<Self> {
        let Kind::Field(field) = widget.kind else {
            return None;
        };
        Some(Self { widget, field })
    }

    pub(super) fn caret(&self) -> usize {
        (self.widget.state.value.max(0) as usize).min(self.widget.text.len())
    }

    /// The end of the selection that stays put. With nothing selected, it is the caret.
    pub(super) fn anchor(&self) -> usize {
        let anchor = self
            .caret()
            .saturating_add_signed(self.widget.state.selected.into());
        anchor.min(self.widget.text.len())
    }

    pub(super) fn selection(&self) -> Range<usize> {
        self.caret().min(self.anchor())..self.caret().max(self.anchor())
    }

    /// The selected part of a line that shows, as [`visible`](Self::visible) gives it.
    pub(super) fn selected_area(&self, line: &Range<usize>, codes: &[u8], corner: Point) -> Area {
        let selection = self.selection();
        let x = |index: usize| {
            let before = index.clamp(line.start, line.end) - line.start;
            // A line break that is selected shows as a sliver.
            corner.x
                + codes
                    .get(..before)
                    .map_or(self.widget.font.width(codes) + CARET_WIDTH, |it| {
                        self.widget.font.width(it)
                    })
        };
        let left = x(selection.start);
        Area::new(left, corner.y, x(selection.end) - left, self.height())
    }

    pub(super) fn height(&self) -> i32 {
        i32::from(self.widget.font.height).max(1)
    }

    /// How many lines there is room for.
    pub(super) fn showing(&self) -> usize {
        let room = if self.field.multiple_lines {
            self.widget.area.height() / self.height()
        } else {
            1
        };
        room.max(1) as usize
    }

    /// Every line, with the space or break that ends it. After a last break comes an empty one.
    pub(super) fn all(&self) -> impl Iterator<Item = Range<usize>> {
        let first = match self.field.multiple_lines {
            true => self.wrapped_from(0),
            false => {
                usize::from(self.widget.state.scroll).min(self.widget.text.len())
                    ..self.widget.text.len()
            }
        };
        core::iter::successors(Some(first), |line| self.after(line))
    }

    fn after(&self, line: &Range<usize>) -> Option<Range<usize>> {
        let text = self.widget.text;
        let is_broken = text.get(line.clone())?.last().is_some_and(text::is_break);
        (self.field.multiple_lines && (line.end < text.len() || is_broken))
            .then(|| self.wrapped_from(line.end))
    }

    fn wrapped_from(&self, start: usize) -> Range<usize> {
        start..start + text::line_length(&self.widget.text[start..], self.widget.font, self.width())
    }

    /// The lines that show, each with its text and its top left corner.
    pub(super) fn visible(&self) -> impl Iterator<Item = (Range<usize>, &'w [u8], Point)> {
        let (area, lines) = (
            self.widget.area,
            self.all().skip(self.first_line()).take(self.showing()),
        );
        lines.zip(0..).map(move |(line, row)| {
            let codes = self.codes(&line);
            (
                line,
                codes,
                area.corner() + Point::new(self.indent(codes), row * self.height()),
            )
        })
    }

    pub(super) fn caret_line(&self) -> usize {
        self.all()
            .take_while(|line| line.start <= self.caret())
            .count()
            .saturating_sub(1)
    }

    /// Where the caret is, unless it has been scrolled away.
    pub(super) fn caret_area(&self) -> Option<Area> {
        let (line, codes, corner) = self
            .visible()
            .nth(self.caret_line().checked_sub(self.first_line())?)?;
        let before = codes
            .get(..self.caret().checked_sub(line.start)?)
            .unwrap_or(codes);
        let x =
            (corner.x + self.widget.font.width(before)).min(self.widget.area.right - CARET_WIDTH);
        Some(Area::new(x, corner.y, CARET_WIDTH, self.height()).intersection(self.widget.area))
    }

    /// The index nearest a point, which may be above or below the lines that show.
    pub(super) fn index_at(&self, point: Point) -> usize {
        let row = (point.y - self.widget.area.top).div_euclid(self.height());
        let number = self.first_line().saturating_add_signed(row as isize);
        let line = self.all().take(number + 1).last().unwrap_or(0..0);
        let codes = self.codes(&line);
        let mut x = self.widget.area.left + self.indent(codes);
        let is_before = |code: &&u8| {
            let width = self.widget.font.width(&[**code]);
            x += width;
            x - width / 2 <= point.x
        };
        (line.start + codes.iter().take_while(is_before).count()).min(self.last_index(&line))
    }

    /// The last place for the caret on a line. The end of a wrapped line is the start of the next, so the
    /// caret stops just short of it.
    fn last_index(&self, line: &Range<usize>) -> usize {
        line.end - usize::from(self.after(line).is_some())
    }

    pub(super) fn index_of(&self, boundary: Boundary) -> usize {
        let (before, after) = self.widget.text.split_at(self.caret());
        let line = self.all().nth(self.caret_line());
        match (boundary, line.filter(|_| self.field.multiple_lines)) {
            (Boundary::WordLeft, _) => before.len() - to_end_of_word(before.iter().rev()),
            (Boundary::WordRight, _) => before.len() + to_end_of_word(after.iter()),
            (Boundary::LineStart, Some(line)) => line.start,
            (Boundary::LineEnd, Some(line)) => self.last_index(&line),
            (Boundary::LineStart | Boundary::TextStart, _) => 0,
            (Boundary::LineEnd | Boundary::TextEnd, _) => self.widget.text.len(),
        }
    }

    /// The `scroll` that shows the caret, scrolling as little as can be and leaving no needless gap.
    pub(super) fn top_showing_caret(&self) -> usize {
        let (top, Widget { text, font, .. }) = (usize::from(self.widget.state.scroll), self.widget);
        if self.field.multiple_lines {
            let line = self.caret_line();
            return top
                .min(self.last_top())
                .clamp((line + 1).saturating_sub(self.showing()), line);
        }
        let first_fitting = |end: usize| {
            (0..end)
                .find(|&start| font.width(&text[start..end]) <= self.width())
                .unwrap_or(end)
        };
        top.min(first_fitting(text.len()))
            .clamp(first_fitting(self.caret()), self.caret())
    }

    pub(super) fn last_top(&self) -> usize {
        self.all().count().saturating_sub(self.showing())
    }

    fn first_line(&self) -> usize {
        if self.field.multiple_lines {
            self.widget.state.scroll.into()
        } else {
            0
        }
    }

    fn indent(&self, codes: &[u8]) -> i32 {
        if self.field.right_aligned {
            (self.width() - self.widget.font.width(codes)).max(0)
        } else {
            0
        }
    }

    fn width(&self) -> i32 {
        self.widget.area.width() - CARET_WIDTH
    }

    fn codes(&self, line: &Range<usize>) -> &'w [u8] {
        let codes = &self.widget.text[line.clone()];
        codes.split(text::is_break).next().unwrap_or(codes)
    }
}

/// How many of `codes` there are up to the end of their first word.
fn to_end_of_word<'c>(codes: impl ExactSizeIterator<Item = &'c u8>) -> usize {
    let length = codes.len();
    let from_word = codes.skip_while(|code| !text::is_in_word(code));
    length - from_word.skip_while(|code| text::is_in_word(code)).count()
}

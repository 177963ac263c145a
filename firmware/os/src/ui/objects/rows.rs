//! What lists and tables share: rows that scroll, which the window's owner may supply.

use core::ops::Range;

use palmetto_tables::{Kind, Object};

use crate::{
    Canvas,
    graphics::Area,
    ui::{Cell, Contents, Slot, Ui, Widget},
};

/// A scroll bar that starts within this many pixels of a list's or table's right edge scrolls that
/// object.
const BAR_GAP: i16 = 8;

/// The layout of a list's or a table's rows.
#[derive(Clone, Copy)]
pub(in crate::ui) struct Rows<'w> {
    /// The area of the first visible row.
    pub(super) first_area: Area,
    /// The index of the first visible row.
    pub(super) first: usize,
    /// The number of rows in all.
    pub(in crate::ui) count: usize,
    /// The number of rows that fit in the object.
    pub(super) room: usize,
    /// The widths of a table's columns. If it is empty, each row is one cell.
    pub(super) column_widths: &'w [u16],
}

impl Rows<'_> {
    pub(in crate::ui) fn columns(&self) -> usize {
        self.column_widths.len().max(1)
    }

    pub(in crate::ui) fn visible(&self) -> Range<usize> {
        self.first..self.count.min(self.first + self.room)
    }

    /// The greatest value of `first`, at which the last row is just visible.
    pub(super) fn max_first(&self) -> usize {
        self.count.saturating_sub(self.room)
    }

    /// The value of `first` that makes `row` visible with the least scrolling.
    pub(super) fn first_showing(&self, row: usize) -> usize {
        self.first.clamp((row + 1).saturating_sub(self.room), row)
    }

    pub(super) fn row_area(&self, row: usize) -> Area {
        let top = self.first_area.top + (row as i32 - self.first as i32) * self.first_area.height();
        Area::new(
            self.first_area.left,
            top,
            self.first_area.width(),
            self.first_area.height(),
        )
    }

    /// The visible row that is level with the screen's row `y`.
    pub(super) fn level_with(&self, y: i32) -> Option<usize> {
        self.visible().find(|&row| {
            let area = self.row_area(row);
            (area.top..area.bottom).contains(&y)
        })
    }

    /// The cells of a row, from the left.
    pub(in crate::ui) fn cells(&self, row: usize) -> impl Iterator<Item = Area> {
        let (area, widths) = (self.row_area(row), self.column_widths);
        (0..self.columns()).scan(area.left, move |right, column| {
            let width = widths
                .get(column)
                .map_or(area.width(), |&width| width.into());
            let left = core::mem::replace(right, *right + width);
            Some(Area {
                left,
                right: *right,
                ..area
            })
        })
    }

    pub(super) fn draw_supplied(
        &self,
        widget: &Widget,
        canvas: &mut Canvas,
        contents: &dyn Contents,
    ) {
        for row in self.visible().filter(|_| widget.state.rows.is_some()) {
            for (column, area) in self.cells(row).enumerate() {
                if canvas.touches_area(area) {
                    let cell = &mut Cell::new();
                    contents.fill(widget.window, widget.id, (row, column), cell);
                    cell.draw(area, widget.font, widget.ink(), canvas);
                }
            }
        }
    }
}

/// Sets how many rows the window's owner supplies. A chosen cell beyond them is cleared, and the
/// scroll position is kept within them.
pub(super) fn set_count(ui: &mut Ui, slot: Slot, count: u16) {
    let columns = ui.columns(slot);
    let count = count.min((i16::MAX as usize / columns) as u16);
    ui.update(slot, |state| {
        state.rows = Some(count);
        if state.value as usize >= usize::from(count) * columns {
            state.value = -1;
        }
    });
    ui.has_stale_labels = true;
    if let (Some(area), Some(state)) = (ui.area(slot), ui.attributes.state(slot)) {
        ui.dirty.add(area.grown(2));
        scroll_to(ui, slot, state.scroll.into());
    }
}

/// Scrolls so that row `first` is at the top, or as near the top as it can be. If the app supplies
/// the rows, the scroll bar beside them follows.
pub(super) fn scroll_to(ui: &mut Ui, slot: Slot, first: usize) {
    let Some(max_first) = ui.with_rows(slot, |rows| rows.max_first()) else {
        return;
    };
    let first = first.min(max_first);
    ui.update(slot, |state| state.scroll = first as u16);
    if has_supplied_rows(ui, slot)
        && let Some((bar, min)) = bar_beside(ui, slot)
    {
        ui.set_maximum(bar, min.saturating_add(max_first as i16));
        ui.set_value(bar, min.saturating_add(first as i16));
    }
}

/// The scroll bar that stands beside a list or a table, and the bar's least value.
fn bar_beside(ui: &Ui, slot: Slot) -> Option<(Slot, i16)> {
    let window = ui.window_of(slot)?;
    let object = window.object_at(slot);
    (0..window.len()).find_map(|index| match window.object(index) {
        bar @ Object {
            kind: Kind::ScrollBar(range),
            ..
        } if is_beside(&object, &bar) => Some((window.slot(index), range.min)),
        _ => None,
    })
}

/// The list or table that stands beside the scroll bar `bar` and whose rows the app supplies.
pub(super) fn scrolled_by(ui: &Ui, bar: Slot) -> Option<Slot> {
    let window = ui.window_of(bar)?;
    let mut slots = (0..window.len()).map(|index| window.slot(index));
    slots.find(|&slot| {
        is_beside(&window.object_at(slot), &window.object_at(bar)) && has_supplied_rows(ui, slot)
    })
}

fn has_supplied_rows(ui: &Ui, slot: Slot) -> bool {
    let state = ui.attributes.state(slot);
    state.is_some_and(|state| state.rows.is_some())
}

fn is_beside(object: &Object, bar: &Object) -> bool {
    let (rows, bar) = (Area::from(object.bounds), Area::from(bar.bounds));
    (0..=BAR_GAP.into()).contains(&(bar.left - rows.right))
        && bar.top < rows.bottom
        && rows.top < bar.bottom
}

impl Ui<'_> {
    pub(crate) fn columns(&self, slot: Slot) -> usize {
        self.with_rows(slot, |rows| rows.columns()).unwrap_or(1)
    }

    pub(crate) fn visible_rows(&self, slot: Slot) -> Range<usize> {
        self.with_rows(slot, |rows| rows.visible()).unwrap_or(0..0)
    }

    pub(crate) fn cell_area(&self, slot: Slot, row: usize, column: usize) -> Option<Area> {
        self.with_rows(slot, |rows| {
            rows.visible()
                .contains(&row)
                .then(|| rows.cells(row).nth(column))?
        })?
    }

    pub(crate) fn set_grid(&mut self, slot: Slot, has_grid: bool) {
        self.update(slot, |state| state.has_grid = has_grid);
    }

    pub(crate) fn set_highlights_rows(&mut self, slot: Slot, highlights_rows: bool) {
        self.update(slot, |state| state.highlights_rows = highlights_rows);
    }

    /// For an object that takes its text from a row that the app supplies, that row's cell.
    pub(crate) fn label_of(&self, slot: Slot, contents: &dyn Contents) -> Option<Cell> {
        self.behaviour(slot)?.label(self, slot, contents)
    }

    fn with_rows<T>(&self, slot: Slot, read: impl FnOnce(Rows) -> T) -> Option<T> {
        let widget = self.widget(slot)?;
        widget.behaviour.rows(&widget).map(read)
    }
}

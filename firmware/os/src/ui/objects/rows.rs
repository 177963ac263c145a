//! What lists and tables share: rows that scroll, which the window's owner may supply.

use core::ops::Range;

use palmetto_tables::{Kind, Object};

use super::WidgetEvent;
use crate::{
    Canvas,
    graphics::Area,
    ui::{Cell, Contents, Slot, Ui, Widget},
};

/// A scroll bar that starts within this many pixels of an object's right edge is that object's.
const BAR_GAP: i16 = 8;

/// Where an object's rows stand.
#[derive(Clone, Copy)]
pub(in crate::ui) struct Rows<'w> {
    /// That of the first row that shows.
    pub(super) first_area: Area,
    pub(super) first: usize,
    /// How many there are, and how many there is room for.
    pub(super) count: usize,
    pub(super) room: usize,
    /// With none, a row is one cell.
    pub(super) column_widths: &'w [u16],
}

impl Rows<'_> {
    pub(in crate::ui) fn columns(&self) -> usize {
        self.column_widths.len().max(1)
    }

    pub(in crate::ui) fn visible(&self) -> Range<usize> {
        self.first..self.count.min(self.first + self.room)
    }

    pub(super) fn last_first(&self) -> usize {
        self.count.saturating_sub(self.room)
    }

    /// The first row to show so that `row` shows, scrolling as little as can be.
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

/// Takes the count of an object's supplied rows, and keeps its choice and its scrolling within them.
pub(super) fn supply(ui: &mut Ui, slot: Slot, count: u16) -> Option<()> {
    let columns = ui.columns(slot);
    let count = count.min((i16::MAX as usize / columns) as u16);
    ui.update(slot, |state| {
        state.has_grid &= state.rows.is_some();
        state.rows = Some(count);
        if state.value as usize >= usize::from(count) * columns {
            state.value = -1;
        }
    });
    ui.has_stale_labels = true;
    let area = ui.area(slot)?;
    ui.dirty.add(area.grown(2));
    scroll_to(ui, slot, ui.attributes.state(slot)?.scroll.into())
}

/// Makes a row the first that shows, or as near as can be, and has any scroll bar follow.
pub(super) fn scroll_to(ui: &mut Ui, slot: Slot, first: usize) -> Option<()> {
    let widget = ui.widget(slot)?;
    let (last, is_supplied) = (
        widget.behaviour.rows(&widget)?.last_first(),
        widget.state.rows.is_some(),
    );
    let first = first.min(last);
    ui.update(slot, |state| state.scroll = first as u16);
    let window = ui.window_of(slot).filter(|_| is_supplied)?;
    let object = window.object_at(slot);
    let (bar, min) = (0..window.len()).find_map(|index| match window.object(index) {
        bar @ Object {
            kind: Kind::ScrollBar(range),
            ..
        } if is_beside(&object, &bar) => Some((window.slot(index), range.min)),
        _ => None,
    })?;
    ui.set_maximum(bar, min.saturating_add(last as i16));
    ui.set_value(bar, min.saturating_add(first as i16));
    Some(())
}

/// Scrolls the supplied rows that a scroll bar stands beside, if there are any.
pub(super) fn follow_bar(ui: &mut Ui, bar: Slot, first: u16) -> Option<()> {
    let window = ui.window_of(bar)?;
    let is_its = |&slot: &Slot| {
        is_beside(&window.object_at(slot), &window.object_at(bar))
            && ui
                .attributes
                .state(slot)
                .is_some_and(|state| state.rows.is_some())
    };
    let slot = (0..window.len())
        .map(|index| window.slot(index))
        .find(is_its)?;
    ui.send(slot, WidgetEvent::ScrollTo(first));
    Some(())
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

    /// The supplied cell that an object takes its text from.
    pub(crate) fn label_of(&self, slot: Slot, contents: &dyn Contents) -> Option<Cell> {
        self.behaviour(slot)?.label(self, slot, contents)
    }

    fn with_rows<T>(&self, slot: Slot, read: impl FnOnce(Rows) -> T) -> Option<T> {
        let widget = self.widget(slot)?;
        widget.behaviour.rows(&widget).map(read)
    }
}

//! Lists, popups and tables whose rows the app supplies.

use core::ops::Range;

use embedded_graphics::primitives::Rectangle;
use palmetto_tables::{KindTag, ObjectId};

use super::Os;
use crate::{DIAGNOSES, ui::WidgetEvent};

const WITH_ROWS: &[KindTag] = &[KindTag::List, KindTag::Table];
const WITH_CHOICE: &[KindTag] = &[KindTag::List, KindTag::PopupTrigger, KindTag::Table];
const TABLE: &[KindTag] = &[KindTag::Table];

/// Rows that the app supplies.
impl Os<'_> {
    /// Has a `LIST` or a `TABLE` show this many rows, which it gets from [`App::cell`](crate::App::cell)
    /// as it draws them. Call it again whenever the rows have changed.
    ///
    /// It scrolls by itself, and works a `SCROLLBAR` that stands just to its right. A popup trigger
    /// takes its text from its list's rows. Cells beyond the 32,767th are left out.
    pub fn set_rows(&mut self, object: ObjectId, count: usize) {
        if let Some(slot) = self.slot_for("set_rows", object, WITH_ROWS) {
            self.ui.send(
                slot,
                WidgetEvent::SetRows(count.try_into().unwrap_or(u16::MAX)),
            );
            if DIAGNOSES
                && let most = i16::MAX as usize / self.ui.columns(slot)
                && count > most
            {
                self.refuse(
                    "set_rows",
                    object,
                    format_args!("it holds {most} rows, not {count}"),
                );
            }
        }
    }

    /// The row and the column that are chosen in a table. For a list, use [`chosen_row`](Self::chosen_row).
    pub fn chosen(&self, object: ObjectId) -> Option<(usize, usize)> {
        self.chosen_cell("chosen", object)
    }

    /// Chooses a table's cell, as a row and a column, and scrolls it into view. `None` chooses no cell.
    pub fn choose(&mut self, object: ObjectId, cell: Option<(usize, usize)>) {
        self.choose_cell("choose", object, cell);
    }

    /// Has a table highlight the whole row of its chosen cell.
    pub fn set_highlights_rows(&mut self, table: ObjectId, highlights_rows: bool) {
        if let Some(slot) = self.slot_for("set_highlights_rows", table, TABLE) {
            self.ui.set_highlights_rows(slot, highlights_rows);
        }
    }

    /// The rows of a list or a table that show.
    pub fn visible_rows(&self, object: ObjectId) -> Range<usize> {
        self.slot_for("visible_rows", object, WITH_ROWS)
            .map_or(0..0, |slot| self.ui.visible_rows(slot))
    }

    /// Where a cell is on the screen, if it shows.
    pub fn cell_bounds(&self, object: ObjectId, row: usize, column: usize) -> Option<Rectangle> {
        let slot = self.slot_for("cell_bounds", object, WITH_ROWS)?;
        self.ui.cell_area(slot, row, column).map(Rectangle::from)
    }

    /// Shows or hides the light gray lines around a table's cells. A table opens without them.
    pub fn set_grid(&mut self, table: ObjectId, has_grid: bool) {
        if let Some(slot) = self.slot_for("set_grid", table, TABLE) {
            self.ui.set_grid(slot, has_grid);
        }
    }

    pub(super) fn chosen_cell(&self, call: &str, object: ObjectId) -> Option<(usize, usize)> {
        let slot = self.slot_for(call, object, WITH_CHOICE)?;
        let (cell, columns) = (
            usize::try_from(self.ui.value(slot)).ok()?,
            self.ui.columns(slot),
        );
        Some((cell / columns, cell % columns))
    }

    pub(super) fn choose_cell(
        &mut self,
        call: &str,
        object: ObjectId,
        cell: Option<(usize, usize)>,
    ) {
        let Some(slot) = self.slot_for(call, object, WITH_CHOICE) else {
            return;
        };
        let columns = self.ui.columns(slot);
        if let Some((_, column)) = cell
            && column >= columns
        {
            return self.refuse(call, object, format_args!("it has no column {column}"));
        }
        let index = cell.map(|(row, column)| row.saturating_mul(columns).saturating_add(column));
        let value = index.and_then(|index| index.try_into().ok());
        self.ui.set_value(slot, value.unwrap_or(-1));
        if DIAGNOSES
            && let Some((row, _)) = cell
            && self.ui.value(slot) < 0
        {
            self.refuse(call, object, format_args!("it has no row {row}"));
        }
    }
}

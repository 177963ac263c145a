//! A list: rows of text, one of them highlighted, and arrows when they do not all fit.

use embedded_graphics::geometry::Point;
use palmetto_tables::{Kind, Object, Text};

use super::{
    Behaviour, Inputs, WidgetEvent,
    rows::{self, Rows},
};
use crate::{
    Canvas, Event, Key, Screen,
    graphics::Area,
    gray,
    ui::{Contents, Slot, Ui, Widget, Window, input::REPEAT_INTERVAL, state::attributes::State},
};

/// The width at the right edge that the arrows take from a list that overflows.
const ARROW_COLUMN: i32 = 9;

pub(super) struct List;

impl Behaviour for List {
    #[cfg(any(test, feature = "describe"))]
    fn keyword(&self) -> &'static str {
        "list"
    }

    fn initial_state(&self, object: &Object, _: &Window) -> State {
        State::new(object, -1)
    }

    /// A `NONUSABLE` list is a popup's list. It is moved fully onto the screen, with room for its
    /// shadow.
    fn lay_out(&self, widget: &mut Widget, object: &Object) {
        if !object.usable {
            let (area, edge) = (widget.area, Screen::SIDE - 2);
            let most = widget
                .state
                .rows
                .map_or(edge, |rows| i32::from(rows).max(1) * row_height(widget));
            // A list with no items in the .rcp file may have no useful height, so it takes the
            // height of the rows that the app supplies.
            let is_unsized = widget.state.rows.is_some() && area.height() <= row_height(widget);
            let height = if is_unsized {
                most
            } else {
                area.height().min(most)
            };
            let height = height.min((edge - 1) / row_height(widget) * row_height(widget));
            let width = area.width().min(edge - 1);
            let (x, y) = (
                area.left.clamp(1, edge - width),
                area.top.clamp(1, edge - height),
            );
            widget.area = Area::new(x, y, width, height);
        }
    }

    fn extent(&self, widget: &Widget) -> Area {
        widget.area.grown(1)
    }

    fn rows<'w>(&self, widget: &Widget<'w>) -> Option<Rows<'w>> {
        Some(rows_of(widget))
    }

    fn row_at(&self, widget: &Widget, point: Point) -> Option<usize> {
        let is_on_arrow = arrows(widget).any(|(area, _)| area.contains(point));
        rows_of(widget).level_with(point.y).filter(|_| !is_on_arrow)
    }

    fn draw_contents(&self, widget: &Widget, canvas: &mut Canvas, contents: &dyn Contents) {
        rows_of(widget).draw_supplied(widget, &mut canvas.within(widget.area), contents);
    }

    fn draw(&self, widget: &Widget, canvas: &mut Canvas) {
        canvas.sides(widget.area, 1, 0, widget.ink());
        let (canvas, rows) = (&mut canvas.within(widget.area), rows_of(widget));
        for row in rows.visible() {
            let area = rows.row_area(row);
            if let Some(text) = items(widget).get(row) {
                canvas.within(area).line(
                    text.0,
                    area.corner() + Point::new(2, 0),
                    widget.font,
                    widget.ink(),
                );
            }
            if row == widget.state.value as usize {
                canvas.invert_area(area);
            }
        }
        for (area, points_up) in arrows(widget) {
            canvas.arrow(area.centered(7, 4), 4, points_up, gray::BLACK);
        }
    }

    fn inputs(&self, _: &Widget) -> Inputs {
        Inputs::PenAndKeys
    }

    fn react(&self, ui: &mut Ui, slot: Slot, event: WidgetEvent) -> Option<Event> {
        let widget = &ui.widget(slot)?;
        let (old, rows, pen) = (widget.state.value, rows_of(widget), ui.pen);
        let last_row = rows.count as i16 - 1;
        let row = match event {
            WidgetEvent::PenDown => {
                if let Some((_, points_up)) = arrows(widget).find(|(area, _)| area.contains(pen)) {
                    let page = (rows.room - 1).max(1);
                    let first = if points_up {
                        rows.first.saturating_sub(page)
                    } else {
                        rows.first + page
                    };
                    ui.release();
                    rows::scroll_to(ui, slot, first);
                    return None;
                }
                ui.repeat = Some(REPEAT_INTERVAL);
                return self.react(ui, slot, WidgetEvent::PenMove);
            }
            WidgetEvent::PenMove => rows.level_with(pen.y)? as i16,
            // A pen that is held above or below the list scrolls it.
            WidgetEvent::Repeat if pen.y < widget.area.top => (rows.first as i16 - 1).max(0),
            WidgetEvent::Repeat if pen.y >= widget.area.bottom => {
                (rows.visible().end as i16).min(last_row)
            }
            WidgetEvent::PenUp(_) => return (old >= 0).then_some(Event::Selected(widget.id)),
            WidgetEvent::Key(Key::Action) => {
                ui.open_picker(slot, None);
                return None;
            }
            // Arrows come only through the picker.
            WidgetEvent::Key(Key::Up) => (old - 1).max(0),
            WidgetEvent::Key(Key::Down) => old.saturating_add(1).min(last_row),
            WidgetEvent::SetValue(row) => row,
            WidgetEvent::SetRows(count) => {
                rows::set_count(ui, slot, count);
                return None;
            }
            WidgetEvent::ScrollTo(first) => {
                rows::scroll_to(ui, slot, first.into());
                return None;
            }
            _ => return None,
        };
        let row = row_among(rows.count, row);
        let first = usize::try_from(row).map_or(rows.first, |row| rows.first_showing(row));
        ui.update(slot, |state| state.value = row);
        rows::scroll_to(ui, slot, first);
        None
    }

    #[cfg(feature = "describe")]
    fn locate(&self, widget: &Widget, text: &[u8]) -> Option<Area> {
        let rows = rows_of(widget);
        let row = rows
            .visible()
            .find(|&row| items(widget).get(row) == Some(&Text(text)))?;
        Some(rows.row_area(row))
    }

    #[cfg(feature = "describe")]
    fn describe(&self, widget: &Widget, report: &mut crate::Report) {
        report.list("items", |list| {
            items(widget).iter().for_each(|item| list.text("", item))
        });
    }
}

/// `row` if there is such a row, or else -1.
pub(super) fn row_among(count: usize, row: i16) -> i16 {
    if (row as usize) < count { row } else { -1 }
}

fn rows_of<'w>(widget: &Widget<'w>) -> Rows<'w> {
    let count = widget.state.rows.map_or(items(widget).len(), usize::from);
    let room = (widget.area.height() / row_height(widget)).max(1) as usize;
    let width = widget.area.width() - if count > room { ARROW_COLUMN } else { 0 };
    Rows {
        first_area: widget.area.resized(width, row_height(widget)),
        first: widget.state.scroll.into(),
        count,
        room,
        column_widths: &[],
    }
}

/// The arrows that show: each one's place, and whether it points up.
fn arrows(widget: &Widget) -> impl Iterator<Item = (Area, bool)> + use<> {
    let (area, rows) = (widget.area, rows_of(widget));
    let height = row_height(widget).min(area.height() / 2);
    let at = |y| Area::new(area.right - ARROW_COLUMN, y, ARROW_COLUMN, height);
    let up = (rows.first > 0).then_some((at(area.top), true));
    up.into_iter()
        .chain((rows.first < rows.max_first()).then_some((at(area.bottom - height), false)))
}

/// The list's items from the .rcp file, or none if the app supplies the rows.
fn items<'w>(widget: &Widget<'w>) -> &'w [Text<'w>] {
    match (widget.kind, widget.state.rows) {
        (Kind::List(list), None) => list.items,
        _ => &[],
    }
}

fn row_height(widget: &Widget) -> i32 {
    i32::from(widget.font.height).max(1)
}

#[cfg(test)]
mod tests {
    use super::{
        super::sample::{object, show},
        *,
    };
    use crate::{graphics::assert_picture, ui::Slot};

    #[test]
    fn list_scrolls_to_its_chosen_row_and_shows_arrows() {
        let items = [b"A", b"B", b"C", b"D"].map(|item| Text(item));
        let list = palmetto_tables::List::new(&items);
        let list = object(Kind::List(&list), "", [1, 1, 20, 22]);
        #[rustfmt::skip]
        assert_picture(&show(&[list], |ui| ui.set_value(Slot(0), 2)), &[
            " #################### ",
            "#                    #",
            "#                    #",
            "#  ###               #",
            "#  #  #         #    #",
            "#  #  #        ###   #",
            "#  ###        #####  #",
            "#  #  #      ####### #",
            "#  #  #              #",
            "#  ###               #",
            "#                    #",
            "#                    #",
            "############         #",
            "############         #",
            "####  ######         #",
            "### ## ##### ####### #",
            "### ########  #####  #",
            "### ########   ###   #",
            "### ########    #    #",
            "### ## #####         #",
            "####  ######         #",
            "############         #",
            "############         #",
            " #################### ",
        ]);
    }
}

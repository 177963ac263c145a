//! The small picture of a keyboard that stands by the field with the focus. A tap on it opens the keyboard.

use embedded_graphics::geometry::Point;
use palmetto_tables::Kind;

use super::{Slot, Ui, Widget};
use crate::{Canvas, Event, graphics::Area, gray};

const WIDTH: i32 = 17;
const HEIGHT: i32 = 10;
/// The button keeps this far from the form's objects, and a tap that misses it by as much counts.
const MARGIN: i32 = 2;

pub(super) fn draw(area: Area, canvas: &mut Canvas) {
    let inside = area.grown(-1);
    canvas.fill_area(inside, gray::WHITE);
    canvas.rounded_frame(inside, gray::BLACK);
    for x in (2..WIDTH - 2).step_by(2) {
        canvas.pixel(area.corner() + Point::new(x, 2), gray::BLACK);
        canvas.pixel(area.corner() + Point::new(x, 4), gray::BLACK);
    }
    let space_bar = Area::new(area.left + 4, area.top + 7, WIDTH - 8, 1);
    canvas.fill_area(space_bar, gray::BLACK);
}

impl Ui<'_> {
    /// Where the front window's button is, if it shows.
    pub(crate) fn keyboard_button(&self) -> Option<Area> {
        self.front()?.keyboard_button
    }

    pub(super) fn is_on_keyboard_button(&self, point: Point) -> bool {
        (self.keyboard_button()).is_some_and(|area| area.grown(MARGIN).contains(point))
    }

    /// The event that opens the keyboard.
    pub(super) fn press_keyboard_button(&self) -> Option<Event> {
        Some(Event::Selected(self.id(self.edited_field()?)?))
    }

    /// Puts the button by a field, or takes it off that field's form.
    pub(super) fn show_keyboard_button(&mut self, field: Slot, show: bool) {
        let widget = self.widget(field).filter(|_| show);
        let new = widget.and_then(|field| self.free_place(&field));
        if let Some(window) = self.window_of_mut(field)
            && window.keyboard_button != new
        {
            let old = core::mem::replace(&mut window.keyboard_button, new);
            old.into_iter()
                .chain(new)
                .for_each(|area| self.dirty.add(area));
        }
    }

    /// The nearest place that no object may come to use: after the field, under it, or in the title bar.
    fn free_place(&self, field: &Widget) -> Option<Area> {
        let (area, form) = (field.area, field.window.area);
        let (last_column, under) = (form.right - WIDTH - MARGIN, area.bottom + MARGIN);
        let mut places = [
            (area.right + MARGIN, area.bottom - HEIGHT),
            (area.right - WIDTH, under),
            (last_column, under),
            (last_column, form.top + 1),
            (last_column - WIDTH, form.top + 1),
        ]
        .map(|(x, y)| Some(Area::new(x, y, WIDTH, HEIGHT)).filter(|&place| form.covers(place)));
        for other in self.widgets(field.window) {
            let taken = match other.kind {
                // A popup's list is drawn over everything, and a dialog's title leaves its ends free.
                Kind::List(_) if !other.visible => continue,
                Kind::Title if other.window.is_modal() => continue,
                _ => other.area.grown(MARGIN),
            };
            for place in &mut places {
                place.take_if(|place| place.touches(taken));
            }
        }
        places.into_iter().flatten().next()
    }
}

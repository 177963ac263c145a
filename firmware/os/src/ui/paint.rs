//! Drawing all that lies in one area of the screen, from back to front.

use palmetto_tables::ObjectId;

use super::{
    Cell, Overlay, Ui, Window, keyboard_button,
    state::{caret::Caret, widget::RING_WIDTH},
};
use crate::{Canvas, graphics::Area, gray};

/// What windows get from their owners.
pub(crate) trait Contents {
    /// Draws a gadget, or under a table's cells.
    fn draw(&self, window: &Window, gadget: ObjectId, canvas: &mut Canvas);

    /// Fills in the supplied cell at a row and a column.
    fn fill(&self, window: &Window, object: ObjectId, place: (usize, usize), cell: &mut Cell);
}

impl<'a> Ui<'a> {
    /// Draws what lies within the canvas's clip.
    pub(crate) fn paint(&self, canvas: &mut Canvas, contents: &dyn Contents) {
        let clip = canvas.clip_area();
        // `rposition` would divide by the size of a window.
        let covering =
            (0..self.windows.len()).rfind(|&index| self.windows[index].opaque_area().covers(clip));
        if covering.is_none() {
            canvas.fill_area(clip, gray::WHITE);
        }
        for window in &self.windows[covering.unwrap_or(0)..] {
            let canvas = &mut canvas.within(window.extent());
            if !canvas.clip_area().is_empty() {
                self.paint_window(window, canvas, contents);
            }
        }
        if let Some(ring) = self.ring_area() {
            let inner = ring.grown(-RING_WIDTH);
            // In play, the ring must be found at a glance against any scenery.
            let (band, line) = match self.front() {
                Some(Window { in_play: true, .. }) => (gray::WHITE, gray::BLACK),
                _ => (gray::LIGHT, gray::DARK),
            };
            canvas.sides(inner, RING_WIDTH, 0, band);
            canvas.rounded_frame(inner.grown(1), line);
        }
        match &self.overlay {
            Overlay::None => {}
            Overlay::Menu(menu) => menu.draw(canvas),
            Overlay::Picker(picker) => self.draw_picker(*picker, canvas, contents),
        }
        if let Some(bar) = &self.command_bar {
            bar.draw(canvas);
        }
    }

    fn paint_window(&self, window: &Window<'a>, canvas: &mut Canvas, contents: &dyn Contents) {
        canvas.fill_area(window.opaque_area(), gray::WHITE);
        // With its frame off the screen, a dialog's rounded corners would be stray dots.
        if window.is_modal() && window.area != Area::SCREEN {
            canvas.bold_frame(window.area, gray::BLACK);
        }
        let clip = canvas.clip_area();
        for (index, place) in self.places(window).iter().enumerate() {
            // An object that has no place yet gets one from `widget_in`.
            let may_show = || place.get().is_none_or(|place| place.shows_in(&clip));
            if may_show()
                && let Some(widget) = &self.widget_in(window, index)
                && may_show()
            {
                widget.behaviour.draw_contents(widget, canvas, contents);
                widget.behaviour.draw(widget, canvas);
            }
        }
        if let Some(area) = window.keyboard_button {
            keyboard_button::draw(area, canvas);
        }
        if let Some(caret) = window.caret.and_then(Caret::lit_area) {
            canvas.fill_area(caret, gray::BLACK);
        }
    }
}

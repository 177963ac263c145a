//! The help dialog: wrapped text that pages with one line of overlap.

use palmetto_tables::{ObjectId, Text};

use super::{Context, Dialog, Dialogs, Outcome, SYSTEM_EXTRAS, window_of};
use crate::{Canvas, Event, Key, Scroll, fonts::STANDARD, input::Keys, system, text, ui::Ui};

struct Help<'a> {
    text: Text<'a>,
    /// The first line that shows.
    top: i32,
}

impl Dialog for Help<'_> {
    fn handle(&mut self, event: Event, context: &mut Context) -> Outcome {
        match event {
            Event::Selected(system::HELP_DONE) => return Outcome::Close,
            Event::Selected(system::HELP_UP) | Event::KeyDown(Key::Up) => {
                self.scroll_text(Scroll::Pages(-1), context)
            }
            Event::Selected(system::HELP_DOWN) | Event::KeyDown(Key::Down) => {
                self.scroll_text(Scroll::Pages(1), context)
            }
            _ => {}
        }
        Outcome::Stay
    }

    fn scroll(&mut self, by: Scroll, context: &mut Context) -> Option<Event> {
        self.scroll_text(by, context);
        None
    }

    fn draw(&self, _: ObjectId, canvas: &mut Canvas, _: &Ui) {
        let lines = text::wrap(self.text.0, &STANDARD, canvas.bounds().width());
        canvas.stacked_lines(lines.skip(self.top as usize), &STANDARD);
    }
}

impl Help<'_> {
    /// Scrolls, and grays out an arrow that leads no further.
    fn scroll_text(&mut self, by: Scroll, context: &mut Context) {
        let page = context.area(system::HELP_PAGE);
        let visible_lines = page.height() / i32::from(STANDARD.height);
        let lines = text::wrap(self.text.0, &STANDARD, page.width()).count() as i32;
        let has_more_below = |top| top + visible_lines < lines;
        let step = by.lines(visible_lines);
        let last_top = match by {
            // The last page may be part empty, so that it too overlaps the one before by one line.
            Scroll::Pages(_) if has_more_below(self.top) => lines - 2,
            _ => (lines - visible_lines).max(self.top),
        };
        self.top = (self.top + step).min(last_top).max(0);
        context.set_enabled(system::HELP_UP, self.top > 0);
        context.set_enabled(system::HELP_DOWN, has_more_below(self.top));
        context.invalidate(system::HELP_PAGE);
    }
}

pub(crate) fn open<'a>(text: Text<'a>, dialogs: &mut Dialogs<'a>, context: &mut Context<'_, 'a>) {
    let window = window_of(system::HELP_FORM, &system::RESOURCES, &SYSTEM_EXTRAS);
    dialogs.open(window, context, |context| {
        context.ui.capture_keys_in_front(Keys::UP_AND_DOWN);
        let mut help = Help { text, top: 0 };
        help.scroll_text(Scroll::Lines(0), context);
        help
    });
}

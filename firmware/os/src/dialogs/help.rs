//! The help dialog: wrapped text that pages with one line of overlap.

use palmetto_tables::{ObjectId, Text};

use super::{Context, Dialog, Dialogs, Outcome, SYSTEM_EXTRAS, window_of};
use crate::{Canvas, Event, Key, fonts::STANDARD, input::Keys, system, text, ui::Ui};

struct Help<'a> {
    text: Text<'a>,
    /// The first line that shows.
    top: i32,
}

impl Dialog for Help<'_> {
    fn handle(&mut self, event: Event, context: &mut Context) -> Outcome {
        match event {
            Event::Selected(system::HELP_DONE) => return Outcome::Close,
            Event::Selected(system::HELP_UP) | Event::KeyDown(Key::Up) => self.turn(-1, context),
            Event::Selected(system::HELP_DOWN) | Event::KeyDown(Key::Down) => self.turn(1, context),
            _ => {}
        }
        Outcome::Stay
    }

    fn draw(&self, _: ObjectId, canvas: &mut Canvas, _: &Ui) {
        let lines = text::wrap(self.text.0, &STANDARD, canvas.bounds().width());
        canvas.stacked_lines(lines.skip(self.top as usize), &STANDARD);
    }
}

impl Help<'_> {
    /// Scrolls by this many pages, and grays out an arrow that leads no further.
    fn turn(&mut self, pages: i32, context: &mut Context) {
        let page = context.area(system::HELP_PAGE);
        let visible_lines = page.height() / i32::from(STANDARD.height);
        let lines = text::wrap(self.text.0, &STANDARD, page.width()).count() as i32;
        let has_more_below = |top| top + visible_lines < lines;
        if pages < 0 || has_more_below(self.top) {
            self.top = (self.top + pages * (visible_lines - 1)).max(0);
        }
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
        help.turn(0, context);
        help
    });
}

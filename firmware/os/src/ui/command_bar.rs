//! The command bar, which lies over the title after the command stroke. It asks for a letter, and then
//! names the menu item that has run. The same bar shows notices of text that was left out. It takes no input,
//! and does not pause a game.

use embedded_graphics::geometry::Point;
use palmetto_tables::{MenuItemId, Text};

use super::{Ui, overlay::menu::BAR};
use crate::{Canvas, Ticks, fonts::BOLD, gray, system::strings};

/// How long the bar waits for a stroke to begin.
const WAITING_TIME: Ticks = Ticks::from_millis(4000);
/// How long the bar shows what came of the letter.
const ANSWER_TIME: Ticks = Ticks::from_millis(1000);
const NOTICE_TIME: Ticks = Ticks::from_millis(3000);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Prompt,
    /// The bar says what came of this letter.
    Answer(u8),
    Notice,
}

#[derive(Clone, Copy)]
pub(super) struct CommandBar<'a> {
    purpose: Purpose,
    message: Text<'a>,
    pub(super) time_left: Ticks,
}

impl CommandBar<'_> {
    pub(super) fn draw(&self, canvas: &mut Canvas) {
        canvas.sheet(BAR);
        let (sign, width): (&[u8], _) = match self.purpose {
            Purpose::Prompt => (b"/_", 21),
            Purpose::Answer(letter) => (&[b'/', letter], 21),
            Purpose::Notice => (b"!", 12),
        };
        let tab = BAR.resized(width, BAR.height());
        let corner = tab.centered(BOLD.width(sign), tab.height());
        canvas.fill_area(tab, gray::BLACK);
        canvas.line(sign, corner, &BOLD, gray::WHITE);
        let corner = Point::new(tab.right + 4, BAR.top);
        (canvas.within(BAR)).line(self.message.0, corner, &BOLD, gray::BLACK);
    }
}

impl<'a> Ui<'a> {
    /// Whether the next letter that is written chooses a menu item.
    pub(crate) fn awaits_command(&self) -> bool {
        self.command_bar
            .is_some_and(|bar| bar.purpose == Purpose::Prompt)
    }

    /// Reports what the bar says, as `command` or as `notice`.
    #[cfg(feature = "describe")]
    pub(crate) fn describe_command_bar(&self, report: &mut crate::Report) {
        for (name, is_notice) in [("command", false), ("notice", true)] {
            match self.command_bar {
                Some(bar) if (bar.purpose == Purpose::Notice) == is_notice => {
                    report.text(name, bar.message)
                }
                _ => report.null(name),
            }
        }
    }

    pub(crate) fn has_notice(&self) -> bool {
        self.command_bar
            .is_some_and(|bar| bar.purpose == Purpose::Notice)
    }

    /// Tells the user something for a few seconds, while they go on with what they are doing.
    pub(crate) fn show_notice(&mut self, message: Text<'a>) {
        self.set_command_bar(Some(CommandBar {
            purpose: Purpose::Notice,
            message,
            time_left: NOTICE_TIME,
        }));
    }

    /// Starts waiting for a shortcut's letter, or starts the wait over.
    pub(crate) fn await_command(&mut self) {
        self.set_command_bar(Some(CommandBar {
            purpose: Purpose::Prompt,
            message: strings::COMMAND_PROMPT,
            time_left: WAITING_TIME,
        }));
    }

    /// Chooses the item of the front window's menu that has this shortcut, and says what came of it.
    pub(super) fn run_command(&mut self, letter: u8) -> Option<MenuItemId> {
        let item = self.shortcut_item(letter);
        if item.is_some() {
            self.interrupt();
        }
        self.set_command_bar(Some(CommandBar {
            purpose: Purpose::Answer(letter.to_ascii_uppercase()),
            message: item.map_or(strings::NO_COMMAND, |item| item.text),
            time_left: ANSWER_TIME,
        }));
        item.map(|item| item.id)
    }

    pub(crate) fn hide_command_bar(&mut self) {
        if self.command_bar.is_some() {
            self.set_command_bar(None);
        }
    }

    pub(super) fn advance_command_bar(&mut self, elapsed: Ticks) {
        match &mut self.command_bar {
            Some(bar) if bar.time_left > elapsed => bar.time_left -= elapsed,
            _ => self.hide_command_bar(),
        }
    }

    fn set_command_bar(&mut self, bar: Option<CommandBar<'a>>) {
        self.command_bar = bar;
        self.dirty.add(BAR.grown(2));
    }
}

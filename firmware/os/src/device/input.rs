//! Input on its way to the window in front.

use embedded_graphics::geometry::Point;
use palmetto_tables::Text;

use super::{Device, LAUNCHER, guard::Press};
use crate::{Edit, Event, Input, Key, Preferences, input::Keys, sound, ui::Layout};

/// How far off the screen the pen is followed. Apps can do arithmetic on it without overflow.
const PEN_RANGE: i32 = 1000;

/// The window in front, as far as the guard cares.
#[derive(Clone, Copy, Default)]
pub(super) struct Front<'a> {
    layout: Option<Layout<'a>>,
    depth: usize,
    is_in_play: bool,
}

impl Device<'_> {
    /// Gives the device something that the user did. It takes effect at once.
    #[inline(never)] // A profile can then tell the core's time from the host's.
    pub fn input(&mut self, input: Input) {
        // The app hears of elapsed time first, since that may change the form that the input lands on.
        self.flush_elapsed();
        self.settle();
        let is_press = matches!(
            input,
            Input::Char(_) | Input::PenDown(_) | Input::KeyDown(_)
        );
        let follows_slash = is_press && core::mem::take(&mut self.has_slash);
        let event = match input {
            Input::Focus(focused) => {
                self.set_focus(focused);
                None
            }
            Input::Seen => {
                self.guard.lower();
                None
            }
            Input::Clock(now) => {
                let before = self.os.today();
                self.os.clock.set_by_host(now);
                self.tell_of_new_day(before);
                None
            }
            _ if !self.focused => None,
            Input::PenDown(point) if self.admits(Input::PenDown(within_range(point))) => {
                self.os.ui.pen_down(within_range(point))
            }
            Input::PenMove(point) => self.os.ui.pen_move(within_range(point)),
            Input::PenUp => self.os.ui.pen_up(),
            Input::KeyDown(key) if !self.os.held.contains(key) => self.key_down(key),
            Input::KeyUp(key) if self.os.held.contains(key) => {
                self.os.held = self.os.held.without(key);
                self.os.ui.key_up(key)
            }
            Input::Char(character) if self.admits(input) => {
                self.type_char(character, follows_slash)
            }
            Input::Edit(edit) => self.edit(edit),
            Input::PenDown(_) | Input::KeyDown(_) | Input::KeyUp(_) | Input::Char(_) => None,
        };
        self.dispatch(event);
        if self.os.ui.editing.refusal.take().is_some() {
            self.os.play(sound::REFUSAL);
        }
        self.settle();
    }

    /// Whether text is being entered. The space bar, Enter and Backspace should then be sent as
    /// the characters ` `, `\n` and `\u{8}`, and not as buttons.
    pub fn wants_text(&self) -> bool {
        self.os.ui.is_editing() || self.has_keyboard() && !self.os.ui.has_overlay()
    }

    /// What has been cut or copied since the last call, for the host's own clipboard.
    pub fn take_copied(&mut self) -> Option<Text<'_>> {
        let editing = &mut self.os.ui.editing;
        core::mem::take(&mut editing.has_copied).then_some(Text(&editing.clipboard))
    }

    /// Where a finger that has landed at `point` was most likely meant to land: on a control that it has
    /// just missed, or else where it is. A host moves the whole of the finger's stroke by as much.
    pub fn aim(&self, point: Point) -> Point {
        let point = within_range(point);
        // A stroke may start at the very edge of a pad.
        match self.os.ui.aim(point, !self.has_keyboard()) {
            Some(aimed) => aimed,
            None if self.os.ui.has_dialog() => point,
            None => self.app().aim(point),
        }
    }

    /// Whether a tap here would now be ignored, unless [`Input::Seen`] came first.
    pub fn would_ignore_tap(&self, point: Point) -> bool {
        self.guard.holds(Press::Pen(within_range(point)))
    }

    /// Raises the guard if a dialog has come or gone. `by_time` says that no input brought it.
    pub(super) fn watch_front(&mut self, by_time: bool) {
        let ui = &self.os.ui;
        let new = Front {
            layout: ui.front().map(|front| front.layout),
            depth: ui.windows().len(),
            is_in_play: ui.is_in_play(),
        };
        let old = core::mem::replace(&mut self.front, new);
        let is_same = old
            .layout
            .zip(new.layout)
            .is_some_and(|(old, new)| old.is(new));
        let has_dialog = old.depth.max(new.depth) > 1;
        if new.is_in_play && !old.is_in_play {
            self.guard.lower();
        } else if !new.is_in_play && has_dialog && (!is_same || new.depth != old.depth) {
            self.guard
                .raise(new.depth > old.depth && (by_time || old.is_in_play));
        }
    }

    fn key_down(&mut self, key: Key) -> Option<Event> {
        self.os.held = self.os.held.with(key);
        match key {
            Key::Home => {
                self.os.next_app = Some(LAUNCHER);
                self.guard.lower();
                None
            }
            // Home with Up or Down changes the contrast, for a screen too faint to find Prefs on.
            Key::Up | Key::Down if self.os.held.contains(Key::Home) => {
                Preferences::step_contrast(&mut self.os, if key == Key::Up { 1 } else { -1 });
                self.deliver(Event::SavedDataChanged);
                None
            }
            _ if self.admits(Input::KeyDown(key)) => self.os.ui.key_down(key),
            _ => None,
        }
    }

    /// Gives an editing command to the keyboard dialog, or else to the field that has the focus.
    fn edit(&mut self, edit: Edit) -> Option<Event> {
        let (dialogs, mut context) = self.os.dialogs_and_context();
        match dialogs.front_mut(context.ui) {
            _ if context.ui.has_overlay() => None,
            Some(dialog) => {
                dialog.edit(edit, &mut context);
                None
            }
            None => context.ui.edit(edit),
        }
    }

    pub(super) fn has_keyboard(&self) -> bool {
        self.os.dialogs.has_keyboard_in_front(&self.os.ui)
    }

    /// A slash and a letter choose a menu item, as the menu shows.
    fn type_char(&mut self, character: char, follows_slash: bool) -> Option<Event> {
        if follows_slash && let Some(command) = self.os.ui.choose_shortcut(character) {
            return Some(command);
        }
        self.has_slash = character == '/' && !self.wants_text();
        self.os.ui.type_char(character)
    }

    /// Ends a press that this one overlaps, so that both count. Then says whether the guard lets it by.
    fn admits(&mut self, input: Input) -> bool {
        let overlaps = match input {
            Input::KeyDown(key) => key != Key::Menu && !self.os.ui.captured_keys().contains(key),
            _ => matches!(input, Input::PenDown(_)),
        };
        if overlaps && let Some(event) = self.os.ui.complete_press() {
            self.dispatch(Some(event));
            self.settle();
        }
        match input {
            Input::PenDown(point) => self.guard.admits(Press::Pen(point)),
            Input::KeyDown(Key::Action) | Input::Char(' ' | '\n' | '\r') => {
                self.guard.admits(Press::Action)
            }
            Input::KeyDown(key) if self.os.ui.is_in_play() && key != Key::Menu => true,
            Input::KeyDown(key) if self.guard.holds_everything() && key != Key::Menu => false,
            _ => {
                self.guard.lower();
                true
            }
        }
    }

    fn set_focus(&mut self, focused: bool) {
        if core::mem::replace(&mut self.focused, focused) && !focused {
            self.deliver(Event::Leaving);
            self.os.held = Keys::NONE;
            self.os.ui.release();
        }
    }
}

fn within_range(point: Point) -> Point {
    point
        .component_max(Point::new_equal(-PEN_RANGE))
        .component_min(Point::new_equal(PEN_RANGE))
}

//! The os's own dialogs, and the routing of each event to whoever owns the front window.

mod about;
pub(crate) mod alert;
mod help;
mod keyboard;

use palmetto_tables::{FormId, ObjectId};

use crate::{
    Canvas, Event, Os, launcher, system,
    ui::{Layout, Window},
};

/// Who owns a window.
#[derive(Clone, Copy)]
pub(crate) enum Role<'a> {
    /// The app: it gets a form's events as they are, and an alert's answer.
    App,
    /// Nobody: any button closes it.
    Notice,
    Help(help::Help<'a>),
    Keyboard(keyboard::Keyboard),
}

impl Role<'_> {
    /// Draws a gadget of one of the os's dialogs.
    pub(crate) fn draw(&self, canvas: &mut Canvas) {
        match self {
            Self::Help(help) => help.draw(canvas),
            Self::Keyboard(keyboard) => keyboard.draw(canvas),
            Self::App | Self::Notice => {}
        }
    }
}

impl<'a> Os<'a> {
    /// Gives an event to the front window's owner. What comes back is for the app.
    pub(crate) fn route(&mut self, event: Event) -> Option<Event> {
        let front = self.ui.front()?;
        match (front.role, front.layout, event) {
            (_, _, Event::Selected(Window::HELP_BUTTON)) => {
                self.open_help(front.resources.string(front.help()?)?);
            }
            (Role::App, Layout::Form(_), Event::Selected(id)) if self.ui.is_editable_field(id) => {
                self.open_keyboard_for(id);
            }
            (Role::App, Layout::Form(_), _) => return Some(event),
            (Role::App, Layout::Alert(table), Event::Selected(button)) => {
                self.close_front();
                return Some(Event::Answered(table.id, alert::button_index(button)));
            }
            (Role::Notice, _, Event::Selected(_)) => self.close_front(),
            (Role::Help(help), ..) => help.handle(event, self),
            (Role::Keyboard(keyboard), ..) => return keyboard.handle(event, self),
            _ => {}
        }
        None
    }

    pub(crate) fn close_front(&mut self) {
        self.ui.truncate(self.ui.windows().len().saturating_sub(1));
    }

    /// Opens one of the os's forms, and says whether there was room for it.
    fn open_dialog(&mut self, form: FormId, role: Role<'a>) -> bool {
        let resources = &system::RESOURCES;
        resources
            .form(form)
            .is_some_and(|form| self.ui.push(Window::form(form, &launcher::MANIFEST, role)))
    }

    fn set_dialog_text(&mut self, object: ObjectId, text: &[u8]) {
        if let Some(slot) = self.ui.find_in_front(object) {
            self.ui.set_text(slot, text);
        }
    }
}

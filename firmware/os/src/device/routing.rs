//! Passes each event, and each gadget to draw, to the owner of its window: the app or a dialog.

use palmetto_tables::ObjectId;

use super::Device;
use crate::{
    Canvas, Cell, Event, Tune,
    dialogs::help,
    sound,
    ui::{Contents, Window},
};

impl Device<'_> {
    /// Gives an event of the front window to that window's owner, and clicks for a control or a menu item.
    pub(super) fn dispatch(&mut self, event: Option<Event>) {
        let Some(event) = event else { return };
        if let Some(event) = self.route(event) {
            self.deliver(event);
        }
        if matches!(event, Event::Selected(_) | Event::Command(_)) {
            self.os.sound.get_or_insert_with(|| Tune::new(sound::CLICK));
        }
    }

    /// Gives each popup trigger whose rows come from the app the text of its chosen row.
    pub(super) fn label_triggers(&mut self) {
        if core::mem::take(&mut self.os.ui.has_stale_labels) {
            for slot in self.os.ui.slots() {
                if let Some(cell) = self.os.ui.label_of(slot, self) {
                    self.os.ui.set_text(slot, cell.codes());
                }
            }
        }
    }

    /// Lets the os's dialogs and services handle an event, and returns any event that is for the app.
    fn route(&mut self, event: Event) -> Option<Event> {
        let serve_field = self.os.manifest().serve_field;
        let (dialogs, mut context) = self.os.dialogs_and_context();
        let front = context.ui.front()?;
        match event {
            Event::Selected(Window::HELP_BUTTON) => {
                help::open(
                    front.resources.string(front.help()?)?,
                    dialogs,
                    &mut context,
                );
                None
            }
            _ if dialogs.owner(front).is_some() => dialogs.handle(event, &mut context),
            Event::Selected(id)
                if let Some(serve) = serve_field
                    && context.ui.is_editable_field(id) =>
            {
                serve(event, dialogs, &mut context)
            }
            Event::Command(_) => {
                let changed = serve_field.and_then(|serve| serve(event, dialogs, &mut context));
                if let Some(changed) = changed {
                    self.deliver(changed);
                }
                // The app gets the command too, since one of its own items may have an id of the Edit menu's.
                Some(event)
            }
            _ => Some(event),
        }
    }
}

impl Contents for Device<'_> {
    fn draw(&self, window: &Window, gadget: ObjectId, canvas: &mut Canvas) {
        match self.os.dialogs.owner(window) {
            Some(dialog) => dialog.draw(gadget, canvas, &self.os.ui),
            None => self.app().draw(gadget, canvas, &self.os),
        }
    }

    fn fill(
        &self,
        window: &Window,
        object: ObjectId,
        (row, column): (usize, usize),
        cell: &mut Cell,
    ) {
        match self.os.dialogs.owner(window) {
            Some(dialog) => dialog.cell(row, column, cell),
            None => self.app().cell(object, row, column, cell, &self.os),
        }
    }
}

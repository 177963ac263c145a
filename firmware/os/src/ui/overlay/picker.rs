//! Choosing a row of a list while the list takes all input: a popup list, or a list on the form
//! that Action has entered.

use super::Overlay;
use crate::{
    Canvas, Event, Key, gray,
    ui::{Contents, Slot, Ui, WidgetEvent},
};

#[derive(Clone, Copy)]
pub(in crate::ui) struct Picker {
    pub(in crate::ui) list: Slot,
    /// The popup trigger that opened it.
    trigger: Option<Slot>,
    /// The row that was chosen when the picker opened. Cancelling restores it.
    old_row: i16,
}

impl Ui<'_> {
    pub(in crate::ui) fn picker(&self) -> Option<Picker> {
        match self.overlay {
            Overlay::Picker(picker) => Some(picker),
            _ => None,
        }
    }

    pub(in crate::ui) fn open_picker(&mut self, list: Slot, trigger: Option<Slot>) {
        let old_row = self.value(trigger.unwrap_or(list));
        self.overlay = Overlay::Picker(Picker {
            list,
            trigger,
            old_row,
        });
        self.set_value(list, old_row.max(0));
        self.invalidate_picker(list);
    }

    pub(in crate::ui) fn steer_picker(&mut self, arrow: Key) {
        match (self.picker(), arrow) {
            (Some(picker), Key::Up | Key::Down) => {
                _ = self.send(picker.list, WidgetEvent::Key(arrow))
            }
            _ => self.interrupt(),
        }
    }

    pub(in crate::ui) fn draw_picker(
        &self,
        picker: Picker,
        canvas: &mut Canvas,
        contents: &dyn Contents,
    ) {
        if let Some(list) = &self.widget(picker.list) {
            canvas.fill_area(list.area, gray::WHITE);
            list.behaviour.draw_contents(list, canvas, contents);
            list.behaviour.draw(list, canvas);
            canvas.shadowed_frame(list.area);
        }
    }

    pub(in crate::ui) fn choose_picked(&mut self) -> Option<Event> {
        let picker = self.close_picker()?;
        let (row, owner) = (
            self.value(picker.list),
            picker.trigger.unwrap_or(picker.list),
        );
        if row < 0 {
            return None;
        }
        self.set_value(owner, row);
        Some(Event::Selected(self.widget(owner)?.id))
    }

    pub(in crate::ui) fn cancel_picker(&mut self) {
        if let Some(picker) = self.close_picker() {
            self.set_value(picker.list, picker.old_row);
        }
    }

    fn close_picker(&mut self) -> Option<Picker> {
        let picker = self.picker()?;
        self.invalidate_picker(picker.list);
        self.overlay = Overlay::None;
        Some(picker)
    }

    fn invalidate_picker(&mut self, list: Slot) {
        if let Some(area) = self.area(list) {
            self.dirty.add(area.grown(2));
        }
    }
}

//! Changing an object of an open form. Each change marks what it affects as dirty.

use embedded_graphics::geometry::Point;
use palmetto_tables::{Bitmap, KindTag, ObjectId, Text};

use super::attributes::State;
use crate::{
    graphics::Area,
    ui::{Capture, Slot, Ui, WidgetEvent},
};

impl<'a> Ui<'a> {
    pub(crate) fn area(&self, slot: Slot) -> Option<Area> {
        self.widget(slot).map(|widget| widget.area)
    }

    pub(crate) fn id(&self, slot: Slot) -> Option<ObjectId> {
        self.read_object(slot, |_, object| object.id)
    }

    pub(crate) fn kind(&self, slot: Slot) -> Option<KindTag> {
        self.read_object(slot, |_, object| object.kind.tag())
    }

    pub(crate) fn value(&self, slot: Slot) -> i16 {
        self.attributes.state(slot).map_or(0, |state| state.value)
    }

    /// The text that the object has in its table.
    pub(crate) fn table_text(&self, slot: Slot) -> Text<'a> {
        self.read_object(slot, |_, object| object.text)
            .unwrap_or(Text::EMPTY)
    }

    pub(crate) fn text(&self, slot: Slot) -> &[u8] {
        self.widget(slot).map_or(&[], |widget| widget.text)
    }

    pub(crate) fn set_text(&mut self, slot: Slot, text: &[u8]) {
        if self.editing.undo.is_some_and(|(field, _)| field == slot)
            && self.texts.get(slot) != Some(text)
        {
            self.editing.undo = None;
        }
        self.replace_text(slot, text);
        self.send(slot, WidgetEvent::Changed);
    }

    pub(in crate::ui) fn replace_text(&mut self, slot: Slot, text: &[u8]) {
        if self.texts.get(slot) != Some(text) {
            self.reshape(slot, Some(text), &mut |ui| ui.texts.set(slot, text));
        }
    }

    /// The length of the longest text that an object could be given.
    pub(crate) fn text_room(&self, slot: Slot) -> usize {
        self.texts.room_for(slot)
    }

    /// Whether an object has been given a picture. It has not if there was no room to note one.
    pub(crate) fn has_picture(&self, slot: Slot) -> bool {
        self.attributes.picture(slot).is_some()
    }

    pub(crate) fn set_picture(&mut self, slot: Slot, picture: &'a Bitmap<'a>) {
        let old = self.attributes.picture(slot);
        if !old.is_some_and(|old| core::ptr::eq(old, picture)) {
            self.reshape(slot, None, &mut |ui| {
                ui.attributes.set_picture(slot, picture)
            });
        }
    }

    /// Moves an object's top left corner, and returns whether there was room to note the move.
    pub(crate) fn move_object(&mut self, slot: Slot, corner: Point) -> bool {
        if self.attributes.corner(slot) == Some(corner) {
            return true;
        }
        let mut has_moved = false;
        self.reshape(slot, None, &mut |ui| {
            has_moved = ui.attributes.set_corner(slot, corner)
        });
        self.send(slot, WidgetEvent::Changed);
        // A control that leaves a resting pen is let go, as if the pen had slid off it.
        if matches!(self.capture, Capture::Pen(held, _) if held == slot)
            && self.behaviour(slot).is_some_and(|it| it.shows_press())
        {
            self.send(slot, WidgetEvent::PenMove);
        }
        has_moved
    }

    pub(crate) fn set_selects_on_press(&mut self, slot: Slot, selects: bool) {
        self.update(slot, |state| state.selects_on_press = selects);
    }

    pub(crate) fn set_visible(&mut self, slot: Slot, visible: bool) {
        self.update(slot, |state| state.visible = visible);
        self.send(slot, WidgetEvent::Changed);
    }

    pub(crate) fn set_enabled(&mut self, slot: Slot, enabled: bool) {
        self.update(slot, |state| state.enabled = enabled);
        self.send(slot, WidgetEvent::Changed);
    }

    pub(crate) fn set_value(&mut self, slot: Slot, value: i16) {
        self.send(slot, WidgetEvent::SetValue(value));
    }

    pub(crate) fn set_maximum(&mut self, slot: Slot, maximum: i16) {
        self.send(slot, WidgetEvent::SetMaximum(maximum));
    }

    pub(in crate::ui) fn update(&mut self, slot: Slot, change: impl FnOnce(&mut State)) {
        if let Some(mut state) = self.attributes.state(slot) {
            change(&mut state);
            self.set_state(slot, state);
        }
    }

    fn set_state(&mut self, slot: Slot, state: State) {
        if self.attributes.state_in_place(slot) == Some(&state) {
            return;
        }
        if self.capture.object() == Some(slot) && !(state.visible && state.enabled) {
            self.release();
        }
        self.reshape(slot, None, &mut |ui| ui.attributes.set_state(slot, state));
    }

    /// Makes a change that may alter an object's size or move the focus ring, and marks the old and the new areas
    /// as dirty. If the change is to `new_text`, the columns in which the old and new texts agree stay clean.
    fn reshape(&mut self, slot: Slot, new_text: Option<&[u8]>, change: &mut dyn FnMut(&mut Self)) {
        if self.dirty.is_everything() {
            change(self);
            return self.attributes.forget_place(slot);
        }
        // A label such as "Score: 12" mostly changes at its end. The rest need not cross the bus.
        let unchanged = new_text.map_or(0, |text| self.unchanged_width(slot, text));
        let (old_extent, old_ring) = (self.shown_extent(slot), self.ring_area());
        change(self);
        self.attributes.forget_place(slot);
        let (new_extent, new_ring) = (self.shown_extent(slot), self.ring_area());

        let mut invalidate = |area: Option<Area>, unchanged: i32| {
            if let Some(area) = area {
                self.dirty.add(Area {
                    left: area.left + unchanged,
                    ..area
                });
            }
        };
        invalidate(old_extent, unchanged);
        if new_extent != old_extent {
            invalidate(new_extent, unchanged);
        }
        if new_ring != old_ring {
            invalidate(old_ring, 0);
            invalidate(new_ring, 0);
        }
    }

    /// How many of an object's columns look the same with `new_text` as they do now.
    fn unchanged_width(&self, slot: Slot, new_text: &[u8]) -> i32 {
        let width = self.read_object(slot, |window, object| {
            let texts = [self.texts.get(slot).unwrap_or(object.text.0), new_text];
            let behaviour = window.behaviour(object);
            behaviour.unchanged_width(window, window.font(object), texts)
        });
        width.unwrap_or(0)
    }

    /// The area that an object draws on, unless it is hidden.
    fn shown_extent(&self, slot: Slot) -> Option<Area> {
        let place = self.place(slot)?;
        let is_popped_up = self.picker().is_some_and(|picker| picker.list == slot);
        (place.visible || is_popped_up).then_some(place.extent)
    }
}

//! What can change about the objects of the open forms, whose tables are read-only.
//!
//! All windows share one pool, so that memory goes to the form that needs it.

use core::cell::OnceCell;

use embedded_graphics::geometry::Point;
use heapless::Vec;
use palmetto_tables::{Bitmap, Form, Object};

use super::place::Place;

const MAX_OBJECTS: usize = Form::MAX_OBJECTS;
/// Enough for the launcher's icons and a few more.
pub(crate) const MAX_PICTURES: usize = 16;
/// Few objects ever move, so their places are in a list of their own and not in every [`State`].
pub(crate) const MAX_MOVED: usize = 16;
/// How far from its form's corner an object can be moved, in pixels.
const MAX_DISTANCE: i32 = 1000;

/// Names one object among those of all the open windows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Slot(pub(in crate::ui) u8);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(align(4))] // Unaligned, each copy would be a call to `memcpy`.
pub(in crate::ui) struct State {
    pub(in crate::ui) visible: bool,
    pub(in crate::ui) enabled: bool,
    /// By the kind of object: 1 for on, the chosen row or cell (-1 for none), the caret, or a slider's number.
    pub(in crate::ui) value: i16,
    /// The greatest `value`, for an object whose range the app can change.
    pub(in crate::ui) maximum: i16,
    /// How many rows, lines or characters have scrolled out of view.
    pub(in crate::ui) scroll: u16,
    /// How far a field's selection reaches from its caret, in characters to the right.
    pub(in crate::ui) selected: i16,
    /// How many rows the app or dialog supplies, once it has called `set_rows`.
    pub(in crate::ui) rows: Option<u16>,
    pub(in crate::ui) has_grid: bool,
    pub(in crate::ui) highlights_rows: bool,
    /// How many cells at the start of a table, and at its end, cannot be chosen.
    pub(in crate::ui) blank_cells: [u8; 2],
    /// Whether a field shows its caret although it does not have the focus. The arrows pass such a field by.
    pub(in crate::ui) always_has_caret: bool,
    /// See [`Os::set_selects_on_press`](crate::Os::set_selects_on_press).
    pub(in crate::ui) selects_on_press: bool,
}

impl State {
    pub(in crate::ui) fn new(object: &Object, value: i16) -> Self {
        Self {
            visible: object.usable,
            enabled: object.enabled,
            value,
            maximum: 0,
            scroll: 0,
            selected: 0,
            rows: None,
            has_grid: false,
            highlights_rows: false,
            blank_cells: [0; 2],
            always_has_caret: false,
            selects_on_press: false,
        }
    }
}

pub(in crate::ui) struct Attributes<'a> {
    states: Vec<State, MAX_OBJECTS>,
    places: Vec<OnceCell<Place>, MAX_OBJECTS>,
    pictures: Vec<(Slot, &'a Bitmap<'a>), MAX_PICTURES>,
    /// The top left corner of each object that has been moved, from its form's corner.
    corners: Vec<(Slot, [i16; 2]), MAX_MOVED>,
}

impl<'a> Attributes<'a> {
    pub(in crate::ui) const fn new() -> Self {
        Self {
            states: Vec::new(),
            places: Vec::new(),
            pictures: Vec::new(),
            corners: Vec::new(),
        }
    }

    /// How many more objects fit.
    pub(in crate::ui) fn room(&self) -> usize {
        MAX_OBJECTS - self.states.len()
    }

    pub(in crate::ui) fn next_slot(&self) -> Slot {
        Slot(self.states.len() as u8)
    }

    pub(in crate::ui) fn push(&mut self, state: State) {
        let has_room = self.states.push(state).is_ok() && self.places.push(OnceCell::new()).is_ok();
        debug_assert!(has_room, "callers check for room");
    }

    /// Forgets `first` and every slot after it.
    pub(in crate::ui) fn truncate(&mut self, first: Slot) {
        self.states.truncate(first.0.into());
        self.places.truncate(first.0.into());
        while let Some(index) = self.pictures.iter().position(|&(slot, _)| slot >= first) {
            self.pictures.swap_remove(index);
        }
        self.corners.retain(|&(slot, _)| slot < first);
    }

    pub(in crate::ui) fn state(&self, slot: Slot) -> Option<State> {
        self.state_in_place(slot).copied()
    }

    /// For a hot path: taking a state out of an `Option` costs a slow, unaligned copy.
    pub(in crate::ui) fn state_in_place(&self, slot: Slot) -> Option<&State> {
        self.states.get(usize::from(slot.0))
    }

    pub(in crate::ui) fn set_state(&mut self, slot: Slot, state: State) {
        if let Some(old) = self.states.get_mut(usize::from(slot.0)) {
            *old = state;
        }
    }

    /// The places of all open objects by slot, as far as they are remembered.
    pub(in crate::ui) fn places(&self) -> &[OnceCell<Place>] {
        &self.places
    }

    pub(in crate::ui) fn forget_place(&mut self, slot: Slot) {
        if let Some(place) = self.places.get_mut(usize::from(slot.0)) {
            *place = OnceCell::new();
        }
    }

    pub(in crate::ui) fn picture(&self, slot: Slot) -> Option<&'a Bitmap<'a>> {
        self.pictures
            .iter()
            .find(|entry| entry.0 == slot)
            .map(|entry| entry.1)
    }

    /// Where an object has been moved to, from its form's corner.
    pub(in crate::ui) fn corner(&self, slot: Slot) -> Option<Point> {
        let &(_, [x, y]) = self.corners.iter().find(|entry| entry.0 == slot)?;
        Some(Point::new(x.into(), y.into()))
    }

    /// Returns whether there was room to note the object's new place.
    pub(in crate::ui) fn set_corner(&mut self, slot: Slot, corner: Point) -> bool {
        let corner = [corner.x, corner.y].map(|it| it.clamp(-MAX_DISTANCE, MAX_DISTANCE) as i16);
        self.corners.retain(|entry| entry.0 != slot);
        self.corners.push((slot, corner)).is_ok()
    }

    /// With no room, the object keeps the picture from its table.
    pub(in crate::ui) fn set_picture(&mut self, slot: Slot, picture: &'a Bitmap<'a>) {
        match self.pictures.iter_mut().find(|entry| entry.0 == slot) {
            Some(entry) => entry.1 = picture,
            None => _ = self.pictures.push((slot, picture)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_sixteen_objects_moved_only_those_can_move_again() {
        let (mut attributes, far) = (Attributes::new(), Point::new(i32::MAX, -5));
        assert!((0..16).all(|slot| attributes.set_corner(Slot(slot), Point::zero())));
        assert!(!attributes.set_corner(Slot(16), far) && attributes.set_corner(Slot(3), far));
        let corners = [16, 3].map(|slot| attributes.corner(Slot(slot)));
        assert_eq!(corners, [None, Some(Point::new(1000, -5))]);
    }
}

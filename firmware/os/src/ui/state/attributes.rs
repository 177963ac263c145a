//! What can change about the objects of the open forms, whose tables are read-only.
//!
//! All windows share one pool, so that memory goes to the form that needs it.

use heapless::Vec;
use palmetto_tables::{Bitmap, Object};

const MAX_OBJECTS: usize = 192;
/// Enough for the launcher's icons and a few more.
const MAX_PICTURES: usize = 16;

/// Names one object among those of all the open windows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Slot(pub(in crate::ui) u8);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(align(4))] // Unaligned, each copy would be a call to `memcpy`.
pub(in crate::ui) struct State {
    pub(in crate::ui) visible: bool,
    pub(in crate::ui) enabled: bool,
    /// What [`Os::value`](crate::Os::value) gives.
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
    /// Whether a field shows its caret although it does not have the focus. The arrows pass such a field by.
    pub(in crate::ui) always_has_caret: bool,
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
            always_has_caret: false,
        }
    }
}

pub(in crate::ui) struct Attributes<'a> {
    states: Vec<State, MAX_OBJECTS>,
    pictures: Vec<(Slot, &'a Bitmap<'a>), MAX_PICTURES>,
}

impl<'a> Attributes<'a> {
    pub(in crate::ui) const fn new() -> Self {
        Self {
            states: Vec::new(),
            pictures: Vec::new(),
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
        let pushed = self.states.push(state);
        debug_assert!(pushed.is_ok(), "callers check for room");
    }

    /// Forgets `first` and every slot after it.
    pub(in crate::ui) fn truncate(&mut self, first: Slot) {
        self.states.truncate(first.0.into());
        while let Some(index) = self.pictures.iter().position(|&(slot, _)| slot >= first) {
            self.pictures.swap_remove(index);
        }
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

    pub(in crate::ui) fn picture(&self, slot: Slot) -> Option<&'a Bitmap<'a>> {
        self.pictures
            .iter()
            .find(|entry| entry.0 == slot)
            .map(|entry| entry.1)
    }

    /// With no room, the object keeps the picture from its table.
    pub(in crate::ui) fn set_picture(&mut self, slot: Slot, picture: &'a Bitmap<'a>) {
        match self.pictures.iter_mut().find(|entry| entry.0 == slot) {
            Some(entry) => entry.1 = picture,
            None => _ = self.pictures.push((slot, picture)),
        }
    }
}

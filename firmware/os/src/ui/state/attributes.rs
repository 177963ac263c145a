//! What can change about the objects of the open forms, whose tables are read-only.
//!
//! All windows share one pool, so that memory goes to the form that needs it.

use core::ops::Range;

use heapless::Vec;
use palmetto_tables::{Bitmap, Object};

const MAX_OBJECTS: usize = 192;
/// Enough for the launcher's icons and a few more.
const MAX_PICTURES: usize = 16;
const MAX_TEXTS: usize = 32;
const TEXT_BYTES: usize = 768;

/// Names one object among those of all the open windows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Slot(pub(in crate::ui) u8);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(align(4))] // Or each copy is a call to `memcpy`.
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
    /// How many rows its window's owner supplies, if it does.
    pub(in crate::ui) rows: Option<u16>,
    pub(in crate::ui) has_grid: bool,
    pub(in crate::ui) highlights_rows: bool,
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
        }
    }
}

pub(in crate::ui) struct Attributes<'a> {
    states: Vec<State, MAX_OBJECTS>,
    pictures: Vec<(Slot, &'a Bitmap<'a>), MAX_PICTURES>,
    /// The owner and length of each text in `text_bytes`, in order.
    texts: Vec<(Slot, u16), MAX_TEXTS>,
    text_bytes: Vec<u8, TEXT_BYTES>,
    /// An object, and a later one that has no text but that one's.
    shared: Option<(Slot, Slot)>,
}

impl<'a> Attributes<'a> {
    pub(in crate::ui) const fn new() -> Self {
        Self {
            states: Vec::new(),
            pictures: Vec::new(),
            texts: Vec::new(),
            text_bytes: Vec::new(),
            shared: None,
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
        self.shared.take_if(|&mut (_, sharer)| sharer >= first);
        while let Some(index) = self.pictures.iter().position(|&(slot, _)| slot >= first) {
            self.pictures.swap_remove(index);
        }
        while let Some(&(slot, _)) = self.texts.iter().find(|&&(slot, _)| slot >= first) {
            self.remove_text(slot);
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

    pub(in crate::ui) fn share_text(&mut self, owner: Slot, sharer: Slot) {
        self.shared = Some((owner, sharer));
    }

    /// Whose text an object shows: its own, unless it shares another's.
    pub(in crate::ui) fn text_owner(&self, slot: Slot) -> Slot {
        match self.shared {
            Some((owner, sharer)) if sharer == slot => owner,
            _ => slot,
        }
    }

    pub(in crate::ui) fn text_sharer(&self, slot: Slot) -> Option<Slot> {
        self.shared
            .and_then(|(owner, sharer)| (owner == slot).then_some(sharer))
    }

    pub(in crate::ui) fn text(&self, slot: Slot) -> Option<&[u8]> {
        self.text_bytes.get(self.locate(self.text_owner(slot))?.1)
    }

    /// Text that does not fit is cut off. With no room for another text at all, the object keeps
    /// the one from its table.
    pub(in crate::ui) fn set_text(&mut self, slot: Slot, text: &[u8]) {
        let slot = self.text_owner(slot);
        self.remove_text(slot);
        let text = &text[..text.len().min(TEXT_BYTES - self.text_bytes.len())];
        if self.texts.push((slot, text.len() as u16)).is_ok() {
            let _ = self.text_bytes.extend_from_slice(text); // It was cut to fit.
        }
    }

    /// How long a text this object could be given.
    pub(in crate::ui) fn text_room(&self, slot: Slot) -> usize {
        match self.text(slot) {
            None if self.texts.is_full() => 0,
            old => TEXT_BYTES - self.text_bytes.len() + old.map_or(0, <[u8]>::len),
        }
    }

    fn remove_text(&mut self, slot: Slot) {
        if let Some((index, bytes)) = self.locate(slot) {
            self.texts.remove(index);
            self.text_bytes.drain(bytes);
        }
    }

    fn locate(&self, slot: Slot) -> Option<(usize, Range<usize>)> {
        let mut start = 0;
        for (index, &(owner, length)) in self.texts.iter().enumerate() {
            let end = start + usize::from(length);
            if owner == slot {
                return Some((index, start..end));
            }
            start = end;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn replacing_one_text_leaves_the_others() {
        let mut pool = Attributes::new();
        pool.set_text(Slot(1), b"one");
        pool.set_text(Slot(2), b"two");
        pool.set_text(Slot(1), b"longer");
        assert_eq!(pool.text(Slot(1)), Some(&b"longer"[..]));
        assert_eq!(pool.text(Slot(2)), Some(&b"two"[..]));
    }

    #[test]
    fn closing_a_window_frees_its_text() {
        let mut pool = Attributes::new();
        pool.set_text(Slot(5), &[b'x'; TEXT_BYTES - 2]);
        pool.set_text(Slot(1), b"cut off");
        assert_eq!(pool.text(Slot(1)), Some(&b"cu"[..]));
        pool.truncate(Slot(5));
        pool.set_text(Slot(1), b"cut off");
        assert_eq!(
            (pool.text(Slot(1)), pool.text(Slot(5))),
            (Some(&b"cut off"[..]), None)
        );
    }
}

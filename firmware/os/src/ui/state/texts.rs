//! The texts that the open objects have been given at run time.
//!
//! All windows share one pool, so that memory goes to the form that needs it.

use core::ops::Range;

use heapless::Vec;
use palmetto_tables::Form;

use crate::ui::Slot;

/// How much of the pool an app's texts can fill.
pub(crate) const MAX_APP_BYTES: usize = 3072;
/// The rest is for what the user types and for the os's dialogs, which must work however much an app has
/// set. It holds the keyboard's copy of a full field, and an alert over that.
pub(crate) const RESERVED_BYTES: usize = 1000;
const MAX_BYTES: usize = MAX_APP_BYTES + RESERVED_BYTES;

const _: () = assert!(Form::MAX_FIELD_CHARACTERS < MAX_APP_BYTES);

pub(in crate::ui) struct Texts {
    /// The object and the length of each text in `bytes`, in order.
    index: Vec<(Slot, u16), { Form::MAX_OBJECTS }>,
    bytes: Vec<u8, MAX_BYTES>,
}

impl Texts {
    pub(in crate::ui) const fn new() -> Self {
        Self {
            index: Vec::new(),
            bytes: Vec::new(),
        }
    }

    pub(in crate::ui) fn get(&self, slot: Slot) -> Option<&[u8]> {
        self.bytes.get(self.locate(slot)?.1)
    }

    /// Text that does not fit is cut off.
    pub(super) fn set(&mut self, slot: Slot, text: &[u8]) {
        // A score or a clock mostly keeps its length, and then no other text has to move.
        if let Some((_, old)) = self.locate(slot)
            && old.len() == text.len()
        {
            return self.bytes[old].copy_from_slice(text);
        }
        self.remove(slot);
        let text = &text[..text.len().min(MAX_BYTES - self.bytes.len())];
        let _ = self.index.push((slot, text.len() as u16)); // It has room for every object.
        let _ = self.bytes.extend_from_slice(text); // It was cut to fit.
    }

    /// Forgets the texts of `first` and of every slot after it.
    pub(in crate::ui) fn truncate(&mut self, first: Slot) {
        while let Some(&(slot, _)) = self.index.iter().rfind(|entry| entry.0 >= first) {
            self.remove(slot);
        }
    }

    /// The length of the longest text that this object could be given.
    pub(in crate::ui) fn room_for(&self, slot: Slot) -> usize {
        MAX_BYTES - self.bytes.len() + self.get(slot).map_or(0, <[u8]>::len)
    }

    fn remove(&mut self, slot: Slot) {
        if let Some((position, old)) = self.locate(slot) {
            self.index.remove(position);
            self.bytes.drain(old);
        }
    }

    /// Where an object's text is in `index`, and in `bytes`.
    fn locate(&self, slot: Slot) -> Option<(usize, Range<usize>)> {
        let mut start = 0;
        for (position, &(owner, length)) in self.index.iter().enumerate() {
            let end = start + usize::from(length);
            if owner == slot {
                return Some((position, start..end));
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
        let mut texts = Texts::new();
        texts.set(Slot(1), b"one");
        texts.set(Slot(2), b"two");
        texts.set(Slot(1), b"longer");
        assert_eq!(texts.get(Slot(1)), Some(&b"longer"[..]));
        assert_eq!(texts.get(Slot(2)), Some(&b"two"[..]));
    }

    #[test]
    fn text_is_cut_to_the_room_that_is_left() {
        let mut texts = Texts::new();
        texts.set(Slot(5), &[b'x'; MAX_BYTES - 2]);
        assert_eq!(texts.room_for(Slot(1)), 2);
        texts.set(Slot(1), b"cut off");
        assert_eq!(texts.get(Slot(1)), Some(&b"cu"[..]));
    }

    #[test]
    fn closing_a_window_frees_its_texts_alone() {
        let mut texts = Texts::new();
        for (slot, text) in [(7, b"dialog"), (1, b"behind"), (5, b"dialog")] {
            texts.set(Slot(slot), text);
        }
        texts.truncate(Slot(5));
        let left = [1, 5, 7].map(|slot| texts.get(Slot(slot)));
        assert_eq!(left, [Some(&b"behind"[..]), None, None]);
        assert_eq!(texts.room_for(Slot(5)), MAX_BYTES - 6);
    }
}

//! The texts that a window's objects have been given at run time.

use core::ops::Range;

use heapless::Vec;

use crate::ui::Slot;

const MAX_TEXTS: usize = 48;
const MAX_BYTES: usize = 768;

pub(in crate::ui) struct Texts {
    /// The object and the length of each text in `bytes`, in order.
    index: Vec<(Slot, u16), MAX_TEXTS>,
    bytes: Vec<u8, MAX_BYTES>,
}

impl Texts {
    pub(super) const fn new() -> Self {
        Self {
            index: Vec::new(),
            bytes: Vec::new(),
        }
    }

    pub(in crate::ui) fn get(&self, slot: Slot) -> Option<&[u8]> {
        self.bytes.get(self.locate(slot)?.1)
    }

    /// Text that does not fit is cut off. With no room for another text at all, the object keeps
    /// the text from its table.
    pub(super) fn set(&mut self, slot: Slot, text: &[u8]) {
        if let Some((position, old)) = self.locate(slot) {
            self.index.remove(position);
            self.bytes.drain(old);
        }
        let text = &text[..text.len().min(MAX_BYTES - self.bytes.len())];
        if self.index.push((slot, text.len() as u16)).is_ok() {
            let _ = self.bytes.extend_from_slice(text); // It was cut to fit.
        }
    }

    /// The length of the longest text that this object could be given.
    pub(in crate::ui) fn room_for(&self, slot: Slot) -> usize {
        match self.get(slot) {
            None if self.index.is_full() => 0,
            old => MAX_BYTES - self.bytes.len() + old.map_or(0, <[u8]>::len),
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
}

//! The clipboard that all fields share.

use heapless::Vec;

use super::editing::{Codes, Refusal};
use crate::text;

pub(crate) struct Clipboard {
    pub(crate) codes: Codes,
    /// Why `codes` lacks a part of the host's text, if it does.
    pub(in crate::ui) loss: Option<Refusal>,
    /// Whether the host has yet to hear what has been cut or copied.
    pub(crate) has_copied: bool,
    /// Whether the host has a clipboard, from which Edit > Paste takes its text.
    pub(crate) is_shared: bool,
    /// Whether the host has yet to hear that Edit > Paste has been chosen.
    pub(crate) is_wanted: bool,
}

impl Clipboard {
    pub(super) const fn new() -> Self {
        Self {
            codes: Vec::new(),
            loss: None,
            has_copied: false,
            is_shared: false,
            is_wanted: false,
        }
    }

    /// Takes as much of the host's text as Palm Latin can express and a field can hold.
    pub(crate) fn fill(&mut self, text: &str) {
        self.codes.clear();
        self.loss = None;
        let mut characters = text.chars().peekable();
        while let Some(character) = characters.next() {
            let code = match character {
                '\r' if characters.peek() == Some(&'\n') => continue,
                '\r' | '\n' | '\u{2028}' | '\u{2029}' => Some(b'\n'),
                '\t' => Some(b' '),
                // These have no width, so nobody misses them.
                '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}' | '\u{FEFF}' => {
                    continue;
                }
                _ if character.is_control() => continue,
                _ => text::nearest(character),
            };
            match code.map(|code| self.codes.push(code)) {
                Some(Ok(())) => {}
                Some(Err(_)) => self.loss = Some(Refusal::Full.and(self.loss)),
                None => self.loss = Some(Refusal::Foreign.and(self.loss)),
            }
        }
    }
}

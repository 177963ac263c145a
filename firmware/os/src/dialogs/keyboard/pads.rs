//! The Write page's two pads, which show the ink and read it.

use embedded_graphics::geometry::Point;
use palmetto_tables::ObjectId;

use super::{Keyboard, ids};
use crate::{
    Canvas,
    dialogs::Context,
    fonts::STANDARD,
    gray,
    handwriting::{
        self, BACKSPACE, COMMANDS, CROSS, DIGITS, Ink, LETTERS, NOTHING, PUNCTUATION, SHIFT,
    },
    ui::{Refusal, Shift, Ui},
};

pub(super) const PADS: [ObjectId; 2] = [ids::LETTERS_PAD, ids::DIGITS_PAD];

impl Keyboard {
    pub(super) fn follow_pen(&mut self, pen: Point, is_new_stroke: bool, context: &mut Context) {
        if is_new_stroke {
            self.wipe_ink(context.ui);
            self.refusal = None;
            context.invalidate(ids::STATUS);
        }
        if let Some(changed) = self.ink.extend(pen) {
            context.ui.dirty.add(changed);
        }
    }

    /// Returns the character of the stroke that has just ended. A stroke that only shifts, or that cannot
    /// be read, has none.
    pub(super) fn read_stroke(&mut self, pad: ObjectId, context: &mut Context) -> Option<u8> {
        let (shift, is_tap) = (self.shift(context.ui), self.ink.is_tap());
        let code = match (shift, pad) {
            _ if is_tap => Some(b'.'),
            (Shift::Punctuation, _) => handwriting::read(&self.ink, &[PUNCTUATION]),
            (_, ids::LETTERS_PAD) => handwriting::read(&self.ink, &[COMMANDS, LETTERS]),
            _ => handwriting::read(&self.ink, &[COMMANDS, DIGITS]),
        };
        // The second stroke of an X is also the stroke for Return.
        let follows_cross = core::mem::replace(&mut self.is_crossing, code == Some(CROSS));
        let code = match code {
            Some(b'\n') if follows_cross => b'X',
            Some(NOTHING) | None => {
                context.ui.editing.refusal = Some(Refusal::Unread);
                invalidate(context);
                return None;
            }
            Some(code) => code,
        };
        self.wipe_ink(context.ui);
        match (code, self.shift) {
            (_, Some(Shift::Punctuation)) => {
                self.shift = self.is_lock_waiting.then_some(Shift::Lock);
                return Some(code).filter(|&code| code != BACKSPACE);
            }
            _ if is_tap => {
                self.is_lock_waiting = shift == Shift::Lock;
                self.shift = Some(Shift::Punctuation);
            }
            (BACKSPACE, Some(Shift::Once)) => self.shift = None,
            (CROSS, _) => {}
            (SHIFT, _) => self.press_shift(context.ui),
            _ if shift == Shift::Off => return Some(code.to_ascii_lowercase()),
            _ => return Some(code),
        }
        None
    }

    pub(super) fn wipe_ink(&mut self, ui: &mut Ui) {
        if let Some(inked) = core::mem::take::<Ink>(&mut self.ink).extent() {
            ui.dirty.add(inked);
        }
    }

    pub(super) fn draw_pad(&self, pad: ObjectId, canvas: &mut Canvas) {
        let inside = canvas.bounds().grown(-1);
        let hint = match pad {
            ids::LETTERS_PAD => ids::strings::LETTERS_HINT,
            _ => ids::strings::DIGITS_HINT,
        };
        canvas.square_frame(inside, gray::BLACK);
        canvas.line(
            hint.0,
            Point::new(inside.left + 2, inside.bottom - 11),
            &STANDARD,
            gray::LIGHT,
        );
        let is_refused = self.refusal == Some(Refusal::Unread);
        self.ink.draw(
            &mut canvas.within(inside),
            if is_refused { gray::LIGHT } else { gray::BLACK },
        );
    }
}

/// Has both pads drawn again, and with them the keys, which lie in the same place.
pub(super) fn invalidate(context: &mut Context) {
    PADS.into_iter().for_each(|pad| context.invalidate(pad));
}

//! The Write page's two pads, which show the ink and read it.

use embedded_graphics::geometry::Point;
use palmetto_tables::ObjectId;

use super::{Keyboard, ids};
use crate::{
    Canvas, Event,
    dialogs::{Context, Dialog, Outcome},
    fonts::STANDARD,
    gray,
    handwriting::{Ink, Pad},
    ui::{Refusal, Ui, Written},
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

    /// Obeys the stroke that has just ended. The ink of a stroke that is refused stays on the pad.
    pub(super) fn read_stroke(&mut self, gadget: ObjectId, context: &mut Context) -> Outcome {
        let pad = match gadget {
            ids::LETTERS_PAD => Pad::Letters,
            _ => Pad::Digits,
        };
        let written = context.ui.read_stroke(&self.ink, pad);
        self.write(written, context);
        if self.refusal == Some(Refusal::Unread) {
            invalidate(context);
        } else {
            self.wipe_ink(context.ui);
        }
        match written {
            Written::Command(item) => self.handle(Event::Command(item), context),
            _ => Outcome::Stay,
        }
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

//! The caret of the front window, which blinks.

use crate::{
    Ticks,
    graphics::Area,
    ui::{Slot, Ui},
};

const HALF_PERIOD: Ticks = Ticks::from_millis(500);

#[derive(Clone, Copy)]
pub(in crate::ui) struct Caret {
    area: Area,
    lit: bool,
    /// The time until it next turns on or off.
    pub(in crate::ui) left: Ticks,
}

impl Ui<'_> {
    pub(in crate::ui) fn caret(&self) -> Option<Caret> {
        self.front()?.caret
    }

    /// Moves or removes the caret of an object's window. Its blinking starts over, so that it stays lit while the user types.
    pub(crate) fn set_caret(&mut self, slot: Slot, area: Option<Area>) {
        let new = area.map(|area| Caret {
            area,
            lit: true,
            left: HALF_PERIOD,
        });
        if let Some(window) = self.window_of_mut(slot) {
            for caret in core::mem::replace(&mut window.caret, new)
                .into_iter()
                .chain(new)
            {
                self.dirty.add(caret.area);
            }
        }
    }

    pub(in crate::ui) fn blink(&mut self, elapsed: Ticks) {
        if let Some(caret) = self
            .windows
            .last_mut()
            .and_then(|front| front.caret.as_mut())
        {
            caret.left -= elapsed;
            if caret.left == Ticks::ZERO {
                (caret.lit, caret.left) = (!caret.lit, HALF_PERIOD);
                self.dirty.add(caret.area);
            }
        }
    }
}

impl Caret {
    pub(in crate::ui) fn lit_area(self) -> Option<Area> {
        self.lit.then_some(self.area)
    }
}

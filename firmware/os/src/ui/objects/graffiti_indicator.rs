//! The shift indicator: a small symbol that shows whether the next character will be a capital or a
//! punctuation mark.

use super::Behaviour;
use crate::{
    Canvas,
    graphics::Area,
    gray,
    ui::{Ui, Widget},
};

/// The keyboard's shift state. The indicator stores it as its value, cast to `i16`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shift {
    Off,
    /// The next letter is a capital.
    Once,
    Lock,
    /// The next stroke is a punctuation mark.
    Punctuation,
}

pub(super) struct GraffitiIndicator;

impl Behaviour for GraffitiIndicator {
    #[cfg(any(test, feature = "describe"))]
    fn keyword(&self) -> &'static str {
        "graffitistateindicator"
    }

    fn extent(&self, widget: &Widget) -> Area {
        widget.area.resized(9, 10)
    }

    fn shows_shift(&self) -> bool {
        true
    }

    fn draw(&self, widget: &Widget, canvas: &mut Canvas) {
        // The rows of each sign, by how far they reach to either side of the middle.
        let rows: &[u8] = match widget.state.value {
            value if value == Shift::Once as i16 => &[1, 2, 3, 4, 2, 2, 2],
            value if value == Shift::Lock as i16 => &[1, 2, 3, 4, 2, 2, 2, 0, 4, 4],
            value if value == Shift::Punctuation as i16 => &[0, 0, 0, 2, 3, 3, 3, 2],
            _ => &[],
        };
        for (y, &reach) in (widget.area.top..).zip(rows) {
            let reach = i32::from(reach);
            canvas.fill_area(
                Area::new(widget.area.left + 5 - reach, y, 2 * reach - 1, 1),
                gray::BLACK,
            );
        }
    }
}

impl Ui<'_> {
    /// Shows `shift` in the shift indicator of every open form.
    pub(crate) fn show_shift(&mut self, shift: Shift) {
        for slot in self.slots() {
            if self.behaviour(slot).is_some_and(|it| it.shows_shift()) {
                self.update(slot, |state| state.value = shift as i16);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use palmetto_tables::Kind;

    use super::{
        super::sample::{object, show},
        *,
    };
    use crate::graphics::assert_picture;

    #[test]
    fn locked_capitals_are_an_arrow_over_a_bar() {
        let indicator = object(Kind::GraffitiIndicator, "", [0, 0, 9, 10]);
        let screen = show(&[indicator], |ui| ui.show_shift(Shift::Lock));
        #[rustfmt::skip]
        assert_picture(&screen, &[
            "    #    ",
            "   ###   ",
            "  #####  ",
            " ####### ",
            "   ###   ",
            "   ###   ",
            "   ###   ",
            "         ",
            " ####### ",
            " ####### ",
        ]);
    }
}

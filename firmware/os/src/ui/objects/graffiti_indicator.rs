//! The shift indicator: a small symbol that shows whether the next character will be a capital or a
//! punctuation mark.

use palmetto_tables::Kind;

use super::Behaviour;
use crate::{
    Canvas,
    graphics::Area,
    gray,
    handwriting::Shift,
    ui::{Slot, Ui, Widget},
};

/// Its value is the [`Shift`], cast to `i16`.
pub(super) struct GraffitiIndicator;

impl Behaviour for GraffitiIndicator {
    #[cfg(any(test, feature = "describe"))]
    fn keyword(&self) -> &'static str {
        "graffitistateindicator"
    }

    fn extent(&self, widget: &Widget) -> Area {
        widget.area.resized(9, 10)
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
    /// Shows `shift` in the shift indicator of the form that has the object `beside`.
    pub(in crate::ui) fn show_shift(&mut self, beside: Slot, shift: Shift) {
        if let Some(indicator) =
            self.sibling(beside, |kind| matches!(kind, Kind::GraffitiIndicator))
        {
            self.update(indicator, |state| state.value = shift as i16);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{
        super::sample::{object, show},
        *,
    };
    use crate::graphics::assert_picture;

    #[test]
    fn locked_capitals_are_an_arrow_over_a_bar() {
        let indicator = object(Kind::GraffitiIndicator, "", [0, 0, 9, 10]);
        let screen = show(&[indicator], |ui| {
            ui.change_reader(|it| it.chosen = Some(Shift::Lock))
        });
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

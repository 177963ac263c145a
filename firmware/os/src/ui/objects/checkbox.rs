//! A checkbox: a box followed by its text. A tap on either toggles the box.

use embedded_graphics::{geometry::Point, pixelcolor::Gray2};
use palmetto_tables::Control;

use super::control::{self, ControlBehaviour};
use crate::{
    Canvas, Event,
    graphics::Area,
    gray,
    ui::{Slot, Ui, Widget},
};

const BOX_SIDE: i32 = 7;
const LABEL_INDENT: i32 = 16;
/// The check mark: for each of its columns, the top pixel relative to the top of the box. Each
/// column is three pixels high.
const TICK: [i32; 9] = [2, 3, 4, 3, 2, 1, 0, -1, -2];

pub(super) struct Checkbox;

impl ControlBehaviour for Checkbox {
    #[cfg(any(test, feature = "describe"))]
    const KEYWORD: &str = "checkbox";

    fn frame_width(_: &Control) -> i32 {
        0
    }

    fn draw(widget: &Widget, _: &Control, canvas: &mut Canvas) {
        let (area, ink) = (widget.area, widget.ink());
        let canvas = &mut canvas.within(area);
        if widget.pressed {
            canvas.fill_area(inside_of_box(area), gray::LIGHT);
        }
        draw_box(area, widget.state.value != 0, ink, canvas);
        let corner = Point::new(
            area.left + LABEL_INDENT,
            area.centered(0, widget.font.height.into()).y,
        );
        canvas.line(widget.text, corner, widget.font, ink);
    }

    fn activate(ui: &mut Ui, slot: Slot) -> Option<Event> {
        control::toggle(ui, slot)
    }

    fn set_value(ui: &mut Ui, slot: Slot, value: i16) {
        control::set_on(ui, slot, value != 0);
    }
}

/// Draws a checkbox's box at the left of `area`, and returns the area inside the box.
pub(in crate::ui) fn draw_box(area: Area, is_on: bool, ink: Gray2, canvas: &mut Canvas) -> Area {
    let inner = inside_of_box(area);
    canvas.square_frame(inner, ink);
    if is_on {
        for (x, top) in (inner.left + 1..).zip(TICK) {
            canvas.fill_area(Area::new(x, inner.top + top, 1, 3), ink);
        }
    }
    inner
}

fn inside_of_box(area: Area) -> Area {
    Area::new(
        area.left + 2,
        area.centered(0, BOX_SIDE).y,
        BOX_SIDE,
        BOX_SIDE,
    )
}

#[cfg(test)]
mod tests {
    use palmetto_tables::ControlStyle::Checkbox;

    use super::super::sample::{control, object, show};
    use crate::graphics::assert_picture;

    #[test]
    fn box_comes_before_its_label() {
        let on = object(control(Checkbox, true), "A", [0, 0, 23, 12]);
        let off = object(control(Checkbox, false), "B", [24, 0, 23, 12]);
        #[rustfmt::skip]
        assert_picture(&show(&[on, off], |_| {}), &[
            "           #                                  ",
            " ###########             #########            ",
            " #       ###     ##      #       #      ###   ",
            " #      ###     #  #     #       #      #  #  ",
            " # #   ###      #  #     #       #      #  #  ",
            " # ## ####      #  #     #       #      ###   ",
            " # ##### #      ####     #       #      #  #  ",
            " #  ###  #      #  #     #       #      #  #  ",
            " #   #   #      #  #     #       #      ###   ",
            " #########               #########            ",
            "                                              ",
            "                                              ",
        ]);
    }
}

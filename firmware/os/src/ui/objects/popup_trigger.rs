//! A popup trigger: a triangle, and the row of its list that was chosen last.

use embedded_graphics::geometry::Point;
use palmetto_tables::{Control, Object};

use super::Widget;
use crate::{Canvas, graphics::Area};

const LABEL_INDENT: i32 = 11;
/// What the .rcp language's `AUTO` adds to the width of the text.
const PADDING: i32 = 18;

/// It takes the chosen row's text, and grows or shrinks to fit away from its anchored edge.
pub(super) fn lay_out(widget: &mut Widget, control: &Control, object: &Object) {
    let items = control
        .list
        .map_or(&[][..], |list| widget.window.items(list));
    if let Some(chosen) = items.get(widget.state.value as usize) {
        widget.text = chosen.0;
    }
    let (area, width) = (widget.area, widget.font.width(widget.text) + PADDING);
    if widget.text != object.text.0 || area.width() < width - (PADDING - LABEL_INDENT) {
        let left = if control.right_anchored {
            area.right - width
        } else {
            area.left
        };
        widget.area = Area {
            left,
            right: left + width,
            ..area
        };
    }
}

pub(super) fn draw(widget: &Widget, canvas: &mut Canvas) {
    let (area, ink) = (widget.area, widget.ink());
    let canvas = &mut canvas.within(area);
    canvas.arrow(
        Point::new(area.left + 1, area.centered(0, 4).y),
        4,
        false,
        ink,
    );
    let corner = Point::new(
        area.left + LABEL_INDENT,
        area.centered(0, widget.font.height.into()).y,
    );
    canvas.line(widget.text, corner, widget.font, ink);
    if widget.pressed {
        canvas.invert_area(area);
    }
}

#[cfg(test)]
mod tests {
    use palmetto_tables::ControlStyle::PopupTrigger;

    use super::super::sample::{control, object, show};
    use crate::graphics::assert_picture;

    #[test]
    fn triangle_comes_before_the_label() {
        let trigger = object(control(PopupTrigger, false), "Oak", [0, 0, 35, 12]);
        #[rustfmt::skip]
        assert_picture(&show(&[trigger], |_| {}), &[
            "                             ",
            "                       #     ",
            "            ####       #     ",
            "           #    #      #     ",
            " #######   #    #  ##  #  #  ",
            "  #####    #    #    # # #   ",
            "   ###     #    #  ### ##    ",
            "    #      #    # #  # # #   ",
            "            ####   ### #  #  ",
            "                             ",
        ]);
    }
}

//! A push button: square, and inverted while it is on. Neighbours share a border.

use palmetto_tables::Control;

use super::{Widget, button};
use crate::Canvas;

pub(super) fn draw(widget: &Widget, control: &Control, canvas: &mut Canvas) {
    button::draw_face(
        widget,
        control,
        widget.pressed || widget.state.value != 0,
        canvas,
    );
    canvas.square_frame(widget.area, widget.ink());
}

#[cfg(test)]
mod tests {
    use palmetto_tables::ControlStyle::PushButton;

    use super::super::sample::{control, object, show};
    use crate::graphics::assert_picture;

    #[test]
    fn neighbours_share_a_border() {
        let on = object(control(PushButton, true), "A", [1, 1, 10, 12]);
        let off = object(control(PushButton, false), "B", [12, 1, 10, 12]);
        #[rustfmt::skip]
        assert_picture(&show(&[on, off], |_| {}), &[
            "#######################",
            "############          #",
            "############          #",
            "#####  #####   ###    #",
            "#### ## ####   #  #   #",
            "#### ## ####   #  #   #",
            "#### ## ####   ###    #",
            "####    ####   #  #   #",
            "#### ## ####   #  #   #",
            "#### ## ####   ###    #",
            "############          #",
            "############          #",
            "############          #",
            "#######################",
        ]);
    }
}

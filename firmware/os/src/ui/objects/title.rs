//! A form's title: a tab on a rule, or a band across a modal form.

use embedded_graphics::geometry::Point;

use super::Widget;
use crate::{Canvas, fonts::BOLD, graphics::Area, gray};

const TAB_HEIGHT: i32 = 13;
const RULE_HEIGHT: i32 = 2;
/// Neither look reaches lower than this.
pub(super) const HEIGHT: i32 = TAB_HEIGHT + RULE_HEIGHT;
const BAND_HEIGHT: i32 = 12;

pub(super) fn lay_out(widget: &mut Widget) {
    let form = widget.window.area;
    widget.area = if widget.window.is_modal() {
        form.resized(form.width(), BAND_HEIGHT)
    } else {
        form.resized(BOLD.width(widget.text) + 5, TAB_HEIGHT)
    };
}

pub(super) fn extent(widget: &Widget) -> Area {
    let form = widget.window.area;
    let height = if widget.window.is_modal() {
        BAND_HEIGHT
    } else {
        HEIGHT
    };
    form.resized(form.width(), height)
}

pub(super) fn draw(widget: &Widget, canvas: &mut Canvas) {
    let area = widget.area;
    canvas.fill_area(area, gray::BLACK);
    let corner = if widget.window.is_modal() {
        // One that is too wide keeps its start.
        area.centered((BOLD.width(widget.text) - 1).min(area.width()), BAND_HEIGHT)
    } else {
        canvas.fill_area(
            Area {
                top: area.bottom,
                ..extent(widget)
            },
            gray::BLACK,
        );
        canvas.pixel(area.corner(), gray::WHITE);
        canvas.pixel(Point::new(area.right - 1, area.top), gray::WHITE);
        area.corner() + Point::new(3, 2)
    };
    canvas
        .within(area)
        .line(widget.text, corner, &BOLD, gray::WHITE);
}

#[cfg(test)]
mod tests {
    use palmetto_tables::Kind;

    use super::super::sample::{object, show};
    use crate::graphics::assert_picture;

    #[test]
    fn title_is_a_tab_on_a_rule() {
        let screen = show(&[object(Kind::Title, "Hi", [0; 4])], |_| {});
        #[rustfmt::skip]
        assert_picture(&screen, &[
            " ##############     ",
            "################    ",
            "################    ",
            "################    ",
            "###  ###  #  ###    ",
            "###  ###  ######    ",
            "###  ###  #  ###    ",
            "###       #  ###    ",
            "###  ###  #  ###    ",
            "###  ###  #  ###    ",
            "###  ###  #  ###    ",
            "################    ",
            "################    ",
            "####################",
            "####################",
            "                    ",
        ]);
    }
}

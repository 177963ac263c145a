//! A label: lines of text. An alert's message is a label that wraps.

use palmetto_tables::{Font, Object};

use super::Behaviour;
use crate::{
    Canvas, TextStyle, text,
    ui::{Layout, Widget, Window},
};

pub(super) struct Label;

impl Behaviour for Label {
    #[cfg(any(test, feature = "describe"))]
    fn keyword(&self) -> &'static str {
        "label"
    }

    fn lay_out(&self, widget: &mut Widget, _: &Object) {
        if !wraps(widget.window) {
            let (width, height) = TextStyle::new(widget.font).measure(widget.text);
            widget.area = widget.area.resized(width, height);
        }
    }

    fn unchanged_width(&self, window: &Window, font: &Font, [old, new]: [&[u8]; 2]) -> i32 {
        let is_same = |&(old, new): &(&u8, &u8)| old == new && !text::is_break(old);
        let common = old.iter().zip(new).take_while(is_same).count();
        let has_lines = old[common..]
            .iter()
            .chain(&new[common..])
            .any(text::is_break);
        if wraps(window) || has_lines {
            return 0;
        }
        font.width(&new[..common])
    }

    fn draw(&self, widget: &Widget, canvas: &mut Canvas) {
        let (area, font) = (widget.area, widget.font);
        if wraps(widget.window) {
            canvas
                .within(area)
                .stacked_lines(text::wrap(widget.text, font, area.width()), font);
        } else if area.height() == font.height.into() {
            canvas.line(widget.text, area.corner(), font, widget.ink());
        } else {
            canvas.lines(
                widget.text,
                area.corner(),
                TextStyle::new(font).gray(widget.ink()),
            );
        }
    }
}

fn wraps(window: &Window) -> bool {
    matches!(window.layout, Layout::Alert(_))
}

#[cfg(test)]
mod tests {
    use palmetto_tables::Kind;

    use super::super::sample::{object, show};
    use crate::graphics::assert_picture;

    #[test]
    fn label_breaks_its_lines() {
        let screen = show(&[object(Kind::Label, "Hi\nyou", [1, -2, 0, 0])], |_| {});
        #[rustfmt::skip]
        assert_picture(&screen, &[
            " #   # #          ",
            " #   #            ",
            " #   # #          ",
            " ##### #          ",
            " #   # #          ",
            " #   # #          ",
            " #   # #          ",
            "                  ",
            "                  ",
            "                  ",
            "                  ",
            "                  ",
            "                  ",
            " #   #  ##  #  #  ",
            " #   # #  # #  #  ",
            "  # #  #  # #  #  ",
            "  # #  #  # #  #  ",
            "   #    ##   ###  ",
            "   #              ",
            " ##               ",
        ]);
    }
}

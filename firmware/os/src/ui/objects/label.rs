//! A label: lines of text. An alert's message is one that wraps.

use palmetto_tables::Kind;

use super::Widget;
use crate::{Canvas, Lettering, text, ui::Layout};

fn wraps(widget: &Widget) -> bool {
    matches!(widget.window.layout, Layout::Alert(_))
}

pub(super) fn lay_out(widget: &mut Widget) {
    if !wraps(widget) {
        let (width, height) = Lettering::new(widget.font).measure(widget.text);
        widget.area = widget.area.resized(width, height);
    }
}

/// How many columns of a one-line label stay as they are if it is given `new` text. For anything
/// else it is 0.
pub(in crate::ui) fn kept_width(widget: &Widget, new: &[u8]) -> i32 {
    let is_one_line = |text: &[u8]| !text.iter().any(text::is_break);
    if !matches!(widget.kind, Kind::Label)
        || wraps(widget)
        || !is_one_line(widget.text)
        || !is_one_line(new)
    {
        return 0;
    }
    let common = widget
        .text
        .iter()
        .zip(new)
        .take_while(|(old, new)| old == new)
        .count();
    widget.font.width(&new[..common])
}

pub(super) fn draw(widget: &Widget, canvas: &mut Canvas) {
    let (area, font) = (widget.area, widget.font);
    if wraps(widget) {
        canvas
            .within(area)
            .stacked_lines(text::wrap(widget.text, font, area.width()), font);
    } else {
        canvas.lines(
            widget.text,
            area.corner(),
            Lettering::new(font).gray(widget.ink()),
        );
    }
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

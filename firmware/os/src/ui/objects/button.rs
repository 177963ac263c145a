//! A button: text or a picture, in a frame that lies outside its bounds.

use embedded_graphics::geometry::Point;
use palmetto_tables::{Control, Font, Frame};

use super::control::{self, ControlBehaviour};
use crate::{
    Canvas, Event,
    graphics::Area,
    gray, text,
    ui::{Slot, Ui, Widget},
};

/// The room above an icon that has its name under it.
const ICON_MARGIN: i32 = 2;

pub(super) struct Button;

impl Ui<'_> {
    /// The next line of text under an icon's name, if that icon's button has room for it.
    pub(crate) fn line_under_name(&self, button: Slot) -> Option<Area> {
        let Widget {
            area,
            text,
            font,
            picture,
            ..
        } = self.widget(button)?;
        let lines = text::wrap(text, font, area.width()).count() as i32;
        let top = area.top + ICON_MARGIN + i32::from(picture?.height) + lines * name_pitch(font);
        let line = Area::new(area.left, top, area.width(), font.height.into());
        area.covers(line).then_some(line)
    }
}

impl ControlBehaviour for Button {
    #[cfg(any(test, feature = "describe"))]
    const KEYWORD: &str = "button";

    fn frame_width(control: &Control) -> i32 {
        match control.frame {
            Frame::None => 0,
            Frame::Bold => 2,
            _ => 1,
        }
    }

    fn draw(widget: &Widget, control: &Control, canvas: &mut Canvas) {
        draw_face(widget, control, widget.pressed, canvas);
        match control.frame {
            Frame::None => {}
            Frame::Bold => canvas.bold_frame(widget.area, widget.ink()),
            Frame::Rectangle => canvas.square_frame(widget.area, widget.ink()),
            _ => canvas.rounded_frame(widget.area, widget.ink()),
        }
    }

    fn press(ui: &mut Ui, slot: Slot) -> Option<Event> {
        if !ui.attributes.state(slot)?.selects_on_press {
            return None;
        }
        // The rest of the press goes nowhere, so that its release selects nothing.
        ui.release();
        control::selected(ui, slot)
    }
}

/// The lines under an icon are set close, so that they read as that icon's and not the next row's.
fn name_pitch(font: &Font) -> i32 {
    (i32::from(font.height) - 1).max(1)
}

/// Draws what is inside the frame.
pub(super) fn draw_face(widget: &Widget, control: &Control, selected: bool, canvas: &mut Canvas) {
    let (area, font) = (widget.area, widget.font);
    let canvas = &mut canvas.within(area);
    let draw_centered = |canvas: &mut Canvas, line: &[u8], top, gray| {
        let left = area.centered(font.width(line) - 1, 0).x;
        canvas.line(line, Point::new(left, top), font, gray);
    };
    match widget.picture {
        None => {
            let top = area.centered(0, font.height.into()).y;
            draw_centered(canvas, widget.text, top, widget.ink());
        }
        Some(picture) if control.bitmap.is_some() => {
            canvas.bitmap(
                picture,
                area.centered(picture.width.into(), picture.height.into()),
            );
            if !widget.looks_enabled() {
                canvas.fade(area);
            }
        }
        // A text button that has been given a picture is an icon with a name, as in the launcher.
        Some(picture) => {
            let corner = Point::new(
                area.centered(picture.width.into(), 0).x,
                area.top + ICON_MARGIN,
            );
            canvas.bitmap(picture, corner);
            let tops = (corner.y + i32::from(picture.height)..).step_by(name_pitch(font) as usize);
            for (top, line) in tops.zip(text::wrap(widget.text, font, area.width())) {
                draw_centered(canvas, line.trim_ascii_end(), top, gray::BLACK);
            }
        }
    }
    if selected && control.selected_bitmap.is_none() {
        canvas.invert_area(area);
    }
}

#[cfg(test)]
mod tests {
    use palmetto_tables::{ControlStyle, Kind};

    use super::{
        super::sample::{control, object, show},
        *,
    };
    use crate::graphics::assert_picture;

    #[test]
    fn frame_lies_outside_the_bounds_and_a_press_inverts_the_inside() {
        let plain = control(ControlStyle::Button, false);
        let mut bold = Control::new(ControlStyle::Button);
        bold.frame = Frame::Bold;
        let mut buttons = [
            (plain, 1),
            (plain, 21),
            (Kind::Control(&bold), 42),
            (plain, 63),
        ]
        .map(|(kind, x)| object(kind, "OK", [x, 2, 17, 12]));
        buttons[3].enabled = false;
        let screen = show(&buttons, |ui| {
            assert_eq!(ui.pen_down(Point::new(25, 5)), None)
        });
        #[rustfmt::skip]
        assert_picture(&screen, &[
            "                                          #################                      ",
            "  ###############     ###############    ###################    ...............  ",
            " #               #   #################  ###               ###  .               . ",
            "#                 # ################### ##                 ## .                 .",
            "#   ####  #   #   # ####    ## ### #### ##   ####  #   #   ## .   ....  .   .   .",
            "#  #    # #  #    # ### #### # ## ##### ##  #    # #  #    ## .  .    . .  .    .",
            "#  #    # # #     # ### #### # # ###### ##  #    # # #     ## .  .    . . .     .",
            "#  #    # ##      # ### #### #  ####### ##  #    # ##      ## .  .    . ..      .",
            "#  #    # # #     # ### #### # # ###### ##  #    # # #     ## .  .    . . .     .",
            "#  #    # #  #    # ### #### # ## ##### ##  #    # #  #    ## .  .    . .  .    .",
            "#   ####  #   #   # ####    ## ### #### ##   ####  #   #   ## .   ....  .   .   .",
            "#                 # ################### ##                 ## .                 .",
            "#                 # ################### ##                 ## .                 .",
            " #               #   #################  ###               ###  .               . ",
            "  ###############     ###############    ###################    ...............  ",
            "                                          #################                      ",
        ]);
    }
}

//! A repeat button: a button that fires as it goes down, and again and again while it is held.

use palmetto_tables::Control;

use super::{
    button::Button,
    control::{self, ControlBehaviour},
};
use crate::{
    Canvas, Event,
    ui::{Slot, Ui, Widget, input::REPEAT_DELAY},
};

pub(super) struct RepeatButton;

impl ControlBehaviour for RepeatButton {
    #[cfg(any(test, feature = "describe"))]
    const KEYWORD: &str = "repeatbutton";

    fn frame_width(control: &Control) -> i32 {
        Button::frame_width(control)
    }

    fn draw(widget: &Widget, control: &Control, canvas: &mut Canvas) {
        Button::draw(widget, control, canvas);
    }

    fn press(ui: &mut Ui, slot: Slot) -> Option<Event> {
        ui.repeat = Some(REPEAT_DELAY);
        control::selected(ui, slot)
    }

    /// Releasing does nothing, since the button fired when it was pressed.
    fn activate(_: &mut Ui, _: Slot) -> Option<Event> {
        None
    }
}

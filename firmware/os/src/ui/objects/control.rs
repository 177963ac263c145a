//! What buttons and their relatives share: each is pressed by the pen or Action, and acts on release.

use palmetto_tables::{BitmapId, Control, ControlStyle, Kind, Object};

use super::{Behaviour, Inputs, WidgetEvent};
use crate::{
    Canvas, Event, Key,
    graphics::Area,
    ui::{
        Cell, Contents, Slot, Ui, Widget, Window,
        input::{Capture, Gesture},
        state::attributes::State,
    },
};

/// What differs between the kinds of control. Implementing this trait gives a type its
/// [`Behaviour`].
pub(super) trait ControlBehaviour: Sync {
    /// The control's .rcp keyword in lower case, by which scripts know it.
    #[cfg(any(test, feature = "describe"))]
    const KEYWORD: &str;

    fn initial_value(object: &Object, _window: &Window) -> i16 {
        details(&object.kind).on.into()
    }

    /// Adjusts the widget's area.
    fn lay_out(_widget: &mut Widget, _object: &Object) {}

    /// How many pixels the control's frame reaches outside its area.
    fn frame_width(control: &Control) -> i32;

    fn draw(widget: &Widget, control: &Control, canvas: &mut Canvas);

    /// Called when the pen or Action goes down on the control.
    fn press(_ui: &mut Ui, _slot: Slot) -> Option<Event> {
        None
    }

    /// Called when the pen or Action is released on the control.
    fn activate(ui: &mut Ui, slot: Slot) -> Option<Event> {
        selected(ui, slot)
    }

    fn set_value(_ui: &mut Ui, _slot: Slot, _value: i16) {}

    /// For a control that takes its text from a row that the app supplies, that row's cell.
    fn label(_ui: &Ui, _slot: Slot, _contents: &dyn Contents) -> Option<Cell> {
        None
    }
}

impl<C: ControlBehaviour> Behaviour for C {
    #[cfg(any(test, feature = "describe"))]
    fn keyword(&self) -> &'static str {
        C::KEYWORD
    }

    fn initial_state(&self, object: &Object, window: &Window) -> State {
        State::new(object, C::initial_value(object, window))
    }

    fn picture(&self, object: &Object, is_selected: bool) -> Option<BitmapId> {
        let control = details(&object.kind);
        control
            .selected_bitmap
            .filter(|_| is_selected)
            .or(control.bitmap)
    }

    fn lay_out(&self, widget: &mut Widget, object: &Object) {
        C::lay_out(widget, object);
    }

    fn extent(&self, widget: &Widget) -> Area {
        widget.area.grown(C::frame_width(details(&widget.kind)))
    }

    fn label(&self, ui: &Ui, slot: Slot, contents: &dyn Contents) -> Option<Cell> {
        C::label(ui, slot, contents)
    }

    fn shows_press(&self) -> bool {
        true
    }

    fn draw(&self, widget: &Widget, canvas: &mut Canvas) {
        C::draw(widget, details(&widget.kind), canvas);
    }

    fn inputs(&self, _: &Widget) -> Inputs {
        Inputs::PenAndKeys
    }

    fn react(&self, ui: &mut Ui, slot: Slot, event: WidgetEvent) -> Option<Event> {
        match event {
            WidgetEvent::PenDown => return C::press(ui, slot),
            WidgetEvent::Key(Key::Action) => {
                ui.set_capture(Capture::Action(slot));
                return C::press(ui, slot);
            }
            WidgetEvent::PenMove => {
                let is_inside = ui.area(slot)?.contains(ui.pen);
                let gesture = if is_inside {
                    Gesture::Tap
                } else {
                    Gesture::Drag
                };
                ui.set_capture(Capture::Pen(slot, gesture));
            }
            WidgetEvent::Repeat if ui.capture.pressed() == Some(slot) => return selected(ui, slot),
            WidgetEvent::PenUp(Gesture::Tap) | WidgetEvent::Activate
                if ui.widget(slot)?.is_live() =>
            {
                return C::activate(ui, slot);
            }
            WidgetEvent::SetValue(value) => C::set_value(ui, slot, value),
            _ => {}
        }
        None
    }

    #[cfg(feature = "describe")]
    fn locate(&self, widget: &Widget, text: &[u8]) -> Option<Area> {
        (widget.text == text).then_some(widget.area)
    }
}

/// The [`Control`] in an object's kind. Any other kind of object gives a default button's.
pub(super) fn details<'a>(kind: &Kind<'a>) -> &'a Control {
    match *kind {
        Kind::Control(control) => control,
        _ => const { &Control::new(ControlStyle::Button) },
    }
}

/// Changes a trigger's width, and keeps its anchored edge in place.
pub(super) fn resize(widget: &mut Widget, width: i32) {
    let area = widget.area;
    let left = if details(&widget.kind).right_anchored {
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

pub(super) fn selected(ui: &Ui, slot: Slot) -> Option<Event> {
    Some(Event::Selected(ui.id(slot)?))
}

/// Toggles a checkbox or push button. A member of a group is only ever turned on.
pub(super) fn toggle(ui: &mut Ui, slot: Slot) -> Option<Event> {
    let is_grouped = group(ui, slot)? != 0;
    set_on(ui, slot, is_grouped || ui.value(slot) == 0);
    selected(ui, slot)
}

/// Turns a checkbox or push button on or off. Turning it on turns the rest of its group off.
pub(super) fn set_on(ui: &mut Ui, slot: Slot, on: bool) {
    let own_group = group(ui, slot).filter(|&group| on && group != 0);
    if let Some(window) = ui.window_of(slot).filter(|_| own_group.is_some()) {
        for other in (window.first.0..window.slot(window.len()).0).map(Slot) {
            if other != slot && group(ui, other) == own_group {
                ui.update(other, |state| state.value = 0);
            }
        }
    }
    ui.update(slot, |state| state.value = on.into());
}

fn group(ui: &Ui, slot: Slot) -> Option<u8> {
    Some(details(&ui.window_of(slot)?.object_at(slot).kind).group)
}

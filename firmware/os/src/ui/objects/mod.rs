//! How each kind of object measures and draws itself: a file each, with a picture in its test.

mod button;
mod checkbox;
pub(super) mod field;
pub(super) mod label;
pub(super) mod list;
mod popup_trigger;
mod push_button;
pub(super) mod scroll_bar;
pub(super) mod selector_trigger;
pub(super) mod slider;
pub(super) mod table;
mod title;
mod track;

use palmetto_tables::{ControlStyle, Frame, Kind, Object};

use super::{Widget, extras::Behaviour};
use crate::{Canvas, graphics::Area};

/// Gives a widget the size, and perhaps the text, that its contents call for.
pub(super) fn lay_out(widget: &mut Widget, object: &Object) {
    match widget.kind {
        Kind::Title => title::lay_out(widget),
        Kind::Label => label::lay_out(widget),
        Kind::Control(control) if control.style == ControlStyle::PopupTrigger => {
            popup_trigger::lay_out(widget, control, object);
        }
        Kind::List(_) => list::lay_out(widget, object),
        Kind::ScrollBar(travel) => widget.state.visible &= widget.state.maximum() > travel.min,
        Kind::Bitmap(_) => {
            let (width, height) = widget.picture.map_or((0, 0), |it| (it.width, it.height));
            widget.area = widget.area.resized(width.into(), height.into());
        }
        _ => {}
    }
}

/// Whether an object could draw on `area`, which is given from its form's corner. It goes by the
/// table alone, and so spares most objects the cost of being laid out.
pub(super) fn may_reach(object: &Object, area: Area) -> bool {
    let bounds = Area::from(object.bounds);
    match object.kind {
        Kind::Title => area.top < title::HEIGHT,
        Kind::Label | Kind::Bitmap(_) => area.right > bounds.left && area.bottom > bounds.top,
        Kind::Control(control) if control.style != ControlStyle::PopupTrigger => {
            bounds.grown(button::thickness(Frame::Bold)).touches(area)
        }
        Kind::Gadget => bounds.touches(area),
        _ => true,
    }
}

/// All that a widget draws on.
pub(super) fn extent(widget: &Widget) -> Area {
    match widget.kind {
        Kind::Title => title::extent(widget),
        Kind::Control(control) => widget.area.grown(match control.style {
            ControlStyle::Checkbox | ControlStyle::PopupTrigger => 0,
            ControlStyle::PushButton | ControlStyle::SelectorTrigger => 1,
            _ => button::thickness(control.frame),
        }),
        Kind::List(_) => widget.area.grown(1),
        _ => widget.area,
    }
}

/// Draws anything but a gadget.
pub(super) fn draw(widget: &Widget, canvas: &mut Canvas) {
    if let Some(behaviour) = widget.behaviour() {
        return (behaviour.draw)(widget, canvas);
    }
    match widget.kind {
        Kind::Title => title::draw(widget, canvas),
        Kind::Label => label::draw(widget, canvas),
        Kind::Control(control) => match control.style {
            ControlStyle::Checkbox => checkbox::draw(widget, canvas),
            ControlStyle::PopupTrigger => popup_trigger::draw(widget, canvas),
            ControlStyle::PushButton => push_button::draw(widget, control, canvas),
            _ => button::draw(widget, control, canvas),
        },
        Kind::List(_) => list::draw(widget, canvas),
        Kind::Bitmap(_) => {
            if let Some(picture) = widget.picture {
                canvas.bitmap(picture, widget.area.corner());
            }
        }
        _ => {}
    }
}

/// Shows a few objects on a form of their own, for the picture in each one's test.
#[cfg(test)]
mod sample {
    use palmetto_tables::{Bounds, Control, Form, FormId, ObjectId, Resources, Text};

    use super::*;
    use crate::{
        Screen,
        dialogs::Role,
        ui::{Ui, Window},
    };

    pub(super) fn object<'a>(kind: Kind<'a>, text: &'a str, [x, y, w, h]: [i16; 4]) -> Object<'a> {
        let mut object = Object::new(ObjectId(1), Bounds::new(x, y, w, h), kind);
        object.text = Text(text.as_bytes());
        object
    }

    pub(super) fn control(style: ControlStyle, on: bool) -> Kind<'static> {
        let mut control = Control::new(style);
        control.on = on;
        Kind::Control(std::boxed::Box::leak(control.into()))
    }

    pub(super) fn show(objects: &[Object], act: impl FnOnce(&mut Ui)) -> Screen {
        let forms = [Form::new(FormId(1), Bounds::new(0, 0, 160, 160), objects)];
        let (mut resources, mut screen) = (Resources::new(), Screen::new());
        resources.forms = &forms;
        let app = crate::Manifest::new("sample", &resources);
        let mut ui = Ui::new();
        ui.push(Window::form(&forms[0], &app, Role::App));
        act(&mut ui);
        ui.paint(&mut screen.canvas(Area::SCREEN), &|_, _, _| {});
        screen
    }
}

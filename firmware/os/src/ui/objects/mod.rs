//! The kinds of object. Each is one file that implements [`Behaviour`], with a picture of itself in
//! its test. `control`, `rows` and `track` hold what several kinds share.

mod bitmap;
mod button;
pub(super) mod checkbox;
mod control;
mod field;
mod gadget;
mod graffiti_indicator;
mod label;
mod list;
mod popup_trigger;
mod push_button;
mod repeat_button;
mod rows;
mod scroll_bar;
mod selector_trigger;
mod slider;
mod table;
mod title;
mod track;

use embedded_graphics::geometry::Point;
use palmetto_tables::{BitmapId, Font, KindTag, Object};

use super::{Cell, Contents, Slot, Ui, Widget, Window, input::Gesture, state::attributes::State};
use crate::{Canvas, Edit, Event, Key, graphics::Area};

/// The [`Behaviour`] of a kind of object.
///
/// Only [`Extras`](super::Extras) may call this, and only at compile time. The function refers to
/// every kind, so a call at run time would link them all into every image.
pub(super) const fn behaviour(kind: KindTag) -> &'static dyn Behaviour {
    match kind {
        KindTag::Title => &title::Title,
        KindTag::Label => &label::Label,
        KindTag::Bitmap => &bitmap::FormBitmap,
        KindTag::Button => &button::Button,
        KindTag::PushButton => &push_button::PushButton,
        KindTag::Checkbox => &checkbox::Checkbox,
        KindTag::PopupTrigger => &popup_trigger::PopupTrigger,
        KindTag::RepeatButton => &repeat_button::RepeatButton,
        KindTag::SelectorTrigger => &selector_trigger::SelectorTrigger,
        KindTag::List => &list::List,
        KindTag::Field => &field::Field,
        KindTag::ScrollBar => &scroll_bar::ScrollBar,
        KindTag::Slider => &slider::Slider,
        KindTag::Table => &table::Table,
        KindTag::GraffitiIndicator => &graffiti_indicator::GraffitiIndicator,
        KindTag::Gadget => &gadget::Gadget,
    }
}

/// How one kind of object is laid out and drawn, and how it reacts to input.
///
/// The defaults suit an object that fills its bounds and takes no input. `Sync` lets a
/// [`Manifest`](crate::Manifest), which refers to behaviours, be a `static`.
pub(super) trait Behaviour: Sync {
    /// The kind's .rcp keyword in lower case, by which scripts know it.
    #[cfg(any(test, feature = "describe"))]
    fn keyword(&self) -> &'static str;

    /// The object's state when its form opens.
    fn initial_state(&self, object: &Object, _window: &Window) -> State {
        State::new(object, 0)
    }

    /// The picture from the tables that the object shows, unless the app has set another.
    /// `is_selected` says that the object is pressed or on.
    fn picture(&self, _object: &Object, _is_selected: bool) -> Option<BitmapId> {
        None
    }

    /// Adjusts the widget's area, or hides the widget. The result is remembered until the object changes.
    fn lay_out(&self, _widget: &mut Widget, _object: &Object) {}

    /// The whole area that the widget draws on, its frame included.
    fn extent(&self, widget: &Widget) -> Area {
        widget.area
    }

    /// How many pixels at the object's left look the same with either of two texts, and so need no
    /// redrawing when one replaces the other.
    fn unchanged_width(&self, _window: &Window, _font: &Font, _texts: [&[u8]; 2]) -> i32 {
        0
    }

    /// Draws the contents that the window's owner (an app or a dialog) provides. It is called
    /// before [`draw`](Self::draw).
    fn draw_contents(&self, _widget: &Widget, _canvas: &mut Canvas, _contents: &dyn Contents) {}

    /// The layout of the widget's rows, if it is a list or a table.
    fn rows<'w>(&self, _widget: &Widget<'w>) -> Option<rows::Rows<'w>> {
        None
    }

    /// How far the widget can scroll, if it is of a kind that obeys [`WidgetEvent::ScrollTo`].
    fn scroll_range(&self, widget: &Widget) -> Option<ScrollRange> {
        self.rows(widget).map(|rows| ScrollRange {
            top: rows.first,
            last_top: rows.max_first(),
            page: rows.room,
        })
    }

    /// The row that a tap at `point` would choose, if the widget is a list or a table.
    fn row_at(&self, widget: &Widget, point: Point) -> Option<usize> {
        self.rows(widget)?.level_with(point.y)
    }

    /// For an object that takes its text from a row that the app supplies, as a popup trigger does,
    /// that row's cell.
    fn label(&self, _ui: &Ui, _slot: Slot, _contents: &dyn Contents) -> Option<Cell> {
        None
    }

    /// Whether the object looks different while [`Widget::pressed`] is set.
    fn shows_press(&self) -> bool {
        false
    }

    fn draw(&self, widget: &Widget, canvas: &mut Canvas);

    /// The input that the object accepts while it is visible and enabled.
    fn inputs(&self, _widget: &Widget) -> Inputs {
        Inputs::None
    }

    /// Whether the object handles this arrow button itself. If not, the arrow moves the focus.
    fn takes_arrow(&self, _widget: &Widget, _arrow: Key) -> bool {
        false
    }

    /// Whether typed characters go to the object while it has the focus.
    fn takes_text(&self) -> bool {
        false
    }

    /// Handles an event by updating the object's state. Returns any event for the window's owner.
    fn react(&self, _ui: &mut Ui, _slot: Slot, _event: WidgetEvent) -> Option<Event> {
        None
    }

    /// The part of the widget that the script command `tap "TEXT"` should tap, if the widget shows
    /// `text`.
    #[cfg(feature = "describe")]
    fn locate(&self, _widget: &Widget, _text: &[u8]) -> Option<Area> {
        None
    }

    /// Reports the fields that are particular to this kind of object.
    #[cfg(feature = "describe")]
    fn describe(&self, _widget: &Widget, _report: &mut crate::Report) {}
}

/// Where an object is scrolled to, in lines or rows.
pub(super) struct ScrollRange {
    /// The first line that shows.
    pub(super) top: usize,
    /// The greatest value of `top`.
    pub(super) last_top: usize,
    /// How many lines show at once.
    pub(super) page: usize,
}

/// The input that an object accepts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Inputs {
    None,
    Pen,
    /// The object takes the pen, and can also have the focus.
    PenAndKeys,
}

/// Something that happens to an object. The pen's position is in the [`Ui`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum WidgetEvent {
    /// The object has captured the stroke, and may change its [`Gesture`].
    PenDown,
    PenMove,
    PenUp(Gesture),
    /// The repeat timer that the object started has come due.
    Repeat,
    /// An arrow or Action went down while the object has the focus.
    Key(Key),
    /// Action was released on the object, or Enter was typed and the object is the default button.
    Activate,
    /// A character was typed on a real keyboard.
    Char(char),
    /// The on-screen keyboard gave this Palm Latin code, with any shift already applied.
    Code(u8),
    Edit(Edit),
    SetValue(i16),
    SetMaximum(i16),
    /// The window's owner supplies this many rows.
    SetRows(u16),
    /// The stroke that the object had captured is over. `PenUp` follows, unless the stroke was
    /// cancelled.
    Released,
    /// The object's scroll bar or a wheel has moved, and this line or row should be the first that shows.
    ScrollTo(u16),
    /// The object has gained the focus, or the app has changed its text, visibility or place.
    Changed,
    /// The focus has left an object that takes text.
    Blurred,
}

/// Test helpers that draw a few objects on an otherwise empty form.
#[cfg(test)]
mod sample {
    use palmetto_tables::{
        Bounds, Control, ControlStyle, Form, FormId, Kind, ObjectId, Resources, Text,
    };

    use super::*;
    use crate::{Screen, ui::Extras};

    struct NoContents;

    impl Contents for NoContents {
        fn draw(&self, _: &Window, _: ObjectId, _: &mut Canvas) {}

        fn fill(&self, _: &Window, _: ObjectId, _: (usize, usize), _: &mut Cell) {}
    }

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
        let extras = Extras::of(&resources);
        let mut ui = Ui::new();
        ui.push(Window::form(&forms[0], &resources, &extras));
        act(&mut ui);
        ui.paint(&mut screen.canvas(Area::SCREEN), &NoContents);
        screen
    }
}

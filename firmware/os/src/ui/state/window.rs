//! One open form or alert. Both are a list of objects here, so they share all input and drawing.

use palmetto_tables::{
    Alert, Bounds, Control, ControlStyle, Font, Form, Frame, Kind, Menu, Object, ObjectId,
    Resources, StringId, Text,
};

use super::{alert, caret::Caret};
use crate::{
    Ticks,
    graphics::Area,
    handwriting::Reader,
    input::Keys,
    system,
    ui::{Extras, Slot, objects::Behaviour},
};

/// Where a window's objects come from.
#[derive(Clone, Copy)]
pub(crate) enum Layout<'a> {
    Form(&'a Form<'a>),
    Alert(&'a Alert<'a>),
}

impl Layout<'_> {
    /// Whether both come from the same table.
    pub(crate) fn is(self, other: Self) -> bool {
        match (self, other) {
            (Self::Form(one), Self::Form(other)) => core::ptr::eq(one, other),
            (Self::Alert(one), Self::Alert(other)) => core::ptr::eq(one, other),
            _ => false,
        }
    }
}

pub(crate) struct Window<'a> {
    pub(crate) layout: Layout<'a>,
    pub(crate) resources: &'a Resources<'a>,
    pub(in crate::ui) extras: &'a Extras,
    /// Tells this window from every other that has opened lately, even from the same table.
    pub(crate) serial: u16,
    /// How many windows are behind this one.
    pub(crate) depth: usize,
    /// On the screen, inside any frame.
    pub(in crate::ui) area: Area,
    /// The slot of its first object; the others follow.
    pub(in crate::ui) first: Slot,
    /// Where the user has moved the focus to.
    pub(in crate::ui) focus: Option<Slot>,
    pub(in crate::ui) captured_keys: Keys,
    /// See [`Os::set_in_play`](crate::Os::set_in_play).
    pub(in crate::ui) in_play: bool,
    pub(in crate::ui) caret: Option<Caret>,
    /// Where the button that opens the keyboard is, while a field has the focus.
    pub(in crate::ui) keyboard_button: Option<Area>,
    pub(in crate::ui) reader: Reader,
    /// How much longer the controls are disabled because the window has interrupted the user.
    pub(in crate::ui) disabled_for: Ticks,
    /// How an alert is arranged. A form is always as its table has it.
    pub(in crate::ui) placement: alert::Placement,
}

impl<'a> Window<'a> {
    /// The id of the (i) that follows the objects of a modal window with help.
    pub(crate) const HELP_BUTTON: ObjectId = ObjectId(u16::MAX);

    /// `extras` must be those of `resources`.
    pub(crate) fn form(
        form: &'a Form<'a>,
        resources: &'a Resources<'a>,
        extras: &'a Extras,
    ) -> Self {
        Self::new(Layout::Form(form), form.bounds.into(), resources, extras)
    }

    /// A window as high as `message` needs.
    pub(crate) fn alert(
        table: &'a Alert<'a>,
        message: &[u8],
        resources: &'a Resources<'a>,
    ) -> Self {
        Self::new(
            Layout::Alert(table),
            alert::area(message),
            resources,
            &Extras::OF_ALERTS,
        )
    }

    fn new(
        layout: Layout<'a>,
        area: Area,
        resources: &'a Resources<'a>,
        extras: &'a Extras,
    ) -> Self {
        Self {
            layout,
            resources,
            extras,
            serial: 0,
            depth: 0,
            area,
            first: Slot(0),
            focus: None,
            captured_keys: Keys::NONE,
            in_play: false,
            caret: None,
            keyboard_button: None,
            reader: Reader::default(),
            disabled_for: Ticks::ZERO,
            placement: alert::Placement::Bottom,
        }
    }

    /// `object` must belong to this window.
    #[inline(always)] // A call would cost more than the look-up, which each search makes for each object.
    pub(in crate::ui) fn behaviour(&self, object: &Object) -> &'static dyn Behaviour {
        self.extras.behaviour(object.kind.tag())
    }

    /// `object` must belong to this window.
    pub(in crate::ui) fn font(&self, object: &Object) -> &'a Font<'a> {
        self.extras.font(object.font, self.resources)
    }

    pub(in crate::ui) fn is_modal(&self) -> bool {
        !matches!(self.layout, Layout::Form(Form { modal: false, .. }))
    }

    /// The area that the window covers, its frame included.
    pub(in crate::ui) fn extent(&self) -> Area {
        self.area.grown(if self.is_modal() { 2 } else { 0 })
    }

    /// The area in which nothing behind the window shows. For a dialog that fills the screen this includes the
    /// rounded corners, since otherwise everything behind it would be drawn for those few pixels.
    pub(in crate::ui) fn opaque_area(&self) -> Area {
        if self.area == Area::SCREEN.grown(-2) && self.is_modal() {
            Area::SCREEN
        } else {
            self.area
        }
    }

    pub(crate) fn help(&self) -> Option<StringId> {
        match self.layout {
            Layout::Form(form) => form.help.filter(|_| form.modal),
            Layout::Alert(alert) => alert.help,
        }
    }

    pub(in crate::ui) fn menu(&self) -> Option<&'a Menu<'a>> {
        let Layout::Form(Form { menu: Some(id), .. }) = self.layout else {
            return None;
        };
        let id = *id;
        self.resources
            .menu(id)
            .or_else(|| self.extras.system_menus?.menu(id))
    }

    pub(in crate::ui) fn default_button(&self) -> Option<Slot> {
        self.find(match self.layout {
            Layout::Form(form) => form.default_button?,
            Layout::Alert(table) => alert::button_id(table.default_button),
        })
    }

    pub(in crate::ui) fn len(&self) -> usize {
        self.table_len() + usize::from(self.help().is_some())
    }

    fn table_len(&self) -> usize {
        match self.layout {
            Layout::Form(form) => form.objects.len(),
            Layout::Alert(table) => alert::object_count(table),
        }
    }

    /// `index` must be less than [`len`](Self::len).
    pub(in crate::ui) fn object(&self, index: usize) -> Object<'a> {
        match self.layout {
            _ if index >= self.table_len() => self.help_button(),
            Layout::Form(form) => form.objects[index],
            Layout::Alert(table) => alert::object(table, index, self.area.height(), self.placement),
        }
    }

    /// Borrows the object at `index` from the form's table. An alert's objects and the help button have no table,
    /// and are built in `room`.
    #[inline(always)] // The test is cheaper than a call, and each search makes it for each object.
    pub(in crate::ui) fn object_in<'o>(
        &self,
        index: usize,
        room: &'o mut Option<Object<'a>>,
    ) -> &'o Object<'a> {
        match self.layout {
            Layout::Form(form) if index < form.objects.len() => &form.objects[index],
            _ => room.insert(self.object(index)),
        }
    }

    /// `slot` must belong to this window.
    pub(in crate::ui) fn object_at(&self, slot: Slot) -> Object<'a> {
        self.object((slot.0 - self.first.0).into())
    }

    /// The resources that hold the pictures of one of its objects.
    pub(in crate::ui) fn pictures(&self, slot: Slot) -> &'a Resources<'a> {
        match self.layout {
            Layout::Form(form) if slot < self.slot(form.objects.len()) => self.resources,
            _ => &system::RESOURCES,
        }
    }

    pub(in crate::ui) fn slot(&self, index: usize) -> Slot {
        Slot(self.first.0 + index as u8)
    }

    pub(crate) fn find(&self, id: ObjectId) -> Option<Slot> {
        let index = match self.layout {
            Layout::Form(form) => form.objects.iter().position(|object| object.id == id),
            Layout::Alert(_) => (0..self.len()).find(|&index| self.object(index).id == id),
        };
        Some(self.slot(index?))
    }

    fn help_button(&self) -> Object<'a> {
        static CONTROL: Control = {
            let mut control = Control::new(ControlStyle::Button);
            control.frame = Frame::None;
            control.bitmap = Some(system::HELP_BITMAP);
            control
        };
        let bounds = Bounds::new(self.area.width() as i16 - 12, 0, 11, 11);
        let mut button = Object::new(Self::HELP_BUTTON, bounds, Kind::Control(&CONTROL));
        button.text = Text(b"i");
        button
    }
}

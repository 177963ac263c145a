//! An object as it is now: its table, its changes and its place on the screen, brought together.

use embedded_graphics::pixelcolor::Gray2;
use palmetto_tables::{Bitmap, Font, Kind, Object, ObjectId};

use super::{attributes::State, place::Place};
use crate::{
    Ticks,
    graphics::Area,
    gray,
    ui::{
        Slot, Ui, Window,
        objects::{Behaviour, Inputs},
    },
};

/// How far the focus ring reaches beyond an object's frame.
pub(in crate::ui) const RING_WIDTH: i32 = 2;

#[derive(Clone)]
pub(in crate::ui) struct Widget<'w> {
    pub(in crate::ui) slot: Slot,
    pub(in crate::ui) id: ObjectId,
    pub(in crate::ui) kind: Kind<'w>,
    pub(in crate::ui) behaviour: &'static dyn Behaviour,
    pub(in crate::ui) window: &'w Window<'w>,
    /// On the screen, inside any frame.
    pub(in crate::ui) area: Area,
    pub(in crate::ui) text: &'w [u8],
    pub(in crate::ui) font: &'w Font<'w>,
    pub(in crate::ui) picture: Option<&'w Bitmap<'w>>,
    /// Borrowed, since a copy would make a widget so large that each move of it is a call to `memcpy`.
    pub(in crate::ui) state: &'w State,
    /// Whether the object shows: its state says so, and it has something to show.
    pub(in crate::ui) visible: bool,
    pub(in crate::ui) pressed: bool,
}

impl Widget<'_> {
    /// The area that the object draws on, its frame included.
    pub(in crate::ui) fn extent(&self) -> Area {
        self.behaviour.extent(self)
    }

    pub(in crate::ui) fn ring_extent(&self) -> Area {
        self.extent().grown(RING_WIDTH)
    }

    /// Whether the object is drawn as enabled. The controls of an interrupting dialog are not, at first.
    pub(in crate::ui) fn looks_enabled(&self) -> bool {
        self.state.enabled
            && (self.window.disabled_for == Ticks::ZERO || !self.behaviour.shows_press())
    }

    /// The gray of its text and outline.
    pub(in crate::ui) fn ink(&self) -> Gray2 {
        if self.looks_enabled() {
            gray::BLACK
        } else {
            gray::LIGHT
        }
    }

    pub(in crate::ui) fn is_live(&self) -> bool {
        self.visible && self.state.enabled
    }

    /// Whether the arrows can move the focus to it.
    pub(in crate::ui) fn takes_focus(&self) -> bool {
        self.inputs() == Inputs::PenAndKeys
    }

    pub(in crate::ui) fn takes_pen(&self) -> bool {
        self.inputs() != Inputs::None
    }

    fn inputs(&self) -> Inputs {
        if self.is_live() {
            self.behaviour.inputs(self)
        } else {
            Inputs::None
        }
    }
}

impl<'a> Ui<'a> {
    pub(in crate::ui) fn widget(&self, slot: Slot) -> Option<Widget<'_>> {
        let window = self.window_of(slot)?;
        self.widget_in(window, usize::from(slot.0 - window.first.0))
    }

    /// A window's objects, hidden ones too, in drawing order.
    pub(in crate::ui) fn widgets<'w>(
        &'w self,
        window: &'w Window<'a>,
    ) -> impl DoubleEndedIterator<Item = Widget<'w>> {
        (0..window.len()).filter_map(|index| self.widget_in(window, index))
    }

    pub(in crate::ui) fn front_widgets(&self) -> impl DoubleEndedIterator<Item = Widget<'_>> {
        self.front()
            .into_iter()
            .flat_map(|front| self.widgets(front))
    }

    /// The object at `index` of a window. It is laid out unless its place is remembered.
    pub(in crate::ui) fn widget_in<'w>(
        &'w self,
        window: &'w Window<'a>,
        index: usize,
    ) -> Option<Widget<'w>> {
        let slot = window.slot(index);
        let state = self.attributes.state_in_place(slot)?;
        let remembered = self.attributes.places().get(usize::from(slot.0))?;
        let mut room = None;
        let object = window.object_in(index, &mut room);
        let behaviour = window.behaviour(object);
        let pressed = self.capture.pressed() == Some(slot);
        let picture = self.attributes.picture(slot).or_else(|| {
            let id = behaviour.picture(object, pressed || state.value > 0)?;
            window.pictures(slot).bitmap(id)
        });
        let mut widget = Widget {
            slot,
            id: object.id,
            kind: object.kind,
            behaviour,
            window,
            area: window.area,
            text: self.texts.get(slot).unwrap_or(object.text.0),
            font: window.font(object),
            picture,
            state,
            visible: state.visible,
            pressed,
        };
        match remembered.get() {
            Some(place) => {
                debug_assert!(
                    *place == self.lay_out(&mut widget.clone(), object),
                    "an object has changed, and its place was not forgotten"
                );
                (widget.area, widget.visible) = (place.area, place.visible);
            }
            None => _ = remembered.set(self.lay_out(&mut widget, object)),
        }
        Some(widget)
    }

    /// Works out a widget's area and whether it is visible.
    fn lay_out(&self, widget: &mut Widget, object: &Object) -> Place {
        let mut bounds = Area::from(object.bounds);
        if let Some(corner) = self.attributes.corner(widget.slot) {
            bounds = bounds.moved(corner - bounds.corner());
        }
        widget.area = bounds.moved(widget.window.area.corner());
        widget.behaviour.lay_out(widget, object);
        Place::of(widget)
    }
}

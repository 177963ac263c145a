//! Where an object was when it was last laid out.
//!
//! Laying an object out is most of the cost of a small redraw or of a tap. With its place remembered, an
//! object is laid out again only after it has changed.

use core::cell::OnceCell;

use embedded_graphics::geometry::Point;

use super::widget::Widget;
use crate::{
    graphics::Area,
    ui::{Slot, Ui, Window},
};

/// What is remembered of a [`Widget`]. Whatever changes the object must make the [`Ui`] forget its place.
#[derive(PartialEq, Eq)]
pub(in crate::ui) struct Place {
    /// See [`Widget::area`].
    pub(in crate::ui) area: Area,
    /// See [`Widget::extent`].
    pub(in crate::ui) extent: Area,
    pub(in crate::ui) visible: bool,
    /// Whether the object is a list or a table.
    pub(in crate::ui) has_rows: bool,
    /// See [`Behaviour::shows_press`](crate::ui::objects::Behaviour::shows_press).
    pub(in crate::ui) shows_press: bool,
    takes_pen: bool,
}

impl Place {
    pub(super) fn of(widget: &Widget) -> Self {
        Self {
            area: widget.area,
            extent: widget.extent(),
            visible: widget.visible,
            has_rows: widget.behaviour.rows(widget).is_some(),
            shows_press: widget.behaviour.shows_press(),
            takes_pen: widget.takes_pen(),
        }
    }

    /// Whether the object may draw something within `clip`.
    pub(in crate::ui) fn shows_in(&self, clip: &Area) -> bool {
        let extent = &self.extent;
        clip.top < extent.bottom
            && clip.bottom > extent.top
            && clip.left < extent.right
            && clip.right > extent.left
            && self.visible
    }

    pub(in crate::ui) fn takes_pen_at(&self, point: Point) -> bool {
        self.takes_pen && self.area.contains(point)
    }
}

impl Ui<'_> {
    /// An object's place. The object is laid out if it has changed.
    pub(in crate::ui) fn place(&self, slot: Slot) -> Option<&Place> {
        let place = self.attributes.places().get(usize::from(slot.0))?;
        if place.get().is_none() {
            self.widget(slot); // This remembers the place.
        }
        place.get()
    }

    /// The places of a window's objects in drawing order, as far as they are remembered.
    pub(in crate::ui) fn places(&self, window: &Window) -> &[OnceCell<Place>] {
        &self.attributes.places()[window.first.0.into()..][..window.len()]
    }
}

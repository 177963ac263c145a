//! Which object has the focus, the ring that shows it, and where an arrow moves it.

use palmetto_tables::ObjectId;

use crate::{
    Key,
    graphics::Area,
    ui::{Overlay, Slot, Ui, Widget, WidgetEvent},
};

/// Added to the distance of an object that is out of line with the arrow (`ASIDE`), or that does
/// not lie in the arrow's direction at all (`BEHIND`). Each outweighs any real distance on a form.
const ASIDE: i32 = 1 << 24;
const BEHIND: i32 = 1 << 28;

impl Ui<'_> {
    /// Gives the focus to `slot`, which must be on the front window.
    pub(crate) fn move_focus(&mut self, slot: Slot) {
        if let Some(field) = self.front().and_then(|front| front.focus)
            && field != slot
            && self.behaviour(field).is_some_and(|it| it.takes_text())
        {
            self.send(field, WidgetEvent::Blurred);
        }
        self.invalidate_ring();
        if let Some(front) = self.front_mut() {
            front.focus = Some(slot);
        }
        self.invalidate_ring();
        self.send(slot, WidgetEvent::Changed);
    }

    /// Whether a field has the focus, and takes what is typed.
    pub(crate) fn is_editing(&self) -> bool {
        let focus = self.front().and_then(|front| front.focus);
        matches!(self.overlay, Overlay::None) && self.is_editable(focus)
    }

    pub(crate) fn is_editable_field(&self, id: ObjectId) -> bool {
        self.is_editable(self.find_in_front(id))
    }

    fn is_editable(&self, slot: Option<Slot>) -> bool {
        slot.filter(|&slot| self.behaviour(slot).is_some_and(|it| it.takes_text()))
            .and_then(|slot| self.widget(slot))
            .is_some_and(|field| field.takes_focus())
    }

    /// The object that has the focus. The focus stays on an object that becomes disabled, so that a
    /// held Action button does not go on to press its neighbour. In play it also stays on an object that
    /// is hidden, so that Action alone cannot clear a game's targets.
    pub(in crate::ui) fn focused(&self) -> Option<Widget<'_>> {
        let front = self.front()?;
        let moved_to = front.focus.and_then(|slot| self.widget(slot));
        let default = || self.widget(front.default_button()?);
        (moved_to.filter(|widget| widget.visible || front.in_play))
            .or_else(|| default().filter(Widget::takes_focus))
            .or_else(|| self.widgets(front).find(Widget::takes_focus))
    }

    /// The object that the user has moved the focus to, or `None` while the focus ring is hidden.
    pub(crate) fn ringed(&self) -> Option<Slot> {
        self.front()?.focus.filter(|_| self.ring)
    }

    /// The focus ring's outer edge, if it shows.
    pub(in crate::ui) fn ring_area(&self) -> Option<Area> {
        if !self.ring || self.front()?.captured_keys.contains(Key::Action) {
            return None;
        }
        self.focused().map(|widget| widget.ring_extent())
    }

    pub(crate) fn show_ring(&mut self, show: bool) {
        if self.ring != show {
            self.invalidate_ring();
            self.ring = show;
            self.invalidate_ring();
        }
    }

    pub(in crate::ui) fn invalidate_ring(&mut self) {
        if let Some(area) = self.ring_area() {
            self.dirty.add(area);
        }
    }

    /// The nearest object in the arrow's direction that can take the focus. If none lies that way,
    /// the next or previous object in the form's order, wrapping around. In play the focus never
    /// moves against the arrow, so a player has to look where the targets are.
    pub(super) fn neighbour(&self, from: &Widget, arrow: Key) -> Option<Slot> {
        let mut best = None;
        let wraps = !from.window.in_play;
        for to in self.front_widgets() {
            if to.takes_focus()
                && to.slot != from.slot
                && (wraps || !is_behind(from.area, to.area, arrow))
            {
                let steps = match arrow {
                    Key::Right | Key::Down => to.slot.0.wrapping_sub(from.slot.0),
                    _ => from.slot.0.wrapping_sub(to.slot.0),
                };
                let cost = distance(from.area, to.area, arrow).unwrap_or(BEHIND + i32::from(steps));
                if best.is_none_or(|(least, _)| cost < least) {
                    best = Some((cost, to.slot));
                }
            }
        }
        best.map(|(_, slot)| slot)
    }
}

/// Whether the center of `to` lies against an arrow's direction from the center of `from`.
fn is_behind(from: Area, to: Area, arrow: Key) -> bool {
    let way = to.center() - from.center();
    match arrow {
        Key::Left => way.x > 0,
        Key::Down => way.y < 0,
        Key::Up => way.y > 0,
        _ => way.x < 0,
    }
}

/// A weighted distance from `from` to `to` in an arrow's direction, or `None` if `to` does not lie
/// that way. An object in line with `from` is always nearer than an object off to the side.
fn distance(from: Area, to: Area, arrow: Key) -> Option<i32> {
    // Rotates an area so that the arrow points right.
    let turned = |area: Area| {
        let Area {
            left,
            top,
            right,
            bottom,
        } = area;
        let [left, top, right, bottom] = match arrow {
            Key::Left => [-right, top, -left, bottom],
            Key::Down => [top, left, bottom, right],
            Key::Up => [-bottom, left, -top, right],
            _ => [left, top, right, bottom],
        };
        Area {
            left,
            top,
            right,
            bottom,
        }
    };
    let (from, to) = (turned(from), turned(to));
    let aside = (to.top - from.bottom + 1)
        .max(from.top - to.bottom + 1)
        .max(0);
    let off_center = (to.center().y - from.center().y).abs();
    let ahead = to.left >= from.center().x && to.right > from.right;
    let penalty = if aside > 0 { ASIDE + 8 * aside } else { 0 };
    ahead.then_some(4 * (to.left - from.right) + penalty + off_center)
}

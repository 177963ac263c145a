//! A dialog that interrupts the user, who may still be tapping. Its controls are disabled for a moment,
//! and an alert stands where its buttons are clear of the latest taps.

use super::{Layout, Ui, Window, alert::Placement, input::SCATTER};
use crate::Ticks;

/// How long the controls are disabled. No input extends this time.
const DISABLED_TIME: Ticks = Ticks::from_millis(500);

impl Ui<'_> {
    /// Treats the front window, which has just opened, as an interruption.
    pub(crate) fn present_as_interruption(&mut self) {
        let Some(front) = self.front() else { return };
        // Of equally good placements, the first is taken.
        let placement = Placement::ALL
            .into_iter()
            .min_by_key(|&placement| self.danger(front, placement));
        self.change_front(|front| {
            front.disabled_for = DISABLED_TIME;
            if let (Layout::Alert(_), Some(placement)) = (front.layout, placement) {
                (front.placement, front.area) = (placement, placement.area(front.area.height()));
            }
        });
    }

    /// How much longer the front window's controls are disabled because the window is an interruption.
    pub(crate) fn disabled_for(&self) -> Ticks {
        self.front().map_or(Ticks::ZERO, |front| front.disabled_for)
    }

    /// Enables the controls of an interrupting window at once.
    pub(crate) fn enable_front(&mut self) {
        if self.disabled_for() > Ticks::ZERO {
            self.change_front(|front| front.disabled_for = Ticks::ZERO);
        }
    }

    pub(super) fn advance_interruption(&mut self, elapsed: Ticks) {
        if self.disabled_for() <= elapsed {
            self.enable_front();
        } else if let Some(front) = self.front_mut() {
            front.disabled_for -= elapsed;
        }
    }

    /// Ranks how likely a stray tap is to hit an alert's buttons. Each bit stands for a place that is near
    /// them. From the highest bit: each recent tap from the latest, then any control of a form in play.
    fn danger(&self, alert: &Window, placement: Placement) -> u32 {
        let Layout::Alert(table) = alert.layout else {
            return 0;
        };
        let near = placement.buttons(table, alert.area.height()).grown(SCATTER);
        let forms_in_play = self.windows.iter().filter(|window| window.in_play);
        let is_near_control = forms_in_play
            .flat_map(|form| self.widgets(form))
            .any(|it| it.is_live() && it.behaviour.shows_press() && it.area.touches(near));
        let taps = self.recent_taps.oldest_ordered();
        let bits = taps
            .zip(1..)
            .map(|(&tap, bit)| u32::from(near.contains(tap)) << bit);
        bits.sum::<u32>() + u32::from(is_near_control)
    }

    /// Changes the front window, and marks its old and new areas as dirty.
    fn change_front(&mut self, change: impl FnOnce(&mut Window)) {
        self.invalidate_ring();
        if let Some(front) = self.windows.last_mut() {
            self.dirty.add(front.extent());
            change(front);
            (0..front.len()).for_each(|index| self.attributes.forget_place(front.slot(index)));
            self.dirty.add(front.extent());
        }
        self.invalidate_ring();
    }
}

//! Autosaves, which bound what a crash can lose.
//!
//! When an autosave happens is part of the device's behaviour, and is alike on every host. Only how soon
//! its changes are stored is the host's choice.

use palmetto_store::Urgency;

use super::Device;
use crate::{Event, Os, Ticks};

/// The times are values of [`Device::uptime`].
#[derive(Default)]
pub(super) struct Autosave {
    /// When the next autosave happens, if the app wants one or there is unsaved text.
    due_at: Option<u64>,
    /// When the host must store the changes that are waiting, if any are.
    store_at: Option<u64>,
    /// See [`Device::set_autosave_delay`].
    delay: Ticks,
}

impl Autosave {
    /// Has the host store the waiting changes at the time `now` plus its delay, unless they are due sooner.
    pub(super) fn store_after_delay(&mut self, now: u64) {
        let time = now + u64::from(self.delay.0);
        self.store_at = Some(self.store_at.map_or(time, |earlier| earlier.min(time)));
    }

    /// Has the host store any waiting changes at once.
    pub(super) fn stop_delaying(&mut self) {
        self.store_at = self.store_at.map(|_| 0);
    }

    pub(super) fn is_store_due(&self, now: u64) -> bool {
        self.store_at.is_some_and(|time| time <= now)
    }

    pub(super) fn mark_stored(&mut self) {
        self.store_at = None;
    }

    /// How long until the next autosave or delayed save request.
    pub(super) fn next_tick(&self, now: u64) -> Option<Ticks> {
        let times = self.due_at.into_iter().chain(self.store_at);
        let soonest = times.filter(|&time| time > now).min();
        soonest.map(|time| Ticks((time - now) as u32))
    }
}

impl Device<'_> {
    /// Lets the changes of autosaves wait this long for their [save request](Self::take_save_request), for a
    /// host whose storage is slow or wears out. A crash then loses at most `delay` plus
    /// [`Os::AUTOSAVE_INTERVAL`]. The wait ends early when the user leaves the form. The delay has no
    /// effect on what apps do, and is zero by default.
    pub fn set_autosave_delay(&mut self, delay: Ticks) {
        self.autosave.delay = delay;
    }

    /// Starts or stops the wait for the next autosave, after anything has happened.
    pub(super) fn schedule_autosave(&mut self) {
        let is_wanted = self.os.wants_autosave || self.os.ui.editing.unsaved.is_some();
        let after_interval = self.os.uptime + u64::from(Os::AUTOSAVE_INTERVAL.0);
        self.autosave.due_at = is_wanted.then(|| self.autosave.due_at.unwrap_or(after_interval));
    }

    pub(super) fn autosave_if_due(&mut self) {
        let now = self.os.uptime;
        if self.autosave.due_at.take_if(|time| *time <= now).is_none() {
            return;
        }
        // The time that has passed may end a game, whose result must not be delayed.
        self.flush_elapsed();
        let urgency = self.os.store.replace_urgency(Urgency::Saved);
        if core::mem::take(&mut self.os.wants_autosave) {
            self.deliver(Event::Autosave);
        }
        let window = self.os.ui.window_with_unsaved_text();
        if window.is_some_and(|window| self.os.dialogs.owner(window).is_none()) {
            self.deliver(Event::Leaving);
        }
        self.finish_saving_text();
        if self.os.store.replace_urgency(urgency) != Urgency::Saved {
            self.autosave.store_after_delay(now);
        }
    }

    /// Comes after the app has saved its fields, and saves the text that only the keyboard has.
    pub(super) fn finish_saving_text(&mut self) {
        let Os {
            ui, dialogs, store, ..
        } = &mut self.os;
        if ui.editing.unsaved.take().is_some()
            && let Some(keyboard) = dialogs.keyboard(ui)
        {
            keyboard.save_draft(ui, store);
        }
    }
}

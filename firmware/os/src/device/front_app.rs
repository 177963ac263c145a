//! Running the app in front: its events, its time, pausing it, and switching to another.

use super::{Device, LAUNCHER, PREFS};
use crate::{App, Date, Event, Os, Ticks, os::BUILT_IN};

/// Bounds the work done for one input, should apps keep opening dialogs or launching each other.
const MAX_ROUNDS: usize = 16;

impl<'a> Device<'a> {
    /// Does what an event has left to do: switches apps, shows an owed alert, and pauses or resumes the app.
    pub(super) fn settle(&mut self) {
        for _ in 0..MAX_ROUNDS {
            if let Some(next) = self.os.next_app.take() {
                self.switch_to(next);
            } else if let Some(alert) = self.os.owed_alert.take() {
                self.os.notify(alert, &[&self.os.largest_app()]);
            } else if self.os.paused != (!self.focused || self.os.ui.is_obscured()) {
                self.set_paused(!self.os.paused);
            } else {
                break;
            }
        }
        self.os.dialogs.refresh(&mut self.os.ui);
        if self.os.app == LAUNCHER {
            self.launcher.follow_clock(&mut self.os);
        }
        self.label_triggers();
        self.watch_front(false);
        self.schedule_autosave();
    }

    fn set_paused(&mut self, paused: bool) {
        self.flush_elapsed();
        self.os.paused = paused;
        self.os.wants_autosave &= !paused;
        self.deliver(if paused {
            Event::Paused
        } else {
            Event::Resumed
        });
    }

    fn switch_to(&mut self, next: usize) {
        self.os.ui.interrupt();
        self.deliver(Event::Leaving);
        if !self.os.paused {
            self.set_paused(true);
        }
        self.answer_dialogs();
        self.os.ui.truncate(0);
        self.flush_elapsed();
        self.os.app = next;
        self.os.forget_other_kept_app();
        self.os.wants_autosave = false;
        self.os.next_app = None;
        self.deliver(Event::Opened);
    }

    /// Answers each open dialog with its default button, unless that is hidden or grayed out.
    fn answer_dialogs(&mut self) {
        for _ in 0..MAX_ROUNDS {
            let Some(front) = self.os.ui.front().filter(|_| self.os.ui.has_dialog()) else {
                break;
            };
            let has_answer = self
                .os
                .dialogs
                .owner(front)
                .is_none_or(|dialog| dialog.has_default_answer());
            let (layout, default) = (
                front.layout,
                self.os.ui.live_default().filter(|_| has_answer),
            );
            if let Some(dialog) = self.os.dialogs.owner(front)
                && dialog.closes_unanswered()
                && !has_answer
            {
                dialog.save_draft(&self.os.ui, &mut self.os.store);
            }
            self.dispatch(default.map(Event::Selected));
            if self
                .os
                .ui
                .front()
                .is_some_and(|front| front.layout.is(layout))
            {
                self.os.close();
            }
        }
    }

    pub(super) fn deliver(&mut self, event: Event) {
        self.flush_elapsed();
        let (app, os) = self.app_and_os();
        // The launcher's events would tell an app's maker nothing.
        if os.app != LAUNCHER {
            os.trace(event);
        }
        os.begin_app_call(matches!(event, Event::Leaving));
        app.handle(event, os);
        os.end_app_call();
        if self.os.app == LAUNCHER && matches!(event, Event::Opened | Event::SavedDataChanged) {
            self.collect_statuses();
        }
    }

    /// Tells the app of the time that has passed since its last `advance`.
    pub(super) fn flush_elapsed(&mut self) {
        let pending = core::mem::take(&mut self.pending[self.os.app]);
        if pending > Ticks::ZERO {
            let (app, os) = self.app_and_os();
            os.begin_app_call(false);
            app.advance(pending, os);
            os.end_app_call();
        }
    }

    pub(super) fn app_due_in(&self) -> Option<Ticks> {
        let next = self
            .app()
            .next_tick()
            .filter(|_| self.gets_time(self.os.app));
        next.map(|next| next - self.pending[self.os.app])
    }

    pub(super) fn gets_time(&self, app: usize) -> bool {
        app == self.os.app && !self.os.paused || self.os.manifests[app].runs_in_background
    }

    /// Sends `DateChanged` if today differs from `before`, and the app in front uses the clock.
    pub(super) fn tell_of_new_day(&mut self, before: Option<Date>) {
        if self.os.manifest().clock_prefs.is_some() && self.os.today() != before {
            self.deliver(Event::DateChanged);
        }
    }

    pub(super) fn app(&self) -> &dyn App {
        match self.os.app {
            LAUNCHER => &self.launcher,
            PREFS => &self.prefs,
            index => &*self.apps[index - BUILT_IN],
        }
    }

    pub(super) fn app_and_os(&mut self) -> (&mut dyn App, &mut Os<'a>) {
        let app: &mut dyn App = match self.os.app {
            LAUNCHER => &mut self.launcher,
            PREFS => &mut self.prefs,
            index => self.apps[index - BUILT_IN],
        };
        (app, &mut self.os)
    }
}

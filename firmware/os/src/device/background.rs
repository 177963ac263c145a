//! Running the apps that have asked for time while another app is in front.

use super::Device;
use crate::{Ticks, os::BUILT_IN};

impl Device<'_> {
    pub(super) fn background_due_in(&self) -> Option<Ticks> {
        self.background_apps()
            .filter_map(|app| self.due_in(app))
            .min()
    }

    /// `elapsed` must be no more than [`background_due_in`](Self::background_due_in).
    pub(super) fn advance_background(&mut self, elapsed: Ticks) {
        for app in self.background_apps() {
            self.pending[app] += elapsed;
            if self.due_in(app) == Some(Ticks::ZERO) {
                self.behind_front_app(app, Self::flush_elapsed);
            }
        }
    }

    /// Runs `work` with `app` as the app that the os serves, although another app is in front.
    pub(super) fn behind_front_app<T>(
        &mut self,
        app: usize,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let front_app = core::mem::replace(&mut self.os.app, app);
        self.os.is_behind = app != front_app;
        let outcome = work(self);
        (self.os.app, self.os.is_behind) = (front_app, false);
        outcome
    }

    /// The indexes of the apps that run in the background and are not in front.
    fn background_apps(&self) -> impl Iterator<Item = usize> + use<> {
        let apps = self.background & !(1 << self.os.app);
        (BUILT_IN..)
            .take_while(move |app| apps >> app != 0)
            .filter(move |app| apps >> app & 1 != 0)
    }

    fn due_in(&self, app: usize) -> Option<Ticks> {
        Some(self.apps[app - BUILT_IN].next_tick()? - self.pending[app])
    }
}

//! What the launcher needs beyond an app's own means: the other apps' statuses, and a tick each minute.

use heapless::Vec;

use super::{Device, LAUNCHER};
use crate::{Ticks, launcher};

impl Device<'_> {
    pub(super) fn collect_statuses(&mut self) {
        let mut statuses = Vec::new();
        for (_, manifest) in launcher::cells(&self.os) {
            let status = (self.os.find_app(manifest.name))
                .map(|app| self.behind_front_app(app, |device| device.app().status(&device.os)));
            // No more apps are listed than there are cells.
            _ = statuses.push(status.unwrap_or_default());
        }
        self.launcher.set_statuses(statuses, &mut self.os);
    }

    /// How long until the launcher's clock changes, if that clock shows.
    pub(super) fn until_launcher_clock_changes(&self) -> Option<Ticks> {
        (self.os.app == LAUNCHER).then(|| self.os.clock.until_next_minute())?
    }
}

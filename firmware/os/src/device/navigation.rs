//! Getting about without the pen: the application buttons, Back and scrolling.

use palmetto_tables::{Bitmap, Text};

use super::Device;
use crate::{Event, Scroll, launcher, system};

/// What a host prints on an application button.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct AppButton<'a> {
    /// The name that [`Device::launch`] takes, such as `egg-toss`.
    pub name: &'a str,
    /// The name under the app's icon in the launcher.
    pub title: Text<'a>,
    /// The app's icon in the launcher. [`Canvas::bitmap`](crate::Canvas::bitmap) draws it.
    pub icon: &'a Bitmap<'a>,
}

impl<'a> Device<'a> {
    /// The app that [`Input::AppButton`](crate::Input::AppButton) starts with this index, or `None` if the
    /// launcher has fewer apps.
    pub fn app_button(&self, index: u8) -> Option<AppButton<'a>> {
        let (_, manifest) = launcher::cells(&self.os).nth(index.into())?;
        let resources = manifest.resources;
        Some(AppButton {
            name: manifest.name,
            title: match resources.name.0 {
                [] => Text(manifest.name.as_bytes()),
                _ => resources.name,
            },
            icon: resources.icon.unwrap_or(&system::bitmaps::APP_BITMAP),
        })
    }

    pub(super) fn press_app_button(&mut self, index: u8) {
        let app = self.app_button(index);
        if let Some(app) = app.and_then(|app| self.os.find_app(app.name)) {
            self.start_app(app);
        }
    }

    /// Switches to an app. The app in front is left as it is, with its game or its dialogs.
    pub(super) fn start_app(&mut self, app: usize) {
        if app != self.os.app {
            self.os.next_app = Some(app);
        }
    }

    /// Backs out of whatever is in front.
    pub(super) fn back(&mut self) -> Option<Event> {
        if self.os.ui.has_overlay() {
            self.os.ui.interrupt();
            return None;
        }
        self.os.ui.release();
        if !self.os.ui.has_dialog() {
            self.deliver(Event::Back);
            self.settle();
            // The user has asked for any dialog that this has opened, so it is no interruption.
            self.os.ui.enable_front();
            return None;
        }
        let (dialogs, mut context) = self.os.dialogs_and_context();
        dialogs.back(&mut context)
    }

    pub(super) fn scroll(&mut self, by: Scroll) -> Option<Event> {
        let (dialogs, mut context) = self.os.dialogs_and_context();
        match dialogs.front_mut(context.ui) {
            Some(dialog) => dialog.scroll(by, &mut context),
            None => context.ui.scroll(by),
        }
    }
}

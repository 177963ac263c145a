//! What the os knows of an app before it runs.

use palmetto_tables::Resources;

use super::Os;
use crate::{
    Event,
    dialogs::keyboard::{self, FieldService},
    ui::Extras,
};

/// An app's name and resources, and the services of the os that it needs.
///
/// ```
/// use palmetto_os::Manifest;
/// # static RESOURCES: palmetto_os::tables::Resources = palmetto_os::tables::Resources::new();
///
/// // RESOURCES comes from the app's .rcp file, by way of `palmetto_rc::build`.
/// pub static MANIFEST: Manifest = Manifest::new("alarm", &RESOURCES).with_clock();
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Manifest<'a> {
    pub(crate) name: &'a str,
    pub(crate) resources: &'a Resources<'a>,
    pub(crate) extras: Extras,
    pub(crate) is_listed: bool,
    pub(crate) runs_in_background: bool,
    // The services below are function pointers, so that an image holds each only if an app needs it.
    /// Runs the clock's row of Prefs.
    pub(crate) clock_prefs: Option<fn(Event, &mut Os)>,
    /// Gives fields their keyboard and Edit menu.
    pub(crate) serve_field: Option<FieldService>,
}

impl<'a> Manifest<'a> {
    /// `name` is what command lines call the app, such as `egg-toss`. It is also the key of the
    /// app's saved data, so it must never change. The names `launcher`, `prefs` and `calibration` are taken.
    ///
    /// Make the manifest a `static`. The kinds of object and the fonts that `resources` does not use then
    /// stay out of the program.
    pub const fn new(name: &'a str, resources: &'a Resources<'a>) -> Self {
        let extras = Extras::of(resources);
        Self {
            name,
            resources,
            extras,
            is_listed: true,
            runs_in_background: false,
            clock_prefs: None,
            serve_field: if extras.has_fields {
                Some(keyboard::serve_field)
            } else {
                None
            },
        }
    }

    /// Leaves the app out of the launcher. It can still be launched by name.
    #[must_use]
    pub const fn unlisted(self) -> Self {
        Self {
            is_listed: false,
            ..self
        }
    }

    /// Lets the app's time run from the device's start, and also behind a menu, a dialog or another app.
    /// Behind another app it has no forms, but it can save, play tones and [`launch`](Os::launch) itself.
    #[must_use]
    pub const fn running_in_background(self) -> Self {
        Self {
            runs_in_background: true,
            ..self
        }
    }

    /// The resources that were given to [`new`](Self::new).
    pub const fn resources(&self) -> &'a Resources<'a> {
        self.resources
    }

    /// The name that was given to [`new`](Self::new).
    pub const fn name(&self) -> &'a str {
        self.name
    }
}

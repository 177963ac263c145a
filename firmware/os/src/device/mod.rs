//! The whole handheld as its host sees it: a machine that turns input and ticks into pixels.

mod autosave;
mod background;
mod clipboard;
#[cfg(feature = "describe")]
mod describe;
mod front_app;
mod guard;
mod input;
mod launcher_support;
mod navigation;
mod routing;
mod saved_data;
mod silkscreen;

use core::fmt::{self, Display};

use heapless::Vec;
use palmetto_store::Store;
use palmetto_tables::MenuItemId;

use autosave::Autosave;
use guard::Guard;
use input::Front;
pub use navigation::AppButton;
use silkscreen::Silkscreen;

use crate::{
    App, DateTime, Event, Manifest, Os, Preferences, Screen, Ticks, Tune, Word,
    graphics::Area,
    launcher::{self, Launcher},
    os::MAX_APPS,
    prefs::{self, Prefs},
    system,
};

/// The places of the os's own apps among the manifests.
const LAUNCHER: usize = 0;
const PREFS: usize = 1;

/// Why an app could not be installed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum InstallError {
    /// The launcher is full.
    NoRoom,
    /// Another app has that name, and would share its saved data.
    NameTaken,
}

impl Display for InstallError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::NoRoom => "the launcher has no room for another app",
            Self::NameTaken => "another app has that name",
        })
    }
}

impl core::error::Error for InstallError {}

/// The os and its apps, as a host drives them. The [crate's page](crate) has an example.
///
/// A device reads no clock, file or entropy. The same seed, saved data, input and ticks give the same
/// pixels on every host, however the host groups its ticks and whenever it draws.
pub struct Device<'a> {
    os: Os<'a>,
    launcher: Launcher,
    prefs: Prefs,
    /// The installed apps, in the order of their manifests.
    apps: Vec<&'a mut dyn App, MAX_APPS>,
    /// For each app, the time that has passed since its last `advance`.
    pending: [Ticks; MAX_APPS],
    /// A bit for each app that runs in the background.
    background: u16,
    autosave: Autosave,
    guard: Guard,
    front: Front,
    silkscreen: Silkscreen,
    focused: bool,
    /// Whether the last thing typed was the slash that starts a menu's shortcut.
    has_slash: bool,
}

impl<'a> Device<'a> {
    /// A device for a test or a program on a computer, with no apps and no saved data, showing the launcher.
    /// It allocates [`SHARED_SAVE_ROOM`](crate::SHARED_SAVE_ROOM) bytes for its saved data. Where there is no
    /// allocator, use [`with_room`](Self::with_room).
    #[cfg(any(unix, windows))]
    pub fn new(seed: u64) -> Self {
        Self::with_store(seed, Store::new(alloc::vec![0; crate::SHARED_SAVE_ROOM]))
    }

    /// A device with no apps and no saved data, showing the launcher. It holds its saved data in `room`:
    /// five sixths of that are for the data, and the rest for an index and working space. With
    /// [`SAVE_ROOM`](crate::SAVE_ROOM) bytes, apps can fill as much as on any other host. A host whose storage
    /// several windows share should give [`SHARED_SAVE_ROOM`](crate::SHARED_SAVE_ROOM) bytes.
    ///
    /// # Panics
    ///
    /// If `room` has less than 72 bytes.
    pub fn with_room(seed: u64, room: &'a mut [u8]) -> Self {
        Self::with_store(seed, Store::new(room))
    }

    #[inline(never)] // Inlined, its temporaries would stay on the stack of a host that never returns.
    fn with_store(seed: u64, store: Store<'a>) -> Self {
        let mut device = Self {
            os: Os::new(seed, store, [&launcher::MANIFEST, &prefs::MANIFEST]),
            launcher: Launcher::default(),
            prefs: Prefs,
            apps: Vec::new(),
            pending: [Ticks::ZERO; MAX_APPS],
            background: 0,
            autosave: Autosave::default(),
            guard: Guard::default(),
            front: Front::default(),
            silkscreen: Silkscreen::default(),
            focused: true,
            has_slash: false,
        };
        device.os.store.set_entropy(seed);
        device.deliver(Event::Opened);
        device
    }

    /// Adds an app to the launcher.
    pub fn install(
        &mut self,
        manifest: &'a Manifest<'a>,
        app: &'a mut dyn App,
    ) -> Result<(), InstallError> {
        if self.app_names().any(|name| name == manifest.name) {
            return Err(InstallError::NameTaken);
        }
        let listed = self
            .os
            .manifests
            .iter()
            .filter(|other| other.is_listed)
            .count();
        if manifest.is_listed && listed == launcher::CELLS {
            return Err(InstallError::NoRoom);
        }
        self.os
            .manifests
            .push(manifest)
            .map_err(|_| InstallError::NoRoom)?;
        self.apps.push(app).map_err(|_| InstallError::NoRoom)?;
        self.background |= u16::from(manifest.runs_in_background) << (self.os.manifests.len() - 1);
        if self.os.app == LAUNCHER {
            self.deliver(Event::Opened);
        }
        Ok(())
    }

    /// How many of the [`app_names`](Self::app_names) come before those of the installed apps.
    pub const BUILT_IN_APPS: usize = crate::os::BUILT_IN;

    /// The names that [`launch`](Self::launch) takes: `launcher`, `prefs`, then the installed apps.
    pub fn app_names(&self) -> impl Iterator<Item = &'a str> {
        self.os.manifests.iter().map(|manifest| manifest.name)
    }

    /// Whether the launcher is the app in front.
    pub fn is_in_launcher(&self) -> bool {
        self.os.app == LAUNCHER
    }

    /// Brings an app to the front, and returns whether there is an app of that name.
    pub fn launch(&mut self, name: &str) -> bool {
        let exists = self.os.launch(name);
        self.settle();
        self.guard.lower();
        exists
    }

    /// The app that was in front with a [kept state](Os::keep), such as an unfinished game, when the saved
    /// data was stored. Once it has loaded that data, a host [launches](Self::launch) this app, unless the user
    /// has asked for another. Launching any other app forgets it.
    pub fn kept_app(&self) -> Option<&'a str> {
        self.os.kept_app()
    }

    /// Passes a word to the app in front, as [`Event::Argument`].
    pub fn pass_argument(&mut self, word: Word) {
        self.deliver(Event::Argument(word));
        self.settle();
    }

    /// Passes a command to the app in front, as [`Event::Command`], as though its menu had such an item.
    pub fn pass_command(&mut self, item: MenuItemId) {
        self.deliver(Event::Command(item));
        self.settle();
    }

    /// How long until something will happen without input. With `None`, nothing will.
    pub fn next_tick(&self) -> Option<Ticks> {
        let autosave = self.autosave.next_tick(self.os.uptime);
        self.next_change().into_iter().chain(autosave).min()
    }

    /// How long until something that the user can see or hear may happen without input. Unlike
    /// [`next_tick`](Self::next_tick) this leaves out saving, so a host must not sleep by it.
    pub fn next_change(&self) -> Option<Ticks> {
        let deadlines = [
            self.os.ui.next_tick(),
            self.silkscreen.next_tick(),
            self.app_due_in(),
            self.background_due_in(),
            self.until_new_day(),
            self.until_launcher_clock_changes(),
        ];
        let soonest = deadlines.into_iter().flatten().min();
        soonest.map(|ticks| ticks.max(Ticks::ONE))
    }

    /// Lets time pass.
    #[inline(never)] // A profile can then tell the core's time from the host's.
    pub fn advance(&mut self, mut ticks: Ticks) {
        while ticks > Ticks::ZERO {
            let step = self.next_tick().map_or(ticks, |next| next.min(ticks));
            ticks -= step;
            self.os.uptime += u64::from(step.0);
            self.guard.advance(step);
            self.silkscreen.advance(step);
            if self.gets_time(self.os.app) {
                self.pending[self.os.app] += step;
            }
            let is_midnight = self.until_new_day() == Some(step);
            self.os.clock.advance(step);
            if is_midnight {
                self.deliver(Event::DateChanged);
            }
            self.advance_background(step);
            let event = self.os.ui.advance(step);
            self.dispatch(event);
            if self.app_due_in() == Some(Ticks::ZERO) {
                self.flush_elapsed();
            }
            self.autosave_if_due();
            self.watch_front(true);
            self.settle();
        }
    }

    /// Whether a host whose clock reads `now` should send an [`Input::Clock`](crate::Input::Clock): it
    /// has sent none, or the ticks since the last have strayed from its clock by more than a second.
    pub fn needs_clock(&self, now: DateTime) -> bool {
        let counted = self.os.clock.of_host();
        counted.is_none_or(|counted| counted.seconds().abs_diff(now.seconds()) > 1)
    }

    /// The ticks since the device started.
    pub fn uptime(&self) -> u64 {
        self.os.uptime
    }

    /// Brings `screen` up to date, drawing only what has become dirty since the last call.
    #[inline(never)] // A profile can then tell the core's time from the host's.
    pub fn draw(&mut self, screen: &mut Screen) {
        while let Some(area) = self.os.ui.dirty.pop() {
            self.paint(screen, area);
        }
    }

    /// Draws everything, on a screen that may hold anything.
    pub fn redraw(&self, screen: &mut Screen) {
        self.paint(screen, Area::SCREEN);
    }

    /// Shows the user a warning from the host.
    pub fn warn(&mut self, message: impl Display) {
        self.os.notify(system::HOST_ALERT, &[&message]);
        self.settle();
    }

    /// What the user has chosen in Prefs.
    pub fn preferences(&self) -> Preferences {
        Preferences::read(&self.os.store)
    }

    /// Tones that the host should now play, in place of any that are still playing.
    pub fn take_sound(&mut self) -> Option<Tune> {
        self.os.sound.take().filter(|_| self.preferences().sound)
    }

    fn until_new_day(&self) -> Option<Ticks> {
        self.os
            .manifest()
            .clock_prefs
            .and_then(|_| self.os.clock.until_midnight())
    }

    fn paint(&self, screen: &mut Screen, area: Area) {
        self.os.ui.paint(&mut screen.canvas(area), self);
    }
}

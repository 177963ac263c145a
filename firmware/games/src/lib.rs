//! Palmetto's games, and the list of them that the desktop and the tests install.
//!
//! ```
//! let mut games = palmetto_games::Games::new();
//! let mut device = palmetto_os::Device::new(0);
//! for (manifest, app) in games.apps() {
//!     device.install(manifest, app)?;
//! }
//! assert!(device.launch("egg-toss"));
//! # Ok::<(), palmetto_os::InstallError>(())
//! ```

#![no_std]

#[cfg(test)]
extern crate std;

mod attractor;
mod button_madness;
mod egg_toss;
mod kept_v1;

use palmetto_os::{App, Manifest};

pub use attractor::CONTESTS;
#[doc(hidden)] // For `palmetto fractal` alone. It may change.
pub use attractor::fractal;
use palmetto_shell::{contest::MAX_ENTRANTS, custom::CustomShell};

type AttractorShell = CustomShell<attractor::Attractor, MAX_ENTRANTS>;

/// The version of the rules, which recordings carry. It must change whenever the same seed, saved
/// data and input would give another score, state or screen, through a game or through the os.
pub const RULES: &str = "palmetto-3";

/// Button Madness alone, at its title, for a program that has no other game.
pub fn button_madness() -> (&'static Manifest<'static>, impl App) {
    (
        &button_madness::MANIFEST,
        CustomShell::<_>::new(button_madness::ButtonMadness::new()),
    )
}

/// Egg Toss alone, at its title, for a program that has no other game.
pub fn egg_toss() -> (&'static Manifest<'static>, impl App) {
    (
        &egg_toss::MANIFEST,
        CustomShell::<_>::new(egg_toss::EggToss::new()),
    )
}

/// Attractor alone, at its title, for a program that has no other game.
pub fn attractor() -> (&'static Manifest<'static>, impl App) {
    (
        &attractor::MANIFEST,
        CustomShell::with_contests(attractor::Attractor::new(), &CONTESTS),
    )
}

/// The state of every app. A host owns it and lends it to its device.
pub struct Games {
    button_madness: CustomShell<button_madness::ButtonMadness>,
    egg_toss: CustomShell<egg_toss::EggToss>,
    attractor: AttractorShell,
}

impl Games {
    /// Each game at its title.
    pub const fn new() -> Self {
        Self {
            button_madness: CustomShell::new(button_madness::ButtonMadness::new()),
            egg_toss: CustomShell::new(egg_toss::EggToss::new()),
            attractor: CustomShell::with_contests(attractor::Attractor::new(), &CONTESTS),
        }
    }

    /// The apps to install, in the launcher's order.
    pub fn apps(&mut self) -> impl Iterator<Item = (&'static Manifest<'static>, &mut dyn App)> {
        let apps: [(_, &mut dyn App); 3] = [
            (&button_madness::MANIFEST, &mut self.button_madness),
            (&egg_toss::MANIFEST, &mut self.egg_toss),
            (&attractor::MANIFEST, &mut self.attractor),
        ];
        apps.into_iter()
    }
}

impl Default for Games {
    fn default() -> Self {
        Self::new()
    }
}

//! All that a Palmetto app needs: the os, the game shell, and one declaration for every host.
//!
//! An app's crate depends on this crate, and its build script on `palmetto-rc`. This is a whole
//! `src/main.rs`, for a `hello.rcp` that has a `FORM ID MainForm`:
//!
//! ```ignore
//! #![no_std]
//! #![cfg_attr(not(any(unix, windows)), no_main)]
//!
//! use palmetto_app::{App, Event, Manifest, Os};
//!
//! palmetto_app::resources!("hello");
//! palmetto_app::main!((&MANIFEST, Hello));
//!
//! static MANIFEST: Manifest = Manifest::new("hello", &RESOURCES);
//!
//! struct Hello;
//!
//! impl App for Hello {
//!     fn handle(&mut self, event: Event, os: &mut Os) {
//!         if event == Event::Opened {
//!             os.open(MAIN_FORM);
//!         }
//!     }
//! }
//! ```
//!
//! `cargo run` opens it in a window, and `palmetto build web`, `pico` or `palm` builds it for the
//! other hosts. Every item of `palmetto-os` is at the top of this crate.

#![no_std]

#[doc(hidden)] // For `main!`.
#[cfg_attr(host = "desktop", path = "host/desktop.rs")]
#[cfg_attr(host = "web", path = "host/web.rs")]
#[cfg_attr(host = "palm", path = "host/palm.rs")]
#[cfg_attr(host = "pico", path = "host/pico.rs")]
#[cfg_attr(host = "none", path = "host/none.rs")]
pub mod host;

pub use heapless;
pub use log;
pub use oorandom;
#[cfg(host = "desktop")]
pub use palmetto::{Runner, ScriptError, TestDevice};
pub use palmetto_os::*;
pub use palmetto_shell as shell;
pub use serde;

/// Includes the tables that the build script compiled from `NAME.rcp`, as the module `resources`, and
/// imports all of that module's names.
///
/// ```ignore
/// palmetto_app::resources!("tally"); // For `palmetto_rc::build("tally.rcp")`.
///
/// static MANIFEST: Manifest = Manifest::new("tally", &RESOURCES);
/// ```
#[macro_export]
macro_rules! resources {
    ($name:literal) => {
        mod resources {
            use $crate::tables as palmetto_tables;
            include!(concat!(env!("OUT_DIR"), "/", $name, ".rs"));
        }
        use resources::*;
    };
}

/// Makes this binary the program of one app or of several, on whichever host it is built for.
///
/// Each app is a pair: its `&'static Manifest`, and the value that implements [`App`]. A site or a Palm
/// opens straight into a single app, and shows the launcher for a list. On a Palm, the values may take
/// 24 KiB together.
///
/// ```no_run
/// # use palmetto_app::{App, Event, Manifest, Os, tables::Resources};
/// # static RESOURCES: Resources = Resources::new();
/// # static CLOCK: Manifest = Manifest::new("clock", &RESOURCES);
/// # static DARTS: Manifest = Manifest::new("darts", &RESOURCES);
/// # struct Clock;
/// # impl App for Clock { fn handle(&mut self, _: Event, _: &mut Os) {} }
/// # #[derive(Default)]
/// # struct Darts;
/// # impl App for Darts { fn handle(&mut self, _: Event, _: &mut Os) {} }
/// palmetto_app::main!((&CLOCK, Clock), (&DARTS, Darts::default()); rules = "darts-2");
/// ```
///
/// Three options may follow, in this order and each after a semicolon:
///
/// - `rules = "NAME"` is the version of the apps' rules, which the desktop writes into recordings. Change
///   it whenever the same input would give another result.
/// - `contests = &CONTESTS` lets the desktop and the site send and judge the results of a game's
///   [contests](shell::contest::Contests).
/// - `site = "NAME"` is the title of the site. The browser stores the site's data under that name, with
///   A to Z in lower case, so it must never change. Without it, the title is the first app's, and the data
///   is stored under the name of one of the apps, and is found in whatever order they are listed.
///
/// The macro defines the entry point and the panic handler. The binary must start with `#![no_std]` and
/// `#![cfg_attr(not(any(unix, windows)), no_main)]`.
#[macro_export]
macro_rules! main {
    ($($app:expr),+ $(,)? $(; rules = $rules:expr)? $(; contests = $contests:expr)? $(; site = $site:expr)?) => {
        // No host uses every option, so each is checked here, and a mistake shows on any host.
        $(const _: &str = $rules;)?
        $(const _: &$crate::shell::contest::Contests = $contests;)?
        $(const _: &str = $site;)?
        $crate::host_main!([$($app),+] [$($rules)?] [$($contests)?] [$($site)?]);
    };
}

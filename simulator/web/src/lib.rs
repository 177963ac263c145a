//! Runs Palmetto apps in a browser, as a WebAssembly module. A binary names its app:
//!
//! ```ignore
//! #![no_std]
//! #![no_main]
//!
//! palmetto_web::application!(&tally::MANIFEST, tally::Tally);
//! ```
//!
//! `make web APP=DIR` builds the site around it, as docs/shipping.md tells. The macro works only for the
//! target `wasm32-unknown-unknown`.

#![no_std]

#[cfg(target_arch = "wasm32")]
mod contests;
#[cfg(target_arch = "wasm32")]
mod exports;
#[cfg(target_arch = "wasm32")]
mod handheld;
#[cfg(target_arch = "wasm32")]
mod imports;
#[cfg(target_arch = "wasm32")]
mod machine;
#[cfg(target_arch = "wasm32")]
mod mailbox;

#[cfg(target_arch = "wasm32")]
#[doc(hidden)] // For `application!`.
pub use {
    machine::Machine,
    palmetto_os::{App, Manifest},
    static_cell::StaticCell,
};

/// Makes this binary the module of one app's site. It takes the app's `&'static Manifest` and its type,
/// which must implement `Default`.
///
/// The host handles panics: the page shows the message and its line, as does the browser's console.
#[macro_export]
macro_rules! application {
    ($manifest:expr, $app:ty) => {
        #[unsafe(no_mangle)]
        extern "C" fn start(seed: u64) -> &'static mut $crate::Machine {
            static APP: $crate::StaticCell<$app> = $crate::StaticCell::new();
            let app: &mut dyn $crate::App = APP.init_with(Default::default);
            $crate::Machine::start(seed, [($manifest, app)])
        }
    };
}

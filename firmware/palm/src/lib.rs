//! Runs a Palmetto app as an application of Palm OS 5. A binary names its app:
//!
//! ```ignore
//! #![no_std]
//! #![no_main]
//!
//! palmetto_palm::application!((&tally::MANIFEST, tally::Tally::default()));
//! ```
//!
//! `scripts/prc` links it and packs it into a .prc file, as docs/palm.md tells. The macro works only for
//! the target `armv4t-none-eabi`.

#![no_std]

#[cfg(target_os = "none")]
mod clock;
#[cfg(target_os = "none")]
mod display;
#[cfg(target_os = "none")]
mod host;
#[cfg(target_os = "none")]
mod keys;
#[cfg(target_os = "none")]
mod speaker;
#[cfg(target_os = "none")]
mod storage;
#[cfg(target_os = "none")]
#[allow(unsafe_code)]
mod sys;

#[cfg(target_os = "none")]
mod ids {
    include!(concat!(env!("OUT_DIR"), "/host.rs"));
}

#[cfg(target_os = "none")]
#[doc(hidden)] // For `application!`.
pub use host::run;

/// Makes this binary the Palm application of one app. It takes the pair of the app's
/// `&'static Manifest` and the app itself.
///
/// The host handles panics: it shows the message in an alert, and returns to Palm's launcher.
#[macro_export]
macro_rules! application {
    ($manifest_and_app:expr) => {
        #[unsafe(no_mangle)]
        fn palmetto_application() {
            // The pair is borrowed, since destructuring it would put a second copy of the app on the stack.
            let pair = &mut $manifest_and_app;
            $crate::run(pair.0, &mut pair.1);
        }
    };
}

//! `main!` for a Palm.

pub use palmetto_palm::application;

#[doc(hidden)]
#[macro_export]
macro_rules! host_main {
    ([$($app:expr),+] [$($rules:expr)?] [$($contests:expr)?] [$($site:expr)?]) => {
        $crate::host::application!($($app),+);
    };
}

//! `main!` for a browser.

pub use palmetto_web::application;

#[doc(hidden)]
#[macro_export]
macro_rules! host_main {
    ([$($app:expr),+] [$($rules:expr)?] [$($contests:expr)?] [$($site:expr)?]) => {
        $crate::host::application!($($app),+ $(; contests = $contests)? $(; site = $site)?);
    };
}

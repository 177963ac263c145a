//! `main!` for the desktop: a window, with the command line of `palmetto`.

pub use palmetto::Program;
pub use palmetto_host::lend;
pub use std::{process::ExitCode, vec};

extern crate std;

#[doc(hidden)]
#[macro_export]
macro_rules! host_main {
    ([$($app:expr),+] [$($rules:expr)?] [$($contests:expr)?] [$($site:expr)?]) => {
        fn main() -> $crate::host::ExitCode {
            $crate::host::Program::new()
                $(.rules($rules))?
                $(.contests($contests))?
                .fresh_apps(|run| run($crate::host::vec![$($crate::host::lend(&mut $app)),+]))
                .run([$($crate::host::lend(&mut $app)),+])
        }
    };
}

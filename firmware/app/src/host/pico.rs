//! `main!` for a Pico, on the board that `palmetto build pico --board` names.

pub use cortex_m_rt::entry;
pub use palmetto_host::lend;
pub use palmetto_pico::{crash, hal::sio::spinlock_reset, run};

#[cfg(board = "breadboard-kit")]
pub use palmetto_pico::BreadboardKit as Board;
#[cfg(board = "restouch35")]
pub use palmetto_pico::ResTouch35 as Board;
#[cfg(board = "st7796")]
pub use palmetto_pico::St7796 as Board;
#[cfg(board = "st75161")]
pub use palmetto_pico::St75161 as Board;

#[doc(hidden)]
#[macro_export]
macro_rules! host_main {
    ([$($app:expr),+] [$($rules:expr)?] [$($contests:expr)?] [$($site:expr)?]) => {
        // The HAL's own `entry` also frees the spinlocks, but needs the app's crate to depend on cortex-m-rt.
        #[$crate::host::entry]
        fn main() -> ! {
            // SAFETY: no code has run yet, so any spinlock that is held is left from before a reset.
            unsafe { $crate::host::spinlock_reset() };
            $crate::host::run::<$crate::host::Board>([$($crate::host::lend(&mut $app)),+])
        }

        #[panic_handler]
        fn panic(info: &::core::panic::PanicInfo) -> ! {
            $crate::host::crash::<$crate::host::Board>(info)
        }
    };
}

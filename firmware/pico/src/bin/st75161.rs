//! The games, on a JLX160160 LCD.

#![no_std]
#![no_main]

use palmetto_games::Games;
use palmetto_pico::St75161;

#[palmetto_pico::entry]
fn main() -> ! {
    let mut games = Games::new();
    palmetto_pico::run::<St75161>(games.apps())
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    palmetto_pico::crash::<St75161>(info)
}

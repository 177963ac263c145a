//! The games, on an ST7796 TFT.

#![no_std]
#![no_main]

use palmetto_games::Games;
use palmetto_pico::St7796;

#[palmetto_pico::entry]
fn main() -> ! {
    let mut games = Games::new();
    palmetto_pico::run::<St7796>(games.apps())
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    palmetto_pico::crash::<St7796>(info)
}

//! The three games, in a browser.

#![no_std]
#![no_main]

use palmetto_games::{CONTESTS, Games};
use palmetto_web::{Machine, StaticCell};

#[unsafe(no_mangle)]
extern "C" fn start(seed: u64) -> &'static mut Machine {
    static GAMES: StaticCell<Games> = StaticCell::new();
    Machine::start(seed, GAMES.init_with(Games::new).apps()).with_contests(&CONTESTS)
}

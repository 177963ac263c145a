//! The thermostat, with its sensor on GPIO 28 and its heater's relay on GPIO 0. All four boards leave those free.

#![no_std]
#![no_main]

use palmetto_os::App;
use palmetto_pico::hal::adc::AdcPin;
use thermostat::{MANIFEST, Thermostat};

/// The board to build for. The other choices are `ResTouch35`, `BreadboardKit` and `St75161`.
type Board = palmetto_pico::St7796;

#[palmetto_pico::entry]
fn main() -> ! {
    let (board, spare) = palmetto_pico::start::<Board>();
    let Ok(mut sensor) = AdcPin::new(spare.gpio28) else {
        unreachable!("it is a pin of the ADC")
    };
    let heater = spare.gpio0.into_push_pull_output();
    let mut thermostat = Thermostat::new(|| spare.blocks.analog.read(&mut sensor), heater);
    board.run([(&MANIFEST, &mut thermostat as &mut dyn App)])
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    palmetto_pico::crash::<Board>(info)
}

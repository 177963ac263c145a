#![no_std]
#![no_main]

use palmetto_os::App;
use todo::{MANIFEST, ToDo};

/// The board to build for. The other choices are `BreadboardKit`, `ResTouch35` and `St75161`.
type Panel = palmetto_pico::St7796;

#[palmetto_pico::entry]
fn main() -> ! {
    palmetto_pico::run::<Panel>([(&MANIFEST, &mut ToDo::default() as &mut dyn App)])
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    palmetto_pico::crash::<Panel>(info)
}

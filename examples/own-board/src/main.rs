//! Tally on a board of one's own: a driver crate's display on other pins, three buttons, an active buzzer, and no touch panel.

#![no_std]
#![no_main]

use mipidsi::{
    Builder,
    interface::SpiInterface,
    models::ST7796,
    options::{ColorOrder, Orientation},
};
use palmetto_board::{Adapter, Panel, PanelError, Touch};
use palmetto_os::{App, Key};
use palmetto_pico::{
    ActiveBuzzer, Buttons, Buzzer, Chip, Keys, Spi, Wired, Wiring, output, waking_input,
};
use tally::{MANIFEST, Tally};

struct OwnBoard;

impl Wiring for OwnBoard {
    const NAME: &'static str = "own";
    type Spare = ();

    fn wire(
        mut chip: Chip,
    ) -> Result<Wired<impl Panel, impl Touch, impl Keys, impl Buzzer, ()>, PanelError> {
        let pins = chip.pins;
        let spi = Spi::new(
            chip.spi1,
            (pins.gpio15.into_function(), pins.gpio14.into_function()),
            &mut chip.blocks,
        );
        let bus = SpiInterface::new(
            spi.device(output(pins.gpio13), 31_250_000),
            output(pins.gpio12),
            chip.buffer,
        );
        let display = Builder::new(ST7796, bus)
            .reset_pin(output(pins.gpio11))
            .orientation(Orientation::new().flip_horizontal())
            .color_order(ColorOrder::Bgr)
            .init(&mut chip.timer)
            .map_err(PanelError::new)?;
        let keys = Buttons::default()
            .with(Key::Right, waking_input(pins.gpio0))
            .with(Key::Action, waking_input(pins.gpio1))
            .with(Key::Home, waking_input(pins.gpio2));
        Ok(Wired {
            panel: Adapter::new(display).scaled(2),
            touch: (),
            keys,
            buzzer: ActiveBuzzer(pins.gpio3.into_push_pull_output()),
            spare: (),
        })
    }
}

#[palmetto_pico::entry]
fn main() -> ! {
    palmetto_pico::run::<OwnBoard>([(&MANIFEST, &mut Tally as &mut dyn App)])
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    palmetto_pico::crash::<OwnBoard>(info)
}

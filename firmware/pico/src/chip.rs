//! Starts the chip, and divides its peripherals between the main loop and the board's `Wiring`.

use rp2040_hal::{
    Sio, Timer, Watchdog,
    clocks::{ClocksManager, init_clocks_and_plls},
    fugit::ExtU32,
    gpio::Pins,
    pac::{self, Peripherals},
    pwm::Slices,
    rosc::{Enabled, RingOscillator},
    watchdog::ScratchRegister,
};

use crate::{Analog, PanelDma, board};

/// The clock of the core and of the buses.
pub(crate) const HERTZ: u32 = 125_000_000;
const CRYSTAL_HERTZ: u32 = 12_000_000;
/// More than the longest sleep and the slowest erase together.
const WATCHDOG_MILLIS: u32 = 2000;
/// Kept in a scratch register, to tell a hang from a restart after flashing. The boot ROM also lets the
/// watchdog expire to start a new image, but overwrites that register first.
const WATCHDOG_MARK: u32 = 0x6AB7_3121;

const BUFFER_SIZE: usize = 128;
static mut BUFFER: [u8; BUFFER_SIZE] = [0; BUFFER_SIZE];

/// The pins and peripherals that [`Wiring::wire`](crate::Wiring::wire) sets a board up from. The clocks
/// are running, at 125 MHz.
#[non_exhaustive]
#[expect(missing_docs, reason = "they are the datasheet's names")]
pub struct Chip {
    pub pins: Pins,
    pub pwm: Slices,
    pub spi0: pac::SPI0,
    pub spi1: pac::SPI1,
    pub i2c0: pac::I2C0,
    /// The DMA channel for a [`TftSpi`](crate::TftSpi).
    pub panel_dma: PanelDma,
    /// 128 bytes for a display driver that borrows a buffer, as mipidsi does. A static buffer of your own
    /// could be taken only once, but `wire` runs a second time for the crash screen.
    pub buffer: &'static mut [u8],
    /// The timer, for delays. Its alarm 0 belongs to the main loop.
    pub timer: Timer,
    /// The peripherals that no board needs. Pass them on to apps in the board's `Spare`.
    pub blocks: Blocks,
}

/// The peripherals that every board leaves free for apps.
#[non_exhaustive]
#[expect(missing_docs, reason = "they are the datasheet's names")]
pub struct Blocks {
    pub analog: Analog,
    pub i2c1: pac::I2C1,
    pub uart0: pac::UART0,
    pub uart1: pac::UART1,
    pub pio0: pac::PIO0,
    pub pio1: pac::PIO1,
    /// The timer, for delays. Its alarm 0 belongs to the main loop.
    pub timer: Timer,
    /// The reset controller. The HAL needs it, and `clocks`, to start a bus.
    pub resets: pac::RESETS,
    pub clocks: ClocksManager,
}

/// The peripherals that the main loop owns.
pub(crate) struct System {
    pub(crate) timer: Timer,
    pub(crate) watchdog: Watchdog,
    pub(crate) oscillator: RingOscillator<Enabled>,
    pub(crate) was_hung: bool,
    pub(crate) has_panicked: bool,
}

/// Starts the clocks and the watchdog.
///
/// # Safety
///
/// Nothing that an earlier call returned may be used again.
pub(crate) unsafe fn split(mut chip: Peripherals) -> (System, Chip) {
    let expired = chip.WATCHDOG.reason().read().timer().bit();
    // The panic handler forces the watchdog's reset.
    let has_panicked = chip.WATCHDOG.reason().read().force().bit();
    let mut watchdog = Watchdog::new(chip.WATCHDOG);
    let was_hung = expired && watchdog.read_scratch(ScratchRegister::Scratch4) == WATCHDOG_MARK;
    watchdog.write_scratch(ScratchRegister::Scratch4, WATCHDOG_MARK);
    let resets = &mut chip.RESETS;
    // The DMA is reset first, since after a panic it may be in the middle of a transfer.
    // SAFETY: the caller uses no `PanelDma` from an earlier call.
    let panel_dma = unsafe { PanelDma::new(chip.DMA, resets) };
    let Ok(clocks) = init_clocks_and_plls(
        CRYSTAL_HERTZ,
        chip.XOSC,
        chip.CLOCKS,
        chip.PLL_SYS,
        chip.PLL_USB,
        resets,
        &mut watchdog,
    ) else {
        board::restart() // Without clocks, the panel cannot show the error.
    };
    watchdog.pause_on_debug(true);
    watchdog.start(WATCHDOG_MILLIS.millis());
    let timer = Timer::new(chip.TIMER, resets, &clocks);
    let oscillator = RingOscillator::new(chip.ROSC).initialize();
    let parts = Chip {
        pins: Pins::new(
            chip.IO_BANK0,
            chip.PADS_BANK0,
            Sio::new(chip.SIO).gpio_bank0,
            resets,
        ),
        pwm: Slices::new(chip.PWM, resets),
        spi0: chip.SPI0,
        spi1: chip.SPI1,
        i2c0: chip.I2C0,
        panel_dma,
        // SAFETY: the caller uses no reference to the buffer from an earlier call.
        buffer: unsafe { core::slice::from_raw_parts_mut((&raw mut BUFFER).cast(), BUFFER_SIZE) },
        timer,
        blocks: Blocks {
            analog: Analog::new(chip.ADC, resets),
            i2c1: chip.I2C1,
            uart0: chip.UART0,
            uart1: chip.UART1,
            pio0: chip.PIO0,
            pio1: chip.PIO1,
            timer,
            resets: chip.RESETS,
            clocks,
        },
    };
    (
        System {
            timer,
            watchdog,
            oscillator,
            was_hung,
            has_panicked,
        },
        parts,
    )
}

//! Feeds a recording to the games, for the emulator, which reads the screen at each `replay_show`.
//! It finds each `replay_` function by its symbol, so none may be inlined.
//!
//! The emulator puts the recording in flash as tests/replay/board.ts packs it: the seed, then steps
//! of a byte and its operands. Numbers are little-endian.

#![no_std]
#![no_main]

use core::{hint::black_box, slice};

use embedded_graphics::geometry::Point;
use palmetto_games::Games;
use palmetto_os::{Device, Input, Key, Screen, Ticks};
use palmetto_pico::entry;

/// The third quarter of the flash, which is clear of both the image and the saved data.
const RECORDING: *const u8 = 0x1010_0000 as _;
const RECORDING_SIZE: usize = 512 * 1024;

struct Reader(&'static [u8]);

impl Reader {
    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    fn number(&mut self) -> Option<u32> {
        self.array().map(u32::from_le_bytes)
    }

    fn bytes(&mut self) -> Option<&'static [u8]> {
        let length = self.number()? as usize;
        self.0.split_off(..length)
    }

    fn point(&mut self) -> Option<Point> {
        let (x, y) = (self.number()?, self.number()?);
        Some(Point::new(x.cast_signed(), y.cast_signed()))
    }

    fn key(&mut self) -> Option<Key> {
        Key::ALL.get(self.number()? as usize).copied()
    }
}

/// Gives `None` at a step that cannot be read or done.
fn replay(mut reader: Reader) -> Option<()> {
    let (mut games, mut screen) = (Games::new(), Screen::new());
    let mut room = [0; 8192];
    let mut device = Device::with_room(u64::from_le_bytes(reader.array()?), &mut room);
    for (manifest, app) in games.apps() {
        device.install(manifest, app).ok()?;
    }
    loop {
        match reader.array()? {
            [0] => return Some(()),
            [1] => device.advance(Ticks(reader.number()?)),
            [2] => device.draw(&mut screen),
            [3] => replay_show(screen.page(0).as_ptr()),
            [4] => device.input(Input::PenDown(reader.point()?)),
            [5] => device.input(Input::PenMove(reader.point()?)),
            [6] => device.input(Input::PenUp),
            [7] => device.input(Input::KeyDown(reader.key()?)),
            [8] => device.input(Input::KeyUp(reader.key()?)),
            [9] => device.input(Input::Char(char::from_u32(reader.number()?)?)),
            [10] => device.input(Input::Focus(reader.number()? != 0)),
            [11] => device.merge(reader.bytes()?).ok()?,
            [12] => device
                .launch(str::from_utf8(reader.bytes()?).ok()?)
                .then_some(())?,
            [13] => device.input(Input::Seen),
            _ => return None,
        }
    }
}

/// Lets the emulator see the 6,400 bytes that were drawn.
#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn replay_show(pixels: *const u8) {
    black_box(pixels);
}

/// Lets the emulator see whether every step was done.
#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn replay_done(is_whole: bool) -> ! {
    black_box(is_whole);
    loop {
        cortex_m::asm::wfi();
    }
}

#[entry]
fn main() -> ! {
    // SAFETY: this part of the flash is mapped, and nothing in this image writes to flash.
    let recording = unsafe { slice::from_raw_parts(RECORDING, RECORDING_SIZE) };
    replay_done(replay(Reader(recording)).is_some())
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    replay_done(false)
}

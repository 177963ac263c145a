//! Feeds a recording to the games, for the emulator, which reads the screen at each `replay_show`.
//! The emulator finds each `replay_` function by its symbol, so none may be inlined.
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

/// A step of the recording cannot be read, or cannot be done.
struct BadStep;

impl Reader {
    fn take(&mut self, length: usize) -> Result<&'static [u8], BadStep> {
        self.0.split_off(..length).ok_or(BadStep)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], BadStep> {
        self.take(N)?.try_into().or(Err(BadStep))
    }

    fn number(&mut self) -> Result<u32, BadStep> {
        self.array().map(u32::from_le_bytes)
    }

    fn bytes(&mut self) -> Result<&'static [u8], BadStep> {
        let length = self.number()? as usize;
        self.take(length)
    }

    fn text(&mut self) -> Result<&'static str, BadStep> {
        str::from_utf8(self.bytes()?).or(Err(BadStep))
    }

    fn character(&mut self) -> Result<char, BadStep> {
        char::from_u32(self.number()?).ok_or(BadStep)
    }

    fn point(&mut self) -> Result<Point, BadStep> {
        let (x, y) = (self.number()?, self.number()?);
        Ok(Point::new(x.cast_signed(), y.cast_signed()))
    }

    fn key(&mut self) -> Result<Key, BadStep> {
        Key::ALL
            .get(self.number()? as usize)
            .copied()
            .ok_or(BadStep)
    }
}

fn replay(mut reader: Reader) -> Result<(), BadStep> {
    let (mut games, mut screen) = (Games::new(), Screen::new());
    let mut room = [0; 8192];
    let mut device = Device::with_room(u64::from_le_bytes(reader.array()?), &mut room);
    for (manifest, app) in games.apps() {
        device.install(manifest, app).or(Err(BadStep))?;
    }
    loop {
        match reader.array()? {
            [0] => return Ok(()),
            [1] => device.advance(Ticks(reader.number()?)),
            [2] => device.draw(&mut screen),
            [3] => replay_show(screen.page(0).as_ptr()),
            [4] => device.input(Input::PenDown(reader.point()?)),
            [5] => device.input(Input::PenMove(reader.point()?)),
            [6] => device.input(Input::PenUp),
            [7] => device.input(Input::KeyDown(reader.key()?)),
            [8] => device.input(Input::KeyUp(reader.key()?)),
            [9] => device.input(Input::Char(reader.character()?)),
            [10] => device.input(Input::Focus(reader.number()? != 0)),
            [11] => device.merge(reader.bytes()?).or(Err(BadStep))?,
            [12] => {
                if !device.launch(reader.text()?) {
                    return Err(BadStep);
                }
            }
            [13] => device.input(Input::Seen),
            _ => return Err(BadStep),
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
    replay_done(replay(Reader(recording)).is_ok())
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    replay_done(false)
}

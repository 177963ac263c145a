//! The functions that the page calls. page/core.ts wraps them.
//!
//! The binary's `start` returns the address of the one [`Machine`], which the other functions take first.
//! Bytes and text pass through the machine's mailbox. To pass some in, the page fills the mailbox and
//! gives their length. A function that "sends" something fills the mailbox and returns the length.

use core::ffi::c_char;

use embedded_graphics::{image::GetPixel, prelude::*};
use palmetto_host::{EDIT_NAMES, Instant, KEY_NAMES, Pacer, Trouble};
use palmetto_os::{DateTime, Device, Input, Preferences, SaveError, Scroll, Ticks, Word};

use crate::{
    imports::{BrowserStorage, Refused},
    machine::{MAILBOX_SIZE, Machine},
    mailbox::{Message, send, send_text, text},
};

/// The value that has this name in `table`. An unknown name is a fault in the page, so it panics.
fn look_up<T: Copy>(table: &[(&str, T)], name: &str) -> T {
    match table.iter().find(|entry| entry.0 == name) {
        Some(entry) => entry.1,
        None => panic!("no input is named {name}"),
    }
}

/// Sends input through the pacer, if there is one, so that a press lasts at least a tick.
fn input(machine: &mut Machine, input: Input) {
    match &mut machine.pacer {
        Some(pacer) => pacer.input(input, &mut machine.device),
        None => machine.device.input(input),
    }
}

/// The address of the mailbox.
#[unsafe(no_mangle)]
extern "C" fn mailbox(machine: &mut Machine) -> *mut u8 {
    machine.mailbox.as_mut_ptr()
}

/// How many bytes the mailbox holds.
#[unsafe(no_mangle)]
extern "C" fn mailbox_size() -> usize {
    MAILBOX_SIZE
}

/// Sends the names that [`launch`] takes, each followed by a line feed.
#[unsafe(no_mangle)]
extern "C" fn app_names(machine: &mut Machine) -> usize {
    let mut message = Message::new(machine.mailbox);
    for name in machine.device.app_names() {
        message.line(format_args!("{name}"));
    }
    message.length
}

/// [`Input::Clock`], if the device needs it.
#[unsafe(no_mangle)]
extern "C" fn clock(machine: &mut Machine, seconds: u32) {
    let now = DateTime::from_seconds(seconds);
    if machine.device.needs_clock(now) {
        machine.device.input(Input::Clock(now));
    }
}

/// [`Input::Entropy`].
#[unsafe(no_mangle)]
extern "C" fn entropy(machine: &mut Machine, entropy: u64) {
    machine.device.input(Input::Entropy(entropy));
}

/// [`Device::launch`], with the name in the mailbox.
#[unsafe(no_mangle)]
extern "C" fn launch(machine: &mut Machine, length: usize) -> bool {
    machine.device.launch(text(machine.mailbox, length))
}

/// Sends [`Device::kept_app`], or nothing.
#[unsafe(no_mangle)]
extern "C" fn kept_app(machine: &mut Machine) -> usize {
    let name = machine.device.kept_app().unwrap_or_default();
    send(machine.mailbox, name.as_bytes())
}

/// [`Device::pass_argument`], with the word in the mailbox.
#[unsafe(no_mangle)]
extern "C" fn pass_argument(machine: &mut Machine, length: usize) {
    let word = Word::new(text(machine.mailbox, length));
    machine.device.pass_argument(word);
}

/// [`Input::PenDown`].
#[unsafe(no_mangle)]
extern "C" fn pen_down(machine: &mut Machine, x: i32, y: i32) {
    input(machine, Input::PenDown(Point::new(x, y)));
}

/// [`Input::PenMove`].
#[unsafe(no_mangle)]
extern "C" fn pen_move(machine: &mut Machine, x: i32, y: i32) {
    input(machine, Input::PenMove(Point::new(x, y)));
}

/// [`Input::PenUp`].
#[unsafe(no_mangle)]
extern "C" fn pen_up(machine: &mut Machine) {
    input(machine, Input::PenUp);
}

/// Presses or releases the button that the mailbox names, as in [`KEY_NAMES`].
#[unsafe(no_mangle)]
extern "C" fn key(machine: &mut Machine, length: usize, down: bool) {
    let key = look_up(&KEY_NAMES, text(machine.mailbox, length));
    input(
        machine,
        if down {
            Input::KeyDown(key)
        } else {
            Input::KeyUp(key)
        },
    );
}

/// [`Input::Char`].
#[unsafe(no_mangle)]
extern "C" fn character(machine: &mut Machine, code_point: u32) {
    if let Some(character) = char::from_u32(code_point) {
        machine.device.input(Input::Char(character));
    }
}

/// [`Input::Edit`], with the command that the mailbox names, as in [`EDIT_NAMES`].
#[unsafe(no_mangle)]
extern "C" fn edit(machine: &mut Machine, length: usize) {
    let edit = look_up(&EDIT_NAMES, text(machine.mailbox, length));
    input(machine, Input::Edit(edit));
}

/// Sends [`Device::take_copied`] as UTF-8.
#[unsafe(no_mangle)]
extern "C" fn take_copied(machine: &mut Machine) -> usize {
    let copied = machine.device.take_copied().unwrap_or_default();
    send_text(machine.mailbox, &copied)
}

/// [`Input::HostClipboard`].
#[unsafe(no_mangle)]
extern "C" fn host_clipboard(machine: &mut Machine) {
    machine.device.input(Input::HostClipboard);
}

/// [`Device::take_paste_request`].
#[unsafe(no_mangle)]
extern "C" fn take_paste_request(machine: &mut Machine) -> bool {
    machine.device.take_paste_request()
}

/// [`Device::paste`], with the text in the mailbox.
#[unsafe(no_mangle)]
extern "C" fn paste(machine: &mut Machine, length: usize) {
    machine.device.paste(text(machine.mailbox, length));
}

/// [`Input::AppButton`].
#[unsafe(no_mangle)]
extern "C" fn press_app_button(machine: &mut Machine, index: u8) {
    input(machine, Input::AppButton(index));
}

/// [`Input::Back`].
#[unsafe(no_mangle)]
extern "C" fn back(machine: &mut Machine) {
    input(machine, Input::Back);
}

/// [`Input::Scroll`], by a number of pages or of lines.
#[unsafe(no_mangle)]
extern "C" fn scroll(machine: &mut Machine, count: i32, in_pages: bool) {
    let count = count.clamp(i8::MIN.into(), i8::MAX.into()) as i8;
    let by = match in_pages {
        true => Scroll::Pages(count),
        false => Scroll::Lines(count),
    };
    input(machine, Input::Scroll(by));
}

/// [`Input::Seen`].
#[unsafe(no_mangle)]
extern "C" fn seen(machine: &mut Machine) {
    machine.device.input(Input::Seen);
}

/// Sends [`Device::aim`] as x and y, for a point on the screen or the silkscreen.
#[unsafe(no_mangle)]
extern "C" fn aim(machine: &mut Machine, x: i32, y: i32) -> usize {
    let Point { x, y } = machine.device.aim(Point::new(x, y));
    send(machine.mailbox, &[x as u8, y as u8])
}

/// [`Input::Focus`].
#[unsafe(no_mangle)]
extern "C" fn focus(machine: &mut Machine, focused: bool) {
    machine.device.input(Input::Focus(focused));
}

/// [`Device::wants_text`].
#[unsafe(no_mangle)]
extern "C" fn wants_text(machine: &Machine) -> bool {
    machine.device.wants_text()
}

/// [`Device::advance`].
#[unsafe(no_mangle)]
extern "C" fn advance(machine: &mut Machine, ticks: u32) {
    machine.device.advance(Ticks(ticks));
}

/// [`Pacer::catch_up`], to a time in milliseconds on the page's clock.
#[unsafe(no_mangle)]
extern "C" fn catch_up(machine: &mut Machine, millis: f64) {
    let now = Instant((millis * 1000.0) as u64);
    let pacer = machine.pacer.get_or_insert_with(|| Pacer::new(now));
    pacer.catch_up(now, &mut machine.device);
}

/// When the device next needs a tick, in milliseconds on the page's clock. It is infinity for never.
#[unsafe(no_mangle)]
extern "C" fn deadline(machine: &Machine) -> f64 {
    match (&machine.pacer, machine.device.next_tick()) {
        (Some(pacer), Some(ticks)) => pacer.deadline(ticks).0 as f64 / 1000.0,
        _ => f64::INFINITY,
    }
}

/// [`Device::draw`].
#[unsafe(no_mangle)]
extern "C" fn draw(machine: &mut Machine) {
    machine.device.draw(&mut machine.screen);
}

/// [`Screen::checksum`](palmetto_os::Screen::checksum).
#[unsafe(no_mangle)]
extern "C" fn checksum(machine: &Machine) -> u32 {
    machine.screen.checksum()
}

/// Brings [`lumas`] up to date, and sends each changed rectangle as x, y, width and height.
#[unsafe(no_mangle)]
extern "C" fn take_changes(machine: &mut Machine) -> usize {
    let mut message = Message::new(machine.mailbox);
    for area in machine.screen.take_changes() {
        for point in area.points() {
            let luma = machine.screen.pixel(point).map_or(0, |gray| gray.luma());
            machine.lumas[point.y as usize][point.x as usize] = luma;
        }
        let (Point { x, y }, Size { width, height }) = (area.top_left, area.size);
        message.add(&[x as u8, y as u8, width as u8, height as u8]);
    }
    message.length
}

/// The address of the pixels: a byte each, row by row, from 0 for black to 3 for white.
#[unsafe(no_mangle)]
extern "C" fn lumas(machine: &Machine) -> *const u8 {
    machine.lumas.as_flattened().as_ptr()
}

/// The contrast in Prefs, from 0 to 1.
#[unsafe(no_mangle)]
extern "C" fn contrast(machine: &Machine) -> f32 {
    f32::from(machine.device.preferences().contrast) / f32::from(Preferences::MAX_CONTRAST)
}

/// Sends [`Device::take_sound`] as little-endian 16-bit hertz and milliseconds. With no new sound, it returns -1.
#[unsafe(no_mangle)]
extern "C" fn take_sound(machine: &mut Machine) -> isize {
    machine.device.take_sound().map_or(-1, |tones| {
        let mut message = Message::new(machine.mailbox);
        for tone in tones.iter() {
            message.add([tone.hertz.to_le_bytes(), tone.millis.to_le_bytes()].as_flattened());
        }
        message.length.cast_signed()
    })
}

/// [`Device::merge`], from the mailbox. It returns an [`outcome_name`].
#[unsafe(no_mangle)]
extern "C" fn merge(machine: &mut Machine, length: usize) -> *const c_char {
    let saved = &machine.mailbox[..length.min(MAILBOX_SIZE)];
    outcome_name(Device::merge(&mut machine.device, saved))
}

/// [`Device::import`], from the mailbox. It returns an [`outcome_name`], and sends what came as sentences
/// that end in a zero.
#[unsafe(no_mangle)]
extern "C" fn import_save(machine: &mut Machine, length: usize) -> *const c_char {
    let outcome = machine
        .device
        .import(&machine.mailbox[..length.min(MAILBOX_SIZE)]);
    let length = outcome.map_or(0, |merged| send_text(machine.mailbox, &merged));
    machine.mailbox[length] = 0;
    outcome_name(outcome.map(|_| ()))
}

/// [`Saver::is_behind`](palmetto_host::Saver::is_behind).
#[unsafe(no_mangle)]
extern "C" fn has_unstored_data(machine: &Machine) -> bool {
    machine.saver.is_behind()
}

/// The address of the outcome's name, which ends in a zero.
fn outcome_name(outcome: Result<(), SaveError>) -> *const c_char {
    let name = match outcome {
        Ok(()) => c"merged",
        Err(SaveError::Foreign) => c"foreign",
        Err(SaveError::Newer(_)) => c"newer",
        Err(SaveError::Full) => c"full",
        Err(_) => c"damaged",
    };
    name.as_ptr()
}

/// [`Saver::save`](palmetto_host::Saver::save), to the browser's storage. It sends the name of each
/// trouble, followed by a line feed.
#[unsafe(no_mangle)]
extern "C" fn save(machine: &mut Machine) -> usize {
    let buffer = machine.mailbox.as_mut_slice();
    let troubles = machine
        .saver
        .save(&mut BrowserStorage { buffer }, &mut machine.device);
    let mut message = Message::new(machine.mailbox);
    for trouble in troubles.iter() {
        message.add(match trouble {
            Trouble::SetAside => b"set aside\n",
            Trouble::Preserved(SaveError::Newer(_)) => b"newer\n",
            Trouble::Preserved(_) => b"full\n",
            Trouble::Failed(Refused) => b"refused\n",
        });
    }
    message.length
}

/// [`Device::take_save_request`].
#[unsafe(no_mangle)]
extern "C" fn take_save_request(machine: &mut Machine) -> bool {
    machine.device.take_save_request()
}

/// Sends [`Device::saved_data`].
#[unsafe(no_mangle)]
extern "C" fn saved_data(machine: &mut Machine) -> usize {
    send(machine.mailbox, machine.device.saved_data())
}

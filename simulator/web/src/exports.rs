//! What the page calls. page/core.ts is the other side.
//!
//! The binary's `start` gives the address of the one [`Machine`], which every other function takes first.
//! Bytes and text cross in its [`mailbox`]: the caller fills it and passes a length, or is given a
//! length and reads it.

use embedded_graphics::{image::GetPixel, prelude::*, primitives::Rectangle};
use palmetto_os::{
    Collected, DateTime, Device, Edit, Input, Key, Preferences, SaveAction, SaveError, Screen,
    Ticks, Word, tables::Text,
};

use crate::{MAILBOX_SIZE, Machine};

/// Fills the mailbox from its start, and gives the length.
fn send(mailbox: &mut [u8], bytes: impl IntoIterator<Item = u8>) -> usize {
    let mut length = 0;
    for (place, byte) in mailbox.iter_mut().zip(bytes) {
        *place = byte;
        length += 1;
    }
    length
}

/// The text in the first `length` bytes, up to any character that is cut short.
fn text(mailbox: &[u8], length: usize) -> &str {
    let mut chunks = mailbox[..length.min(mailbox.len())].utf8_chunks();
    chunks.next().map_or("", |chunk| chunk.valid())
}

/// Where the mailbox is.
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
    let names = machine.device.app_names();
    let lines = names.flat_map(|name| name.bytes().chain([b'\n']));
    send(machine.mailbox, lines)
}

/// Sends the name of the site's one app, a line feed, whether it has contests as 0 or 1, and its title
/// in Palm Latin. With several apps, it gives 0.
#[unsafe(no_mangle)]
extern "C" fn sole_app(machine: &mut Machine) -> usize {
    machine.sole_app.map_or(0, |app| {
        let parts = [
            app.name().as_bytes(),
            b"\n",
            &[app.has_contests().into()],
            app.resources().name.0,
        ];
        send(machine.mailbox, parts.into_iter().flatten().copied())
    })
}

/// Sends the one app's icon: its width, and its pixels as [`lumas`] has them. With none, it gives 0.
#[unsafe(no_mangle)]
extern "C" fn icon(machine: &mut Machine) -> usize {
    machine
        .sole_app
        .and_then(|app| app.resources().icon)
        .map_or(0, |icon| {
            let mut screen = Screen::new();
            screen.whole_canvas().bitmap(icon, Point::zero());
            let area = Rectangle::new(
                Point::zero(),
                Size::new(icon.width.into(), icon.height.into()),
            );
            let area = area.intersection(&screen.bounding_box());
            let lumas = area
                .points()
                .filter_map(|point| screen.pixel(point))
                .map(|gray| gray.luma());
            send(
                machine.mailbox,
                [area.size.width as u8].into_iter().chain(lumas),
            )
        })
}

/// [`Input::Clock`], if the device needs it.
#[unsafe(no_mangle)]
extern "C" fn clock(machine: &mut Machine, seconds: u32) {
    let now = DateTime::from_seconds(seconds);
    if machine.device.needs_clock(now) {
        machine.device.input(Input::Clock(now));
    }
}

/// [`Device::launch`], with the name in the mailbox.
#[unsafe(no_mangle)]
extern "C" fn launch(machine: &mut Machine, length: usize) -> bool {
    machine.device.launch(text(machine.mailbox, length))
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
    machine.device.input(Input::PenDown(Point::new(x, y)));
}

/// [`Input::PenMove`].
#[unsafe(no_mangle)]
extern "C" fn pen_move(machine: &mut Machine, x: i32, y: i32) {
    machine.device.input(Input::PenMove(Point::new(x, y)));
}

/// [`Input::PenUp`].
#[unsafe(no_mangle)]
extern "C" fn pen_up(machine: &mut Machine) {
    machine.device.input(Input::PenUp);
}

/// Presses or releases the button at `index` in [`Key::ALL`].
#[unsafe(no_mangle)]
extern "C" fn key(machine: &mut Machine, index: usize, down: bool) {
    if let Some(&key) = Key::ALL.get(index) {
        let input = if down { Input::KeyDown } else { Input::KeyUp };
        machine.device.input(input(key));
    }
}

/// [`Input::Char`].
#[unsafe(no_mangle)]
extern "C" fn character(machine: &mut Machine, code_point: u32) {
    if let Some(character) = char::from_u32(code_point) {
        machine.device.input(Input::Char(character));
    }
}

/// [`Input::Edit`], by its index in the page's `EDITS`.
#[unsafe(no_mangle)]
extern "C" fn edit(machine: &mut Machine, index: usize) {
    let commands = [
        Edit::Undo,
        Edit::Cut,
        Edit::Copy,
        Edit::Paste,
        Edit::SelectAll,
        Edit::Delete,
        Edit::LineBreak,
    ];
    if let Some(edit) = commands
        .into_iter()
        .chain(Key::ALL.map(Edit::Extend))
        .nth(index)
    {
        machine.device.input(Input::Edit(edit));
    }
}

/// Sends [`Device::take_copied`] as UTF-8.
#[unsafe(no_mangle)]
extern "C" fn take_copied(machine: &mut Machine) -> usize {
    let codes = machine.device.take_copied().unwrap_or_default().0;
    let characters = codes.iter().map(|&code| Text::decode(code));
    characters.fold(0, |length, it| {
        length + it.encode_utf8(&mut machine.mailbox[length..]).len()
    })
}

/// [`Input::Seen`].
#[unsafe(no_mangle)]
extern "C" fn seen(machine: &mut Machine) {
    machine.device.input(Input::Seen);
}

/// Sends [`Device::aim`] as x and y, for a point on the screen.
#[unsafe(no_mangle)]
extern "C" fn aim(machine: &mut Machine, x: i32, y: i32) -> usize {
    let Point { x, y } = machine.device.aim(Point::new(x, y));
    send(machine.mailbox, [x as u8, y as u8])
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

/// [`Device::next_tick`], with 0 for never.
#[unsafe(no_mangle)]
extern "C" fn next_tick(machine: &Machine) -> u32 {
    machine.device.next_tick().map_or(0, |ticks| ticks.0)
}

/// [`Device::draw`].
#[unsafe(no_mangle)]
extern "C" fn draw(machine: &mut Machine) {
    machine.device.draw(&mut machine.screen);
}

/// [`Screen::checksum`].
#[unsafe(no_mangle)]
extern "C" fn checksum(machine: &Machine) -> u32 {
    machine.screen.checksum()
}

/// Brings [`lumas`] up to date, and sends each changed rectangle as x, y, width and height.
#[unsafe(no_mangle)]
extern "C" fn take_changes(machine: &mut Machine) -> usize {
    let changes = machine.screen.take_changes();
    for point in changes.clone().flat_map(|area| area.points()) {
        let luma = machine.screen.pixel(point).map_or(0, |gray| gray.luma());
        machine.lumas[point.y as usize][point.x as usize] = luma;
    }
    let rectangles = changes.flat_map(|area| {
        let (Point { x, y }, Size { width, height }) = (area.top_left, area.size);
        [x as u8, y as u8, width as u8, height as u8]
    });
    send(machine.mailbox, rectangles)
}

/// Where the pixels are: a byte each, row by row, from 0 for black to 3 for white.
#[unsafe(no_mangle)]
extern "C" fn lumas(machine: &Machine) -> *const u8 {
    machine.lumas.as_flattened().as_ptr()
}

/// The contrast in Prefs, from 0 to 1.
#[unsafe(no_mangle)]
extern "C" fn contrast(machine: &Machine) -> f32 {
    f32::from(machine.device.preferences().contrast) / f32::from(Preferences::MAX_CONTRAST)
}

/// Sends [`Device::take_sound`] as little-endian 16-bit hertz and milliseconds, or gives -1.
#[unsafe(no_mangle)]
extern "C" fn take_sound(machine: &mut Machine) -> isize {
    machine.device.take_sound().map_or(-1, |tones| {
        let numbers = tones.iter().flat_map(|tone| [tone.hertz, tone.millis]);
        send(machine.mailbox, numbers.flat_map(u16::to_le_bytes)).cast_signed()
    })
}

/// [`Device::merge`] or [`Device::import`], from the mailbox. It gives 0 if all was merged, 1 for
/// foreign data, 2 for damaged, 3 for newer, and 4 if there was no room for all of it.
#[unsafe(no_mangle)]
extern "C" fn merge(machine: &mut Machine, length: usize, is_import: bool) -> u32 {
    let saved = &machine.mailbox[..length.min(MAILBOX_SIZE)];
    let merge = if is_import {
        Device::import
    } else {
        Device::merge
    };
    outcome_code(merge(&mut machine.device, saved))
}

/// [`Device::collect`], from the mailbox. It answers as [`merge`] does, and sends how many results
/// there were, and how many were new, as little-endian 32-bit numbers.
#[unsafe(no_mangle)]
extern "C" fn collect(machine: &mut Machine, length: usize) -> u32 {
    let outcome = machine
        .device
        .collect(&machine.mailbox[..length.min(MAILBOX_SIZE)]);
    let Collected { results, new, .. } = outcome.unwrap_or_default();
    send(
        machine.mailbox,
        [results as u32, new as u32]
            .into_iter()
            .flat_map(u32::to_le_bytes),
    );
    outcome_code(outcome.map(|_| ()))
}

/// Sends [`Device::contest_entry`]: its code and its name in Palm Latin, each with a line feed, and
/// then its save. With none, it gives 0.
#[unsafe(no_mangle)]
extern "C" fn contest_entry(machine: &mut Machine) -> usize {
    let (message, buffer) = machine.mailbox.split_at_mut(MAILBOX_SIZE / 2);
    machine.device.contest_entry(buffer).map_or(0, |entry| {
        let parts = [
            entry.code.codes(),
            b"\n",
            entry.name.codes(),
            b"\n",
            entry.save,
        ];
        send(message, parts.into_iter().flatten().copied())
    })
}

fn outcome_code(outcome: Result<(), SaveError>) -> u32 {
    match outcome {
        Ok(()) => 0,
        Err(SaveError::Foreign) => 1,
        Err(SaveError::Newer(_)) => 3,
        Err(SaveError::Full) => 4,
        Err(_) => 2,
    }
}

/// [`Device::reconcile`], with any stored copy in the mailbox. It gives 0 if that is up to date, 1 if it
/// must be written, 2 if it must be set aside, and 3 or 4 if it must be preserved as newer or as full.
#[unsafe(no_mangle)]
extern "C" fn reconcile(machine: &mut Machine, length: usize, is_stored: bool) -> u32 {
    let stored = &machine.mailbox[..length.min(MAILBOX_SIZE)];
    match machine.device.reconcile(is_stored.then_some(stored)) {
        SaveAction::UpToDate => 0,
        SaveAction::Write => 1,
        SaveAction::SetAside(_) => 2,
        SaveAction::Preserve(SaveError::Newer(_)) => 3,
        _ => 4,
    }
}

/// [`Device::take_save_request`].
#[unsafe(no_mangle)]
extern "C" fn take_save_request(machine: &mut Machine) -> bool {
    machine.device.take_save_request()
}

/// Sends [`Device::saved_data`].
#[unsafe(no_mangle)]
extern "C" fn saved_data(machine: &mut Machine) -> usize {
    send(machine.mailbox, machine.device.saved_data().iter().copied())
}

//! The main loop: look at everything, do a little work, and sleep when there is none.
//!
//! No step waits for a whole frame to cross the bus. It sends one page and looks again, so a short
//! press is seen, and the game's time kept, however much of the screen has changed.

use core::{convert::Infallible, ops::Range};

use embedded_storage::nor_flash::NorFlash;
use palmetto_os::{App, Device, Key, Manifest, Screen, Template, Ticks};

use crate::{
    Instant, Panel, PanelError, Reading, Touch,
    buttons::Buttons,
    ids::strings,
    inputs::{Happening, Inputs},
    panel::Shadow,
    piezo::Piezo,
    storage::Storage,
    touch::{Calibrator, Pen, SharedReading},
};

const MICROS_PER_TICK: u32 = Ticks::MILLIS * 1000;
/// The longest sleep, so that a watchdog is fed in time.
const MAX_SLEEP: Ticks = Ticks::from_seconds(1);
/// How long the start may be held up by erasing flash for later.
const ERASE_AHEAD_MILLIS: u32 = 1000;

/// What a port to another chip provides.
pub trait Board {
    /// The time.
    fn now(&self) -> Instant;

    /// A number that differs from one start to the next.
    fn seed(&mut self) -> u64;

    /// Whether this start came from our own watchdog running out. A boot loader may restart the chip
    /// in the same way, and that does not count.
    fn was_hung(&self) -> bool;

    /// Called before the inputs are read, at most a second and a flash erase apart. It feeds the
    /// watchdog, and forgets the edges seen so far.
    fn begin_step(&mut self);

    /// Which buttons are down, in the order of [`Key::ALL`], bounce and all.
    fn buttons(&mut self) -> [bool; Key::ALL.len()];

    /// Which buttons have had an edge since [`begin_step`](Self::begin_step), if the chip latches that.
    /// It is how a press that begins and ends within a flash erase is known.
    fn button_edges(&mut self) -> [bool; Key::ALL.len()] {
        [false; Key::ALL.len()]
    }

    /// Sounds the piezo at this pitch. 0 silences it.
    fn sound(&mut self, hertz: u16);

    /// Sleeps until the deadline, or until a button or PENIRQ has had an edge since
    /// [`begin_step`](Self::begin_step).
    fn sleep_until(&mut self, deadline: Instant);
}

/// All the parts of a handheld.
pub struct Handheld<B, P, T, F> {
    name: &'static str,
    board: B,
    panel: P,
    touch: T,
    storage: Storage<F>,
}

impl<B: Board, P: Panel, T: Touch, F: NorFlash> Handheld<B, P, T, F> {
    /// The pen's calibration is saved under `name`, so that another board's image does not use it.
    ///
    /// Saved data goes in `range` of `flash`. That must read single bytes, write in units that divide
    /// 16 and erase in units that divide 4,096, or this does not compile. Each half of `range` must
    /// hold all saved data and 16 bytes more. What it has beyond that makes saves quicker and spares the flash.
    ///
    /// # Panics
    ///
    /// Unless `range` is two or more aligned sectors of 4 KiB.
    pub fn new(
        name: &'static str,
        board: B,
        panel: P,
        touch: T,
        flash: F,
        range: Range<u32>,
    ) -> Self {
        Self {
            name,
            board,
            panel,
            touch,
            storage: Storage::new(flash, range),
        }
    }

    /// Runs the os with these apps for ever, or until the panel's bus fails.
    ///
    /// `room` is the RAM that holds the saved data. [`SAVE_ROOM`](palmetto_os::SAVE_ROOM) bytes hold the
    /// largest save, and [`Device::with_room`] tells what a smaller room holds.
    pub fn run<'a>(
        &mut self,
        room: &mut [u8],
        apps: impl IntoIterator<Item = (&'static Manifest<'static>, &'a mut dyn App)>,
    ) -> Result<Infallible, PanelError> {
        start(self, room, apps)
    }
}

fn start<'a>(
    hardware: &mut Handheld<impl Board, impl Panel, impl Touch, impl NorFlash>,
    room: &mut [u8],
    apps: impl IntoIterator<Item = (&'static Manifest<'static>, &'a mut dyn App)>,
) -> Result<Infallible, PanelError> {
    let (reading, seed) = (
        SharedReading::new(hardware.name, &hardware.touch),
        hardware.board.seed(),
    );
    let mut calibrator = Calibrator::new(&reading);
    let mut device = Device::with_room(seed, room);
    let mut outcome = match hardware.touch.is_present() {
        true => device.install(&Calibrator::MANIFEST, &mut calibrator),
        false => Ok(()),
    };
    for (manifest, app) in apps {
        outcome = outcome.and(device.install(manifest, app));
    }

    let loaded = hardware.storage.load(&mut device);
    let levels = hardware.board.buttons();
    let is_pen_down = matches!(hardware.touch.read(), Reading::At(_) | Reading::Certain(_));
    let deadline = hardware.board.now().after_millis(ERASE_AHEAD_MILLIS);
    hardware.storage.erase_ahead(|| {
        hardware.board.begin_step();
        hardware.board.now() < deadline
    });
    let is_still_down = is_pen_down && hardware.touch.read() != Reading::Nothing;
    if levels.contains(&true) || is_pen_down || !reading.is_settled(&device) {
        device.launch(Calibrator::MANIFEST.name());
    }
    if let Err(error) = outcome {
        device.warn(Template::new(strings::INSTALL_FAILED, &[&error]));
    } else if let Err(error) = loaded {
        device.warn(Template::new(strings::LOAD_FAILED, &[&error]));
    } else if hardware.board.was_hung() {
        device.warn(strings::WAS_HUNG);
    }
    serve(
        hardware,
        &mut device,
        Inputs::new(Buttons::new(levels)),
        Pen::new(&reading, is_still_down),
    )
}

/// Not inlined, so that the screen shares its stack with the buffer that loading needed.
#[inline(never)]
fn serve(
    Handheld {
        board,
        panel,
        touch,
        storage,
        ..
    }: &mut Handheld<impl Board, impl Panel, impl Touch, impl NorFlash>,
    device: &mut Device,
    mut inputs: Inputs,
    mut pen: Pen,
) -> Result<Infallible, PanelError> {
    let mut screen = Screen::new();
    // The first frame goes before the backlight comes on, or a panel would show its random memory.
    device.draw(&mut screen);
    let mut shadow = Shadow::UNKNOWN;
    shadow.suspect(screen.take_changes());
    let (mut piezo, mut contrast) = (Piezo::default(), None);
    let mut clock = Clock(board.now());
    let mut must_save = false;
    loop {
        let now = inputs.poll(board, touch, [false; Key::ALL.len()]);
        while let Some((time, happening)) = inputs.take() {
            clock.catch_up(time, device);
            match happening {
                Happening::Button(input) => device.input(input),
                Happening::Pen(contact) => pen.deliver(contact, device, panel)?,
            }
        }
        clock.catch_up(now, device);

        if let Some(tones) = device.take_sound() {
            piezo.play(now, tones);
        }
        if let Some(hertz) = piezo.update(now) {
            board.sound(hertz);
        }

        // The next frame is drawn only when this one has gone, so the panel never shows a mix.
        if shadow.send_page(&screen, panel)? {
            continue;
        }
        // A save waits until what led to it has been shown and heard. Between frames is soon enough.
        if must_save && piezo.deadline().is_none() {
            must_save = false;
            let between = &mut || {
                let edges = board.button_edges();
                inputs.poll(board, touch, edges);
            };
            if storage.save(device, between).is_err() {
                device.warn(strings::SAVE_FAILED);
            }
            continue;
        }
        let wanted = device.preferences().contrast;
        if contrast.replace(wanted) != Some(wanted) {
            panel.set_contrast(wanted)?;
        }
        device.draw(&mut screen);
        must_save |= device.take_save_request();
        shadow.suspect(screen.take_changes());
        if shadow.send_page(&screen, panel)? {
            continue;
        }
        if must_save && piezo.deadline().is_none() {
            continue;
        }

        let idle = device
            .next_tick()
            .map_or(MAX_SLEEP, |next| next.min(MAX_SLEEP));
        let deadlines = inputs
            .deadlines(now, touch)
            .into_iter()
            .chain([piezo.deadline()]);
        let next_tick = clock.0.after_millis(idle.0 * Ticks::MILLIS);
        board.sleep_until(deadlines.flatten().fold(next_tick, Instant::min));
    }
}

/// The time of the device's last tick.
struct Clock(Instant);

impl Clock {
    fn catch_up(&mut self, now: Instant, device: &mut Device) {
        let ticks = u32::try_from(now.0 - self.0.0).unwrap_or(u32::MAX) / MICROS_PER_TICK;
        self.0.0 += u64::from(ticks * MICROS_PER_TICK);
        device.advance(Ticks(ticks));
    }
}

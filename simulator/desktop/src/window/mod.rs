//! The handheld in a window: the loop that sleeps until there is an event or the device needs a tick.
//!
//! embedded-graphics-simulator scales the screen, but the window is SDL's own. The simulator's
//! `Window` keeps the one event pump to itself, so it cannot wait for an event, and it turns Escape
//! into Quit and drops focus and text.

mod case;
mod clipboard;
mod clock;
mod controls;
#[cfg(unix)]
mod hangup;
mod layout;
mod replay;
mod snapshot;
mod speaker;
mod synth;
mod view;
mod viewer;

use std::env;

use anyhow::{Context, Error, Result, bail, ensure};
use palmetto_host::{Instant, Pacer};
use palmetto_os::Input;
use sdl2::{EventPump, VideoSubsystem, clipboard::ClipboardUtil};

use crate::{
    Runner,
    host::{calendar, storage::Storage},
};
use clock::Clock;
use controls::{Action, Controls};
pub(crate) use replay::replay;
use speaker::Speaker;
use view::View;
pub(crate) use viewer::{Request, Viewer};

const USUAL_SCALE: u32 = 3;
/// What a window's title bar and borders may add to its height.
const DECORATION: u32 = 32;

/// Runs the device until the user quits, and stores any unsaved data however that ends.
///
/// `boot` is called only once there is a display, so that a failure to open one leaves no empty recording.
pub(crate) fn open<'a>(
    boot: impl FnOnce() -> Result<(Runner<'a>, Storage)>,
    scale: Option<u32>,
    mute: bool,
) -> Result<()> {
    let (sdl, video) = start_sdl("`palmetto play SCRIPT` runs without one")?;
    let scale = scale.unwrap_or_else(|| scale_that_fits(&video));
    let timer = sdl.timer().map_err(Error::msg)?;
    let (runner, storage) = boot()?;
    let mut host = Host {
        view: View::open(&video, scale).context("cannot open a window")?,
        speaker: if mute { None } else { Speaker::open(&sdl) },
        clipboard: video.clipboard(),
        events: sdl.event_pump().map_err(Error::msg)?,
        controls: Controls::new(scale),
        clock: Clock::new(timer),
        pacer: Pacer::new(Instant(0)),
        runner,
        storage: storage.in_real_time(),
    };
    let outcome = host.run();
    let closed = host.storage.close(&mut host.runner.machine);
    outcome.and(closed)
}

/// Starts SDL's video. If there is no display, the error ends with `advice`.
fn start_sdl(advice: &str) -> Result<(sdl2::Sdl, VideoSubsystem)> {
    // The click that brings the focus back is a tap too.
    sdl2::hint::set("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1");
    sdl2::hint::set("SDL_VIDEO_ALLOW_SCREENSAVER", "1");
    sdl2::hint::set("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0");
    // From here on SDL turns SIGINT and SIGTERM into a Quit event.
    let sdl = sdl2::init().map_err(Error::msg)?;
    #[cfg(unix)]
    hangup::quit_on_hangup().context("cannot listen for signals")?;
    let video = match sdl.video() {
        Ok(video) => video,
        Err(cause) => bail!("there is no display for a window ({cause}); {advice}"),
    };
    // With no display, SDL falls back to a driver that shows nothing.
    let driver = video.current_video_driver();
    let unseen = matches!(driver, "offscreen" | "dummy" | "evdev");
    let asked_for = env::var_os("SDL_VIDEODRIVER").is_some_and(|name| name == driver);
    ensure!(
        !unseen || asked_for,
        "there is no display for a window; {advice}"
    );
    if driver == "x11" {
        // X takes just the rectangles that changed, where OpenGL would draw the whole window.
        sdl2::hint::set("SDL_FRAMEBUFFER_ACCELERATION", "0");
    }
    Ok((sdl, video))
}

fn scale_that_fits(video: &VideoSubsystem) -> u32 {
    video.display_usable_bounds(0).map_or(USUAL_SCALE, |room| {
        (room.height().saturating_sub(DECORATION) / layout::CASE.height).clamp(1, USUAL_SCALE)
    })
}

struct Host<'a> {
    runner: Runner<'a>,
    storage: Storage,
    clock: Clock,
    pacer: Pacer,
    controls: Controls,
    view: View,
    speaker: Option<Speaker>,
    events: EventPump,
    clipboard: ClipboardUtil,
}

impl Host<'_> {
    fn run(&mut self) -> Result<()> {
        let now = self.clock.now();
        self.catch_up(now);
        loop {
            self.storage.store_if_asked(&mut self.runner.machine);
            if let Some(warning) = self.storage.take_warning() {
                self.runner.machine.warn(warning);
            }
            self.sound();
            if let Some(speaker) = &mut self.speaker {
                speaker.pause_if_done();
            }
            self.view
                .set_contrast(self.runner.device().preferences().contrast);
            let is_held = |key| self.controls.is_held(key);
            self.view
                .show(self.runner.draw(), is_held, &self.events)
                .context("cannot draw the window")?;

            let next_tick = self.runner.device().next_tick();
            let deadline = next_tick.map(|ticks| self.pacer.deadline(ticks));
            let mut next = self
                .events
                .wait_event_timeout(self.clock.millis_to_sleep(deadline));
            while let Some(event) = next {
                let time = self.clock.time_of(&event);
                self.catch_up(time);
                self.controls.set_typing(self.runner.device().wants_text());
                for action in self.controls.translate(event) {
                    match action {
                        Action::Input(input) => self.input(input),
                        Action::Paste => {
                            let text = self.clipboard.clipboard_text().unwrap_or_default();
                            clipboard::pasted(&text)
                                .into_iter()
                                .for_each(|input| self.input(input));
                        }
                        Action::Screenshot => self.screenshot(),
                        Action::Repaint => self.view.invalidate(),
                        Action::Quit => return Ok(()),
                    }
                }
                next = self.events.poll_event();
            }
            let now = self.clock.now();
            self.catch_up(now);
        }
    }

    fn catch_up(&mut self, now: Instant) {
        let machine = &mut self.runner.machine;
        // Another simulator may have taken over the game in play, which must not end here too.
        self.storage.load_if_changed(machine);
        self.pacer.catch_up(now, machine);
        if let Some(now) = calendar::now().filter(|&now| machine.device.needs_clock(now)) {
            machine.input(Input::Clock(now));
        }
        self.sound();
    }

    /// Plays any new tones. Call this before storing, so that a tone does not wait for the disk.
    fn sound(&mut self) {
        if let Some(tones) = self.runner.machine.unplayed_tones.take()
            && let Some(speaker) = &mut self.speaker
        {
            speaker.play(tones);
        }
    }

    /// All the user's input reaches the device here.
    fn input(&mut self, input: Input) {
        if input == Input::Focus(true) {
            self.storage.load(&mut self.runner.machine);
        }
        self.pacer.input(input, &mut self.runner.machine);
        if let Some(text) = self.runner.device().take_copied() {
            // The device keeps its own copy, so a failure loses nothing.
            _ = self.clipboard.set_clipboard_text(&text.to_string());
        }
        self.sound();
        self.storage.store_if_asked(&mut self.runner.machine);
    }

    fn screenshot(&mut self) {
        let dump = self.runner.take_dump();
        self.view
            .announce(&snapshot::take(self.runner.draw(), &dump));
    }
}

//! The handheld in a window: the loop that sleeps until there is an event or the device needs a tick.
//!
//! embedded-graphics-simulator scales the screen, but the window is SDL's own. The simulator's
//! `Window` keeps the one event pump to itself, so it cannot wait for an event, and it turns Escape
//! into Quit and drops focus and text.

mod case;
mod clock;
mod controls;
mod layout;
mod snapshot;
mod speaker;
mod synth;
mod view;

use std::env;

use anyhow::{Context, Error, Result, bail, ensure};
use palmetto_os::{Device, Input, Screen, Ticks};
use sdl2::{EventPump, TimerSubsystem, VideoSubsystem};

use crate::{
    dump::{self, Heard},
    storage::Storage,
};
use clock::Clock;
use controls::{Action, Controls};
use speaker::Speaker;
use view::View;

const USUAL_SCALE: u32 = 3;
/// What a window's title bar and borders may add to its height.
const DECORATION: u32 = 32;

/// Runs the device until the user quits, and stores what it wants stored however that ends.
pub(crate) fn open(device: Device, storage: Storage, scale: Option<u32>, mute: bool) -> Result<()> {
    // The click that brings the focus back is a tap too.
    sdl2::hint::set("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1");
    sdl2::hint::set("SDL_VIDEO_ALLOW_SCREENSAVER", "1");
    sdl2::hint::set("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0");
    // From here on SDL turns SIGINT and SIGTERM into a Quit event.
    let sdl = sdl2::init().map_err(Error::msg)?;
    let video = video(&sdl)?;
    let scale = scale.unwrap_or_else(|| scale_that_fits(&video));
    let timer = sdl.timer().map_err(Error::msg)?;
    let mut host = Host {
        view: View::open(&video, scale).context("cannot open a window")?,
        speaker: if mute { None } else { Speaker::open(&sdl) },
        heard: Heard::default(),
        events: sdl.event_pump().map_err(Error::msg)?,
        controls: Controls::new(scale),
        clock: Clock::new(timer.ticks()),
        timer,
        screen: Screen::new(),
        device,
        storage,
    };
    let outcome = host.run();
    host.storage.close(&mut host.device);
    outcome
}

fn video(sdl: &sdl2::Sdl) -> Result<VideoSubsystem> {
    const ADVICE: &str = "`palmetto play SCRIPT` runs without one";
    let video = match sdl.video() {
        Ok(video) => video,
        Err(cause) => bail!("there is no display for a window ({cause}); {ADVICE}"),
    };
    // With no display, SDL falls back to a driver that shows nothing.
    let driver = video.current_video_driver();
    let unseen = matches!(driver, "offscreen" | "dummy" | "evdev");
    let asked_for = env::var_os("SDL_VIDEODRIVER").is_some_and(|name| name == driver);
    ensure!(
        !unseen || asked_for,
        "there is no display for a window; {ADVICE}"
    );
    if driver == "x11" {
        // X takes just the rectangles that changed, where OpenGL would draw the whole window.
        sdl2::hint::set("SDL_FRAMEBUFFER_ACCELERATION", "0");
    }
    Ok(video)
}

fn scale_that_fits(video: &VideoSubsystem) -> u32 {
    video.display_usable_bounds(0).map_or(USUAL_SCALE, |room| {
        (room.height().saturating_sub(DECORATION) / layout::CASE.height).clamp(1, USUAL_SCALE)
    })
}

struct Host<'a> {
    device: Device<'a>,
    screen: Screen,
    storage: Storage,
    clock: Clock,
    controls: Controls,
    view: View,
    speaker: Option<Speaker>,
    heard: Heard,
    events: EventPump,
    timer: TimerSubsystem,
}

impl Host<'_> {
    fn run(&mut self) -> Result<()> {
        loop {
            self.storage.store_if_asked(&mut self.device);
            if let Some(warning) = self.storage.take_warning() {
                self.device.warn(warning);
            }
            self.sound();
            if let Some(speaker) = &mut self.speaker {
                speaker.pause_if_done();
            }
            self.device.draw(&mut self.screen);
            self.view.set_contrast(self.device.preferences().contrast);
            let is_held = |key| self.controls.is_held(key);
            self.view
                .show(&mut self.screen, is_held, &self.events)
                .context("cannot draw the window")?;

            let nap = self.clock.nap(self.timer.ticks(), self.device.next_tick());
            let mut next = self.events.wait_event_timeout(nap);
            while let Some(event) = next {
                self.catch_up(event.get_timestamp());
                self.controls.set_typing(self.device.wants_text());
                for action in self.controls.translate(event) {
                    match action {
                        Action::Input(input) => self.input(input),
                        Action::Screenshot => self.screenshot(),
                        Action::Repaint => self.view.invalidate(),
                        Action::Quit => return Ok(()),
                    }
                }
                next = self.events.poll_event();
            }
            self.catch_up(self.timer.ticks());
        }
    }

    fn catch_up(&mut self, now: u32) {
        self.device.advance(self.clock.ticks_until(now));
        self.sound();
    }

    /// Comes before any storing, which can keep a tone waiting for the disk.
    fn sound(&mut self) {
        if let Some(tones) = self.heard.listen(&mut self.device)
            && let Some(speaker) = &mut self.speaker
        {
            speaker.play(tones);
        }
    }

    /// All input reaches the device here.
    fn input(&mut self, input: Input) {
        if input == Input::Focus(true) {
            self.storage.load(&mut self.device);
        }
        if self.clock.borrow_tick_before(input) {
            self.device.advance(Ticks::ONE);
        }
        self.device.input(input);
        self.sound();
        self.storage.store_if_asked(&mut self.device);
    }

    fn screenshot(&mut self) {
        self.device.draw(&mut self.screen);
        let millis = self.device.uptime() * u64::from(Ticks::MILLIS);
        let heard = std::mem::take(&mut self.heard);
        let dump = dump::dump(&self.device, millis, &self.screen, &heard);
        let folder = env::current_dir().unwrap_or_else(|_| ".".into());
        let message = match snapshot::save(&folder, &crate::to_png(&self.screen), &dump) {
            Ok(path) => format!("saved {}", path.display()),
            Err(cause) => format!("cannot save a screenshot in {}: {cause}", folder.display()),
        };
        crate::tell(&message);
        self.view.announce(&message);
    }
}

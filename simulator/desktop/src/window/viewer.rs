//! The handheld's window for the previewer, which shows one short-lived device after another.
//! It has no sound and no storage.

use std::time::Duration;

use anyhow::{Context, Error, Result};
use palmetto_host::{Instant, Pacer};
use palmetto_os::{Edit, Input, Key};
use sdl2::{EventPump, event::Event, keyboard::Keycode};

use super::{Action, Clock, Controls, View, scale_that_fits, snapshot, start_sdl};
use crate::Runner;

/// What the user asks of the previewer, and not of the device.
pub(crate) enum Request {
    Next,
    Previous,
    Home,
    Quit,
}

pub(crate) struct Viewer {
    clock: Clock,
    pacer: Pacer,
    controls: Controls,
    view: View,
    events: EventPump,
}

impl Viewer {
    pub(crate) fn open(scale: Option<u32>) -> Result<Self> {
        let (sdl, video) = start_sdl("`--png DIR` writes pictures without one")?;
        let scale = scale.unwrap_or_else(|| scale_that_fits(&video));
        let timer = sdl.timer().map_err(Error::msg)?;
        Ok(Self {
            view: View::open(&video, scale).context("cannot open a window")?,
            events: sdl.event_pump().map_err(Error::msg)?,
            controls: Controls::new(scale),
            clock: Clock::new(timer),
            pacer: Pacer::new(Instant(0)),
        })
    }

    pub(crate) fn set_title(&mut self, title: &str) -> Result<()> {
        self.view.set_title(title)
    }

    /// Makes the next turn repaint the whole window, for a new device.
    pub(crate) fn begin(&mut self) {
        self.view.invalidate();
    }

    /// Shows the device, and gives it the next event if one comes within `patience`.
    pub(crate) fn turn(
        &mut self,
        runner: &mut Runner,
        patience: Duration,
    ) -> Result<Option<Request>> {
        let is_held = |key| self.controls.is_held(key);
        self.view
            .show(runner.draw(), is_held, &self.events)
            .context("cannot draw the window")?;

        let device = runner.device();
        let deadline = device.next_tick().map(|ticks| self.pacer.deadline(ticks));
        let nap = self.clock.millis_to_sleep(deadline);
        let nap = u32::try_from(patience.as_millis()).map_or(nap, |most| nap.min(most));
        let event = self.events.wait_event_timeout(nap);
        self.pacer.catch_up(self.clock.now(), device);
        Ok(event.and_then(|event| step(&event).or_else(|| self.pass_on(event, runner))))
    }

    fn pass_on(&mut self, event: Event, runner: &mut Runner) -> Option<Request> {
        self.controls.set_typing(runner.device().wants_text());
        for action in self.controls.translate(event) {
            match action {
                Action::Input(Input::KeyDown(Key::Home)) => return Some(Request::Home),
                Action::Input(input) => self.pacer.input(input, runner.device()),
                Action::Paste => runner.device().input(Input::Edit(Edit::Paste)),
                // The title bar names the page, so the screenshot is not announced there.
                Action::Screenshot => _ = snapshot::take(&runner.screen(), &runner.dump()),
                Action::Repaint => self.view.invalidate(),
                Action::Quit => return Some(Request::Quit),
            }
        }
        None
    }
}

fn step(event: &Event) -> Option<Request> {
    match *event {
        Event::MouseWheel { y: ..=-1, .. } => Some(Request::Next),
        Event::MouseWheel { y: 1.., .. } => Some(Request::Previous),
        Event::KeyDown { keycode, .. } => match keycode? {
            Keycode::PAGEDOWN => Some(Request::Next),
            Keycode::PAGEUP => Some(Request::Previous),
            _ => None,
        },
        _ => None,
    }
}

//! `--replay`: shows a script in the window, in real time.

use std::process::ExitCode;

use anyhow::{Context, Error, Result};
use palmetto_host::{Instant, Pacer};
use palmetto_os::{Input, Key, Ticks};

use super::{Action, Clock, Controls, Speaker, View, scale_that_fits, snapshot, start_sdl};
use crate::playback::{Playback, Step};

/// How long the last picture stays before the window closes.
const LAST_PICTURE_MILLIS: u64 = 2000;

/// Shows the script until it is over or the user quits, and gives its exit status. The device gets no
/// input from the user.
pub(crate) fn replay(
    playback: &mut dyn Playback,
    scale: Option<u32>,
    mute: bool,
) -> Result<ExitCode> {
    let (sdl, video) = start_sdl("`palmetto play SCRIPT` runs without one")?;
    let scale = scale.unwrap_or_else(|| scale_that_fits(&video));
    let mut view = View::open(&video, scale).context("cannot open a window")?;
    let mut speaker = if mute { None } else { Speaker::open(&sdl) };
    let mut events = sdl.event_pump().map_err(Error::msg)?;
    let mut controls = Controls::new(scale);
    let mut clock = Clock::new(sdl.timer().map_err(Error::msg)?);
    let mut pacer = Pacer::new(Instant(0));
    let mut progress = Progress::default();
    while !progress.is_over() {
        // A stall is dropped, so that the viewer misses none of the replay.
        let elapsed = pacer.take_elapsed(clock.now());
        if elapsed <= Pacer::MAX_LATENESS {
            progress.advance(playback, elapsed)?;
        }

        let frame = playback.frame()?;
        if let Some(speaker) = &mut speaker {
            match &frame.tones {
                Some(tones) => speaker.play(tones),
                None => speaker.pause_if_done(),
            }
        }
        view.set_contrast(frame.contrast);
        view.show(frame.screen, |key| progress.held.contains(&key), &events)
            .context("cannot draw the window")?;

        let next_line = progress.ticks_to_next_line();
        let next_tick = frame
            .next_tick
            .map_or(next_line, |ticks| ticks.min(next_line));
        let first =
            events.wait_event_timeout(clock.millis_to_sleep(Some(pacer.deadline(next_tick))));
        let events = first.into_iter().chain(events.poll_iter());
        for action in events.flat_map(|event| controls.translate(event)) {
            match action {
                Action::Input(_) | Action::Paste => {}
                Action::Screenshot => {
                    let dump = playback.take_dump()?;
                    view.announce(&snapshot::take(playback.frame()?.screen, &dump));
                }
                Action::Repaint => view.invalidate(),
                Action::Quit => return playback.verdict(),
            }
        }
    }
    playback.verdict()
}

/// How far the script has been played.
#[derive(Default)]
struct Progress {
    /// What is left of the `wait` in progress, or of the last picture's time.
    waiting_millis: u64,
    has_ended: bool,
    /// The buttons that the recorded player has down.
    held: Vec<Key>,
}

impl Progress {
    /// Runs as much of the script as takes `ticks`.
    fn advance(&mut self, playback: &mut dyn Playback, ticks: Ticks) -> Result<()> {
        let mut left = ticks.as_millis();
        loop {
            let millis = left.min(self.waiting_millis);
            left -= millis;
            self.waiting_millis -= millis;
            if self.has_ended {
                return Ok(());
            }
            playback.wait(millis)?;
            if self.waiting_millis > 0 {
                return Ok(());
            }
            match playback.step()? {
                Step::Wait { millis } => self.waiting_millis = millis,
                Step::Input(Input::KeyDown(key)) if !self.held.contains(&key) => {
                    self.held.push(key)
                }
                Step::Input(Input::KeyUp(key)) => self.held.retain(|&held| held != key),
                Step::Input(Input::Focus(false)) => self.held.clear(),
                Step::Input(_) | Step::Other => {}
                Step::End => (self.has_ended, self.waiting_millis) = (true, LAST_PICTURE_MILLIS),
            }
        }
    }

    fn ticks_to_next_line(&self) -> Ticks {
        let ticks = self.waiting_millis.div_ceil(Ticks::MILLIS.into());
        Ticks(u32::try_from(ticks).unwrap_or(u32::MAX))
    }

    fn is_over(&self) -> bool {
        self.has_ended && self.waiting_millis == 0
    }
}

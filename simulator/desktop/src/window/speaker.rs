//! Plays the device's tones through SDL.

use std::time::{Duration, Instant};

use palmetto_os::Tone;
use sdl2::{
    Sdl,
    audio::{AudioCallback, AudioDevice, AudioSpec, AudioSpecDesired, AudioStatus},
};

use super::synth::Synth;

/// A buffer lasts about one tick, so that a tone starts with the picture that it belongs to.
const FORMAT: AudioSpecDesired = AudioSpecDesired {
    freq: Some(48_000),
    channels: Some(1),
    samples: Some(512),
};
/// With no working audio device, a tone looks for one only if this long has passed since the last try.
const RETRY_INTERVAL: Duration = Duration::from_secs(2);

pub(super) struct Speaker {
    sdl: Sdl,
    device: Option<AudioDevice<Synth>>,
    opened: Instant,
}

impl Speaker {
    /// Opens the default audio device, paused. The speaker is silent while there is none that works.
    pub(super) fn open(sdl: &Sdl) -> Self {
        let device = quietly(|| {
            let synth = |format: AudioSpec| Synth::new(format.freq.unsigned_abs());
            sdl.audio().ok()?.open_playback(None, &FORMAT, synth).ok()
        });
        Self {
            sdl: sdl.clone(),
            device,
            opened: Instant::now(),
        }
    }

    pub(super) fn play(&mut self, tones: &[Tone]) {
        // A device stops for good when its sound server does. Dropping it also shuts SDL's audio down,
        // so that opening it again makes a new connection.
        self.device
            .take_if(|it| it.status() == AudioStatus::Stopped);
        if self.device.is_none() && self.opened.elapsed() >= RETRY_INTERVAL {
            *self = Self::open(&self.sdl);
        }
        if let Some(device) = &mut self.device {
            device.lock().play(tones);
            device.resume();
        }
    }

    pub(super) fn pause_if_done(&mut self) {
        if let Some(device) = &mut self.device
            && device.lock().is_done()
        {
            device.pause();
        }
    }
}

/// Runs `work` with standard error shut off. With no sound card, ALSA writes a page of errors there.
#[cfg(target_os = "linux")]
fn quietly<T>(work: impl FnOnce() -> T) -> T {
    use rustix::stdio::{dup2_stderr, stderr};

    let nowhere = std::fs::File::options().write(true).open("/dev/null");
    let (Ok(nowhere), Ok(usual)) = (nowhere, stderr().try_clone_to_owned()) else {
        return work();
    };
    let _ = dup2_stderr(nowhere);
    let outcome = work();
    let _ = dup2_stderr(usual);
    outcome
}

#[cfg(not(target_os = "linux"))]
fn quietly<T>(work: impl FnOnce() -> T) -> T {
    work()
}

impl AudioCallback for Synth {
    type Channel = f32;

    fn callback(&mut self, buffer: &mut [f32]) {
        buffer.fill_with(|| self.sample());
    }
}

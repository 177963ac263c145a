//! Plays the device's tones through SDL.

use palmetto_os::Tone;
use sdl2::{
    Sdl,
    audio::{AudioCallback, AudioDevice, AudioSpecDesired},
};

use super::synth::Synth;

/// A buffer lasts about one tick, so that a tone starts with the picture that it belongs to.
const FORMAT: AudioSpecDesired = AudioSpecDesired {
    freq: Some(48_000),
    channels: Some(1),
    samples: Some(512),
};

pub(super) struct Speaker(AudioDevice<Synth>);

impl Speaker {
    /// The default audio device, paused, if there is one that works.
    pub(super) fn open(sdl: &Sdl) -> Option<Self> {
        quietly(|| {
            let audio = sdl.audio().ok()?;
            let device = audio.open_playback(None, &FORMAT, |format| {
                Synth::new(format.freq.unsigned_abs())
            });
            device.ok().map(Self)
        })
    }

    pub(super) fn play(&mut self, tones: &[Tone]) {
        self.0.lock().play(tones);
        self.0.resume();
    }

    pub(super) fn pause_if_done(&mut self) {
        if self.0.lock().is_done() {
            self.0.pause();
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

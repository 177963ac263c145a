//! Turns tones into samples: a square wave with its corners rounded, which never jumps.

use std::{collections::VecDeque, f32::consts::TAU};

use palmetto_os::Tone;

/// The first harmonics of a square wave, as multiples of the pitch, each with its share of full
/// scale. They fall off faster than a true square's, which is harsh on a good speaker.
const HARMONICS: [(f32, f32); 3] = [(1.0, 0.16), (3.0, 0.04), (5.0, 0.015)];
/// How long a note takes to swell and to fade, within its own time. A sudden edge would click.
const FADE_SECONDS: f32 = 0.002;

/// An endless source of samples from -1 to 1.
pub(super) struct Synth {
    /// Samples a second.
    rate: u32,
    /// The tones that have yet to start.
    waiting: VecDeque<Tone>,
    /// The samples left of the present note or rest.
    remaining: u64,
    resting: bool,
    /// The latest note's pitch, in cycles a sample. It outlasts the note, for the fade.
    step: f32,
    /// The place in the cycle, from 0 to 1. It runs on from one note to the next.
    phase: f32,
    gain: f32,
}

impl Synth {
    pub(super) fn new(rate: u32) -> Self {
        Self {
            rate,
            waiting: VecDeque::new(),
            remaining: 0,
            resting: true,
            step: 0.0,
            phase: 0.0,
            gain: 0.0,
        }
    }

    /// Starts these tones at the next sample, in place of any others.
    pub(super) fn play(&mut self, tones: &[Tone]) {
        self.waiting = tones.iter().copied().collect();
        self.remaining = 0;
    }

    /// Whether every sample will be 0 until the next [`play`](Self::play).
    pub(super) fn is_done(&self) -> bool {
        self.waiting.is_empty() && self.remaining == 0 && self.gain == 0.0
    }

    pub(super) fn sample(&mut self) -> f32 {
        let rate = self.rate as f32;
        while self.remaining == 0
            && let Some(tone) = self.waiting.pop_front()
        {
            self.remaining = u64::from(tone.millis) * u64::from(self.rate) / 1000;
            self.resting = tone.hertz == 0;
            if !self.resting {
                self.step = f32::from(tone.hertz) / rate;
            }
        }
        self.remaining = self.remaining.saturating_sub(1);

        let slope = 1.0 / (FADE_SECONDS * rate);
        let wanted = if self.resting {
            0.0
        } else {
            (self.remaining as f32 * slope).min(1.0)
        };
        self.gain = wanted.clamp(self.gain - slope, self.gain + slope);
        self.phase = (self.phase + self.step).fract();

        let wave: f32 = HARMONICS
            .iter()
            // Past half the sample rate, a harmonic would come back as a false, lower note.
            .filter(|(multiple, _)| multiple * self.step < 0.5)
            .map(|(multiple, share)| share * (TAU * multiple * self.phase).sin())
            .sum();
        wave * self.gain
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RATE: u32 = 48_000;
    const PER_MILLISECOND: usize = 48;

    fn take(synth: &mut Synth, count: usize) -> Vec<f32> {
        (0..count).map(|_| synth.sample()).collect()
    }

    fn cycles(samples: &[f32]) -> usize {
        let rises = |pair: &&[f32]| pair[0] <= 0.0 && pair[1] > 0.0;
        samples.windows(2).filter(rises).count()
    }

    fn steepest(samples: &[f32]) -> f32 {
        let steps = samples.windows(2).map(|pair| (pair[1] - pair[0]).abs());
        steps.fold(0.0, f32::max)
    }

    #[test]
    fn notes_and_rests_have_their_pitch_and_length_at_any_rate() {
        const TUNE: &[Tone] = &[Tone::new(500, 100), Tone::rest(100), Tone::new(2000, 100)];
        for rate in [22_050, 44_100, 96_000] {
            let mut synth = Synth::new(rate);
            synth.play(TUNE);
            for expected in [50, 0, 200] {
                assert!(!synth.is_done());
                let heard = cycles(&take(&mut synth, rate as usize / 10));
                assert!(heard.abs_diff(expected) <= 1, "{heard} cycles at {rate}");
            }
            assert_eq!(take(&mut synth, 9), [0.0; 9]);
            assert!(synth.is_done());
        }
    }

    #[test]
    fn new_tones_replace_those_that_are_playing() {
        let mut synth = Synth::new(RATE);
        synth.play(const { &[Tone::new(500, 900), Tone::new(600, 900)] });
        take(&mut synth, 10 * PER_MILLISECOND);
        synth.play(const { &[Tone::new(3000, 10)] });
        assert!(cycles(&take(&mut synth, 11 * PER_MILLISECOND)).abs_diff(30) <= 1);
        assert!(synth.is_done());
    }

    #[test]
    fn no_start_end_or_interruption_is_much_steeper_than_the_wave() {
        const LONG: &[Tone] = &[Tone::new(230, 100)];
        const NEXT: [&[Tone]; 4] = [
            &[],
            &[Tone::rest(5), Tone::new(210, 7)],
            &[Tone::new(190, 1)],
            &[Tone::new(170, 0), Tone::new(220, 9), Tone::new(200, 3)],
        ];
        let mut synth = Synth::new(RATE);
        synth.play(LONG);
        let wave = steepest(&take(&mut synth, 90 * PER_MILLISECOND)[500..]);
        for next in NEXT {
            for moment in (1..500).step_by(13) {
                let mut synth = Synth::new(RATE);
                let mut samples = take(&mut synth, 1);
                synth.play(LONG);
                samples.extend(take(&mut synth, moment));
                synth.play(next);
                samples.extend(take(&mut synth, 20 * PER_MILLISECOND));
                assert!(steepest(&samples) < wave * 1.2, "{next:?} after {moment}");
                assert!(synth.is_done());
            }
        }
    }

    #[test]
    fn pitch_too_high_for_the_rate_is_silent() {
        let mut synth = Synth::new(RATE);
        synth.play(const { &[Tone::new(47_000, 10)] });
        assert_eq!(steepest(&take(&mut synth, 10 * PER_MILLISECOND)), 0.0);
    }
}

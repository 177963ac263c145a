// Plays tones as the desktop does: a square wave with its corners rounded.

import type { Tone } from "./core.ts";

/** Each harmonic's share of full scale, from the constant term up. */
const HARMONICS = [0, 0.16, 0, 0.04, 0, 0.015];
/** How long a note takes to swell and to fade. A sudden edge would click. */
const FADE_SECONDS = 0.002;
/** A note that is scheduled for the very present loses its start. */
const LEAD_SECONDS = 0.01;
/** An open audio device drains a battery, even in silence. */
const IDLE_MILLIS = 20_000;

export class Speaker {
  #context?: AudioContext;
  /** The volume control of the tones that are playing. */
  #playing?: GainNode;
  #idle?: number;

  /** Browsers allow sound only after a gesture, so call this during each gesture. */
  wake(): void {
    if (!("AudioContext" in window)) return;
    const context = (this.#context ??= new AudioContext());
    // Without an audio device this fails, and play goes on in silence.
    if (context.state !== "running") context.resume().catch(() => {});
    clearTimeout(this.#idle);
    this.#idle = window.setTimeout(() => void context.suspend(), IDLE_MILLIS);
  }

  /** Starts these tones in place of any others. */
  play(tones: Tone[]): void {
    const context = this.#context;
    if (!context) return;
    this.wake();
    this.hush();
    const shape = { imag: HARMONICS, disableNormalization: true };
    const voice = new OscillatorNode(context, { periodicWave: new PeriodicWave(context, shape) });
    const envelope = new GainNode(context, { gain: 0 });
    const volume = (this.#playing = new GainNode(context));
    voice.connect(envelope).connect(volume).connect(context.destination);
    voice.onended = () => volume.disconnect();

    let start = context.currentTime + LEAD_SECONDS;
    voice.start(start);
    for (const { hertz, millis } of tones) {
      const end = start + millis / 1000;
      const fade = Math.min(FADE_SECONDS, (end - start) / 2);
      if (hertz > 0) {
        voice.frequency.setValueAtTime(hertz, start);
        envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(1, start + fade);
        envelope.gain.setValueAtTime(1, end - fade).linearRampToValueAtTime(0, end);
      }
      start = end;
    }
    voice.stop(start);
  }

  hush(): void {
    this.#playing?.gain.setTargetAtTime(0, this.#playing.context.currentTime, FADE_SECONDS);
  }
}

// The page's main loop. It gives the core input and time, and then draws, plays sound and saves.
// While the core needs no tick, nothing runs.

import type { Core, Input } from "./core.ts";
import { element } from "./dom.ts";
import type { Records } from "./records.ts";
import { Silkscreen } from "./silkscreen.ts";
import type { Speaker } from "./speaker.ts";
import { updateTyping } from "./typing.ts";
import { Display } from "./view.ts";

/** A tick that is due within this many milliseconds waits for animation frames, not a timer. */
const SHORTEST_NAP = 40;
/** In milliseconds. Browsers fire a timeout at once if it is longer than about 24 days. */
const MAX_SLEEP = 60_000;

export class Host {
  readonly #display = new Display();
  readonly #silkscreen = new Silkscreen();
  #awaitsFrame = false;
  #nap?: number;

  constructor(
    private readonly core: Core,
    private readonly records: Records,
    private readonly speaker: Speaker,
  ) {
    this.#showFrame();
  }

  input(input: Input): void {
    this.act(() => {
      // Another tab may have taken over a paused game, which must not go on here too.
      if (input.kind === "focus" && input.focused) this.records.synchronize();
      this.core.input(input);
      // Losing the focus may be the last event before the page is closed.
      if (input.kind === "focus" && !input.focused) this.records.synchronize();
    });
  }

  /** Brings the core up to the present, runs `action`, and then saves, plays and draws as needed. */
  act(action: () => void): void {
    this.#catchUp();
    action();
    this.#serveRequests();
    this.#requestFrame();
  }

  #catchUp(): void {
    this.core.catchUp(performance.now());
    this.core.setClock(new Date());
  }

  #serveRequests(): void {
    if (this.core.takeSaveRequest()) this.records.synchronize();
    const tones = this.core.takeSound();
    if (tones) this.speaker.play(tones);
  }

  #requestFrame(): void {
    clearTimeout(this.#nap);
    if (!this.#awaitsFrame) requestAnimationFrame(() => this.#showFrame());
    this.#awaitsFrame = true;
  }

  #showFrame(): void {
    this.#awaitsFrame = false;
    this.#catchUp();
    this.#serveRequests();
    this.#display.show(this.core);
    this.#silkscreen.show(this.core.silkscreen());
    element("send").hidden = !this.core.offersResult();
    updateTyping(this.core);

    const deadline = this.core.deadline();
    if (deadline === Infinity) return;
    const nap = Math.min(deadline - performance.now(), MAX_SLEEP);
    if (nap < SHORTEST_NAP) this.#requestFrame();
    else this.#nap = window.setTimeout(() => this.#requestFrame(), nap);
  }
}

// The stylus and the seven buttons, which fingers, the mouse, keys and gamepads share.

import type { Input, Key } from "./core.ts";
import { element } from "./dom.ts";

/** The buttons that the case has. Home and Menu are icons of the silkscreen. */
export const PAD_KEYS = ["left", "right", "up", "down", "action"] as const;

export class Controls {
  #focused = true;
  /** The button that each key, finger or gamepad holds. Several of them can hold the same button. */
  readonly #held = new Map<string, Key>();

  constructor(private readonly deliver: (input: Input) => void) {}

  get focused(): boolean {
    return this.#focused;
  }

  /** Restores the focus first: input can arrive before the focus event, and would be ignored. */
  send(input: Input): void {
    this.setFocus(true);
    this.deliver(input);
  }

  /** Notes the one button that `holder` now holds, if any. */
  hold(holder: string, key: Key | undefined): void {
    const old = this.#held.get(holder);
    if (old === key) return;
    this.#held.delete(holder);
    if (old && !this.#isHeld(old)) this.send({ kind: "key up", key: old });
    if (key && !this.#isHeld(key)) this.send({ kind: "key down", key });
    if (key) this.#held.set(holder, key);
    this.#showHeld();
  }

  /** Without the focus the device pauses, and lets go of everything. */
  setFocus(focused: boolean): void {
    if (focused === this.#focused) return;
    this.#focused = focused;
    this.#held.clear();
    this.#showHeld();
    this.deliver({ kind: "focus", focused });
  }

  #isHeld(key: Key): boolean {
    return [...this.#held.values()].includes(key);
  }

  #showHeld(): void {
    for (const key of PAD_KEYS) element(key).classList.toggle("held", this.#isHeld(key));
  }
}

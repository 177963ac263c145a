// Several fingers share the device's one stylus. The finger that landed or moved last holds it.

import type { Controls } from "./controls.ts";
import { type Core, SIDE } from "./core.ts";

/** Where a pointer is on a part, from 0 to 1 within its edges. */
export type Spot = [x: number, y: number];

/** What one pointer does after it has come down. */
export interface Stroke {
  move?(spot: Spot): void;
  end(cancelled: boolean): void;
}

/** How many of the screen's pixels a finger may slide, and still be at rest. */
const FINGER_SLACK = 5;

const pixel = ([x, y]: Spot) => ({ x: Math.floor(x * SIDE), y: Math.floor(y * SIDE) });

export class Stylus {
  #holder?: Stroke;

  constructor(
    private readonly controls: Controls,
    private readonly core: Core,
  ) {}

  begin(start: Spot, isFinger: boolean): Stroke {
    // End the previous finger's stroke first, so that its tap counts.
    this.#holder?.end(false);
    const landed = pixel(start);
    let last = isFinger ? this.core.aim(landed) : landed;
    const [right, down] = [last.x - landed.x, last.y - landed.y];
    let isMoving = false;
    const stroke: Stroke = {
      move: (spot) => {
        const next = { x: pixel(spot).x + right, y: pixel(spot).y + down };
        const isHolder = this.#holder === stroke;
        const slack = isFinger && !(isHolder && isMoving) ? FINGER_SLACK : 0;
        if (!this.controls.focused || Math.hypot(next.x - last.x, next.y - last.y) <= slack) return;
        // A finger that was steering waits for another's tap to end, and then goes on.
        if (isHolder) this.controls.send({ kind: "pen move", ...next });
        else if (this.#holder) return;
        else this.#giveTo(stroke, next);
        [last, isMoving] = [next, true];
      },
      end: (cancelled) => {
        if (this.#holder !== stroke) return;
        this.#holder = undefined;
        if (!this.controls.focused) return;
        // A lift would select what is under the pen. Losing the focus lets go without that.
        if (cancelled) this.controls.setFocus(false);
        this.controls.send({ kind: "pen up" });
      },
    };
    this.#giveTo(stroke, last);
    return stroke;
  }

  #giveTo(stroke: Stroke, place: { x: number; y: number }): void {
    this.#holder = stroke;
    this.controls.send({ kind: "pen down", ...place });
  }
}

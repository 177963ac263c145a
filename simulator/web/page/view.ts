// Shows the core's pixels in the LCD's tints.

import { type Core, SIDE } from "./core.ts";
import { element } from "./dom.ts";

const GLASS = [0xd3, 0xdf, 0xbf];
/** From black to white at the default contrast, as on the desktop. */
export const TINTS = [[0x1b, 0x26, 0x20], [0x55, 0x66, 0x52], [0x96, 0xa8, 0x88], GLASS];
/** How much the ink fades or deepens at either end of the contrast. */
const REACH = 0.3;

export class Display {
  readonly #context = element<HTMLCanvasElement>("screen").getContext("2d");
  readonly #image = new ImageData(SIDE, SIDE);
  #contrast?: number;
  /** Each gray as the four bytes of a pixel. */
  #palette = new Uint32Array();

  constructor() {
    // A phone may drop the canvas's contents while the page is in the background.
    const restore = () => this.#context?.putImageData(this.#image, 0, 0);
    element("screen").addEventListener("contextrestored", restore);
  }

  /** Brings the canvas up to date. */
  show(core: Core): void {
    core.draw();
    let changes = core.takeChanges();
    if (core.contrast() !== this.#contrast) {
      this.#contrast = core.contrast();
      this.#palette = palette(this.#contrast);
      changes = [[0, 0, SIDE, SIDE]];
    }
    if (changes.length === 0) return;
    const pixels = new Uint32Array(this.#image.data.buffer);
    for (const [left, top, width, height] of changes) {
      for (let y = top; y < top + height; y++) {
        for (let at = y * SIDE + left; at < y * SIDE + left + width; at++) {
          pixels[at] = this.#palette[core.lumas[at] ?? 0] ?? 0;
        }
      }
    }
    this.#context?.putImageData(this.#image, 0, 0);
  }
}

function palette(contrast: number): Uint32Array<ArrayBuffer> {
  const strength = 1 + REACH * (2 * contrast - 1);
  const bytes = TINTS.flatMap((ink) => [
    ...GLASS.map((glass, channel) => glass + ((ink[channel] ?? 0) - glass) * strength),
    0xff,
  ]);
  return new Uint32Array(Uint8ClampedArray.from(bytes).buffer);
}

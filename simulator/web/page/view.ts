// Shows the handheld: its parts in their places, and the core's pixels in the LCD's tints.

import { type Core, type Rectangle, SIDE } from "./core.ts";
import { element } from "./dom.ts";
import { arrange } from "./layout.ts";

const GLASS = [0xd3, 0xdf, 0xbf];
/** From black to white at the default contrast, as on the desktop. */
export const TINTS = [[0x1b, 0x26, 0x20], [0x55, 0x66, 0x52], [0x96, 0xa8, 0x88], GLASS];
/** How much the ink fades or deepens at either end of the contrast. */
const REACH = 0.3;

/** Lays the handheld out, now and whenever the window's size or pixel density changes. */
export function keepArranged(): void {
  const handheld = element("handheld");
  const touch = matchMedia("(pointer: coarse)");
  const place = () => {
    const { width, height } = handheld.getBoundingClientRect();
    const density = devicePixelRatio;
    const { pixel, parts } = arrange({ width, height, density, touch: touch.matches });
    handheld.style.setProperty("--pixel", `${pixel}px`);
    for (const [id, area] of parts) {
      Object.assign(element(id).style, id === "screen" ? exactly(area, density) : box(area));
    }
  };
  // Moving to another monitor can change the density and nothing else.
  const followDensity = () => {
    const present = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    present.addEventListener("change", followDensity, { once: true });
    place();
  };
  handheld.hidden = false;
  followDensity();
  touch.addEventListener("change", place);
  new ResizeObserver(place).observe(handheld);
}

function box(area: Rectangle) {
  const [left, top, width, height] = area.map((length) => `${length}px`);
  return { left, top, width, height };
}

/** Browsers round a box to CSS pixels or to device pixels, but they do not round a transform. */
function exactly([x, y, side]: Rectangle, density: number) {
  const base = Math.round(SIDE * density) / density;
  const transform = `translate(${x}px, ${y}px) scale(${side / base})`;
  return { ...box([0, 0, base, base]), transform, transformOrigin: "0 0" };
}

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

// Chooses the handheld's layout for a window of any size. The screen gets a whole number of device
// pixels for each of its own, and the case and the buttons take the room that is left.

import { PICTURE, picture } from "./layouts/picture.ts";
import type { Plan } from "./layouts/plan.ts";
import { sideways, sidewaysPixel } from "./layouts/sideways.ts";
import { upright, uprightPixel } from "./layouts/upright.ts";

/** In CSS pixels. */
export interface Viewport {
  width: number;
  height: number;
  /** Device pixels to a CSS pixel. */
  density: number;
  /** Whether the buttons are for thumbs, and so should be as large as they can. */
  touch: boolean;
}

/** A plan, and the CSS pixels to each of its lengths. `scale` is 1 unless the window is smaller than a phone's. */
export interface Layout extends Plan {
  shape: "picture" | "upright" | "sideways";
  scale: number;
}

/** The sizes of a screen pixel from which the picture suits a mouse, and from which it suits fingers. */
const AMPLE_PIXEL = { mouse: 2, touch: 2.5 };
const LARGEST_PIXEL = 5;

/** Each layout for thumbs, with the least room that it needs. */
const FOR_THUMBS = {
  upright: { plan: upright, pixel: uprightPixel, width: 310, height: 530 },
  sideways: { plan: sideways, pixel: sidewaysPixel, width: 500, height: 290 },
};

/** Rounds a screen pixel down to whole device pixels, unless there is no room for even one. */
function sharp(pixel: number, density: number): number {
  return Math.floor(Math.min(pixel, LARGEST_PIXEL) * density) / density || pixel;
}

export function arrange({ width, height, density, touch }: Viewport): Layout {
  const shape = width > height ? "sideways" : "upright";
  const thumbs = FOR_THUMBS[shape];
  const scale = Math.min(1, width / thumbs.width, height / thumbs.height);
  const room = [width / scale, height / scale] as const;
  const pixel = sharp(thumbs.pixel(...room), density * scale);

  const inPicture = sharp(Math.min(width / PICTURE.width, height / PICTURE.height), density);
  // With a mouse, only a short, wide window gives up the picture, and only for a larger screen.
  const least = shape === "upright" ? 0 : Math.min(AMPLE_PIXEL.mouse, pixel * scale);
  const suits = inPicture >= (touch ? AMPLE_PIXEL.touch : least);
  return suits
    ? { ...picture(width, height, inPicture), shape: "picture", scale: 1 }
    : { ...thumbs.plan(...room, pixel), shape, scale };
}

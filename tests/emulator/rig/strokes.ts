// Strokes for the silkscreen and the keyboard's Write page, within 36 pixels each way.

import type { Point } from "../parts/touch.ts";

const STROKES: Record<string, string> = {
  a: "4,36 17,0 30,35",
  h: "6,0 6,36 9,22 18,17 26,22 28,36",
  i: "18,0 17,18 17,36",
  l: "6,0 6,35 30,36",
  m: "2,36 8,0 18,24 28,0 34,36",
  p: "6,2 6,36 6,3 17,0 27,6 26,15 17,20 8,19",
  "/": "4,32 18,18 32,4",
  " ": "2,18 18,19 34,20",
  /** A scribble that resembles no template. It is the slowest to read, since no comparison ends early. */
  "~": "0,0 36,4 0,10 36,16 0,22 36,28 0,34",
};

/** Where a stroke's corner lies, in each place that takes letters. */
export const WRITE_PAGE: Point = [30, 88];
export const SILKSCREEN: Point = [42, 170];

/** The pixels that the pen goes through. */
export function strokeOf(character: string, [left, top]: Point): Point[] {
  const points = (STROKES[character] ?? "").split(" ").map((point) => point.split(","));
  return points.map(([x, y]) => [left + Number(x), top + Number(y)]);
}

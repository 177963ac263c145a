// The mouse's wheel, and two fingers on a touchpad.

import type { Controls } from "./controls.ts";
import { element } from "./dom.ts";

/** Lines of the device to each pixel, line and page of the browser's, by `deltaMode`. A notch is about three. */
const LINES = [1 / 33, 1, 10];

export function followWheel(controls: Controls): void {
  let owed = 0;
  const turn = (event: WheelEvent) => {
    // With Ctrl, the wheel zooms the page.
    if (event.ctrlKey) return;
    event.preventDefault();
    owed += event.deltaY * (LINES[event.deltaMode] ?? 0);
    const count = Math.trunc(owed);
    owed -= count;
    if (count !== 0) controls.send({ kind: "scroll", count, unit: "lines" });
  };
  element("handheld").addEventListener("wheel", turn, { passive: false });
}

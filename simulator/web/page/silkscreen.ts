// The silkscreen's print, cut into the parts that a layout places, and the core's marks over it.

import type { Marks, Point, Rectangle } from "./core.ts";
import { element, svg } from "./dom.ts";
import { CORNERS, ICONS, WRITING } from "./glass.ts";

/** The signs at the top left of the writing area, as paths in a box of 8 by 8. */
const SIGNS: Record<string, string> = {
  once: "M4 7V1M1.5 3.5 4 1l2.5 2.5",
  lock: "M4 5.5V1M1.5 3.5 4 1l2.5 2.5M1.5 8h5",
  punctuation: "M4 3a1 1 0 0 0 0 2a1 1 0 0 0 0-2",
  command: "M1 7 7 1",
};

/** The rows at the top of a part that are left to the case, which draws the edge of the print. */
const EDGE = 2;

export class Silkscreen {
  readonly #ink = svg("path", { id: "ink" });
  readonly #sign = svg("path", { id: "sign", transform: "translate(30 167)" });
  /** What dims each icon while it is pressed, by the icon's name. */
  readonly #shades = new Map<string, SVGElement>();
  #shown = "";

  constructor() {
    for (const [name, bounds] of Object.entries(ICONS)) {
      this.#print(name, bounds, this.#shade(name, bounds));
    }
    const corners = Object.entries(CORNERS).map(([name, bounds]) => this.#shade(name, bounds));
    this.#print("writing", WRITING, ...corners, this.#sign, this.#ink);
  }

  show(marks: Marks): void {
    const text = JSON.stringify(marks);
    if (text === this.#shown) return;
    this.#shown = text;
    this.#ink.setAttribute("d", curveThrough(marks.ink));
    this.#ink.classList.toggle("refused", marks.isRefused);
    this.#sign.setAttribute("d", SIGNS[marks.awaitsCommand ? "command" : marks.shift] ?? "");
    for (const [name, shade] of this.#shades)
      shade.classList.toggle("held", name === marks.pressed);
  }

  /** Fills an element with a part of the print. The inner picture crops it, and the outer one centres it. */
  #print(id: string, [x, y, width, height]: Rectangle, ...marks: SVGElement[]): void {
    const viewBox = `${x} ${y + EDGE} ${width} ${height - EDGE}`;
    const print = svg("use", { href: "#art-silkscreen" });
    const cropped = svg("svg", { viewBox, y: EDGE, height: height - EDGE }, print, ...marks);
    element(id).append(svg("svg", { viewBox: `0 0 ${width} ${height}` }, cropped));
  }

  #shade(name: string, [x, y, width, height]: Rectangle): SVGElement {
    const shade = svg("rect", { class: "press", x, y, width, height, rx: 3 });
    this.#shades.set(name, shade);
    return shade;
  }
}

/** A smooth path from the first pixel's centre to the last one's, through the middle of each step. */
function curveThrough(pixels: Point[]): string {
  const points = pixels.map(([x, y]): Point => [x + 0.5, y + 0.5]);
  const curves = points.map(([x, y], index) => {
    const [nextX, nextY] = points[index + 1] ?? [x, y];
    return `${index === 0 ? `M${x},${y}` : ""}Q${x},${y} ${(x + nextX) / 2},${(y + nextY) / 2}`;
  });
  return curves.join("");
}

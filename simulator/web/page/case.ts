// Draws the case, and keeps the handheld's parts in their places on it.

import { type Point, type Rectangle, SIDE } from "./core.ts";
import { element, svg } from "./dom.ts";
import { arrange, type Layout } from "./layout.ts";
import { PICTURE } from "./layouts/picture.ts";
import type { Corner, Shell } from "./layouts/plan.ts";

/** Lays the handheld out, now and whenever the window's size or pixel density changes. */
export function keepArranged(): void {
  const handheld = element("handheld");
  const touch = matchMedia("(pointer: coarse)");
  const place = () => {
    const { width, height } = handheld.getBoundingClientRect();
    const density = devicePixelRatio;
    show(arrange({ width, height, density, touch: touch.matches }), density);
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

function show(layout: Layout, density: number): void {
  const { scale, pixel, parts } = layout;
  const snap = (length: number) => Math.round(length * scale * density) / density;
  for (const [id, area] of Object.entries({ ...parts, typing: parts.send })) {
    const snapped = area.map(snap) as Rectangle;
    Object.assign(element(id).style, id === "screen" ? exactly(snapped, density) : box(snapped));
  }
  const handheld = element("handheld");
  handheld.dataset.shape = layout.shape;
  // An application button's icon, of 22 pixels, is as sharp as the screen.
  const iconPixel = Math.max(1, Math.floor((0.58 * snap(parts["app-0"][2]) * density) / 22));
  handheld.style.setProperty("--icon-pixel", `${iconPixel / density}px`);
  handheld.style.setProperty("--pixel", `${pixel * scale}px`);
  const isEngraved = layout.shape === "sideways" && parts.logo[1] > parts.writing[1];
  element("logo").classList.toggle("engraved", isEngraved);

  const drawing = "picture" in layout.case ? whole(layout.case.picture) : shell(layout.case, pixel);
  element("case").replaceChildren(svg("g", { transform: `scale(${scale})` }, ...drawing));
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

function whole([x, y, width]: Rectangle): SVGElement[] {
  const transform = `translate(${x} ${y}) scale(${width / PICTURE.width})`;
  return ["#art-body", "#art-glass"].map((href) => svg("use", { href, transform }));
}

/** A case of another shape, in the picture's materials. */
function shell({ body, fascia, panes }: Shell, pixel: number): SVGElement[] {
  const glass = panes.flatMap(({ area: [x, y, width, height], unprinted }) => {
    const rim = Math.min(2 * pixel, unprinted ? 4 : 2);
    const layer = (name: string, margin: number, top = y - margin) =>
      svg("rect", {
        class: name,
        x: x - margin,
        y: top,
        width: width + 2 * margin,
        height: y + height + margin - top,
        rx: margin,
      });
    // Under the screen the print has square corners, and elsewhere it follows the glass.
    const printTop = y + unprinted + 2;
    const edge = { class: "print", x: x - rim, y: printTop, width: width + 2 * rim, height: rim };
    const print = unprinted
      ? [layer("print", rim, printTop), svg("rect", edge)]
      : [layer("print", rim)];
    return [layer("bezel", rim + 2), layer("lcd", rim), ...(unprinted < height ? print : [])];
  });
  return [
    svg("path", { d: outline(body), class: "metal" }),
    svg("path", { d: outline(body), class: "shade" }),
    svg("path", { d: outline(fascia), class: "fascia" }),
    ...glass,
  ];
}

/** The path of a polygon with round corners. Where two roundings would overlap, the larger one yields. */
function outline(corners: Corner[]): string {
  const curves = corners.map(([x, y, reach], index) => {
    const towards = (step: number): Point => {
      const [toX, toY, other] = corners.at((index + step) % corners.length) ?? [x, y, 0];
      const length = Math.hypot(toX - x, toY - y);
      const share = Math.min(reach, Math.max(length - other, length / 2)) / length;
      return [x + (toX - x) * share, y + (toY - y) * share];
    };
    return `${towards(-1).join()}Q${x},${y} ${towards(1).join()}`;
  });
  return `M${curves.join("L")}Z`;
}

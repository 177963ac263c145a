// The four application buttons, which show the icons and names of the launcher's first apps.

import type { Controls } from "./controls.ts";
import type { Core, Picture } from "./core.ts";
import { claimKeyboard, element, svg } from "./dom.ts";
import { APP_BUTTONS } from "./layouts/plan.ts";

/** How strongly black, dark gray and light gray are printed. White is left bare. */
const OPACITIES = [1, 0.62, 0.28];

export function setUpAppButtons(controls: Controls, core: Core): void {
  APP_BUTTONS.forEach((id, index) => {
    const [button, app] = [element<HTMLButtonElement>(id), core.appButton(index)];
    if (!app) return;
    button.append(printed(app.icon));
    button.setAttribute("aria-label", app.title);
    button.removeAttribute("aria-hidden");
    Object.assign(button, { disabled: false, title: `${app.title} (${index + 1})` });
    button.onclick = (click) => {
      // A click with no `detail` comes from the keyboard, which keeps its focus.
      if (click.detail > 0) claimKeyboard();
      controls.send({ kind: "app button", index });
    };
  });
}

/** The icon as a square for each pixel, around the middle of a box of one pixel. */
function printed(icon: Picture): SVGElement {
  const [left, top] = [(icon[0]?.length ?? 0) >> 1, icon.length >> 1];
  const paths = OPACITIES.map((opacity, luma) => {
    const squares = icon.flatMap((row, y) =>
      row.map((pixel, x) => (pixel === luma ? `M${x - left},${y - top}h1v1h-1Z` : "")),
    );
    return svg("path", { d: squares.join(""), opacity });
  });
  return svg("svg", { class: "icon", viewBox: "0 0 1 1" }, ...paths);
}

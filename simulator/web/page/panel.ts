// The "Help and records" dialog: the list of keys, "Save a picture", and the buttons of files.ts.

import type { Controls } from "./controls.ts";
import { SIDE } from "./core.ts";
import { claimKeyboard, element, hasDialog } from "./dom.ts";
import { download } from "./files.ts";
import { hasNotice } from "./notice.ts";
import { ignorePresses } from "./pointers.ts";

/** How many times a saved picture is enlarged. */
const PICTURE_SCALE = 6;
/** How soon after a tap, and how near it in CSS pixels, another tap is the second half of a double tap. */
const DOUBLE_TAP_MILLIS = 400;
const DOUBLE_TAP_SCATTER = 24;

/** A copy of the screen as it is now, enlarged and sharp. */
function enlargedScreen(): HTMLCanvasElement {
  const side = SIDE * PICTURE_SCALE;
  const picture = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const context = picture.getContext("2d");
  if (context) {
    context.imageSmoothingEnabled = false;
    context.drawImage(element<HTMLCanvasElement>("screen"), 0, 0, side, side);
  }
  return picture;
}

/** Applies the device's rule against double taps to buttons that open or close something under the finger. */
function guardAgainstDoubleTaps(buttons: HTMLElement[]): void {
  let first: MouseEvent | undefined;
  for (const button of buttons) button.addEventListener("click", (click) => (first = click));
  ignorePresses((down) => {
    const isSecond =
      first !== undefined &&
      down.timeStamp - first.timeStamp < DOUBLE_TAP_MILLIS &&
      Math.hypot(down.clientX - first.clientX, down.clientY - first.clientY) <= DOUBLE_TAP_SCATTER;
    if (!isSecond) first = undefined;
    return isSecond;
  });
}

export function setUpPanel(controls: Controls): void {
  const panel = element<HTMLDialogElement>("panel");
  const open = () => {
    // The picture is taken now, before the pause puts its banner over the game.
    const picture = enlargedScreen();
    element("picture").onclick = () =>
      picture.toBlob((file) => file && download(file, "palmetto.png"));
    controls.setFocus(false);
    panel.showModal();
  };
  element("more").onclick = element("keys").onclick = open;
  guardAgainstDoubleTaps(["more", "keys", "done", "dismiss"].map((id) => element(id)));
  addEventListener("keydown", (event) => {
    if (event.key !== "F2" || event.repeat) return;
    event.preventDefault();
    if (panel.open) panel.close();
    else if (!hasDialog()) open();
  });
  panel.onclose = element("report").onclose = () => {
    if (hasDialog()) return;
    claimKeyboard();
    // A game must not run on behind a message.
    if (hasNotice()) element("dismiss").focus();
    else controls.setFocus(true);
  };
}

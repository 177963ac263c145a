// The keyboard: the desktop's keys for the seven buttons, and typing.

import type { Controls } from "./controls.ts";
import type { Core, Key } from "./core.ts";

const BUTTONS = new Map<string, Key>([
  ["ArrowLeft", "left"],
  ["ArrowRight", "right"],
  ["ArrowUp", "up"],
  ["ArrowDown", "down"],
  [" ", "action"],
  ["Enter", "action"],
  ["Home", "home"],
  ["F1", "menu"],
  ["Tab", "menu"],
]);

/** What these keys type while text is being entered. */
const EDITING = new Map([
  [" ", " "],
  ["Enter", "\n"],
  ["Backspace", "\b"],
]);

export function followKeyboard(controls: Controls, core: Core): void {
  addEventListener("keydown", (event) => {
    if (isForBrowser(event)) return;
    const edit = core.wantsText() ? EDITING.get(event.key) : undefined;
    const button = BUTTONS.get(event.key);
    if (edit) {
      // A press of Action that opens the on-screen keyboard must not go on to type on it.
      if (!event.repeat || edit === "\b") controls.send({ kind: "type", text: edit });
    } else if (button) {
      if (!event.repeat) controls.hold(event.code, button);
    } else if ([...event.key].length === 1) {
      controls.send({ kind: "type", text: event.key });
    } else {
      return;
    }
    event.preventDefault();
  });
  addEventListener("keyup", (event) => controls.hold(event.code, undefined));
}

function isForBrowser(event: KeyboardEvent): boolean {
  if (document.querySelector("dialog[open]")) return true;
  // Shift+Tab leads to the page's own buttons, which then work as any page's do.
  if (event.key === "Tab" && event.shiftKey) return true;
  if (event.target instanceof HTMLButtonElement && ["Tab", "Enter", " "].includes(event.key)) {
    return true;
  }
  // AltGr, which Windows reports as Ctrl+Alt, and a Mac's Option key type letters such as é.
  const typesLetter = event.getModifierState("AltGraph") || /^[^ -~]$/u.test(event.key);
  return event.metaKey || ((event.ctrlKey || event.altKey) && !typesLetter);
}

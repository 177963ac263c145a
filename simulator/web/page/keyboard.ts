// The keyboard: the desktop's keys for the seven buttons, and typing.

import type { Controls } from "./controls.ts";
import type { Core, Edit, Key } from "./core.ts";
import { hasDialog } from "./dom.ts";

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

/** The commands that a letter gives with Ctrl or Command. typing.ts handles pasting. */
const COMMANDS = new Map<string, Edit>([
  ["z", "undo"],
  ["x", "cut"],
  ["c", "copy"],
  ["a", "select-all"],
]);
/** The commands that a key gives with Shift. */
const SHIFTED = new Map<string, Edit>([
  ["ArrowLeft", "select-left"],
  ["ArrowRight", "select-right"],
  ["ArrowUp", "select-up"],
  ["ArrowDown", "select-down"],
  ["Enter", "line-break"],
]);

export function followKeyboard(controls: Controls, core: Core): void {
  addEventListener("keydown", (event) => {
    // Key code 229 belongs to an input method. Safari sends it after the composition has ended.
    if (event.isComposing || event.keyCode === 229 || isForPage(event)) return;
    const command = core.wantsText() ? commandOf(event) : undefined;
    if (command) {
      controls.send({ kind: "edit", edit: command });
      return event.preventDefault();
    }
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

function commandOf(event: KeyboardEvent): Edit | undefined {
  if (event.key === "Delete") return "delete";
  if (event.altKey) return undefined;
  if (!event.ctrlKey && !event.metaKey) return event.shiftKey ? SHIFTED.get(event.key) : undefined;
  // A layout with no Latin letters has its shortcuts where a US keyboard has them.
  const letter = /^[ -~]+$/.test(event.key) ? event.key : event.code.replace("Key", "");
  return COMMANDS.get(letter.toLowerCase());
}

function isForPage(event: KeyboardEvent): boolean {
  if (hasDialog()) return true;
  // Shift+Tab leads to the page's own buttons, which then work as any page's do.
  if (event.key === "Tab" && event.shiftKey) return true;
  return event.target instanceof HTMLButtonElement && ["Tab", "Enter", " "].includes(event.key);
}

function isForBrowser(event: KeyboardEvent): boolean {
  // AltGr, which Windows reports as Ctrl+Alt, and a Mac's Option key type letters such as é.
  const typesLetter =
    event.getModifierState("AltGraph") || (event.altKey && /^[^ -~]$/u.test(event.key));
  return event.metaKey || ((event.ctrlKey || event.altKey) && !typesLetter);
}

// The keyboard: the desktop's keys for the buttons, and typing.

import type { Controls } from "./controls.ts";
import type { Boundary, Core, Edit, Input, Key } from "./core.ts";
import { element, hasDialog } from "./dom.ts";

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
/** The keys that do one thing for each press. */
const ACTIONS = new Map<string, Input>([
  ["Escape", { kind: "back" }],
  ["PageUp", { kind: "scroll", count: -1, unit: "pages" }],
  ["PageDown", { kind: "scroll", count: 1, unit: "pages" }],
]);
const APP_KEYS = ["1", "2", "3", "4"];

/** What these keys type while text is being entered. */
const EDITING = new Map([
  [" ", " "],
  ["Enter", "\n"],
  ["Backspace", "\b"],
]);

/**
 * The editing commands, by the key and the modifier that is held with it. A Mac's Command and Option are
 * Meta and Alt. typing.ts handles pasting.
 */
const COMMANDS = new Map<string, Edit>([
  ["Control+z", "undo"],
  ["Control+x", "cut"],
  ["Control+c", "copy"],
  ["Control+a", "select-all"],
  ["Control+Enter", "accept"],
  ["Control+Backspace", "delete-word-left"],
  ["Control+Delete", "delete-word-right"],
  ["Alt+Backspace", "delete-word-left"],
  ["Alt+Delete", "delete-word-right"],
  ["Delete", "delete"],
]);
/** The keys that move the caret. With Shift, they select. */
const MOVES = new Map<string, Boundary>([
  ["Home", "line-start"],
  ["End", "line-end"],
  ["Control+Home", "text-start"],
  ["Control+End", "text-end"],
  ["Control+ArrowLeft", "word-left"],
  ["Control+ArrowRight", "word-right"],
  ["Alt+ArrowLeft", "word-left"],
  ["Alt+ArrowRight", "word-right"],
  ["Meta+ArrowLeft", "line-start"],
  ["Meta+ArrowRight", "line-end"],
  ["Meta+ArrowUp", "text-start"],
  ["Meta+ArrowDown", "text-end"],
]);
/** The commands that a key gives with Shift alone. */
const SHIFTED = new Map<string, Edit>([
  ["ArrowLeft", "select-left"],
  ["ArrowRight", "select-right"],
  ["ArrowUp", "select-up"],
  ["ArrowDown", "select-down"],
  ["Enter", "line-break"],
]);

export function followKeyboard(controls: Controls, core: Core): void {
  // A site for one app has no other apps to start, and that app may want its digits.
  const hasAppKeys = core.soleApp() === undefined;
  element("app-keys").hidden = !hasAppKeys;
  addEventListener("keydown", (event) => {
    // Key code 229 belongs to an input method. Safari sends it after the composition has ended.
    if (event.isComposing || event.keyCode === 229 || isForPage(event)) return;
    const wantsText = core.wantsText();
    const command = wantsText ? commandOf(event) : undefined;
    if (command) {
      if (!event.repeat || command !== "accept") controls.send({ kind: "edit", edit: command });
      return event.preventDefault();
    }
    if (isForBrowser(event)) return;
    const edit = wantsText ? EDITING.get(event.key) : undefined;
    const button = BUTTONS.get(event.key);
    const appButton = hasAppKeys && !wantsText ? appButtonOf(event) : undefined;
    const action = ACTIONS.get(event.key) ?? appButton;
    if (edit) {
      // A press of Action that opens the on-screen keyboard must not go on to type on it.
      if (!event.repeat || edit === "\b") controls.send({ kind: "type", text: edit });
    } else if (button) {
      if (!event.repeat) controls.hold(event.code, button);
    } else if (action) {
      if (!event.repeat || action.kind === "scroll") controls.send(action);
    } else if ([...event.key].length === 1) {
      controls.send({ kind: "type", text: event.key });
    } else {
      return;
    }
    event.preventDefault();
  });
  addEventListener("keyup", (event) => controls.hold(event.code, undefined));
}

function appButtonOf({ key }: KeyboardEvent): Input | undefined {
  const index = APP_KEYS.indexOf(key);
  return index < 0 ? undefined : { kind: "app button", index };
}

function commandOf(event: KeyboardEvent): Edit | undefined {
  const modifiers = ["Control", "Meta", "Alt"].filter((name) => event.getModifierState(name));
  // A layout with no Latin letters has its shortcuts where a US keyboard has them.
  const key = /^[ -~]+$/.test(event.key) ? event.key : event.code.replace("Key", "");
  const chord = [...modifiers, key.length === 1 ? key.toLowerCase() : key].join("+");
  const move = MOVES.get(chord);
  if (move) return event.shiftKey ? `select-${move}` : move;
  const shifted = event.shiftKey ? SHIFTED.get(chord) : undefined;
  return shifted ?? COMMANDS.get(chord.replace("Meta", "Control"));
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

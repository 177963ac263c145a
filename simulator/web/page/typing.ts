// Text that does not arrive as key events: from a phone's keyboard, an input method, a dead key or the
// clipboard. Browsers deliver it only to a text box, so the page focuses one while the device wants text.

import type { Controls } from "./controls.ts";
import type { Core } from "./core.ts";
import { element, hasDialog } from "./dom.ts";

/** No field holds more characters than this. */
const MAX_TYPED = 1000;

export function followTyping(controls: Controls, core: Core): void {
  const box = element<HTMLTextAreaElement>("typing");
  // An insecure origin has no clipboard, and Firefox before 125 cannot read it.
  if (navigator.clipboard && "readText" in navigator.clipboard) {
    core.input({ kind: "host clipboard" });
  }
  const typeBoxContents = () => {
    const text = box.value.normalize().slice(0, MAX_TYPED);
    box.value = "";
    if (!text || !core.wantsText()) return;
    // A line break must not answer a dialog as Enter does, so several lines go in as a paste.
    controls.send({ kind: /\p{Cc}/u.test(text) ? "paste" : "type", text });
  };
  // What an input method is still composing shows in the box, and may yet change.
  box.addEventListener("input", (event) => (event as InputEvent).isComposing || typeBoxContents());
  box.addEventListener("compositionend", typeBoxContents);
  // A page that goes away ends no composition. These listeners run before those that save.
  addEventListener("pagehide", typeBoxContents);
  document.addEventListener("visibilitychange", typeBoxContents);
  // A phone's keyboard may report Backspace and Enter only here, with no usable key event.
  box.addEventListener("beforeinput", (event) => {
    if (event.isComposing || box.value) return;
    const text = { deleteContentBackward: "\b", insertLineBreak: "\n" }[event.inputType];
    if (!text) return;
    event.preventDefault();
    controls.send({ kind: "type", text });
  });
  addEventListener("paste", (event) => {
    if (!core.wantsText() || hasDialog()) return;
    event.preventDefault();
    controls.send({ kind: "paste", text: event.clipboardData?.getData("text/plain") ?? "" });
  });

  // A phone's keyboard would cover the buttons, so it rises only for a tap on the box.
  box.addEventListener("click", () => {
    box.blur();
    box.inputMode = "text";
    box.focus();
  });
  box.addEventListener("blur", () => (box.inputMode = "none"));
}

/** Shows the text box while the device wants text. */
export function updateTyping(core: Core): void {
  const box = element("typing");
  box.hidden = !core.wantsText();
  if (!box.hidden && document.activeElement === document.body && document.hasFocus()) {
    box.focus({ preventScroll: true });
  }
}

/** Passes text between the device and the computer's clipboard. Safari allows that only during a gesture. */
export function serveClipboard(controls: Controls, core: Core): void {
  const paste = (text: string) => controls.send({ kind: "paste", text });
  // Where the browser refuses, an empty text pastes the device's own clipboard.
  if (core.takePasteRequest()) navigator.clipboard.readText().then(paste, () => paste(""));
  const copied = core.takeCopied();
  // The device keeps its own copy, so a browser that refuses loses nothing.
  if (copied) navigator.clipboard?.writeText(copied).catch(console.info);
}

// Text that does not arrive as key events: from a phone's keyboard, an input method, a dead key or the
// clipboard. Browsers deliver it only to a text box, so the page focuses one while the device wants text.

import type { Controls } from "./controls.ts";
import type { Core } from "./core.ts";
import { element, hasDialog } from "./dom.ts";

/** No field holds more characters than this. */
const MAX_TYPED = 1000;

export function followTyping(controls: Controls, core: Core): void {
  const box = element<HTMLTextAreaElement>("typing");
  const type = (text: string) => {
    if (!core.wantsText()) return;
    const lines = text.normalize().slice(0, MAX_TYPED).split("\n");
    lines.forEach((line, index) => {
      if (index > 0) controls.send({ kind: "edit", edit: "line-break" });
      controls.send({ kind: "type", text: line.replaceAll("\t", " ").replace(/\p{Cc}/gu, "") });
    });
  };
  const typeBoxContents = () => {
    const text = box.value;
    box.value = "";
    if (text) type(text);
  };
  // What an input method is still composing shows in the box, and may yet change.
  box.addEventListener("input", (event) => (event as InputEvent).isComposing || typeBoxContents());
  box.addEventListener("compositionend", typeBoxContents);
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
    const text = event.clipboardData?.getData("text/plain");
    if (text) type(text);
    else controls.send({ kind: "edit", edit: "paste" });
  });

  // A phone's keyboard would cover the buttons, so it rises only for a tap on the box.
  box.addEventListener("click", () => {
    box.blur();
    box.inputMode = "text";
    box.focus();
  });
  box.addEventListener("blur", () => (box.inputMode = "none"));
}

/** Shows the text box while the device wants text, and passes copied text to the clipboard. */
export function updateTyping(core: Core): void {
  const box = element("typing");
  box.hidden = !core.wantsText();
  if (!box.hidden && document.activeElement === document.body && document.hasFocus()) {
    box.focus({ preventScroll: true });
  }
  const copied = core.takeCopied();
  // The device keeps its own copy, so a browser that refuses loses nothing.
  if (copied) navigator.clipboard?.writeText(copied).catch(console.info);
}

// The page's one place for messages.

import { claimKeyboard, element } from "./dom.ts";

/** Whether the user has done anything since the last message, and so has had time to read it. */
let isRead = false;

/** Shows a message until the user dismisses it. It replaces those that they have read. */
export function tell(message: string): void {
  const shown = element("message");
  if (isRead) shown.replaceChildren();
  isRead = false;
  element("notice").hidden = false;
  if (!shown.textContent.includes(message)) shown.append(`${message} `);
}

export function hasNotice(): boolean {
  return element("message").textContent !== "";
}

export function setUpNotice(): void {
  for (const act of ["pointerdown", "keydown"]) {
    addEventListener(act, () => (isRead = true), { capture: true });
  }
  element("dismiss").onclick = () => {
    element("message").replaceChildren();
    element("notice").hidden = true;
    claimKeyboard();
  };
}

// Starts the core, and connects it to the browser.

import { setUpAppButtons } from "./app-buttons.ts";
import { keepArranged } from "./case.ts";
import { setUpContests } from "./contest.ts";
import { Controls } from "./controls.ts";
import { Core, Panic } from "./core.ts";
import { element, hasDialog } from "./dom.ts";
import { setUpFiles } from "./files.ts";
import { followGamepads } from "./gamepads.ts";
import { Host } from "./host.ts";
import { followKeyboard } from "./keyboard.ts";
import { followLink, seedOf } from "./link.ts";
import { hasNotice, setUpNotice, tell } from "./notice.ts";
import { workOffline } from "./offline.ts";
import { setUpPanel } from "./panel.ts";
import { followPointers } from "./pointers.ts";
import { Records } from "./records.ts";
import { Speaker } from "./speaker.ts";
import { isSupported, NEEDS } from "./support.ts";
import { followTyping, serveClipboard } from "./typing.ts";
import { followWheel } from "./wheel.ts";

async function start(): Promise<void> {
  if (!(await isSupported())) {
    Object.assign(element("loading"), { id: "unsupported", textContent: NEEDS });
    return;
  }
  element("loading").remove();
  setUpNotice();
  keepArranged();
  const link = new URLSearchParams(location.search);
  const response = await fetch(element<HTMLLinkElement>("wasm").href);
  if (!response.ok) throw new Error(`palmetto.wasm gave status ${response.status}`);
  const core = await Core.start(await response.arrayBuffer(), seedOf(link));
  const [entropy = 0n] = crypto.getRandomValues(new BigUint64Array(1));
  core.setEntropy(entropy);

  const records = new Records(core, tell);
  records.synchronize();
  core.setClock(new Date());
  followLink(link, core);
  const speaker = new Speaker();
  const host = new Host(core, records, speaker);
  addEventListener("storage", ({ key, newValue }) => {
    if (key === records.key && newValue !== null) host.act(() => records.synchronize());
  });

  // This is the last chance to retry a failed write, if the page has already lost the focus.
  addEventListener("pagehide", () => records.synchronize());

  const controls: Controls = new Controls((input) => {
    host.input(input);
    serveClipboard(controls, core);
  });
  followPointers(controls, core);
  followKeyboard(controls, core);
  followWheel(controls);
  followTyping(controls, core);
  followGamepads(controls, () => speaker.wake());
  followFocus(controls, speaker);
  setUpAppButtons(controls, core);
  setUpPanel(controls);
  setUpFiles(core, host, records);
  setUpContests(core, host, () => records.synchronize());
  // These are the events that browsers count as a gesture. A touch counts only when it ends.
  for (const gesture of ["keydown", "mousedown", "pointerup", "touchend"]) {
    addEventListener(gesture, () => speaker.wake(), { capture: true });
  }
  element("handheld").setAttribute("aria-busy", "false");
}

function followFocus(controls: Controls, speaker: Speaker): void {
  const pause = () => {
    controls.setFocus(false);
    speaker.hush();
  };
  const resume = () => {
    if (!hasDialog() && !hasNotice()) controls.setFocus(true);
  };
  addEventListener("blur", pause);
  addEventListener("pagehide", pause);
  addEventListener("focus", resume);
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) pause();
    else if (document.hasFocus()) resume();
  });
}

/** Tells the user of a crash in the module. The browser itself logs the uncaught error. */
function tellOfCrash(error: unknown): void {
  if (error instanceof Panic || error instanceof WebAssembly.RuntimeError) {
    tell(`Palmetto has crashed (${error.message}). Reload the page; your saved records are safe.`);
  }
}

addEventListener("error", ({ error }) => tellOfCrash(error));
addEventListener("unhandledrejection", ({ reason }) => tellOfCrash(reason));

start()
  .catch((error) => {
    console.error(error);
    tell(`Palmetto could not start (${String(error)}). Try reloading the page.`);
  })
  // The service worker is installed even after a failure, since a new version may fix it.
  .then(workOffline)
  .catch((error) => console.info("Palmetto will not work offline here.", error));

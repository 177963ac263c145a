// A contest's files: the result that an entrant sends, and the results that the judge collects.

import type { Contest, Core } from "./core.ts";
import { element } from "./dom.ts";
import { type Chosen, download, onChoice } from "./files.ts";
import type { Host } from "./host.ts";
import { tell } from "./notice.ts";

/** How long checking may keep the page from showing its progress. */
const SLICE_MILLIS = 30;

/** Opens the system's sheet for sharing if there is one, and otherwise downloads the file. */
async function sendResult(core: Core): Promise<void> {
  const result = core.resultFile();
  if (!result) return;
  const name = `${result.name.replace(/[^\p{L}\d-]/gu, "_")}.txt`;
  const file = new File([result.text], name, { type: "text/plain" });
  try {
    await navigator.share({ files: [file] });
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    download(file, name);
    tell(`“${name}” is among your downloads. Send it to the judge.`);
  }
}

function count(number: number, thing: string): string {
  return `${number} ${thing}${number === 1 ? "" : "s"}`;
}

function fillList(id: string, lines: string[]): void {
  const item = (textContent: string) =>
    Object.assign(document.createElement("li"), { textContent });
  element(id).replaceChildren(...lines.map(item));
}

/** Lets the browser draw. Unlike a timer, a message is not delayed in a hidden tab. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(undefined);
  return new Promise((resolve) => (port1.onmessage = resolve));
}

/** Checks and enters the files with a progress bar, reports on them, and shows the largest contest among them. */
async function collect(files: Chosen[], core: Core, host: Host, save: () => void): Promise<void> {
  const progress = element<HTMLProgressElement>("progress");
  Object.assign(progress, { max: files.length, value: 0, hidden: false });
  element("summary").textContent = `Checking ${count(files.length, "file")}…`;
  for (const list of ["codes", "left-out"]) fillList(list, []);
  element<HTMLDialogElement>("report").showModal();

  const [codes, leftOut] = [new Set<string>(), [] as string[]];
  let [taken, fresh, sliceStart] = [0, 0, performance.now()];
  for (const { name, saved } of files) {
    if (!saved) leftOut.push(`“${name}” was left out: it cannot be read.`);
    for (const [outcome, text] of saved ? core.collect(saved) : []) {
      if (outcome === "left out") {
        leftOut.push(`“${name}” was left out: ${text}.`);
      } else {
        codes.add(text);
        [taken, fresh] = [taken + 1, fresh + Number(outcome === "new")];
      }
    }
    progress.value += 1;
    if (performance.now() - sliceStart > SLICE_MILLIS) {
      await nextTask();
      sliceStart = performance.now();
    }
  }

  const contests = core.tally().sort((one, other) => other.entrants - one.entrants);
  const largest = contests.find(({ code }) => codes.has(code));
  host.act(() => {
    if (largest) core.showContest(largest.code);
    save();
  });
  progress.hidden = true;
  element("summary").textContent =
    `Took ${count(taken, "result")} from ${count(files.length, "file")}: ${fresh} new.` +
    (leftOut.length > 0 ? ` ${leftOut.length} left out.` : "");
  const line = ({ code, entrants, earlier }: Contest) =>
    `Contest ${code}: ${count(entrants, "entrant")}` +
    (earlier > 0 ? `; ${earlier} played under earlier rules, ranked apart` : "");
  fillList("codes", contests.map(line));
  fillList("left-out", leftOut);
}

export function setUpContests(core: Core, host: Host, save: () => void): void {
  element("judging").hidden = core.soleApp()?.hasContests === false;
  element("send").onclick = () => void sendResult(core);
  onChoice("collect", "entries", (files) => void collect(files, core, host, save));
}

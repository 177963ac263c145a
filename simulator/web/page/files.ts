// Records as files: a backup of them all, an entrant's result, and the results that a judge collects.

import type { Core, MergeOutcome } from "./core.ts";
import { element } from "./dom.ts";
import type { Host } from "./host.ts";
import { tell } from "./notice.ts";
import type { Records } from "./records.ts";

/** Far more than any save, yet little enough to read a stray file of any size quickly. */
const MAX_BYTES = 1 << 20;
/** Some browsers read a download only after the user has confirmed it. */
const DOWNLOAD_MILLIS = 600_000;
const BYTES = { type: "application/octet-stream" };

const FAULTS: Record<Exclude<MergeOutcome, "merged"> | "unread", string> = {
  foreign: "is not Palmetto's saved data",
  damaged: "is damaged",
  newer: "is from a newer Palmetto",
  full: "does not fit beside your saved data",
  unread: "cannot be read",
};

export function download(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLIS);
}

interface Chosen {
  name: string;
  /** None if it cannot be read. */
  saved?: Uint8Array;
}

/** Has a button open a file chooser, and hands on what is chosen. */
function onChoice(button: string, chooser: string, take: (files: Chosen[]) => void): void {
  const input = element<HTMLInputElement>(chooser);
  element(button).onclick = () => input.click();
  input.onchange = async () => {
    const read = async (file: File): Promise<Chosen> => {
      const reading = file.slice(0, MAX_BYTES).arrayBuffer();
      const bytes = await reading.catch(() => undefined);
      return { name: file.name, ...(bytes && { saved: new Uint8Array(bytes) }) };
    };
    const files = await Promise.all([...(input.files ?? [])].map(read));
    // Choosing the same file again must count as a change.
    input.value = "";
    if (files.length === 0) return;
    element<HTMLDialogElement>("panel").close();
    take(files);
  };
}

/** Imports a file and stores the result. Returns the message for the user. */
function importFile(core: Core, records: Records, { name, saved }: Chosen): string {
  const { outcome, summary } = saved
    ? core.importSave(saved)
    : ({ outcome: "unread", summary: "" } as const);
  if (outcome !== "merged") return `“${name}” ${FAULTS[outcome]}. Nothing was imported.`;
  const failure = records.synchronize();
  if (failure) return `“${name}” was read, but is not stored. ${summary} ${failure}`;
  return `“${name}” was imported. ${summary}`;
}

function collectFiles(core: Core, files: Chosen[]): string {
  const count = (number: number, thing: string) => `${number} ${thing}${number === 1 ? "" : "s"}`;
  let [results, better] = [0, 0];
  const faults = files.flatMap(({ name, saved }) => {
    if (!saved) return [`“${name}” ${FAULTS.unread}.`];
    const found = core.collect(saved);
    [results, better] = [results + found.results, better + found.better];
    if (found.outcome !== "merged") return [`“${name}” ${FAULTS[found.outcome]}.`];
    return found.results === 0 ? [`“${name}” has no contest's results.`] : [];
  });
  const total = `Found ${count(results, "result")} in ${count(files.length, "file")}: ${better} new.`;
  const more = faults.length > 3 ? [`${count(faults.length - 3, "more file")} had trouble.`] : [];
  return [total, ...faults.slice(0, 3), ...more].join(" ");
}

/** Opens the system's sheet for sharing where it takes such a file, and else downloads it. */
async function sendResult(core: Core): Promise<void> {
  const entry = core.contestEntry();
  if (!entry) return;
  const name = `${entry.code || "contest"}-${entry.name}`.replace(/[^\p{L}\d-]/gu, "_");
  const file = new File([entry.save], `${name}.sav`, BYTES);
  try {
    await navigator.share({ files: [file] });
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    download(file, file.name);
    tell(`“${file.name}” is among your downloads. Send it to the judge.`);
  }
}

export function setUpFiles(core: Core, host: Host, records: Records): void {
  const change = (action: () => string) =>
    host.act(() => {
      tell(action());
      records.synchronize();
    });
  element("export").onclick = () => {
    host.act(() => records.synchronize());
    download(new Blob([core.savedData()], BYTES), records.key);
  };
  onChoice("import", "file", (files) => {
    files.forEach((file) => host.act(() => tell(importFile(core, records, file))));
  });
  onChoice("collect", "entries", (files) => change(() => collectFiles(core, files)));
  element("judging").hidden = core.soleApp()?.hasContests === false;
  element("send").onclick = () => void sendResult(core);
}

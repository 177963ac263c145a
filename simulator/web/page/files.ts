// Choosing and downloading files, and a backup of the saved data as a file.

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

export interface Chosen {
  name: string;
  /** None if it cannot be read. */
  saved?: Uint8Array;
}

/** Has a button open a file chooser, and hands on what is chosen. */
export function onChoice(button: string, chooser: string, take: (files: Chosen[]) => void): void {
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

export function setUpFiles(core: Core, host: Host, records: Records): void {
  element("export").onclick = () => {
    host.act(() => records.synchronize());
    download(new Blob([core.savedData()], BYTES), records.key);
  };
  onChoice("import", "file", (files) => {
    files.forEach((file) => host.act(() => tell(importFile(core, records, file))));
  });
}

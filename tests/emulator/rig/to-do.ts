// A To Do list of a thousand items, as the desktop's app makes it.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestContext } from "node:test";

import { Twin } from "./twin.ts";

/** The desktop's To Do, open on this saved data. */
export function desktopToDo(t: TestContext, saved?: Buffer) {
  const folder = mkdtempSync(join(tmpdir(), "palmetto-todo-"));
  const file = join(folder, "todo.sav");
  if (saved) writeFileSync(file, saved);
  const twin = new Twin(0n, folder, "todo");
  t.after(() => twin.close().then(() => rmSync(folder, { recursive: true })));
  twin.send("launch todo");
  return { twin, saved: () => twin.dump().then(() => readFileSync(file)) };
}

export function thousandItems(t: TestContext, besides?: Buffer): Promise<Buffer> {
  const { twin, saved } = desktopToDo(t, besides);
  for (let number = 1; number <= 1000; number++) {
    twin.send(`tap "New"\ntap "${1 + ((number * 7) % 5)}"`);
    twin.send(`type "Thing number ${number} that must be done"\ntap "Done"`);
  }
  return saved();
}

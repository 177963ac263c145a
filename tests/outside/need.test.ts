// scripts/need, on a PATH that has only stand-ins for the system's commands.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test, type TestContext } from "node:test";

import { TARGET } from "../emulator/rig/firmware.ts";

const LOCKED = "E: Could not get lock /var/lib/apt/lists/lock. It is held by process 7 (apt-get)";

/** Asks for strace, with an apt-get whose first calls fail with this error. */
function needStrace(t: TestContext, failures: number, error: string) {
  const folder = mkdtempSync(join(tmpdir(), "palmetto-need-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const standIn = (name: string, body: string) =>
    writeFileSync(join(folder, name), `#!/usr/bin/env bash\n${body}\n`, { mode: 0o755 });
  symlinkSync("/bin/bash", join(folder, "bash"));
  symlinkSync("/usr/bin/env", join(folder, "env"));
  standIn("id", "echo 0");
  standIn("sleep", "");
  standIn(
    "apt-get",
    `echo "$1" >>calls; calls=($(<calls))
     if ((\${#calls[@]} <= ${failures})); then echo "${error}" >&2; exit 100; fi`,
  );
  const { status, stderr } = spawnSync(join(TARGET, "../scripts/need"), ["strace"], {
    cwd: folder,
    env: { PATH: folder },
    encoding: "utf8",
  });
  return { status, stderr, calls: readFileSync(join(folder, "calls"), "utf8").trim().split("\n") };
}

test("a tool is installed once apt's lock is free, and the wait is announced once", (t) => {
  const { status, stderr, calls } = needStrace(t, 2, LOCKED);
  assert.equal(status, 0, stderr);
  assert.deepEqual(calls, ["update", "update", "update", "install"]);
  assert.equal(stderr.match(/Waiting/g)?.length, 1);
});

test("a lock that is never freed ends the wait with apt's message", (t) => {
  const { status, stderr } = needStrace(t, 1000, LOCKED);
  assert(status === 1 && stderr.includes(LOCKED), stderr);
});

test("any other failure of apt is shown at once", (t) => {
  const { status, stderr, calls } = needStrace(t, 1, "E: No space left");
  assert(status === 1 && stderr.includes("No space left"), stderr);
  assert.deepEqual(calls, ["update"]);
});

// scripts/need, on a PATH that has only stand-ins for the system's commands.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test, type TestContext } from "node:test";

import { TARGET } from "../emulator/rig/firmware.ts";

const LOCKED = "E: Could not get lock /var/lib/apt/lists/lock. It is held by process 7 (apt-get)";

/** Asks for a tool, with stand-ins that have these bodies. They can note their calls in the file `calls`. */
function need(t: TestContext, tool: string, standIns: Record<string, string>) {
  const folder = mkdtempSync(join(tmpdir(), "palmetto-need-"));
  t.after(() => rmSync(folder, { recursive: true }));
  symlinkSync("/bin/bash", join(folder, "bash"));
  symlinkSync("/usr/bin/env", join(folder, "env"));
  for (const [name, body] of Object.entries({ id: "echo 0", sleep: "", ...standIns })) {
    writeFileSync(join(folder, name), `#!/usr/bin/env bash\n${body}\n`, { mode: 0o755 });
  }
  // A copy does not see what is already in the checkout's target/tools.
  const script = join(folder, "scripts/need");
  cpSync(join(TARGET, "../scripts/need"), script);
  const { status, stderr } = spawnSync(script, [tool], {
    cwd: folder,
    env: { PATH: folder },
    encoding: "utf8",
  });
  return { status, stderr, calls: readFileSync(join(folder, "calls"), "utf8").trim().split("\n") };
}

/** Asks for strace, with an apt-get whose first calls fail with this error. */
function needStrace(t: TestContext, failures: number, error: string) {
  return need(t, "strace", {
    "apt-get": `echo "$1" >>calls; calls=($(<calls))
     if ((\${#calls[@]} <= ${failures})); then echo "${error}" >&2; exit 100; fi`,
  });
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

test("without micromamba, geckodriver and actionlint are built from their sources", (t) => {
  const standIns = { cargo: 'echo "cargo $*" >>calls', go: 'echo "go $* into $GOBIN" >>calls' };
  assert.match(
    need(t, "geckodriver", standIns).calls.join(),
    /^cargo install .*target\/tools geckodriver$/,
  );
  assert.match(
    need(t, "actionlint", standIns).calls.join(),
    /^go install .*actionlint@.* into .*target\/tools\/bin$/,
  );
});

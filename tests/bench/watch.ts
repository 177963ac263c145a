// Times `palmetto watch` on a new game, from a save until the new window has been drawn.

import assert from "node:assert/strict";
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { built, TARGET } from "../emulator/rig/firmware.ts";
import { format, print } from "./table.ts";

const RUNS = 7;
/** The desktop's tests build their new crates here too. */
const CARGO_TARGET_DIR = `${TARGET}tmp/new-crates`;
/** A watched window writes its place to this file when it has been shown. */
const PLACE_FILE = `${CARGO_TARGET_DIR}/debug/timed.window`;

const isRunning = (child: ChildProcess) => child.exitCode === null && child.signalCode === null;

async function untilShown(watch: ChildProcess): Promise<number> {
  const start = performance.now();
  rmSync(PLACE_FILE, { force: true });
  while (!statSync(PLACE_FILE, { throwIfNoEntry: false })?.size) {
    assert(
      isRunning(watch),
      `xvfb-run palmetto watch ended with ${watch.signalCode ?? watch.exitCode}`,
    );
    assert(performance.now() - start < 120_000, "the app's window did not come");
    await sleep(10);
  }
  return (performance.now() - start) / 1000;
}

export async function measureWatch(): Promise<void> {
  const palmetto = built("release/palmetto", "make");
  const parent = mkdtempSync(join(tmpdir(), "palmetto-"));
  const options = { cwd: join(parent, "timed"), env: { ...process.env, CARGO_TARGET_DIR } };
  execFileSync(palmetto, ["new", "--game", options.cwd], { stdio: "pipe" });
  execFileSync("cargo", ["build", "--quiet"], options);
  const line = ["--auto-servernum", palmetto, "watch", "--mute", "--data-dir", "data"];
  const watch = spawn("xvfb-run", line, { ...options, detached: true, stdio: "ignore" });
  try {
    await once(watch, "spawn");
    await untilShown(watch);
    for (const [kind, file, addition] of [
      [".rs", "src/main.rs", (run: number) => `const _: u8 = ${run};\n`],
      [".rcp", "timed.rcp", (run: number) => `STRING ID Extra${run} "${run}"\n`],
    ] as const) {
      const seconds = [];
      for (let run = 0; run < RUNS; run++) {
        await sleep(1000);
        appendFileSync(join(options.cwd, file), addition(run));
        seconds.push(await untilShown(watch));
      }
      const median = seconds.sort((one, other) => one - other)[RUNS >> 1] ?? NaN;
      print(`watch, from a saved ${kind} file to the new window`, "s", format(median));
    }
  } finally {
    if (watch.pid && isRunning(watch)) {
      // As Ctrl+C would, this reaches the app and the X server too.
      process.kill(-watch.pid, "SIGTERM");
      await once(watch, "exit");
    }
    rmSync(parent, { recursive: true, maxRetries: 5 });
  }
}

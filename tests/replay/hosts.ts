// The desktop and the browser take a recording's steps, and give the screen's checksum at every
// check. board.ts does the same for the board.
//
// Each host groups its ticks and draws at different times, to show that neither changes the pixels.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { Core, TICK_MILLIS } from "../../simulator/web/page/core.ts";
import { built } from "../emulator/rig/firmware.ts";
import { Dice } from "../emulator/rig/numbers.ts";
import type { Dump } from "../emulator/rig/twin.ts";
import { play, type Recording } from "./recording.ts";

/** The desktop stops at each tick that the core asks for, and redraws the whole screen at each check. */
export function natively({ seed, steps }: Recording): string[] {
  const lines = steps.map((step) => {
    if (step.kind === "wait") return `wait ${step.ticks * TICK_MILLIS}`;
    return step.kind === "check" ? "dump" : step.line;
  });
  const { status, stdout, stderr } = play(["-", "--seed", seed.toString()], lines.join("\n"));
  assert.equal(status, 0, stderr);
  const dumps = stdout.trimEnd().split("\n");
  return dumps.map((line) => (JSON.parse(line) as Dump).screen);
}

/** The browser's module draws what is dirty after every input and every one to three ticks, as a page does. */
export async function inWebAssembly({ seed, steps }: Recording): Promise<string[]> {
  const core = await Core.start(readFileSync(built("web/palmetto.wasm", "make web")), seed);
  const [dice, checksums] = [new Dice(), [] as string[]];
  core.draw();
  for (const step of steps) {
    if (step.kind === "wait") {
      for (let left = step.ticks, ticks; left > 0; left -= ticks) {
        core.advance((ticks = Math.min(left, dice.between(1, 3))));
        core.draw();
      }
    } else if (step.kind === "check") checksums.push(core.checksum());
    else if (step.kind === "merge") assert.equal(core.merge(step.saved), "merged");
    else if (step.kind === "launch") assert(core.launch(step.app));
    else core.input(step);
    core.draw();
  }
  return checksums;
}

// Reads the recordings in tests/replay/recordings as steps that any host can take.

import assert from "node:assert/strict";
import { spawnSync, type SpawnSyncReturns } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { type Input, KEYS, TICK_MILLIS } from "../../simulator/web/page/core.ts";
import { built } from "../emulator/rig/firmware.ts";

export const GAMES = ["button-madness", "egg-toss", "attractor", "attractor-3d"] as const;
export type Game = (typeof GAMES)[number];

/** Each recording has a game of at least this length. */
export const SHORTEST_GAME_MILLIS = 60_000;
/** Ticks between screen checks: about a second, and prime so that no animation has the same period. */
const CHECK_TICKS = 97;

/** A line that changes the device. */
export type Change =
  | Exclude<Input, { kind: "edit" | "paste" | "back" | "host clipboard" | "app button" | "scroll" }>
  | { kind: "merge"; saved: Uint8Array }
  | { kind: "launch"; app: string };

/** A change keeps its script line for the desktop. At a check, a host reports its screen's checksum. */
export type Step =
  (Change & { line: string }) | { kind: "wait"; ticks: number } | { kind: "check" };

export interface Recording {
  seed: bigint;
  steps: Step[];
}

/** The path of a released file in tests/fixtures. */
export const fixture = (name: string): string =>
  fileURLToPath(new URL(`../fixtures/${name}`, import.meta.url));

/** The path of a game's recording under today's rules. */
export const recordingOf = (game: Game): string =>
  fileURLToPath(new URL(`recordings/${game}.script`, import.meta.url));

/** Runs `palmetto play` to its end, from the build with this Cargo profile. */
export function play(flags: string[], input = "", profile = "release"): SpawnSyncReturns<string> {
  const options = { input, encoding: "utf8", maxBuffer: 1 << 26 } as const;
  return spawnSync(built(`${profile}/palmetto`, "make"), ["play", ...flags], options);
}

/** Reads a recording as `--record` writes it, and adds a check every CHECK_TICKS and at each result. */
export function load(game: Game): Recording {
  const [, , seed = "", ...lines] = readFileSync(recordingOf(game), "utf8")
    .trimEnd()
    .split(/\r?\n/);
  const steps: Step[] = [];
  let now = 0;
  for (const line of lines) {
    const [command, millis] = line.split(" ");
    if (command === "result" || command === "end") {
      steps.push({ kind: "check" });
    } else if (command === "wait") {
      for (const end = now + Number(millis) / TICK_MILLIS; now < end;) {
        const ticks = Math.min(end - now, CHECK_TICKS - (now % CHECK_TICKS));
        steps.push({ kind: "wait", ticks });
        if ((now += ticks) % CHECK_TICKS === 0) steps.push({ kind: "check" });
      }
    } else {
      steps.push({ ...parseChange(line), line });
    }
  }
  return { seed: BigInt(seed.replace("seed ", "")), steps };
}

function parseChange(line: string): Change {
  const [command = "", first = "", second, third] = line.split(" ");
  const text = () => JSON.parse(line.slice(command.length)) as string;
  const [kind, key] = [`${command} ${first}`, KEYS.find((name) => name === second)];
  if (kind === "pen down" || kind === "pen move") {
    return { kind, x: Number(second), y: Number(third) };
  }
  if (kind === "pen up") return { kind };
  if (command === "seen") return { kind: command };
  if ((kind === "key down" || kind === "key up") && key) return { kind, key };
  if (command === "type") return { kind: command, text: text() };
  if (command === "focus") return { kind: command, focused: first === "on" };
  if (command === "launch") return { kind: command, app: text() };
  if (command === "merge") return { kind: command, saved: Buffer.from(first, "base64") };
  assert.fail(`not every host can take the line: ${line}`);
}

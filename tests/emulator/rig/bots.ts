// Plays the games by pen or by buttons, using only the state that the twin's `dump` prints.

import assert from "node:assert/strict";

import type { Key } from "./board.ts";
import { Dice } from "./numbers.ts";
import { center, type Player } from "./player.ts";
import type { Dump, FormObject } from "./twin.ts";

export type Hand = "pen" | "buttons";

const ARROWS = ["left", "right", "up", "down"] as const;

export const isPlaying = ({ state }: Dump) => state.phase === "playing" && !state.ending;

/** The index in `ARROWS` of the arrow that points most nearly from one object to another. */
function arrowToward(from: FormObject, goal: FormObject): number {
  const [[x, y], [goalX, goalY]] = [center(from), center(goal)];
  return Math.abs(goalX - x) > Math.abs(goalY - y) ? Number(goalX > x) : 2 + Number(goalY > y);
}

/** Taps an object, or steers the focus to it and presses Action. */
export async function choose(player: Player, hand: Hand, what: FormObject | string): Promise<void> {
  const goal = typeof what === "string" ? player.find(what) : what;
  if (hand === "pen") return player.tap(center(goal));
  const dice = new Dice();
  for (let presses = 0; player.dump.focus?.id !== goal.id; presses++) {
    assert(presses < 60, `the arrows do not reach "${goal.text}"`);
    const toward = arrowToward(player.dump.focus ?? goal, goal);
    // Always heading for the goal can loop, so every fourth press is random.
    await player.press(ARROWS[presses % 4 === 3 ? dice.between(0, 3) : toward] ?? "down");
  }
  await player.press("action");
}

/** Answers dialogs until the title is back. */
export async function returnToTitle(player: Player, hand: Hand): Promise<void> {
  if (player.dump.state.ending) await endGame(player);
  for (let round = 0; player.dump.state.phase !== "title" || player.dump.alert; round++) {
    assert(round < 10, "the title does not come back");
    const [answer] = player.dump.alert_buttons;
    const done = player.dump.form.objects.find(({ text }) => text === "OK" || text === "Done");
    if (done && !answer) await choose(player, hand, done);
    else if (answer && hand === "pen") await player.tap(center(answer));
    else await player.press("action");
  }
}

/** Chooses Game > End. */
export async function endGame(player: Player): Promise<void> {
  await player.press("menu");
  const row = player.dump.menu?.items.indexOf("End") ?? -1;
  assert(row >= 0, "the menu has no End");
  for (let step = 0; step <= row; step++) await player.press("down");
  await player.press("action");
  assert(["over", "title"].includes(player.dump.state.phase ?? ""), "the game did not end");
}

/**
 * Plays Button Madness to its end, and returns the board's time when the last hit had reached the core.
 * The targets move, so the bot looks again before each press. `beforePress` runs before it looks.
 */
export async function tapEveryButton(
  player: Player,
  hand: Hand,
  beforePress?: () => Promise<void>,
): Promise<number> {
  let hitAt = NaN;
  for (let presses = 0; isPlaying(player.dump); presses++) {
    await player.wait(player.dump.guard_ms);
    await beforePress?.();
    const { form, focus } = player.dump;
    const targets = form.objects.filter((it) => it.kind === "button" && it.enabled);
    const [target] = targets;
    assert(target && presses < 400, "Button Madness does not end");
    if (hand === "buttons" && !targets.some(({ id }) => id === focus?.id)) {
      await player.press(ARROWS[arrowToward(focus ?? target, target)] ?? "down");
      continue;
    }
    await (hand === "pen" ? player.pen("down", center(target)) : player.key("action", true));
    hitAt = player.board.now;
    await (hand === "pen" ? player.lift() : player.key("action", false));
  }
  return hitAt;
}

type Sighting = [millis: number, x: number, y: number];

/** When and where a parabola through three sightings comes down to a height. */
function landing(sightings: Sighting[], height: number): { at: number; x: number } | undefined {
  const [first, middle, last] = [0, sightings.length >> 1, -1].map((index) => sightings.at(index));
  if (!first || !middle || !last || sightings.length < 3) return undefined;
  const slope = (from: Sighting, to: Sighting) => (to[2] - from[2]) / (to[0] - from[0]);
  const curve = (slope(middle, last) - slope(first, middle)) / (last[0] - first[0]);
  const speed = slope(middle, last) + curve * (last[0] - middle[0]);
  const left = (Math.sqrt(speed ** 2 + 4 * curve * (height - last[2])) - speed) / (2 * curve);
  const x = last[1] + (left * (last[1] - first[1])) / (last[0] - first[0]);
  return left > 0 && Number.isFinite(x) ? { at: last[0] + left, x } : undefined;
}

/** Makes the move that Egg Toss waits for, and lets the countdown pass. */
export async function awaitFirstEgg(player: Player, hand: Hand): Promise<void> {
  if (isPlaying(player.dump)) return;
  await (hand === "pen" ? player.tap([80, 60]) : player.press("left"));
  await player.waitUntil("the countdown", isPlaying);
}

/** Plays Egg Toss until `done` or the game is over, throwing to keep `eggs` in the air. */
export async function catchEggs(player: Player, hand: Hand, eggs: number, done: () => boolean) {
  const sightings = new Map<number, Sighting[]>();
  let held: Key | undefined;
  let pen: number | undefined;
  await awaitFirstEgg(player, hand);
  for (; isPlaying(player.dump) && !done(); await player.wait(20)) {
    const { ms, state } = player.dump;
    const [left, top, width] = state.bar ?? assert.fail("there is no bar");
    const flying = (state.eggs ?? []).filter(({ caught, kind }) => !caught && kind !== "rotten");
    const [next] = flying
      .flatMap(({ id, x, y }) => {
        const seen = sightings.get(id) ?? [];
        if (seen.at(-1)?.[0] !== ms) sightings.set(id, [...seen, [ms, x, y]]);
        return landing(sightings.get(id) ?? [], top - 4) ?? [];
      })
      .sort((one, other) => one.at - other.at);
    const off = next ? next.x - (left + width / 2) : 0;
    if (hand === "pen") {
      const goal = Math.round(Math.min(Math.max(left + width / 2 + off, 4), 155));
      if (next && Math.abs(goal - (pen ?? Infinity)) > 4) {
        await player.pen(pen === undefined ? "down" : "move", [(pen = goal), top - 20]);
      }
    } else {
      const wanted = Math.abs(off) < width / 4 ? undefined : off < 0 ? "left" : "right";
      if (held && held !== wanted) await player.key(held, false);
      if (wanted && held !== wanted) await player.key(wanted, true);
      held = wanted;
    }
    if (eggs > 1 && flying.length < eggs && isPlaying(player.dump)) {
      // With no button for Action, the pen must leave the bar for its touch key.
      if (pen !== undefined && !player.board.hasKey("action")) {
        await player.lift();
        pen = undefined;
      }
      await player.press("action");
    }
  }
  if (held) await player.key(held, false);
  if (pen !== undefined) await player.lift();
}

/** Places three attractors, well apart. */
export async function placeAttractors(player: Player, hand: Hand): Promise<void> {
  const places = [
    { at: [20, 140], arrow: "left" },
    { at: [80, 36], arrow: "up" },
    { at: [140, 140], arrow: "right" },
  ] as const;
  await player.waitUntil("the start", ({ state }) => state.phase !== "title");
  for (const { at, arrow } of places) {
    if (hand === "pen") {
      await player.tap(at);
    } else {
      await player.key(arrow, true);
      await player.wait(500);
      await player.key(arrow, false);
      await player.press("action");
    }
  }
}

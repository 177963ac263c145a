// A short game of each of the three, from its title to a record.

import assert from "node:assert/strict";

import { center } from "../../emulator/rig/player.ts";
import type { Player } from "./player.ts";

async function buttonMadness(player: Player): Promise<void> {
  await player.tap("Short Game");
  await player.waitUntil("playing");
  await player.assertInStep();
  await popButtons(player);
}

export async function popButtons(player: Player): Promise<void> {
  for (let dump = await player.twin.dump(); dump.state.phase === "playing";) {
    const button = dump.form.objects.find(({ kind, enabled }) => kind === "button" && enabled);
    dump = await player.tap(center(button ?? assert.fail("there is no button to tap")));
  }
}

/** Starts Egg Toss from its title, makes the move that it waits for, and lets the countdown pass. */
export async function startEggToss(player: Player): Promise<void> {
  await player.tap("Play");
  await player.tap([80, 60]);
  await player.waitUntil("playing");
}

/** Follows the egg with the pen until it has caught one, then steers by button. */
async function eggToss(player: Player): Promise<void> {
  await startEggToss(player);
  // Far from the egg, since Chromium reports no move until a finger has left where it landed.
  await player.pen("down", [155, 60]);
  for (let dump = await player.wait(60); !dump.state.score; dump = await player.wait(60)) {
    assert.equal(dump.state.phase, "playing", "no egg was caught");
    const [egg] = dump.state.eggs ?? [];
    if (egg) await player.pen("move", [Math.round(egg.x), 120]);
  }
  await player.lift();
  await player.key("down", "left");
  await player.wait(200);
  await player.key("up", "left");
  await player.assertInStep();
  await end(player);
}

async function attractor(player: Player): Promise<void> {
  await player.tap("Play");
  await player.waitUntil("playing");
  await player.tap([20, 140]);
  await player.tap([140, 140]);
  await player.key("down", "up");
  await player.wait(500);
  await player.key("up", "up");
  await player.press("action");
  assert.equal((await player.wait(1500)).state.attractors?.length, 3);
  await player.assertInStep();
  await end(player);
}

/** Chooses Game > End. */
export async function end(player: Player): Promise<void> {
  const row = (await player.press("menu")).menu?.items.indexOf("End") ?? -1;
  assert(row >= 0, "the menu has no End");
  for (let step = 0; step <= row; step++) await player.press("down");
  await player.press("action");
}

export const BUTTON_MADNESS = {
  app: "button-madness",
  title: "Button Madness",
  play: buttonMadness,
};
export const EGG_TOSS = { app: "egg-toss", title: "Egg Toss", play: eggToss };
export const ATTRACTOR = { app: "attractor", title: "Attractor", play: attractor };

// A game outlasts a reload, and a second tab gets no second try at it.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Dice } from "../emulator/rig/numbers.ts";
import { center } from "../emulator/rig/player.ts";
import { DESKTOP, PHONE, photograph, started, until, visit } from "./rig/browser.ts";
import { ATTRACTOR, BUTTON_MADNESS, EGG_TOSS, startEggToss } from "./rig/games.ts";
import { shown } from "./rig/page.ts";
import { Player } from "./rig/player.ts";

const RESUME = [80, 72] as const;

for (const [{ title }, start, longestMove] of [
  [BUTTON_MADNESS, "Short Game", 20],
  [EGG_TOSS, "Play", 40],
  [ATTRACTOR, "Play", 700],
] as const) {
  test(`${title}, reloaded at many moments, reaches the result of the uncut game`, async (t) => {
    const player = await Player.start(t, await visit(t, DESKTOP), title);
    const { page, twin } = player;
    const click = async (at: readonly [number, number]) => {
      const { x, y } = player.spot(at);
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.clock.runFor(10);
      await page.mouse.up();
    };
    const dice = new Dice();
    let [dump, reloads] = [await player.tap(start), 0];
    // Egg Toss waits for a move. Its taps on Throw then outlast each countdown, and soon lose the game.
    if (title === EGG_TOSS.title) await player.tap([4, 60]);
    const tapsPerReload = { [BUTTON_MADNESS.title]: 4, [EGG_TOSS.title]: 7 }[title] ?? 1;
    for (; ; reloads++) {
      for (let taps = tapsPerReload; taps > 0 && dump.state.phase !== "over"; taps--) {
        const button = dump.form.objects.find(({ kind, enabled }) => kind === "button" && enabled);
        await player.tap(button ? center(button) : [80, 80]);
        dump = await player.wait(10 * dice.between(longestMove / 2, longestMove));
      }
      if (dump.state.phase === "over" || dump.state.ending) break;
      // The twin is only paused.
      await page.reload();
      await started(page);
      await click(RESUME);
      for (const line of ["focus off", "focus on"]) twin.send(line);
      await player.assertInStep();
      // The next tap must not be the second half of a double tap on Resume.
      dump = await player.wait(400);
    }
    assert(reloads >= 2, `it was reloaded only ${reloads} times`);
    await player.assertInStep();
  });
}

test("a game that a second tab resumes is gone from the first", async (t) => {
  const site = await visit(t, PHONE);
  const player = await Player.start(t, site, ATTRACTOR.title);
  await player.tap("Play");
  await player.wait(2000);
  await player.press("menu");
  await player.assertInStep();
  const paused = await shown(player.page);
  const second = await site.open("?app=attractor");
  await photograph(second, "resume");
  const { x, y } = player.spot(RESUME);
  await second.touchscreen.tap(x, y);
  await until("the first tab to give way", async () => {
    await player.page.clock.runFor(20);
    return (await shown(player.page)) !== paused;
  });
  await photograph(player.page, "game-moved");
});

test("a finger that just misses Throw moves the bar, and one that slides a little still taps", async (t) => {
  const player = await Player.start(t, await visit(t, PHONE), EGG_TOSS.title);
  await startEggToss(player);
  await player.tap([42, 142]);
  assert.equal((await player.wait(300)).state.eggs?.length, 1);
  await player.assertInStep();
  await player.touch("thumb", player.spot([38, 148]));
  await player.touch("thumb", player.spot([41, 146]));
  await player.wait(10);
  await player.untouch("thumb");
  for (const line of ["pen down 20 152", "pen up"]) player.twin.send(line);
  assert.equal((await player.wait(300)).state.eggs?.length, 2);
  await player.assertInStep();
});

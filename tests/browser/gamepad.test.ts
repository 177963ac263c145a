// Mock gamepads, with and without the browser's standard mapping.

import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";

import { DESKTOP, visit } from "./rig/browser.ts";
import { startEggToss } from "./rig/games.ts";
import { Player } from "./rig/player.ts";

/** Egg Toss in play. `set` moves the gamepad, and asserts that it does what these lines do on the desktop. */
async function gamepad(t: TestContext, mapping: GamepadMappingType) {
  const player = await Player.start(t, await visit(t, DESKTOP), "Egg Toss");
  await startEggToss(player);
  // The pad is read at each frame of 16 ms, so a step starts on one and lasts a whole number.
  await player.wait(16 - ((await player.page.evaluate(() => performance.now())) % 16));
  const set = async (pressed: number[], axes: number[], lines: string) => {
    await player.page.evaluate(
      ([pressed, axes, mapping]) => {
        const buttons = [...Array(16).keys()].map((at) => ({ pressed: pressed.includes(at) }));
        const pads = [null, { buttons, axes, mapping } as unknown as Gamepad];
        navigator.getGamepads = Array.prototype.slice.bind(pads);
        dispatchEvent(new Event("gamepadconnected"));
      },
      [pressed, axes, mapping] as const,
    );
    await player.wait(16);
    player.twin.send(lines);
    await player.wait(176);
    await player.assertInStep();
    await player.wait(2);
  };
  const held = () => player.page.$$eval("button.held", (all) => all.map(({ id }) => id).join());
  return { player, set, held };
}

test("a gamepad's pad, stick and buttons play", async (t) => {
  const { player, set } = await gamepad(t, "standard");
  await set([], [0.2, 0], "");
  await set([14, 0], [0, 0], "key down left\nkey down action");
  await set([], [0.9, 0], "key up left\nkey down right\nkey up action");
  await set([9], [0, 0], "key up right\nkey down menu");
  assert.notEqual((await player.twin.dump()).menu, null);
});

test("a shoulder button pauses, once for each press", async (t) => {
  const { player, set } = await gamepad(t, "standard");
  await set([4], [0, 0], "back");
  for (let step = 0; step < 5; step++) await set([4], [0, 0], "");
  assert.equal((await player.twin.dump()).state.phase, "paused");
});

test("an unmapped gamepad presses nothing by its other buttons, and its last two axes are its pad", async (t) => {
  const { set, held } = await gamepad(t, "");
  await set([4, 8, 9, 12, 14], [0, 0, -1, 0, 0, -1, 0, 0], "");
  assert.equal(await held(), "");
  await set([1], [0, 0, -1, 0, 0, -1, -1, 0], "key down left\nkey down action");
  assert.equal(await held(), "left,action");
});

test("an unmapped gamepad's triggers are not taken for its pad", async (t) => {
  const { set, held } = await gamepad(t, "");
  for (const trigger of [-1, -0.4, 0, 1, -1]) {
    await set([], [0, 0, 0, 0, trigger, trigger], "");
    assert.equal(await held(), "");
  }
});

test("an unmapped gamepad's pad can be one axis of eight steps", async (t) => {
  const { set, held } = await gamepad(t, "");
  await set([], [0, 0, 9 / 7], "");
  await set([], [0, 0, 5 / 7], "key down left");
  assert.equal(await held(), "left");
  await set([], [0, 0, -5 / 7], "key up left\nkey down right\nkey down up");
  assert.equal(await held(), "right,up");
  await set([], [0, 0, 9 / 7], "key up right\nkey up up");
  assert.equal(await held(), "");
});

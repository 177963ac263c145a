// The games, and each way to control them, in step with the desktop.

import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";

import type { BrowserContextOptions } from "playwright-core";

import { DESKTOP, PHONE, photograph, started, visit } from "./rig/browser.ts";
import { ATTRACTOR, BUTTON_MADNESS, EGG_TOSS, popButtons, startEggToss } from "./rig/games.ts";
import { contentsOf, desktopShows, message, recordsIn, shown, stored } from "./rig/page.ts";
import { Player } from "./rig/player.ts";

for (const [name, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  for (const { app, title, play } of [BUTTON_MADNESS, EGG_TOSS, ATTRACTOR]) {
    test(`${title} on a ${name} sets a record that outlasts a reload`, async (t) => {
      const player = await Player.start(t, await visit(t, device), title);
      await play(player);
      await player.assertInStep();
      const { page } = player;
      await photograph(page, `${app}-${name}`);

      await page.goto(new URL(`?app=${app}&seed=0`, page.url()).href);
      await started(page);
      const save = await player.twinsSave();
      assert.deepEqual(Object.keys(recordsIn(t, save)), [app]);
      assert.deepEqual(contentsOf(t, await stored(page)), contentsOf(t, save));
      assert.equal(await shown(page), desktopShows(t, app, save));
      assert.notEqual(await shown(page), desktopShows(t, app));
    });
  }
}

async function eggTossInPlay(t: TestContext, device: BrowserContextOptions): Promise<Player> {
  const player = await Player.start(t, await visit(t, device), "Egg Toss");
  await startEggToss(player);
  return player;
}

test("a thumb holds Left while another taps Action, rolls to Right, and is cancelled", async (t) => {
  const player = await eggTossInPlay(t, PHONE);
  const before = (await player.wait(600)).state;
  await player.key("down", "left");
  await player.press("action");
  const after = (await player.wait(300)).state;
  assert(after.bar && before.bar && after.bar[0] < before.bar[0] - 20);
  assert.equal(after.eggs?.length, (before.eggs?.length ?? NaN) + 1);
  await player.assertInStep();
  await photograph(player.page, "holding-left");

  await player.touch("left", await player.button("right"));
  player.twin.send("key up left\nkey down right");
  await player.wait(100);
  await player.cancelTouches();
  player.twin.send("key up right");
  await player.wait(200);
  await player.assertInStep();
});

test("a cancelled touch selects nothing", async (t) => {
  const player = await Player.start(t, await visit(t, PHONE), "Egg Toss");
  await player.pen("down", await player.find("Play"));
  await player.assertInStep();
  await player.cancelTouches();
  player.twin.send("focus off\nfocus on");
  assert.equal((await player.wait(20)).state.phase, "title");
  await player.assertInStep();
});

test("a second thumb that lands before the first lifts counts, and so does the first", async (t) => {
  const player = await Player.start(t, await visit(t, PHONE), "Attractor");
  await player.tap("Play");
  await player.waitUntil("playing");
  await player.pen("down", [20, 140]);
  await player.wait(30);
  await player.touch("thumb", player.spot([140, 140]));
  player.twin.send("pen up\npen down 140 140");
  await player.wait(30);
  await player.untouch("pen");
  await player.untouch("thumb");
  player.twin.send("pen up");
  assert.equal((await player.wait(300)).state.attractors?.length, 2);
  await player.assertInStep();
});

test("one finger goes on steering after another has tapped Throw", async (t) => {
  const player = await eggTossInPlay(t, PHONE);
  const eggs = (await player.wait(600)).state.eggs?.length ?? NaN;
  await player.pen("down", [140, 100]);
  await player.wait(100);
  const [x, y] = await player.find("Throw");
  await player.touch("thumb", player.spot([x, y]));
  player.twin.send(`pen up\npen down ${x} ${y}`);
  await player.wait(30);
  await player.untouch("thumb");
  player.twin.send("pen up");
  await player.wait(30);
  await player.pen("down", [10, 100]);
  assert.equal((await player.wait(300)).state.eggs?.length, eggs + 1);
  await player.assertInStep();
});

test("a stall counts on a still screen, as when Button Madness's targets have dozed off", async (t) => {
  const player = await Player.start(t, await visit(t, DESKTOP), "Button Madness");
  await player.tap("Short Game");
  await player.wait(61_000);
  await player.page.clock.fastForward(3000);
  player.twin.send("wait 3000");
  await popButtons(player);
  assert.deepEqual(
    contentsOf(t, await stored(player.page)),
    contentsOf(t, await player.twinsSave()),
  );
});

test("a game pauses, with its best stored, when the page is blurred or hidden", async (t) => {
  const player = await Player.start(t, await visit(t, DESKTOP), "Attractor");
  const { page, twin } = player;
  await player.tap("Play");
  const blur = (away: boolean) => dispatchEvent(new Event(away ? "blur" : "focus"));
  const hide = (value: boolean) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
  for (const leave of [blur, hide]) {
    await player.waitUntil("playing");
    await player.tap([40, 60]);
    await player.wait(1100);
    await page.evaluate(leave, true);
    twin.send("focus off");
    assert.deepEqual(contentsOf(t, await stored(page)), contentsOf(t, await player.twinsSave()));
    assert.equal((await player.wait(5000)).state.phase, "paused");
    await player.assertInStep();
    await page.evaluate(leave, false);
    twin.send("focus on");
    await player.press("action");
  }
});

test("the keyboard types a contest code, and a link can name the same one", async (t) => {
  const site = await visit(t, DESKTOP);
  const player = await Player.start(t, site, "Attractor");
  await player.tap("Contest");
  await player.page.keyboard.type("May 4x");
  await player.page.keyboard.press("Backspace");
  player.twin.send('type "May 4"');
  await player.assertInStep();
  await player.page.keyboard.press("Enter");
  player.twin.send('type "\\n"');
  await player.assertInStep();

  const linked = await site.open("?contest=May+4");
  assert.equal(await shown(linked), await shown(player.page));
  assert.notEqual(await shown(linked), desktopShows(t, "attractor"));
});

test("a link's contest code is not cut short to name another contest", async (t) => {
  const page = await (await visit(t, DESKTOP)).open("?contest=tournament3");
  assert.match(await message(page), /“tournament3”, has more than 10 characters/);
  assert.equal(await shown(page), desktopShows(t, "attractor"));
});

test("a link's contest code in another script is refused", async (t) => {
  const page = await (await visit(t, DESKTOP)).open("?contest=кубок2");
  assert.match(await message(page), /must be in Latin letters/);
  assert.equal(await shown(page), desktopShows(t, "attractor"));
});

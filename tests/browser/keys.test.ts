// A real keyboard, the wheel and the computer's clipboard.

import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";

import { DESKTOP, started, TO_DO, until, visit } from "./rig/browser.ts";
import { startEggToss } from "./rig/games.ts";
import { locate, shown, toDoItems } from "./rig/page.ts";
import { Player } from "./rig/player.ts";

/** Presses a key, and asserts that the page changes to what this line gives on the desktop. */
async function expectKey(player: Player, key: string, line: string) {
  await player.wait(600);
  const before = await shown(player.page);
  await player.page.keyboard.press(key);
  player.twin.send(line);
  await player.wait(30);
  await player.assertInStep();
  assert.notEqual(await shown(player.page), before, `${key} did nothing`);
  return player.twin.dump();
}

test("Esc closes a menu and pauses a game, digits start apps, and F2 shows the keys", async (t) => {
  const player = await Player.start(t, await visit(t, DESKTOP), "Attractor");
  const { page } = player;
  await player.press("menu");
  assert.equal((await expectKey(player, "Escape", "back")).menu, null);
  assert.equal((await expectKey(player, "2", "app-button 1")).app, "egg-toss");
  await startEggToss(player);
  assert.equal((await expectKey(player, "Escape", "back")).state.phase, "paused");

  for (const close of ["F2", "Escape"]) {
    await page.keyboard.press("F2");
    assert(await page.getByText("Page Up, Page Down").isVisible());
    await page.keyboard.press(close);
    assert(await page.locator("#panel").isHidden());
  }
  await page.getByRole("button", { name: "Keys (F2)" }).click();
  assert(await page.locator("#panel").isVisible());
});

test("on the site of one app, a digit does not press an application button", async (t) => {
  const { page, press, finish } = await newItem(t);
  await press("a");
  await finish();
  const before = await shown(page);
  await press("2");
  await page.clock.runFor(600);
  assert.equal(await shown(page), before);
});

test("Page Down, Page Up and the wheel scroll the instructions", async (t) => {
  const player = await Player.start(t, await visit(t, DESKTOP), "Egg Toss");
  await player.page.keyboard.press("/");
  await expectKey(player, "i", 'type "/i"');
  await expectKey(player, "PageDown", "scroll 1 page");
  await expectKey(player, "PageUp", "scroll -1 pages");
  const top = await shown(player.page);
  await player.page.mouse.wheel(0, 100);
  player.twin.send("scroll 3 lines");
  await until("the wheel", () =>
    player.wait(20).then(async () => (await shown(player.page)) !== top),
  );
  await player.assertInStep();
});

/** A new To Do item. `finish` accepts it, and gives the list as the desktop reads it from the page's storage. */
async function newItem(t: TestContext) {
  const site = await visit(t, DESKTOP, false, TO_DO());
  await site.context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const page = await site.open();
  const spot = await locate(page);
  const tap = async (x: number, y: number) => {
    await page.mouse.click(spot([x, y]).x, spot([x, y]).y);
    await page.clock.runFor(600);
  };
  await tap(18, 153);
  const { keyboard } = page;
  const press = async (...keys: string[]) => {
    for (const key of keys) await keyboard.press(key);
  };
  const copy = (text: string) => page.evaluate((it) => navigator.clipboard.writeText(it), text);
  const finish = async () => {
    await press("Control+Enter");
    await page.clock.runFor(600);
    return toDoItems(t, page);
  };
  return { site, page, keyboard, tap, press, copy, finish };
}

test("the keys edit as in any editor, and digits are text", async (t) => {
  const { keyboard, press, finish } = await newItem(t);
  await keyboard.type("Buy old red pens");
  await press("Control+Backspace", "Control+ArrowLeft", "Control+Shift+ArrowLeft", "1", "2");
  await press("Space", "Home", "Control+Delete");
  await keyboard.type("Get");
  await press("End");
  await keyboard.type("mugs");
  assert.match(await finish(), /"Get 12 red mugs"/);
});

test("a real keyboard's capitals stay as typed", async (t) => {
  const { keyboard, finish } = await newItem(t);
  await keyboard.type("iPhone");
  assert.match(await finish(), /"iPhone"/);
});

test("a paste is one change, which Undo takes back alone, and keeps its hyphens", async (t) => {
  const { keyboard, press, copy, finish } = await newItem(t);
  await keyboard.type("In ");
  await copy("many\nwords");
  await press("Control+v", "Control+z");
  await copy("2\u22123, 555\u201112");
  await press("Control+v");
  assert.match(await finish(), /"In 2-3, 555-12"/);
});

test("Edit > Paste takes the computer's clipboard, or the device's if the browser refuses", async (t) => {
  const { page, keyboard, press, copy, finish } = await newItem(t);
  const choosePaste = async () => {
    await press("F1", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown");
    await page.clock.runFor(600);
    await press("Enter");
    // The browser answers in order, so the page has had its answer by the end of this call.
    await page.evaluate(() => navigator.clipboard.readText().catch(() => ""));
    await page.clock.runFor(600);
  };
  await copy("Tea");
  await choosePaste();
  await keyboard.type(" ");
  await press("Control+a", "Control+c", "End");
  await copy("Coffee");
  await page.evaluate("navigator.clipboard.readText = () => Promise.reject(new Error()); 0");
  await choosePaste();
  await keyboard.type("2");
  assert.match(await finish(), /"Tea Tea 2"/);
});

test("text that an input method is still composing outlasts a reload", async (t) => {
  const { site, page, keyboard } = await newItem(t);
  await keyboard.type("Buy ");
  const method = await site.context.newCDPSession(page);
  await method.send("Input.imeSetComposition", {
    text: "milk",
    selectionStart: 4,
    selectionEnd: 4,
  });
  await page.reload();
  await started(page);
  assert.match(await toDoItems(t, page), /"Buy milk"/);
});

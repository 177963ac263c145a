// The site of a list of apps: Tally and To Do.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test, type TestContext } from "node:test";

import type { Page } from "playwright-core";

import { built } from "../emulator/rig/firmware.ts";
import { DESKTOP, started, visit } from "./rig/browser.ts";
import { locate, shown } from "./rig/page.ts";
import { read } from "./rig/site.ts";

/** A save that has no count of Tally's. */
const OTHER_SAVE = readFileSync(new URL("../fixtures/format-2.sav", import.meta.url), "base64");

async function openTally(t: TestContext): Promise<Page> {
  const site = read(built("web-list", "make test-browser"));
  return (await visit(t, DESKTOP, false, site)).open("?app=tally");
}

async function count(page: Page): Promise<void> {
  const button = (await locate(page))([80, 92]);
  await page.mouse.click(button.x, button.y);
  await page.clock.runFor(5000);
}

const storage = (page: Page) => page.evaluate<Record<string, string>>("({ ...localStorage })");

/** Opens Tally for a new visitor whose browser has this in its storage. */
async function openWith(t: TestContext, stored: Record<string, string>): Promise<Page> {
  const page = await openTally(t);
  await page.evaluate((items) => void Object.assign(localStorage, items), stored);
  await page.reload();
  await started(page);
  await page.clock.runFor(1000);
  return page;
}

test("a list's site has the name and the storage of its first app", async (t) => {
  const page = await openTally(t);
  assert.equal(await page.title(), "Tally");
  await count(page);
  assert.deepEqual(Object.keys(await storage(page)), ["tally.sav"]);
});

test("what was stored while another app was first is found, whatever other sites have stored", async (t) => {
  const first = await openWith(t, {});
  const none = await shown(first);
  await count(first);
  const [one, saved = ""] = [await shown(first), (await storage(first))["tally.sav"]];
  assert.notEqual(one, none);

  const reordered = await openWith(t, { "todo.sav": saved });
  assert.equal(await shown(reordered), one);
  await count(reordered);
  const after = await storage(reordered);
  assert.deepEqual(Object.keys(after), ["todo.sav"]);
  assert.notEqual(after["todo.sav"], saved);

  const shared = await openWith(t, { "todo.sav": saved, "tally.sav": OTHER_SAVE });
  assert.equal(await shown(shared), one);
});

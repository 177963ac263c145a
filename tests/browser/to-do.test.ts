// The To Do example, as a site of its own.

import assert from "node:assert/strict";
import { test } from "node:test";

import type { Page } from "playwright-core";

import { desktopToDo, thousandItems } from "../emulator/rig/to-do.ts";
import { PHONE, photograph, SITE, started, TO_DO, visit } from "./rig/browser.ts";
import { shown } from "./rig/page.ts";

async function tap(page: Page, x: number, y: number): Promise<void> {
  const box = (await page.locator("canvas").boundingBox()) ?? assert.fail("no screen");
  const pixel = box.width / 160;
  await page.touchscreen.tap(box.x + (x + 0.5) * pixel, box.y + (y + 0.5) * pixel);
  await page.clock.runFor(1000);
}

test("an app's site has its name and icon, and nothing of contests", async (t) => {
  const page = await (await visit(t, PHONE, false, TO_DO())).open();
  assert.equal(await page.title(), "To Do List");
  assert.match(String(TO_DO().get("manifest.json")), /"name":"To Do List"/);
  assert.notDeepEqual(TO_DO().get("icon-192.png"), SITE.get("icon-192.png"));
  await page.locator("#more").click();
  assert.deepEqual(
    [await page.isVisible("#export"), await page.isVisible("#collect")],
    [true, false],
  );
});

test("To Do has the browser's date, and keeps a thousand items in storage of its own", async (t) => {
  const phone = { ...PHONE, timezoneId: "Pacific/Auckland" };
  const page = await (await visit(t, phone, false, TO_DO())).open();
  const items = await thousandItems(t);
  await page.setInputFiles("#file", { name: "todo.sav", mimeType: "text/plain", buffer: items });
  await page.getByText("was imported").waitFor();
  await page.locator("#dismiss").click();
  await page.clock.setSystemTime(new Date("2027-01-21T20:00:00Z"));
  await tap(page, 60, 24);
  await page.keyboard.type("!");
  await tap(page, 90, 129);
  await tap(page, 90, 103);
  await photograph(page, "to-do-item");
  await tap(page, 25, 147);
  await page.reload();
  await started(page);
  await photograph(page, "to-do");

  const storage = await page.evaluate(() => Object.entries<string>(localStorage));
  assert.deepEqual(
    storage.map(([key]) => key),
    ["todo.sav"],
  );
  const { twin } = desktopToDo(t, Buffer.from(storage[0]?.[1] ?? "", "base64"));
  const dump = await twin.dump();
  assert.equal(dump.state.count, 1000);
  assert.match(JSON.stringify(dump.form), /done!","22 Jan"/);
  assert.equal(await shown(page), dump.screen);
});

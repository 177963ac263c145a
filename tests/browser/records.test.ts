// Records in the browser's storage and in files, and each way in which those can fail.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test, type TestContext } from "node:test";

import type { Page } from "playwright-core";

import { crc32 } from "../emulator/rig/numbers.ts";
import { DESKTOP, PHONE, photograph, until, visit } from "./rig/browser.ts";
import { ATTRACTOR, startEggToss } from "./rig/games.ts";
import {
  contentsOf,
  desktopShows,
  message,
  recordsIn,
  SAVE,
  shown,
  store,
  stored,
} from "./rig/page.ts";
import { Player } from "./rig/player.ts";

/** A file that the desktop wrote. */
const FORMAT_1 = readFileSync(new URL("../fixtures/format-1-classic.sav", import.meta.url));

function sealed(body: Buffer): Buffer {
  const checksum = Buffer.alloc(4);
  checksum.writeUInt32LE(parseInt(crc32(body), 16));
  return Buffer.concat([body, checksum]);
}

/** The records of FORMAT_1, in format 2. */
const DESKTOP_SAVE = sealed(Buffer.concat([Buffer.from("PLMT\x02\0"), FORMAT_1.subarray(6, -4)]));
/** A later format, longer than today's allows. */
const NEWER = sealed(Buffer.concat([Buffer.from("PLMT\x04\0"), Buffer.alloc(90_000)]));
/** One setting, of an app called "other". */
const OTHER = sealed(Buffer.from("PLMT\x01\0\x05other\x01\0\0\0\0\x01\0\0\0\x05\0other"));

async function importFile(page: Page, buffer: Buffer): Promise<string> {
  const before = await message(page);
  await page.getByRole("button", { name: "Help and records" }).click();
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Import records" }).click();
  await (await chooser).setFiles({ name: "<b>.sav", mimeType: "application/octet-stream", buffer });
  await until("a new message", async () => (await message(page)) !== before);
  return message(page);
}

async function exportFile(page: Page): Promise<Buffer> {
  await page.keyboard.press("F2");
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Export records" }).click();
  assert.equal((await download).suggestedFilename(), SAVE);
  await page.getByRole("button", { name: "Done" }).click();
  return readFileSync(await (await download).path());
}

async function openWithStored(t: TestContext, text: string): Promise<Page> {
  const site = await visit(t, DESKTOP);
  await site.context.addInitScript(
    `if (location.host) localStorage["${SAVE}"] ??= ${JSON.stringify(text)}`,
  );
  return site.open();
}

test("the desktop's file imports, a bad one changes nothing, and the desktop reads an export", async (t) => {
  const page = await (await visit(t, DESKTOP)).open("?app=button-madness");
  assert.match(await importFile(page, FORMAT_1), /^“<b>.sav” was imported/);
  await page.clock.runFor(20);
  assert.equal(await shown(page), desktopShows(t, "button-madness", DESKTOP_SAVE));

  assert.match(await importFile(page, Buffer.alloc(200_000, "text")), /is not Palmetto's/);
  assert.match(await importFile(page, DESKTOP_SAVE.subarray(0, 9)), /is damaged. Nothing was/);
  assert.match(
    await importFile(page, DESKTOP_SAVE.subarray(0, -1)),
    /Nothing in it was new.*damaged/,
  );
  assert.match(await importFile(page, NEWER), /is from a newer Palmetto/);
  assert.deepEqual(recordsIn(t, await stored(page)), recordsIn(t, DESKTOP_SAVE));
  assert.deepEqual(recordsIn(t, await exportFile(page)), recordsIn(t, DESKTOP_SAVE));
});

test("the latest import's message stands alone, a key dismisses it, and the game waits", async (t) => {
  const player = await Player.start(t, await visit(t, PHONE), "Egg Toss");
  const { page } = player;
  await startEggToss(player);
  await importFile(page, Buffer.from("text"));
  assert.match(
    await importFile(page, DESKTOP_SAVE),
    /^“<b>.sav” was imported. \d added, 0 changed, 0 brought back. $/,
  );
  await page.clock.runFor(50);
  const paused = await shown(page);
  await page.clock.runFor(2500);
  assert.equal(await shown(page), paused);
  await photograph(page, "imported");
  await page.keyboard.press("Enter");
  assert.equal(await message(page), "");
});

test("a file in which a record was once cleared does not take ours away", async (t) => {
  const page = await openWithStored(t, DESKTOP_SAVE.toString("base64"));
  const cleared = (slot: string) => `\x0ebutton-madness${slot}\0\0\0\x01\x09\0\0\0\0\0`;
  const entries = ["\0", "\x01", "\x02"].map(cleared).join("");
  assert.match(await importFile(page, sealed(Buffer.from(`PLMT\x01\0${entries}`))), /was imported/);
  assert.deepEqual(recordsIn(t, await stored(page)), recordsIn(t, DESKTOP_SAVE));
});

test("two tabs keep each other's records, even when both write at once", async (t) => {
  const site = await visit(t, DESKTOP);
  const [first, second] = [await site.open(), await site.open("?app=button-madness")];
  await importFile(first, DESKTOP_SAVE);
  const title = desktopShows(t, "button-madness", DESKTOP_SAVE);
  await until("the record in the other tab", async () => {
    await second.clock.runFor(20);
    return (await shown(second)) === title;
  });

  // What a tab writes if it read the storage just before the record was there.
  await store(second, OTHER.toString("base64"));
  await until("the repair", async () => (await stored(second)).length > OTHER.length);
  assert.deepEqual(recordsIn(t, await stored(second)), recordsIn(t, DESKTOP_SAVE));
  assert((await stored(second)).includes("other"));
});

test("blocked storage is told of, and a game's record can still be exported", async (t) => {
  const site = await visit(t, DESKTOP);
  await site.context.addInitScript(`Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Access is denied", "SecurityError"); } })`);
  const player = await Player.start(t, site, ATTRACTOR.title);
  assert.match(await message(player.page), /blocks storage/);
  await player.page.getByRole("button", { name: "OK" }).click();
  await ATTRACTOR.play(player);
  assert.equal(await message(player.page), "", "once is enough");
  assert.deepEqual(
    contentsOf(t, await exportFile(player.page)),
    contentsOf(t, await player.twinsSave()),
  );
});

test("full storage is told of, keeps what it had, and catches up once there is room", async (t) => {
  const page = await (await visit(t, PHONE)).open();
  await store(page, OTHER.toString("base64"));
  await page.evaluate(() => {
    for (let filler = "", step = 1 << 23; step > 0; step >>= 1) {
      try {
        localStorage.setItem("filler", filler + "x".repeat(step));
        filler += "x".repeat(step);
      } catch {
        // That was too much, and half of it may not be.
      }
    }
  });
  assert.match(await importFile(page, DESKTOP_SAVE), /storage is full/);
  await photograph(page, "storage-full");
  assert.match(await importFile(page, FORMAT_1), /is not stored.*storage is full/);
  assert.deepEqual(await stored(page), OTHER);

  await page.evaluate(() => localStorage.removeItem("filler"));
  await page.reload();
  assert.deepEqual(recordsIn(t, await stored(page)), recordsIn(t, DESKTOP_SAVE));
  assert((await stored(page)).includes("other"));
});

test("damaged stored data is kept aside, each copy under a name of its own", async (t) => {
  const cut = DESKTOP_SAVE.subarray(0, -1);
  const page = await openWithStored(t, "not Base64!");
  assert.match(await message(page), /kept aside/);
  await store(page, cut.toString("base64"));
  await importFile(page, DESKTOP_SAVE);
  assert.deepEqual(recordsIn(t, await stored(page)), recordsIn(t, DESKTOP_SAVE));
  assert.deepEqual(await page.evaluate(() => ({ ...localStorage })), {
    [SAVE]: (await stored(page)).toString("base64"),
    [`${SAVE}.damaged-1`]: "not Base64!",
    [`${SAVE}.damaged-2`]: cut.toString("base64"),
  });
});

test("60 KiB of saved data is stored", async (t) => {
  const page = await (await visit(t, DESKTOP)).open();
  const head = Buffer.from("PLMT\x02\0\x05prefs\x63\0\0\0\0\0\0\0\0\xe5\xef", "latin1");
  const full = sealed(Buffer.concat([head, Buffer.alloc(0xefe5, 0xa5)]));
  assert.equal(full.length, 60 * 1024);
  assert.match(await importFile(page, full), /was imported/);
  assert((await stored(page)).includes(full.subarray(head.length, -4)));
});

test("a newer Palmetto's stored data is left untouched", async (t) => {
  const page = await openWithStored(t, NEWER.toString("base64"));
  assert.match(await message(page), /from a newer Palmetto/);
  await importFile(page, DESKTOP_SAVE);
  assert.deepEqual(await stored(page), NEWER);
});

for (const isGranted of [true, false]) {
  test(`the page asks for lasting storage, and tells that it is ${isGranted ? "granted" : "refused"}`, async (t) => {
    const site = await visit(t, DESKTOP);
    await site.context
      .addInitScript(`if (location.host) StorageManager.prototype.persist = async () => {
      window.asked = true; return ${isGranted}; }`);
    const page = await site.open();
    await importFile(page, DESKTOP_SAVE);
    assert.equal(await page.evaluate("window.asked"), true);
    await page.getByRole("button", { name: "OK" }).click();
    await page.getByRole("button", { name: "Help and records" }).click();
    assert.equal(await page.getByText("has not promised to keep").isVisible(), !isGranted);
    await photograph(page, `storage-${isGranted ? "lasting" : "evictable"}`);
  });
}

// A class's contest on phones, through their screens alone.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test, type TestContext } from "node:test";

import type { Page } from "playwright-core";

import { SIDE } from "../../simulator/web/page/core.ts";
import { PHONE, photograph, started, until, visit } from "./rig/browser.ts";
import { desktopShows, shown, standingsIn, stored } from "./rig/page.ts";

type Spot = [x: number, y: number];
interface Chosen {
  name: string;
  mimeType: string;
  buffer: Buffer;
}

const PLAY: Spot = [27, 113];
const RESUME: Spot = [80, 28];
const ADD: Spot = [135, 60];
const RENAME: Spot = [135, 76];
const LEAVE: Spot = [135, 92];
const FIRST_PLAYER: Spot = [40, 59];
const KEYBOARD_DONE: Spot = [24, 147];
const BOARD_DONE: Spot = [75, 151];
const KEY_ROWS = ["1234567890", "qwertyuiop", "asdfghjkl-", "zxcvbnm."];
/** Longer than any double tap. */
const PAUSE = 600;

/** A phone whose owner may reload the page after each step. */
class Phone {
  static async open(t: TestContext, reloads = false): Promise<Phone> {
    // Every phone has the same seed, which must not give them the same identities.
    return new Phone(await (await visit(t, PHONE)).open("?contest=classb&seed=1"), reloads);
  }

  private constructor(
    readonly page: Page,
    private readonly reloads: boolean,
  ) {}

  async tap([x, y]: Spot): Promise<void> {
    const screen = (await this.page.locator("canvas").boundingBox()) ?? assert.fail("no screen");
    const pixel = screen.width / SIDE;
    await this.page.touchscreen.tap(screen.x + (x + 0.5) * pixel, screen.y + (y + 0.5) * pixel);
    await this.page.clock.runFor(PAUSE);
  }

  async press(...keys: string[]): Promise<void> {
    for (const name of keys) {
      await this.page.getByRole("button", { name }).tap();
      await this.page.clock.runFor(PAUSE);
    }
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await started(this.page);
    await this.page.clock.runFor(PAUSE);
  }

  /** Taps a button that opens the keyboard, and enters a name by its keys. */
  async name(button: Spot, name: string): Promise<void> {
    await this.tap(button);
    for (const letter of name.toLowerCase()) {
      const row = KEY_ROWS.findIndex((keys) => keys.includes(letter));
      await this.tap([13 + 15 * (KEY_ROWS[row]?.indexOf(letter) ?? 0), 83 + 15 * row]);
    }
    await this.tap(KEYBOARD_DONE);
    if (this.reloads) await this.reload();
  }

  /** Plays a triangle for about this long, from the title and back. */
  async playFor(seconds: number): Promise<void> {
    await this.tap(PLAY);
    const corners: Spot[] = [
      [80, 35],
      [15, 140],
      [145, 140],
    ];
    for (const corner of corners) {
      await this.tap(corner);
      if (this.reloads) await this.reload().then(() => this.tap(RESUME));
    }
    await photograph(this.page, "contest-play");
    await this.page.clock.runFor(1000 * seconds);
    await this.press("Menu", "Down", "Down", "Down", "Action");
    if (this.reloads) return this.reload();
    await this.press("Action");
    await this.tap(BOARD_DONE);
  }

  async send(): Promise<Chosen> {
    await photograph(this.page, "contest-entrant");
    const download = this.page.waitForEvent("download");
    await this.page.getByRole("button", { name: "Send result" }).tap();
    const file = await download;
    await this.press("OK");
    return {
      name: file.suggestedFilename(),
      mimeType: "",
      buffer: readFileSync(await file.path()),
    };
  }

  /** Collects files as the judge, and returns the lines of the report. */
  async collect(files: Chosen[]): Promise<string[]> {
    await this.press("Help and records");
    const chooser = this.page.waitForEvent("filechooser");
    await this.page.getByRole("button", { name: "Collect results" }).tap();
    await (await chooser).setFiles(files);
    const report = this.page.getByRole("dialog", { name: "Contest results" });
    await report.getByText(/^Took/).waitFor();
    await this.page.clock.runFor(PAUSE);
    await photograph(this.page, `contest-report-${files.length}`);
    const lines = await report.locator("#summary, li").allTextContents();
    await report.getByRole("button", { name: "Done" }).tap();
    await this.page.clock.runFor(PAUSE);
    return lines;
  }
}

function edited(file: Chosen, name: string, line: RegExp, replacement: string): Chosen {
  return { ...file, name, buffer: Buffer.from(file.buffer.toString().replace(line, replacement)) };
}

test("namesakes, a second sending, reloads and a shared phone all give the right ranking", async (t) => {
  const files = [];
  const first = await Phone.open(t);
  assert(await first.page.getByRole("button", { name: "Send result" }).isHidden());
  await first.name(ADD, "Ana");
  await first.playFor(2);
  files.push(await first.send());
  await first.name(RENAME, "Anna");
  await first.playFor(20);
  files.unshift(await first.send());

  const reloading = await Phone.open(t, true);
  await reloading.name(ADD, "Anna");
  await reloading.playFor(12);
  files.push(await reloading.send());

  const shared = await Phone.open(t);
  await shared.name(ADD, "Bo");
  await shared.playFor(9);
  await shared.name(ADD, "Cy");
  await shared.playFor(4);
  const cy = await shared.send();
  await shared.tap(FIRST_PLAYER);
  files.push(cy, await shared.send());
  assert.match(cy.name, /^CLASSB-Cy-\w{3}\.txt$/);

  const judge = await Phone.open(t);
  const report = await judge.collect([
    ...files,
    edited(cy, "forged.txt", /^result \S+/m, "result 59:59.00"),
    { name: "<b>notes.txt", mimeType: "", buffer: Buffer.from("text") },
  ]);
  assert.deepEqual(report.slice(0, 2), [
    "Took 5 results from 7 files: 4 new. 2 left out.",
    "Contest CLASSB: 4 entrants",
  ]);
  assert.match(report[2] ?? "", /^“forged.txt” was left out: it claims another result/);
  assert.match(report[3] ?? "", /^“<b>notes.txt” was left out: it is neither/);
  await photograph(judge.page, "contest-judge");
  const names = standingsIn(t, await stored(judge.page)).map((row) => row.split(" ")[0]);
  assert.deepEqual(names, ["Anna", "Anna", "Bo", "Cy"]);
});

test("the judge ranks 500 entrants and sees the largest contest, though the last code is mistyped", async (t) => {
  const phone = await Phone.open(t);
  await phone.name(ADD, "Kid");
  await phone.tap(PLAY);
  await phone.tap([80, 35]);
  await phone.page.clock.runFor(2000);
  await phone.press("Menu", "Down", "Down", "Down", "Action", "Action");
  const file = await phone.send();
  const files = Array.from({ length: 500 }, (_, index) =>
    edited(file, `${index}.txt`, /^entrant .*/m, `entrant ${index}`),
  );
  const judge = await Phone.open(t);
  assert.deepEqual(await judge.collect([...files, edited(file, "typo.txt", /CLASSB/, "CLASB")]), [
    "Took 501 results from 501 files: 501 new.",
    "Contest CLASSB: 500 entrants",
    "Contest CLASB: 1 entrant",
  ]);
  await photograph(judge.page, "contest-judge-500");
  const save = await stored(judge.page);
  assert.equal(standingsIn(t, save).length, 501);
  await judge.tap(BOARD_DONE);
  await judge.name(ADD, "Me");
  await judge.playFor(1);
  assert.match((await judge.send()).name, /^CLASSB-Me-/);
});

test("Send result offers the share sheet a text file", async (t) => {
  const phone = await Phone.open(t);
  await phone.name(ADD, "Bo");
  await phone.playFor(1);
  await phone.page.evaluate(
    "navigator.share = async ({ files: [file] }) => void (window.shared = `${file.type} ${file.name}`)",
  );
  await phone.press("Send result");
  assert.match(
    await phone.page.evaluate<string>("window.shared"),
    /^text\/plain CLASSB-Bo-\w+\.txt$/,
  );
});

test("a contest that a link opened stays left after a reload", async (t) => {
  const phone = await Phone.open(t);
  await phone.page.clock.runFor(PAUSE);
  assert.notEqual(await shown(phone.page), desktopShows(t, "attractor"));
  await phone.tap(LEAVE);
  await phone.reload();
  await until("the title", async () => (await shown(phone.page)) === desktopShows(t, "attractor"));
});

// What a test can see of the page, and of the desktop that it is compared with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestContext } from "node:test";

import type { Page } from "playwright-core";

import type { Point } from "../../../simulator/web/page/core.ts";
import { SCREEN, WRITING } from "../../../simulator/web/page/glass.ts";
import { TINTS } from "../../../simulator/web/page/view.ts";
import { built } from "../../emulator/rig/firmware.ts";
import { crc32 } from "../../emulator/rig/numbers.ts";
import { desktopToDo } from "../../emulator/rig/to-do.ts";
import type { Dump } from "../../emulator/rig/twin.ts";

export const SAVE = "palmetto.sav";

/** A place on the page, in CSS pixels. */
export interface Spot {
  x: number;
  y: number;
}

/** Gives a function that tells where a pixel of the screen or of the writing area is on the page. */
export async function locate(page: Page): Promise<(pixel: Point) => Spot> {
  const screen = (await page.locator("#screen").boundingBox()) ?? assert.fail("no screen");
  const writing = (await page.locator("#writing").boundingBox()) ?? assert.fail("no writing area");
  return ([x, y]) => {
    const [box, [left, top, width, height]] =
      y < WRITING[1] ? [screen, SCREEN] : [writing, WRITING];
    return {
      x: box.x + ((x - left + 0.5) * box.width) / width,
      y: box.y + ((y - top + 0.5) * box.height) / height,
    };
  };
}

/** The checksum that `dump` would give for pixels whose reds are within `slack` of the tints'. */
export function checksum(reds: number[], slack = 0): string {
  const luma = (red: number) => TINTS.findIndex(([tint = 0]) => Math.abs(tint - red) <= slack);
  const grays = reds.map((red) => 85 * luma(red));
  return crc32(Uint8Array.from(grays));
}

/** The checksum of what the canvas holds, at about the default contrast. */
export async function shown(page: Page): Promise<string> {
  const reds = await page.evaluate(() => {
    const image = document.querySelector("canvas")?.getContext("2d")?.getImageData(0, 0, 160, 160);
    return String.fromCharCode(...(image?.data.filter((_, at) => at % 4 === 0) ?? []));
  });
  return checksum([...Buffer.from(reds, "latin1")], 8);
}

export const message = async (page: Page) => (await page.textContent("#message")) ?? "";

export async function stored(page: Page): Promise<Buffer> {
  return Buffer.from(await page.evaluate((key) => localStorage.getItem(key) ?? "", SAVE), "base64");
}

export function store(page: Page, text: string): Promise<void> {
  return page.evaluate(([key, text]) => localStorage.setItem(key, text), [SAVE, text] as const);
}

/** To Do's list as JSON, as the desktop shows it with the page's stored data. */
export async function toDoItems(t: TestContext, page: Page): Promise<string> {
  const saved = await page.evaluate(() => localStorage.getItem("todo.sav") ?? "");
  return JSON.stringify((await desktopToDo(t, Buffer.from(saved, "base64")).twin.dump()).form);
}

function scratchFolder(t: TestContext): string {
  const folder = mkdtempSync(join(tmpdir(), "palmetto-browser-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Runs the desktop's command on a data folder that holds `save`. */
function palmetto(t: TestContext, save: Buffer | undefined, line: string[], input = ""): unknown {
  const folder = scratchFolder(t);
  if (save) writeFileSync(join(folder, SAVE), save);
  const command = built("release/palmetto", "make");
  return JSON.parse(execFileSync(command, [...line, "--data-dir", folder], { input }).toString());
}

/** The checksum of the desktop's screen as an app opens, or after a line of script. */
export function desktopShows(t: TestContext, app: string, save?: Buffer, line = ""): string {
  return (palmetto(t, save, ["play", "-", "--app", app], `${line}\ndump\n`) as Dump).screen;
}

/** The script line that gives the desktop the page's local time, which the launcher shows. */
export async function clockLine(page: Page): Promise<string> {
  const local = await page.evaluate(() => Date.now() - 60_000 * new Date().getTimezoneOffset());
  return `clock ${new Date(local).toISOString().slice(0, 19)}`;
}

/** The apps that the desktop finds records of in a save, with those records. */
export function recordsIn(t: TestContext, save: Buffer): Record<string, unknown[]> {
  const { apps } = palmetto(t, save, ["scores", "--json"]) as {
    apps: { app: string; records: unknown[] }[];
  };
  const scored = apps.filter(({ records }) => records.length > 0);
  return Object.fromEntries(scored.map(({ app, records }) => [app, records]));
}

/** Each row of each of Attractor's leaderboards in a save. */
export function standingsIn(t: TestContext, save: Buffer): string[] {
  const { apps } = palmetto(t, save, ["scores", "--json", "--app", "attractor"]) as {
    apps: { leaderboards: { standings: { name: string; texts: string[] }[] }[] }[];
  };
  const rows = apps.flatMap((app) => app.leaderboards.flatMap((board) => board.standings));
  return rows.map(({ name, texts }) => `${name} ${texts[0]}`);
}

/** What can be compared of two devices' saves. Their bytes differ, since each write names its device. */
export function contentsOf(t: TestContext, save: Buffer): unknown {
  return { length: save.length, scores: palmetto(t, save, ["scores", "--json"]) };
}

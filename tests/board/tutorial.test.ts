// The tutorial's app, in an image of its own.

import assert from "node:assert/strict";
import { homedir } from "node:os";
import { test } from "node:test";

import { PICO } from "../emulator/chips/index.ts";
import { Board } from "../emulator/rig/board.ts";
import { MAX_RAM, MAX_TUTORIAL_FLASH } from "../emulator/rig/budgets.ts";
import { loadFirmware } from "../emulator/rig/firmware.ts";
import { boot, calibrate } from "../emulator/rig/player.ts";
import { differences, photograph } from "../emulator/rig/screens.ts";

const FIRST_ICON = [26, 30] as const;
const COUNT_BUTTON = [80, 92] as const;

function screenAfterTap(board: Board, point: readonly [number, number]): Uint8Array {
  board.tap(point);
  board.run(1000);
  return board.panel.screen();
}

const skip = PICO !== "pico" && "the budget is for the first Pico";
test("the tutorial's image is within its budget of flash", { skip }, () => {
  const { length } = loadFirmware("st7796", "tally").image;
  assert(length <= MAX_TUTORIAL_FLASH, `it has ${length} bytes`);
});

test("an image names the files that can panic, but not the folders of the computer that built it", () => {
  const image = Buffer.from(loadFirmware("st7796", "tally").image);
  assert(image.includes("heapless-"));
  for (const folder of [`${homedir()}/`, "registry/src", "rustlib"]) {
    assert(!image.includes(folder), folder);
  }
});

test("an image has the code of the kinds of object that its apps use, and of no others", () => {
  const kinds = (program: string) => {
    const names = loadFirmware("st7796", program).elf.routines.map(({ name }) => name);
    const has = (kind: string) => names.some((name) => name.includes(`objects::${kind}::`));
    return ["title", "list", "field", "slider", "scroll_bar", "table"].filter(has);
  };
  assert.deepEqual(kinds("tally"), ["title"]);
  assert.deepEqual(kinds("palmetto"), ["title", "list", "field", "scroll_bar", "table"]);
});

test("Tally opens from the launcher, counts, and keeps its count through a power cut", (t) => {
  const board = boot(new Board(loadFirmware("st7796", "tally")));
  calibrate(board);
  photograph(board, "tally in the launcher");
  const none = screenAfterTap(board, FIRST_ICON);
  const one = screenAfterTap(board, COUNT_BUTTON);
  photograph(board, "tally");
  const changed = differences(none, one);
  assert(changed.length > 0 && changed.every(([, y]) => y >= 42 && y < 56), "the label changes");
  t.diagnostic(`all RAM: ${board.ram} bytes, of which code: ${board.firmware.elf.ramCode}`);
  assert(board.ram <= MAX_RAM, `${board.ram} bytes of RAM were used`);
  assert.deepEqual(differences(screenAfterTap(boot(board), FIRST_ICON), one), []);
});

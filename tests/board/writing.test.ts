// Handwriting, through the touch panel.

import assert from "node:assert/strict";
import { test } from "node:test";

import type { Point } from "../emulator/parts/touch.ts";
import { Board, TOUCH_KEYS } from "../emulator/rig/board.ts";
import { loadFirmware, PANELS } from "../emulator/rig/firmware.ts";
import { boot, calibratedBoard, play, type Player } from "../emulator/rig/player.ts";
import { photograph } from "../emulator/rig/screens.ts";
import { SILKSCREEN, strokeOf, WRITE_PAGE } from "../emulator/rig/strokes.ts";
import { SAVE_START } from "../emulator/rig/uf2.ts";

/** 20 ms. */
const STROKE_CYCLES = 2_500_000;
/** A quick writer's pen, which makes an M in a fifth of a second. */
const MILLIS_PER_PIXEL = 1.5;

const TO_DO_ICON: Point = [26, 30];
const NEW_BUTTON: Point = [18, 152];
const DONE_BUTTON: Point = [24, 146];

async function trace(player: Player, stroke: Point[]): Promise<void> {
  for (const [index, point] of stroke.entries()) await player.pen(index ? "move" : "down", point);
}

async function write(player: Player, text: string, corner: Point): Promise<void> {
  for (const character of text) {
    await trace(player, strokeOf(character, corner));
    await player.lift();
  }
}

/** Moves the pen at a steady speed, whether or not the firmware keeps up. */
function writeQuickly(board: Board, stroke: Point[]): void {
  stroke.forEach(([x, y], index) => {
    const [fromX, fromY] = stroke[index - 1] ?? [x, y];
    const steps = Math.max(Math.round(Math.hypot(x - fromX, y - fromY)), 1);
    for (let step = 1; step <= steps; step++) {
      board.penDown([fromX + ((x - fromX) * step) / steps, fromY + ((y - fromY) * step) / steps]);
      board.run(MILLIS_PER_PIXEL);
    }
  });
  board.penUp();
  board.run(120);
}

/** The panel's pixels below the screen, once it is still. */
function belowScreen(board: Board): Buffer {
  board.settle();
  const { width, rgba } = board.panel.picture();
  return Buffer.from(rgba.subarray(4 * width * width));
}

test("a word is written on the Write page, and each stroke is read within 20 ms", async (t) => {
  const board = boot(calibratedBoard("st75161"));
  await play(board, async (player) => {
    for (const text of ["Attractor", "Contest", "Write"]) {
      await player.tap(text);
      await player.wait(500);
    }
    let worst = 0;
    board.tracer.onReturn.add(({ name, cycles }) => {
      if (name === "input") worst = Math.max(worst, cycles);
    });
    await write(player, "pal~m", WRITE_PAGE);
    await player.wait(100);
    assert.equal(player.dump.keyboard?.text, "Palm");
    await player.expectSameScreen("writing");
    t.diagnostic(`the slowest stroke took ${worst} cycles`);
    assert(worst > 0 && worst <= STROKE_CYCLES, `${worst} cycles`);
  });
});

for (const panel of PANELS.filter((it) => it !== "st75161")) {
  test(`${panel}: a player's name is written on the silkscreen, which shows its marks`, () =>
    play(boot(calibratedBoard(panel)), async (player) => {
      const { board } = player;
      const print = belowScreen(board);
      const expectMark = (name: string) => {
        const isMarked = !belowScreen(board).equals(print);
        assert(isMarked, `${photograph(board, name)} has no mark`);
      };
      await player.pen("down", TOUCH_KEYS.home);
      expectMark("silkscreen icon");
      await player.lift();
      await write(player, "/", SILKSCREEN);
      expectMark("silkscreen command");

      for (const text of ["Attractor", "Contest"]) await player.tap(text);
      await write(player, "lap", SILKSCREEN);
      for (const text of ["Done", "Play"]) await player.tap(text);
      expectMark("silkscreen capital");
      await write(player, "pa~", SILKSCREEN);
      expectMark("silkscreen refusal");
      await trace(player, strokeOf("m", SILKSCREEN));
      expectMark("silkscreen ink");
      await player.lift();
      assert.equal(player.dump.keyboard?.text, "Pam");
      await player.expectSameScreen("name from the silkscreen");
      assert(belowScreen(board).equals(print), "a mark was left behind");
      await player.tap("Done");
      await player.wait(100);
      assert.equal(player.dump.keyboard, null);
      assert.notEqual(player.dump.state.phase, "title");
    }));
}

test("a To Do item is written quickly on the silkscreen", () => {
  const board = new Board(loadFirmware("st7796", "todo"));
  board.flash.bytes.set(calibratedBoard("st7796").flash.bytes.subarray(SAVE_START), SAVE_START);
  boot(board);
  for (const point of [TO_DO_ICON, NEW_BUTTON]) {
    board.tap(point);
    board.run(500);
  }
  for (const character of "mail phil a palm lamp map") {
    writeQuickly(board, strokeOf(character, SILKSCREEN));
  }
  const picture = photograph(board, "to do from the silkscreen");
  board.tap(DONE_BUTTON);
  board.run(2000);
  const saved = Buffer.from(board.flash.bytes.subarray(SAVE_START));
  assert(saved.includes("Mail phil a palm lamp map"), picture);
});

// The To Do example, in an image of its own.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PICO } from "../emulator/chips/index.ts";
import type { Point } from "../emulator/parts/touch.ts";
import { Board } from "../emulator/rig/board.ts";
import { MAX_FRAME_CYCLES, MAX_RAM } from "../emulator/rig/budgets.ts";
import { loadFirmware } from "../emulator/rig/firmware.ts";
import { assertHasNoLog } from "../emulator/rig/log.ts";
import { crc32 } from "../emulator/rig/numbers.ts";
import { boot, calibratedBoard } from "../emulator/rig/player.ts";
import { firstCopy, record } from "../emulator/rig/saves.ts";
import { photograph } from "../emulator/rig/screens.ts";
import { desktopToDo, thousandItems } from "../emulator/rig/to-do.ts";
import { SAVE_START } from "../emulator/rig/uf2.ts";

const ICON: Point = [26, 30];

test("a thousand items open, scroll and change within the frame limit, and outlast a power cut", async (t) => {
  const saved = await thousandItems(t, firstCopy(calibratedBoard("st7796")));
  const board = new Board(loadFirmware("st7796", "todo"));
  board.flash.bytes.set(record("PLMC", saved), SAVE_START);
  boot(board);
  let [frame, worst] = [0, 0];
  board.tracer.onReturn.add(({ name, cycles }) => {
    worst = Math.max(worst, (frame += cycles));
    if (name === "draw") frame = 0;
  });

  const { twin } = desktopToDo(t, saved);
  const stroke = async (what: string, ...points: Point[]) => {
    worst = 0;
    points.forEach((point, index) => {
      board.penDown(point);
      board.run(150);
      if (point !== ICON) twin.send(`pen ${index ? "move" : "down"} ${point.join(" ")}\nwait 150`);
    });
    board.penUp();
    board.run(1200);
    twin.send("pen up\nwait 1200");
    // The Pico 2's emulator does not count the real chip's cycles.
    if (PICO === "pico") {
      t.diagnostic(`${what}: ${worst} cycles`);
      assert(worst > 0 && worst <= MAX_FRAME_CYCLES, `${what} took ${worst} cycles`);
    }
    const picture = photograph(board, `to do ${what}`);
    assert.equal(crc32(board.panel.screen()), (await twin.dump()).screen, picture);
  };
  await stroke("opening", ICON);
  await stroke("checking off", [5, 35]);
  await stroke("dragging the rows", [60, 130], [60, 75]);
  await stroke("paging", [156, 110]);
  await stroke("dragging the bar", [156, 29], [156, 155]);
  assert(board.ram <= MAX_RAM, `${board.ram} bytes of RAM were used`);

  boot(board);
  twin.send("launch launcher\nlaunch todo");
  await stroke("opening again", ICON);
  assert.equal((await twin.dump()).state.count, 1000);
});

test("an image that is built without --log has no messages and no names", () => {
  assertHasNoLog(loadFirmware("st7796", "todo").image);
});

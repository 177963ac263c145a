// Flashes examples/own-board to each Pico with `palmetto build`, and runs it in the emulator.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { GPIOPinState } from "rp2040js";

import { PICO_NAMES, type PicoName, PICOS } from "../emulator/chips/index.ts";
import { Board } from "../emulator/rig/board.ts";
import { Elf } from "../emulator/rig/elf.ts";
import { TARGET } from "../emulator/rig/firmware.ts";
import { crc32 } from "../emulator/rig/numbers.ts";
import { boot } from "../emulator/rig/player.ts";
import { differences, photograph } from "../emulator/rig/screens.ts";
import { pin } from "../emulator/rig/spi.ts";
import { readUf2 } from "../emulator/rig/uf2.ts";
import { build, ROOT } from "./commands.ts";

const BUZZER = 3;

/** Flashes a folder that stands for this model's drive, and returns a board with what was copied there. */
function flash(pico: PicoName, drive: string): Board {
  const { boardId, target } = PICOS[pico];
  writeFileSync(join(drive, "INFO_UF2.TXT"), `Board-ID: ${boardId}\n`);
  build(join(ROOT, "examples/own-board"), "pico", "--flash", "--drive", drive);
  const image = readUf2(readFileSync(join(drive, "palmetto.uf2")), pico);
  const elf = new Elf(readFileSync(join(TARGET, target, "firmware/own-board")));
  return new Board({ pico, panel: "own", elf, image });
}

for (const pico of PICO_NAMES) {
  test(`${pico}: Tally runs on a board of the maker's own, which clicks, saves, sleeps and shows a crash`, (t) => {
    const drive = mkdtempSync(join(tmpdir(), "palmetto drive "));
    t.after(() => rmSync(drive, { recursive: true }));
    const board = flash(pico, drive);

    const afterAction = () => {
      board.press("action");
      board.run(1000);
      assert(board.resting);
      return crc32(board.panel.screen());
    };
    boot(board);
    const none = afterAction();
    const buzzer = pin(board.chip, BUZZER);
    assert.equal(buzzer.value, GPIOPinState.Low);
    const edges: number[] = [];
    buzzer.addListener(() => edges.push(board.now));
    const one = afterAction();
    const [start = NaN, end = NaN] = edges;
    assert.equal(edges.length, 2, "a press must switch the buzzer on and off");
    assert(end - start > 2 && end - start < 50, `a click of ${end - start} ms`);
    photograph(board, "tally");
    assert.notEqual(none, one);
    boot(board);
    afterAction();
    assert(![none, one].includes(afterAction()), "the count was not kept");
    const before = board.panel.screen();
    board.chip.hardFault();
    board.run(2500);
    assert(differences(before, board.panel.screen()).length > 1000, "there is no crash screen");
  });
}

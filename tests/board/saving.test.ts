// Kept games, the migration of old flash, and what the player sees and does while the flash is written.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { SECTOR } from "../emulator/parts/flash.ts";
import { SIDE } from "../emulator/parts/panel.ts";
import type { Board } from "../emulator/rig/board.ts";
import { endGame, isPlaying, tapEveryButton } from "../emulator/rig/bots.ts";
import { MAX_FRAME_CYCLES } from "../emulator/rig/budgets.ts";
import { NANOS } from "../emulator/rig/chip.ts";
import { crc32, Dice } from "../emulator/rig/numbers.ts";
import { boot, calibratedBoard, center, newBoard, play } from "../emulator/rig/player.ts";
import { fill, firstCopy, record } from "../emulator/rig/saves.ts";
import { Twin } from "../emulator/rig/twin.ts";
import { FLASH_BYTES, SAVE_START } from "../emulator/rig/uf2.ts";

function untilWriting(board: Board): void {
  const { operations } = board.flash;
  board.runUntil("a write", () => board.flash.operations > operations, 3000, 0.2);
}

for (const [game, start, longestMove] of [
  ["Button Madness", "Short Game", 10],
  ["Egg Toss", "Play", 400],
  ["Attractor", "Play", 8000],
] as const) {
  test(`${game}, switched off at many pauses, reaches the result of the uncut game`, (t) =>
    play(boot(calibratedBoard("st75161")), async (player) => {
      // This twin gets the same play as the board, but is only paused where the board loses power.
      const uncut = new Twin(player.board.seed);
      t.after(() => uncut.close());
      player.echo = uncut;
      await player.tap(game);
      await player.tap(start);
      // Egg Toss waits for a move. Its taps on Throw then outlast each countdown, and soon lose the game.
      if (game === "Egg Toss") await player.tap([4, 60]);
      const tapsPerCut = { "Button Madness": 6, "Egg Toss": 7, Attractor: 1 }[game];
      const dice = new Dice();
      let cuts = 0;
      for (; ; cuts++) {
        for (let taps = tapsPerCut; taps > 0 && !player.dump.alert; taps--) {
          const button = player.dump.form.objects.find((it) => it.kind === "button" && it.enabled);
          await player.tap(button ? center(button) : [80, 80]);
          await player.wait(dice.between(0.7 * longestMove, longestMove));
        }
        if (player.dump.state.phase === "over" || player.dump.state.ending) break;
        await player.press("menu");
        await player.waitForSave();
        player.echo = undefined;
        await player.powerCycle();
        await player.pen("down", center(player.find("Resume")));
        await player.act(
          ["pen up"],
          () => player.board.penUp(),
          () => {
            uncut.send("key down menu\nkey up menu");
            player.echo = uncut;
          },
        );
        await player.expectSameScreen(`${game} resumed`);
      }
      assert(cuts >= 2, `it was cut only ${cuts} times`);
      await player.expectSameScreen(`result of a resumed ${game}`);
      const { state, screen } = await uncut.dump();
      assert.deepEqual([player.dump.state, player.dump.screen], [state, screen]);
    }));
}

test("a game resumes after a power cut in mid-play", () =>
  play(boot(calibratedBoard("st75161")), async (player) => {
    await player.tap("Button Madness");
    await player.tap("Short Game");
    for (let taps = 0; taps < 5; taps++) {
      const button = player.dump.form.objects.find((it) => it.kind === "button" && it.enabled);
      assert(button);
      await player.tap(center(button));
    }
    // The board's last autosave is older than its twin's, so their clocks and targets differ afterwards.
    // The form's title, its number and the count of its buttons do not.
    const counts = () =>
      player.board.panel
        .screen()
        .filter((_, at) => at < 26 * SIDE && at % SIDE < (at < 15 * SIDE ? 120 : 68));
    await player.wait(25_000);
    const before = counts();
    await player.powerCycle();
    await player.tap("Resume");
    await player.wait(1000);
    assert(player.dump.state.forms_done);
    assert.deepEqual(counts(), before);
  }));

test("autosaves in a full save erase nothing, write a few pages, and keep frames within the limit", (t) =>
  play(boot(fill(calibratedBoard("st75161"), 1500)), async (player) => {
    const { board } = player;
    await player.tap("Attractor");
    await player.tap("Play");
    for (const corner of [
      [20, 135],
      [80, 28],
      [140, 135],
    ] as const) {
      await player.tap([...corner]);
    }
    const millisAwake = () => board.now - board.chip.sleptNanos / NANOS;
    let [frame, worst, lastDrawn, stall] = [0, 0, millisAwake(), 0];
    board.tracer.onReturn.add(({ name, cycles }) => {
      worst = Math.max(worst, (frame += cycles));
      if (name !== "draw") return;
      stall = Math.max(stall, millisAwake() - lastDrawn);
      [frame, lastDrawn] = [0, millisAwake()];
    });
    for (const save of ["first", "second"]) {
      const { operations } = board.flash;
      stall = 0;
      await player.wait(25_000);
      const pages = board.flash.operations - operations;
      t.diagnostic(`the ${save} save: ${pages} pages, and a frame waits ${stall.toFixed(0)} ms`);
      assert(isPlaying(player.dump) && pages > 0 && pages <= 6, `${pages} pages were written`);
    }
    assert.equal(Math.max(...board.flash.wear), 0);
    assert(worst <= MAX_FRAME_CYCLES, `a frame took ${worst} cycles`);
  }));

test("a result is drawn, and its tones are played, before it is written", () =>
  play(boot(calibratedBoard("st75161")), async (player) => {
    const { board } = player;
    await player.tap("Button Madness");
    await player.tap("Short Game");
    const ended = await tapEveryButton(player, "pen");
    untilWriting(board);
    await player.wait(0);
    assert.equal(crc32(board.panel.screen()), player.dump.screen);
    const notes = board.notes.filter(({ at }) => at > ended - 20);
    assert(notes.length >= 6 && notes.at(-1)?.hertz === 0, "the fanfare is not over");
  }));

test("a press that falls within an erase counts", () =>
  play(boot(calibratedBoard("st75161")), async (player) => {
    const { board } = player;
    // The next patch cannot go where it should, and the other bank needs erasing.
    board.flash.bytes.fill(0, SAVE_START + 64);
    board.chip.emulator.flash.set(board.flash.bytes.subarray(SAVE_START), SAVE_START);
    await player.tap("Prefs");
    await player.tap("Sound");
    untilWriting(board);
    assert.equal(Math.max(...board.flash.wear), 1, "there is no erase");
    await player.act(["key down home", "key up home"], () => {
      board.setKey("home", true);
      board.chip.after(80, () => board.setKey("home", false));
    });
    assert.equal(player.dump.app, "launcher");
    await player.expectSameScreen("launcher after a press in an erase");
  }));

test("with a full save no frame is over the limit, and a tap within a long write counts", () =>
  play(boot(fill(calibratedBoard("st75161"), 1500)), async (player) => {
    const { board } = player;
    let [frame, worst] = [0, 0];
    board.tracer.onReturn.add(({ name, cycles }) => {
      worst = Math.max(worst, (frame += cycles));
      if (name === "draw") frame = 0;
    });
    await player.tap("Attractor");
    await player.tap("Play");
    await player.wait(1500);
    assert(isPlaying(player.dump));
    // Junk fills the rest of the bank and leaves no room for a patch, so the next save is a whole copy.
    const bank = (FLASH_BYTES - SAVE_START) / 2;
    const junk = SAVE_START + 15 * SECTOR - 1400;
    board.flash.bytes.fill(0, junk, SAVE_START + bank);
    board.chip.emulator.flash.set(board.flash.bytes.subarray(SAVE_START), SAVE_START);
    await player.key("menu", true);
    untilWriting(board);
    await player.act(["key up menu", "pen down 80 140", "pen up"], () => {
      board.setKey("menu", false);
      board.chip.after(50, () => board.penDown([80, 140]));
      board.chip.after(130, () => board.penUp());
    });
    assert(
      board.flash.operations > 200 && isPlaying(player.dump),
      "the tap did not close the menu",
    );
    await endGame(player);
    await player.expectSameScreen("result with a full save");
    assert(worst <= MAX_FRAME_CYCLES, `a frame took ${worst} cycles`);
  }));

test("flash of layout 1 opens whole, and its first save takes all of it along", () => {
  const old = readFileSync(new URL("../fixtures/format-1-full.sav", import.meta.url));
  const board = newBoard("st75161");
  board.flash.bytes.set(record("PLMF", old), FLASH_BYTES - 3 * SECTOR);
  boot(board).press("action");
  board.run(1000);
  let entries = 0;
  for (let at = 6; at < old.length - 4; entries++) {
    const start = at + 12 + old.readUInt8(at);
    at = start + old.readUInt16LE(start - 2);
    assert(firstCopy(board).includes(old.subarray(start, at)), "an entry has been lost");
  }
  assert(entries > 10);
});

// Plays a board, and keeps its twin (the desktop's device, see twin.ts) in step.
//
// The pen and the buttons reach the firmware only through the models. The twin is given the same
// input, on the tick at which the firmware passed it to its core. The two must then agree to the
// pixel, even in the middle of a game, and bots can read the board's state from the twin.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import type { Point } from "../parts/touch.ts";
import { Board, type Key } from "./board.ts";
import { MAX_RAM } from "./budgets.ts";
import { RAM_BASE } from "./elf.ts";
import { loadFirmware, type PanelName } from "./firmware.ts";
import { crc32 } from "./numbers.ts";
import { photograph, picturePath, TARGETS, targetShown } from "./screens.ts";
import type { Call } from "./tracer.ts";
import { type Dump, type FormObject, Twin } from "./twin.ts";
import { SAVE_START } from "./uf2.ts";

export const TICK_MILLIS = 10;
/** The least time between two movements of one finger. */
const QUICKEST_MILLIS = 30;
/** Long enough for a save, with an erase at its slowest. */
const SAVE_MILLIS = 1000;

/** Powers the board up, and runs it until its first screen is still. */
export function boot(board: Board): Board {
  board.powerUp();
  awaitFirstScreen(board);
  return board;
}

export function awaitFirstScreen(board: Board): void {
  const drawn = board.tracer.returns;
  board.runUntil(
    "the first screen",
    () => board.tracer.returns > drawn && board.bus.bytes > 6400,
    5000,
  );
  board.settle();
}

/** A board with nothing saved. */
export function newBoard(panel: PanelName): Board {
  return new Board(loadFirmware(panel));
}

/** Taps the calibration targets. A capacitive panel needs no calibration, and must show no target. */
export function calibrate(board: Board): void {
  for (const target of board.layout.capacitive ? [] : TARGETS) {
    assert.deepEqual(targetShown(board), target);
    board.tap(target);
  }
  board.run(SAVE_MILLIS);
  assert.equal(targetShown(board), undefined);
}

const calibrations = new Map<PanelName, Uint8Array>();

/** A board that has been calibrated before, and is switched off. */
export function calibratedBoard(panel: PanelName): Board {
  let saved = calibrations.get(panel);
  if (!saved) {
    const first = boot(newBoard(panel));
    calibrate(first);
    calibrations.set(panel, (saved = first.flash.bytes.slice(SAVE_START)));
  }
  const board = newBoard(panel);
  board.flash.bytes.set(saved, SAVE_START);
  return board;
}

export function center({ bounds: [x, y, width, height] }: FormObject): Point {
  return [x + (width >> 1), y + (height >> 1)];
}

/** Runs `session` on a board that shows its launcher, and then checks the budget of RAM. */
export async function play<T>(board: Board, session: (player: Player) => Promise<T>): Promise<T> {
  const player = new Player(board);
  try {
    await player.wait(0);
    const result = await session(player);
    assert(board.ram <= MAX_RAM, `${board.ram} bytes of RAM were used`);
    return result;
  } finally {
    await player.leave();
  }
}

export class Player {
  /** The twin's state, as of the last wait. */
  dump!: Dump;
  /** Called for each frame that the board draws, with the twin's state at that frame. */
  onFrame: ((dump: Dump) => void) | undefined;
  /** A second twin, which is sent every script line that the first is. */
  echo: Twin | undefined;
  /** How often the core was given input when the player had made none. */
  strayInputs = 0;

  private readonly directory = mkdtempSync(join(tmpdir(), "palmetto-"));
  private twin: Twin;
  /** The player's actions that have not yet reached the board's core, as script lines. */
  private readonly undelivered: string[] = [];
  /** The input and time that the board's core has had and the twin has not, as script lines. */
  private readonly script: string[] = [];
  private cue: { line: string | undefined; then: () => void } | undefined;
  private readonly movedAt = new Map<string, number>();

  constructor(readonly board: Board) {
    this.twin = new Twin(board.seed, this.directory);
    board.tracer.onEntry.add(this.follow);
  }

  async leave(): Promise<void> {
    this.board.tracer.onEntry.delete(this.follow);
    await this.twin.close();
    rmSync(this.directory, { recursive: true });
  }

  /** Cuts the power and brings it back. The twin restarts with what it has saved. */
  async powerCycle(): Promise<void> {
    await this.twin.close();
    boot(this.board);
    this.script.length = 0;
    this.movedAt.clear();
    this.twin = new Twin(this.board.seed, this.directory);
    await this.wait(0);
  }

  async wait(millis: number): Promise<void> {
    this.board.run(millis);
    for (const line of this.script.splice(0)) {
      if (line === "dump") this.onFrame?.(await this.twin.dump());
      else for (const twin of [this.twin, this.echo]) twin?.send(line);
      if (this.cue && line === this.cue.line) this.cue.then();
    }
    this.dump = await this.twin.dump();
  }

  async waitUntil(what: string, done: (dump: Dump) => boolean, mostMillis = 10_000): Promise<void> {
    for (const end = this.board.now + mostMillis; !done(this.dump); await this.wait(20)) {
      assert(this.board.now < end, `waited ${mostMillis} ms for ${what}`);
    }
  }

  async waitForSave(): Promise<void> {
    await this.wait(SAVE_MILLIS);
    this.board.runUntil("the end of the save", () => this.board.resting);
  }

  /** Runs `action`, which must reach the core as these script lines. `then` is called once the twin has the last line. */
  async act(lines: string[], action: () => void, then = () => {}): Promise<void> {
    this.cue = { line: lines.at(-1), then };
    this.undelivered.push(...lines);
    action();
    const what = `the core to get: ${lines.join(", ")}`;
    this.board.runUntil(what, () => this.undelivered.length === 0, 1500);
    await this.wait(0);
    this.cue = undefined;
  }

  async key(key: Key, down: boolean): Promise<void> {
    if (down) await this.look();
    this.pace(this.board.hasKey(key) ? key : "pen");
    await this.act([this.board.lineFor(key, down)], () => this.board.setKey(key, down));
  }

  async press(key: Key): Promise<void> {
    await this.key(key, true);
    await this.key(key, false);
  }

  async pen(move: "down" | "move", at: Point): Promise<void> {
    if (move === "down") await this.look();
    this.pace("pen");
    await this.act([`pen ${move} ${at.join(" ")}`], () => this.board.penDown(at));
  }

  async lift(): Promise<void> {
    this.pace("pen");
    await this.act(["pen up"], () => this.board.penUp());
  }

  async tap(where: Point | string): Promise<void> {
    await this.pen("down", typeof where === "string" ? center(this.find(where)) : where);
    await this.lift();
  }

  find(text: string): FormObject {
    const found = this.dump.form.objects.find((it) => it.text === text && it.kind !== "title");
    assert(found, `"${this.dump.form.title}" has no "${text}"`);
    return found;
  }

  /** Requires the panel to show what the twin does, once the bus has caught up. */
  async expectSameScreen(name: string): Promise<void> {
    const { board } = this;
    for (const end = board.now + 1500; board.now < end; board.run(3)) {
      board.runUntil("the bus to rest", () => board.resting, 1500, 0.1);
      await this.wait(0);
      if (crc32(board.panel.screen()) === this.dump.screen) return;
    }
    const desktop = picturePath(board, `${name} on the desktop`);
    await this.wait(0);
    this.twin.send(`screenshot ${JSON.stringify(desktop)}`);
    assert.fail(`${photograph(board, name)} is not ${desktop}`);
  }

  /** Waits until no press could be ignored, as a person does who looks at what has come in front. */
  private async look(): Promise<void> {
    if (this.dump.guard_ms > 0) await this.wait(this.dump.guard_ms + TICK_MILLIS);
  }

  private pace(finger: string): void {
    const { board } = this;
    board.run((this.movedAt.get(finger) ?? 0) + QUICKEST_MILLIS - board.now);
    this.movedAt.set(finger, board.now);
  }

  private readonly follow = ({ name, parameters: [first, second] }: Call): void => {
    if (name === "advance") {
      // The compiler drops `self` from the parameters if it knows where the one device lies.
      const ticks = first >= RAM_BASE ? second : first;
      if (ticks > 0) this.script.push(`wait ${ticks * TICK_MILLIS}`);
    } else if (name === "input") {
      const line = this.undelivered.shift();
      if (line) this.script.push(line);
      else this.strayInputs++;
    } else if (this.onFrame) {
      this.script.push("dump");
    }
  };
}

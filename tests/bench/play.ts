// Measures the shipped images while bots play them.

import assert from "node:assert/strict";

import { SIDE } from "../emulator/parts/panel.ts";
import type { Point } from "../emulator/parts/touch.ts";
import type { Board } from "../emulator/rig/board.ts";
import {
  catchEggs,
  endGame,
  isPlaying,
  placeAttractors,
  returnToTitle,
  tapEveryButton,
} from "../emulator/rig/bots.ts";
import { NANOS } from "../emulator/rig/chip.ts";
import { crc32 } from "../emulator/rig/numbers.ts";
import { center, type Player } from "../emulator/rig/player.ts";
import type { Call } from "../emulator/rig/tracer.ts";
import type { Cost } from "../emulator/rig/reference.ts";
import type { Dump } from "../emulator/rig/twin.ts";

const EIGHT_EGGS_MILLIS = 5000;
/** How long each act of Egg Toss lasts, and when its storm begins. */
const [ACT_MILLIS, STORM_MILLIS] = [20_000, 200_000];
/** A fast player's pause in Button Madness, in which one hit's debris is still flying at the next. */
const MILLIS_BETWEEN_TAPS = 250;

export interface WorstFrame extends Cost {
  /** How long the game went on. */
  millis: number;
}

/** Finds a game's slowest frame. A frame is the core's work from the end of one `draw` to the end of the next. */
export async function worstFrame(board: Board, game: () => Promise<void>): Promise<WorstFrame> {
  const { tracer } = board;
  const began = board.now;
  let worst: Cost = { cycles: 0, stalled: 0, profile: [] };
  let [frame, stalled] = [0, 0];
  const count = ({ name, cycles, ...call }: Call) => {
    frame += cycles;
    stalled += call.stalled;
    if (name !== "draw") return;
    if (frame > worst.cycles) worst = { cycles: frame, stalled, profile: tracer.profile() };
    frame = stalled = 0;
    tracer.clearProfile();
  };
  tracer.clearProfile();
  tracer.onReturn.add(count);
  await game();
  tracer.onReturn.delete(count);
  return { ...worst, millis: board.now - began };
}

async function leaveGame(player: Player): Promise<void> {
  await player.expectSameScreen("end of a long game");
  if (isPlaying(player.dump)) await endGame(player);
  await returnToTitle(player, "pen");
  await player.expectSameScreen("title after a long game");
}

/** A frame that the board has drawn. */
interface Frame {
  dump: Dump;
  /** The time until the next frame began. */
  millis: number;
  /** Whether it differed from the last frame, and all of it reached the panel. */
  isShown: boolean;
  /** The time from the pen's latest contact before the frame until the frame's last byte. */
  sinceContact: number;
}

/** Calls `each` with every frame that is drawn during `game`. */
async function watchFrames(
  player: Player,
  each: (frame: Frame) => void,
  game: () => Promise<void>,
): Promise<void> {
  const { board } = player;
  // When each frame began, the checksum of the panel's screen then, and when the frame before had been sent.
  interface Start {
    at: number;
    held: string;
    sentAt: number;
    landedAt: number;
  }
  const starts: Start[] = [];
  let last: (Start & { dump: Dump }) | undefined;
  let shown = { bytes: -1, held: "" };
  let landedAt = board.landedAt;
  const look = ({ name }: { name: string }) => {
    if (name === "input") landedAt = board.landedAt;
    if (name !== "draw") return;
    const { bytes, busy, lastByteAt } = board.bus;
    if (bytes !== shown.bytes) shown = { bytes, held: crc32(board.panel.screen()) };
    starts.push({
      at: board.now,
      held: shown.held,
      sentAt: busy ? board.chip.now : lastByteAt,
      landedAt,
    });
  };
  await player.wait(0);
  board.tracer.onEntry.add(look);
  player.onFrame = (dump) => {
    const start = starts.shift() ?? assert.fail("a frame was not seen to begin");
    if (last) {
      each({
        dump: last.dump,
        millis: start.at - last.at,
        isShown: start.held === last.dump.screen && start.held !== last.held,
        sinceContact: start.sentAt - last.landedAt,
      });
    }
    last = { ...start, dump };
  };
  await game();
  await player.wait(0);
  player.onFrame = undefined;
  board.tracer.onEntry.delete(look);
}

/**
 * Plays a Long Game. Returns the longest time from the pen landing on a form's last button until the next
 * form is on the panel, and the frames a second of the slowest scene.
 */
export async function longButtonMadness(player: Player): Promise<{ change: number; rate: number }> {
  await player.tap("Long Game");
  const scenes = new Map<string, { frames: number; millis: number }>();
  let [change, forms] = [0, 0];
  const count = ({ dump, millis, isShown, sinceContact }: Frame) => {
    if (!isPlaying(dump)) return;
    const { forms_done = 0 } = dump.state;
    const sum = scenes.get(dump.form.title) ?? { frames: 0, millis: 0 };
    if (forms_done > forms) change = Math.max(change, sinceContact);
    else
      scenes.set(dump.form.title, {
        frames: sum.frames + Number(isShown),
        millis: sum.millis + millis,
      });
    forms = forms_done;
  };
  await watchFrames(player, count, async () => {
    await tapEveryButton(player, "pen", () => player.wait(MILLIS_BETWEEN_TAPS));
  });
  assert(change > 0 && scenes.size === 5, "not every scene was seen to follow another");
  await leaveGame(player);
  const rates = [...scenes.values()].map(({ frames, millis }) => frames / (millis / 1000));
  return { change, rate: Math.min(...rates) };
}

/** The time that a board's first frame takes to reach the panel, and that time divided by the bus time of its pixels alone. */
export function fullRepaint(board: Board): { millis: number; ratio: number } {
  const { returns } = board.tracer;
  let began = 0;
  const note = () => (began ||= board.chip.now);
  board.powerUp();
  board.tracer.onReturn.add(note);
  board.runUntil("the first frame", () => board.tracer.returns > returns, 5000, 0.01);
  board.tracer.onReturn.delete(note);
  const { bus, panel } = board;
  const [bytes, wire, pixels] = [bus.bytes, bus.wireMillis, panel.pixelsSent];
  board.runUntil("its last pixel", () => panel.pixelsSent - pixels >= SIDE ** 2, 1000, 0.01);
  const pixelBytes = SIDE ** 2 * (panel.rows > SIDE ? 8 : 1 / 4);
  const millis = board.chip.now - began;
  const ratio = millis / (((bus.wireMillis - wire) * pixelBytes) / (bus.bytes - bytes));
  board.settle();
  return { millis, ratio };
}

/**
 * Powers the board up, and returns the time until its panel is on and lit, and holds all of the first screen and
 * of any silkscreen.
 */
export function startTime(board: Board): number {
  board.powerUp();
  const { panel } = board;
  let pixels = Infinity;
  const note = ({ name }: Call) => {
    if (name === "draw") pixels = Math.min(pixels, panel.pixelsSent);
  };
  board.tracer.onReturn.add(note);
  const isShown = () =>
    panel.pixelsSent - pixels >= SIDE ** 2 &&
    panel.unwritten === 0 &&
    panel.isOn &&
    board.backlight > 0;
  board.runUntil("the first screen", isShown, 5000, 0.1);
  board.tracer.onReturn.delete(note);
  const millis = board.now;
  const first = crc32(panel.screen());
  board.settle();
  assert.equal(crc32(panel.screen()), first, "the first screen did not stay");
  return millis;
}

/** Plays Egg Toss with two eggs until `safeUntil`, then with eight until `done` or the game is over. */
async function juggle(player: Player, safeUntil: number, done: () => boolean): Promise<void> {
  await player.tap("Play");
  const hand = player.board.hasKey("left") ? "buttons" : "pen";
  await catchEggs(player, hand, 2, () => player.board.now > safeUntil);
  if (isPlaying(player.dump)) await catchEggs(player, hand, 8, done);
  await leaveGame(player);
}

/**
 * Plays Egg Toss with two eggs for `safeMillis`, and then with eight. Returns the frames a second while
 * eight eggs or more were flying. A frame counts if it differed from the last and all of it reached the panel.
 */
export async function longEggToss(player: Player, safeMillis: number): Promise<number> {
  const { board } = player;
  let [frames, millis] = [0, 0];
  const count = ({ dump, ...frame }: Frame) => {
    if (!isPlaying(dump) || (dump.state.eggs ?? []).length < 8) return;
    millis += frame.millis;
    frames += Number(frame.isShown);
  };
  const safeUntil = board.now + safeMillis;
  const enough = () => millis > EIGHT_EGGS_MILLIS;
  await watchFrames(player, count, async () => {
    for (let games = 0; !enough(); games++) {
      assert(games < 30, "the bot cannot keep eight eggs in the air");
      await juggle(player, safeUntil, enough);
    }
  });
  return frames / (millis / 1000);
}

/**
 * Plays Egg Toss until the game is lost, which must not be before the storm. Returns the frames a second of
 * the slowest 20 seconds, which are one act of the journey with its change of scenery.
 */
export async function wholeEggToss(player: Player): Promise<number> {
  const acts: { frames: number; millis: number }[] = [];
  let played = 0;
  const count = ({ dump, millis, isShown }: Frame) => {
    if (!isPlaying(dump)) return;
    const act = (acts[Math.floor(played / ACT_MILLIS)] ??= { frames: 0, millis: 0 });
    act.frames += Number(isShown);
    act.millis += millis;
    played += millis;
  };
  await watchFrames(player, count, async () => {
    await player.tap("Play");
    await catchEggs(player, player.board.hasKey("left") ? "buttons" : "pen", 1, () => false);
    await leaveGame(player);
  });
  assert(played > STORM_MILLIS, `the bot lost after ${played} ms, before the storm`);
  return Math.min(...acts.map(({ frames, millis }) => frames / (millis / 1000)));
}

/**
 * Keeps a large triangle and drags its corners about, for `millis` or until the game is lost. A triangle lasts
 * long enough to fill the field with points. A fourth attractor then joins it, whose fractal is slower to draw.
 */
export async function longAttractor(player: Player, millis: number): Promise<void> {
  const corners: Point[] = [
    [80, 22],
    [152, 152],
    [8, 152],
  ];
  await player.tap("Play");
  const end = player.board.now + millis;
  for (const corner of corners) await player.tap(corner);
  for (let round = 0; isPlaying(player.dump) && player.board.now < end; round++) {
    if (round === 24) corners.push([148, 40]);
    const { attractors = [] } = player.dump.state;
    const bare = corners.find(([x, y]) =>
      attractors.every((at) => Math.hypot(at[0] - x, at[1] - y) > 30),
    );
    const [x, y] = bare ?? attractors[round % attractors.length] ?? [80, 22];
    await player.pen("down", [x, y]);
    for (const step of [8, 16, 24, 16, 8, 0]) {
      await player.pen("move", [x < 80 ? x + step : x - step, y < 90 ? y + step : y - step]);
    }
    await player.lift();
    await player.wait(7000);
  }
  await leaveGame(player);
}

/** Builds a tetrahedron, then turns it and drags its corners about, for `millis` or until the game is lost. */
export async function longAttractorIn3d(player: Player, millis: number): Promise<void> {
  const drag = async ([x, y]: Point, ...steps: number[]) => {
    await player.pen("down", [x, y]);
    for (const step of steps) await player.pen("move", [x + step, y]);
    await player.lift();
  };
  const turn = (sign: number) => drag([80, 155], ...[16, 32, 48, 64].map((step) => sign * step));
  for (const text of ["Options", "3D", "OK", "Play"]) await player.tap(text);
  const end = player.board.now + millis;
  await placeAttractors(player, "pen");
  await turn(1);
  await player.tap([140, 100]);
  for (let round = 0; isPlaying(player.dump) && player.board.now < end; round++) {
    const { attractors = [] } = player.dump.state;
    const corner = attractors[round % attractors.length] ?? [80, 80];
    await drag(corner, ...[8, 16, 8, 0].map((step) => (corner[0] < 80 ? step : -step)));
    if (isPlaying(player.dump)) await turn(round % 2 ? 1 : -1);
    await player.wait(7000);
  }
  await leaveGame(player);
}

/** The longest time from the pen touching a button until the pressed button is on the panel. */
export async function pressLatency(player: Player): Promise<number> {
  const { board } = player;
  let longest = 0;
  for (let press = 0; press < 10; press++) {
    // The presses fall at different points of a tick.
    await player.wait(101);
    const [landedAt, before] = [board.chip.now, player.dump.screen];
    await player.pen("down", center(player.find("Button Madness")));
    board.settle();
    longest = Math.max(longest, board.bus.lastByteAt - landedAt);
    await player.expectSameScreen("pressed icon");
    assert.notEqual(player.dump.screen, before);
    await player.pen("move", [80, 150]);
    await player.lift();
  }
  return longest;
}

/** The percentage of ten seconds for which the processor is awake. */
export function timeAwake(board: Board): number {
  board.settle();
  const [millis, slept] = [10_000, board.chip.sleptNanos];
  board.run(millis);
  return 100 * (1 - (board.chip.sleptNanos - slept) / NANOS / millis);
}

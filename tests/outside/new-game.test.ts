// A maker's first minutes: installs `palmetto` from a git URL, makes a game outside the checkout, and builds
// and plays it on all four hosts. The URL is the checkout's, so this tests the last commit.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";

import { Core } from "../../simulator/web/page/core.ts";
import { Board } from "../emulator/rig/board.ts";
import { hotCodeInFlash } from "../emulator/rig/code-in-ram.ts";
import { Elf } from "../emulator/rig/elf.ts";
import { TARGET } from "../emulator/rig/firmware.ts";
import { crc32 } from "../emulator/rig/numbers.ts";
import { boot, calibrate } from "../emulator/rig/player.ts";
import { copyAndPatches } from "../emulator/rig/saves.ts";
import { photograph } from "../emulator/rig/screens.ts";
import { readUf2 } from "../emulator/rig/uf2.ts";
import { attempt, CROSS_PATH, ROOT, run } from "./commands.ts";

/** Action is pressed twice a second: for Play, for two floors that land, and for one that misses. */
const PRESSES = 4;
const PAUSE_MILLIS = 500;
const ENDING_MILLIS = 3000;

const folder = mkdtempSync(join(tmpdir(), "palmetto maker "));
after(() => rmSync(folder, { recursive: true }));
const crate = join(folder, "stacker");
const palmetto = join(folder, "bin/palmetto");

/** Node and make fail on this PATH, and these RUSTFLAGS would break every host's link. */
const env = {
  PATH: [join(folder, "bin"), CROSS_PATH].join(delimiter),
  RUSTFLAGS: "-Clink-arg=--no-such-flag",
};
const build = (...flags: string[]) =>
  run(palmetto, ["build", ...flags], { cwd: join(crate, "src"), env });
const desktop = (flags: string[], input = "") =>
  run("cargo", ["run", "--", ...flags], { cwd: crate, input });

interface Dump {
  screen: string;
  state: { phase: string; record: number | null };
}

function dumpAfter(script: string, ...flags: string[]): Dump {
  const play = ["play", "-", "--app", "stacker", "--seed", "1", ...flags];
  return JSON.parse(desktop(play, `${script}\ndump`)) as Dump;
}

/** The game's record, once the desktop has imported these saves of another host's. */
function recordIn(...saves: Buffer[]): number | null {
  const data = mkdtempSync(join(folder, "data-"));
  const file = join(folder, "imported.sav");
  for (const save of saves) {
    writeFileSync(file, save);
    desktop(["import", file, "--data-dir", data]);
  }
  return dumpAfter("", "--data-dir", data).state.record;
}

const playOnDesktop = () =>
  dumpAfter(`${`wait ${PAUSE_MILLIS}\npress action\n`.repeat(PRESSES)}wait ${ENDING_MILLIS}`);

before(() => {
  // Cargo assumes that the files of a git checkout never change, so it would take our crates from any earlier
  // commit that was built in the same folder. The install has its own folder, and ours are cleaned out of it.
  const own = ["--target-dir", join(TARGET, "install")];
  run("cargo", ["clean", "--workspace", ...own], { cwd: ROOT });
  const source = ["--git", pathToFileURL(ROOT).href, "--locked", "palmetto"];
  run("cargo", ["install", "--debug", ...source, "--root", folder, ...own], { cwd: folder });
  for (const name of ["node", "npm", "npx", "make"]) {
    writeFileSync(join(folder, "bin", name), "#!/bin/sh\nexit 127\n", { mode: 0o755 });
  }
  run(palmetto, ["new", "stacker", "--game"], { cwd: folder, env });
  // The game's own target folder is the checkout's, so that other crates are compiled only once.
  symlinkSync(TARGET, join(crate, "target"));
  rmSync(join(TARGET, "palmetto"), { recursive: true, force: true });
});

test("the game depends on the git URL, and its own test passes", () => {
  assert.match(readFileSync(join(crate, "Cargo.toml"), "utf8"), /palmetto-app = \{ git = "file:/);
  assert.match(run("cargo", ["test"], { cwd: crate }), /test result: ok\. [1-9]/);
});

test("it plays to a record on the desktop", () => {
  assert.equal(playOnDesktop().state.record, 2);
});

test("its site plays to the same screen", async () => {
  const site = build("web");
  assert(site.endsWith("stacker/target/palmetto/stacker-web"), site);
  assert.match(readFileSync(join(site, "index.html"), "utf8"), /<title>Stacker</);
  const core = await Core.start(readFileSync(join(site, "palmetto.wasm")), 1n);
  assert(core.launch("stacker"));
  for (let press = 0; press < PRESSES; press++) {
    core.advance(PAUSE_MILLIS / 10);
    for (const kind of ["key down", "key up"] as const) {
      core.input({ kind, key: "action" });
      core.advance(1);
    }
  }
  core.advance(ENDING_MILLIS / 10);
  core.draw();
  assert.equal(core.checksum(), playOnDesktop().screen);
});

test("it is flashed to a Pico, plays there, and keeps its record through a power cut", () => {
  const drive = join(folder, "RPI-RP2");
  mkdirSync(drive);
  writeFileSync(join(drive, "INFO_UF2.TXT"), "Board-ID: RPI-RP2\n");
  const path = build("pico", "--board", "st75161", "--flash", "--drive", drive);
  assert(path.endsWith("stacker/target/palmetto/stacker-st75161.uf2"), path);
  const elf = new Elf(readFileSync(join(TARGET, "thumbv6m-none-eabi/firmware/stacker")));
  assert.deepEqual(hotCodeInFlash(elf), []);
  const image = readUf2(readFileSync(join(drive, "palmetto.uf2")), "pico");
  const board = boot(new Board({ pico: "pico", panel: "st75161", elf, image }));
  calibrate(board);

  const screenAfter = (millis: number) => {
    board.run(millis);
    return crc32(board.panel.screen());
  };
  const open = () => {
    board.tap([26, 30]);
    return screenAfter(1000);
  };
  const title = open();
  const screens = new Set([title]);
  for (let press = 0; press < PRESSES; press++) {
    board.setKey("action", true);
    board.run(40);
    board.setKey("action", false);
    screens.add(screenAfter(PAUSE_MILLIS - 40));
  }
  assert.equal(screens.size, 1 + PRESSES, "the game does not move");
  board.run(ENDING_MILLIS);
  photograph(board, "a new game's end");
  boot(board);
  assert.notEqual(open(), title, "the title shows no record");
  assert.equal(recordIn(...copyAndPatches(board)), 2);
});

test("it plays to a record on a Palm", () => {
  const path = build("palm");
  assert(path.endsWith("stacker/target/palmetto/stacker.prc"), path);
  const save = join(folder, "palm.sav");
  const waits = [...Array<number>(PRESSES).fill(PAUSE_MILLIS), ENDING_MILLIS].map(String);
  const player = ["run", "-p", "palmetto-palm-tests", "--bin", "press", "--"];
  const asInWorkspace = { CARGO_PROFILE_DEV_DEBUG: undefined };
  run("cargo", [...player, path, save, ...waits], { cwd: ROOT, env: asInWorkspace });
  assert.equal(recordIn(readFileSync(save)), 2);
});

test("a Palm gets no warning about sprites, and a missing creator id or a compile error is named", () => {
  const complaint = (expectedStatus: number) => {
    const { status, stderr } = attempt(palmetto, ["build", "palm"], { cwd: crate, env });
    assert.equal(status, expectedStatus, stderr);
    return stderr;
  };
  const edit = (file: string, from: RegExp, to: string) =>
    writeFileSync(join(crate, file), readFileSync(join(crate, file), "utf8").replace(from, to));
  assert.doesNotMatch(complaint(0), /is reduced/);
  edit("stacker.rcp", /^APPLICATION .*/m, "");
  assert.match(complaint(1), /stacker\.rcp: the \.rcp file needs a creator id/);
  edit("src/main.rs", /$/, "fn unfinished(");
  assert.match(complaint(1), /src\/main\.rs:\d+[^]*`stacker` did not compile/);
});

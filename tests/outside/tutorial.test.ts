// Builds the tutorial's app where a maker has it, beside the checkout, with the tutorial's commands.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { Core } from "../../simulator/web/page/core.ts";
import { Board } from "../emulator/rig/board.ts";
import { Elf } from "../emulator/rig/elf.ts";
import { built, TARGET } from "../emulator/rig/firmware.ts";
import { crc32 } from "../emulator/rig/numbers.ts";
import { boot } from "../emulator/rig/player.ts";
import { differences, photograph } from "../emulator/rig/screens.ts";
import { readUf2 } from "../emulator/rig/uf2.ts";

const ROOT = join(TARGET, "..");
const BOARD = "thumbv6m-none-eabi";

const folder = mkdtempSync(join(tmpdir(), "palmetto maker "));
after(() => rmSync(folder, { recursive: true }));
const crate = join(folder, "tally");
symlinkSync(ROOT, join(folder, "palmetto"));
cpSync(join(ROOT, "examples/tally"), crate, { recursive: true });
// The same versions of other crates, so that no new release of one can fail the test.
cpSync(join(ROOT, "Cargo.lock"), join(crate, "Cargo.lock"));
const edit = (file: string, from: string, to: string) =>
  writeFileSync(join(crate, file), readFileSync(join(crate, file), "utf8").replaceAll(from, to));
edit("Cargo.toml", '"../../', '"../palmetto/');
edit("tally.rcp", 'NAME "Tally"', 'NAME "A <b> & c"');

function attempt(command: string, flags: string[], input = "") {
  // Without debugging information, other crates are built as the workspace builds them, and so are reused.
  const env = { ...process.env, CARGO_TARGET_DIR: TARGET, CARGO_PROFILE_DEV_DEBUG: "false" };
  return spawnSync(command, flags, { cwd: crate, env, input, encoding: "utf8" });
}

function run(command: string, flags: string[], input = ""): string {
  const { status, stdout, stderr } = attempt(command, flags, input);
  assert.equal(status, 0, stderr);
  return stdout;
}

test("it runs on the desktop", () => {
  const script = 'launch tally\ntap "Count"\ndump';
  assert.match(run("cargo", ["run", "--", "play", "-"], script), /"count":1/);
});

test("it builds for the Pico", () => {
  run(join(ROOT, "scripts/cross"), [
    BOARD,
    "build",
    "--release",
    "--features",
    "pico",
    "--bin",
    "tally-pico",
  ]);
  const elf = new Elf(readFileSync(join(TARGET, BOARD, "release/tally-pico")));
  assert(elf.routines.some(({ name }) => name.includes("tally::Tally")));
});

test("it runs on a board of the maker's own, which saves, sleeps and shows a crash", () => {
  const own = join(folder, "own-board");
  cpSync(join(ROOT, "examples/own-board"), own, { recursive: true });
  cpSync(join(ROOT, "Cargo.lock"), join(own, "Cargo.lock"));
  edit("../own-board/Cargo.toml", '"../../', '"../palmetto/');
  const flags = ["--release", "--features", "pico", "--manifest-path", join(own, "Cargo.toml")];
  run(join(ROOT, "scripts/cross"), [BOARD, "build", ...flags]);
  const path = join(TARGET, BOARD, "release/own-board");
  run(built("tools/bin/elf2uf2-rs", "make firmware"), [path, `${path}.uf2`]);
  const [elf, image] = [new Elf(readFileSync(path)), readUf2(readFileSync(`${path}.uf2`))];
  const board = new Board({ panel: "own", elf, image });

  const afterAction = () => {
    board.press("action");
    board.run(1000);
    assert(board.resting);
    return crc32(board.panel.screen());
  };
  boot(board);
  const [none, one] = [afterAction(), afterAction()];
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

test("it becomes a site, whose name stays text", async () => {
  const site = join(folder, "site");
  run("make", ["-C", "../palmetto", "web", `APP=${crate}`, `SITE=${site}`]);
  assert.match(readFileSync(join(site, "index.html"), "utf8"), /<title>A &#60;b&#62; &#38; c</);
  const core = await Core.start(readFileSync(join(site, "palmetto.wasm")), 0n);
  assert.deepEqual(core.appNames(), ["launcher", "prefs", "tally"]);
});

test("it becomes a Palm application", () => {
  run("make", ["-C", "../palmetto", "prc", `APP=${crate}`]);
  const header = readFileSync(join(TARGET, "prc/tally.prc")).toString("latin1", 0, 68);
  assert(header.startsWith("A <b> & c\0") && header.endsWith("applTaly"), header);
  rmSync(join(TARGET, "prc/tally.prc"));
});

test("a folder that is no app's crate is named", () => {
  const { status, stderr } = attempt("make", ["-C", "../palmetto", "web", `APP=${folder}`]);
  assert(status !== 0 && stderr.includes(`there is no ${folder}/Cargo.toml`), stderr);
});

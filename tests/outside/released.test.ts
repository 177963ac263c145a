// Programs that follow the manual of the last release must keep working. This builds that release's
// examples, among them the tutorial's app, against today's crates.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { TARGET } from "../emulator/rig/firmware.ts";
import { build, ROOT, run } from "./commands.ts";

const RELEASE = "b0415dd";

/** The upgrade steps of CHANGELOG.md that the examples need. A file is such as `todo/src/lib.rs`. */
const UPGRADE_STEPS: [file: string, from: string, to: string][] = [
  [
    "tally/src/bin/tally-web.rs",
    "&tally::MANIFEST, tally::Tally",
    "(&tally::MANIFEST, tally::Tally)",
  ],
  [
    "todo/src/bin/todo-web.rs",
    "&todo::MANIFEST, todo::ToDo",
    "(&todo::MANIFEST, todo::ToDo::default())",
  ],
  ["todo/src/categories.rs", "set_value(NAME_LIST, 1)", "choose_row(NAME_LIST, Some(1))"],
  [
    "todo/src/editor.rs",
    "set_value(TEXT_FIELD, text.0.len() as i16)",
    "set_caret(TEXT_FIELD, text.0.len())",
  ],
  [
    "todo/src/editor.rs",
    "set_value(priority_button(details.priority), 1)",
    "set_checked(priority_button(details.priority), true)",
  ],
  [
    "todo/src/editor.rs",
    "set_value(CATEGORY_TRIGGER, details.category.into())",
    "choose_row(CATEGORY_TRIGGER, Some(details.category.into()))",
  ],
  ["todo/src/editor.rs", "value(CATEGORY_TRIGGER)", "chosen_row(CATEGORY_TRIGGER).unwrap_or(0)"],
  ["todo/src/editor.rs", "value(DUE_TRIGGER)", "chosen_row(DUE_TRIGGER).unwrap_or(0)"],
  ["todo/src/lib.rs", "value(FILTER_TRIGGER) as usize", "chosen_row(FILTER_TRIGGER).unwrap_or(0)"],
  ["todo/src/lib.rs", "os.value(SHOW_BOX)", "u8::from(os.is_checked(SHOW_BOX))"],
  [
    "todo/src/lib.rs",
    "set_value(SHOW_BOX, shows_done.into())",
    "set_checked(SHOW_BOX, shows_done)",
  ],
  ["todo/src/lib.rs", "set_value(", "choose_row("],
  [
    "todo/src/lib.rs",
    "filter.map_or(0, |category| i16::from(category) + 1)",
    "Some(filter.map_or(0, |category| usize::from(category) + 1))",
  ],
];

const BINARIES = {
  pico: ["own-board", "tally", "thermostat", "todo"],
  web: ["tally", "todo"],
  palm: ["tally", "todo"],
};

const FOLDER = join(TARGET, "released-examples");

const runThere = (command: string, ...flags: string[]) =>
  run(command, flags, { cwd: FOLDER, env: { CARGO_TARGET_DIR: TARGET } });

function edit(file: string, from: string, to: string): void {
  const text = readFileSync(join(FOLDER, file), "utf8");
  assert(text.includes(from), `${file} of ${RELEASE} has no ${from}`);
  writeFileSync(join(FOLDER, file), text.replaceAll(from, to));
}

/** Makes FOLDER a workspace of the released examples, with the checkout's versions of other crates. */
function checkOutExamples(): void {
  const isKnown = spawnSync("git", ["cat-file", "-e", RELEASE], { cwd: ROOT }).status === 0;
  assert(isKnown, `This needs commit ${RELEASE}. In a shallow clone, run: git fetch --unshallow`);
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  const archive = join(FOLDER, "examples.tar");
  runThere("git", "-C", ROOT, "archive", "--output", archive, `${RELEASE}:examples`);
  runThere("tar", "-xmf", archive);
  rmSync(archive);

  const examples = readdirSync(FOLDER);
  for (const name of examples) edit(`${name}/Cargo.toml`, '"../../', '"../../../');
  for (const step of UPGRADE_STEPS) edit(...step);
  const workspace = `[workspace]\nresolver = "3"\nmembers = ${JSON.stringify(examples)}\n`;
  writeFileSync(join(FOLDER, "Cargo.toml"), workspace);
  cpSync(join(ROOT, "Cargo.lock"), join(FOLDER, "Cargo.lock"));
}

checkOutExamples();

test("the released examples build for the desktop, and their tests pass", () => {
  const printed = runThere("cargo", "test", "--workspace");
  assert.match(printed, /count_is_kept_until_a_reset_is_confirmed \.\.\. ok/);
});

for (const [host, examples] of Object.entries(BINARIES)) {
  test(`the released examples' ${host} binaries compile`, () => {
    for (const name of examples) build(join(FOLDER, name), host, "--clippy");
  });
}

test("a site does not tell where the checkout is that its crate depends on", () => {
  const site = build(join(FOLDER, "tally"), "web");
  const module = readFileSync(join(site, "palmetto.wasm"), "latin1");
  assert(module.includes("firmware/os/src/"), "no panic names its file");
  assert(!module.includes("/firmware/os/src/"), "a path has the checkout's folder");
});

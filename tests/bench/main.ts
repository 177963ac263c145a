// Prints the table of cycles and sizes, and fails if a figure is past its limit.
//
//   npm --prefix tests run bench [-- [--profile] [--only form|PANEL|desktop|watch]]

import { parseArgs } from "node:util";

import {
  MAX_FORM_CYCLES,
  MAX_FRAME_CYCLES,
  MAX_GAMES_FLASH,
  MAX_NEXT_FORM_MILLIS,
  MAX_RAM,
  MAX_START_MILLIS,
  MAX_TUTORIAL_FLASH,
} from "../emulator/rig/budgets.ts";
import { loadFirmware, PANELS } from "../emulator/rig/firmware.ts";
import { calibratedBoard, play, type Player } from "../emulator/rig/player.ts";
import { type Cost, measureReferenceForm } from "../emulator/rig/reference.ts";
import { fill } from "../emulator/rig/saves.ts";
import { measureDesktop } from "./desktop.ts";
import {
  fullRepaint,
  longAttractor,
  longAttractorIn3d,
  longButtonMadness,
  longEggToss,
  pressLatency,
  startTime,
  timeAwake,
  wholeEggToss,
  worstFrame,
} from "./play.ts";
import { atLeast, atMost, format, print } from "./table.ts";
import { measureWatch } from "./watch.ts";

/** How many functions `--profile` lists for each figure. */
const HOTTEST = 12;
/** How long the bots play. A TFT gets less time, since its bus is many times slower to emulate. */
const MILLIS = {
  st75161: { eggToss: 60_000, attractor: 300_000 },
  tft: { eggToss: 0, attractor: 30_000 },
};
/** The room that is left in the otherwise full save, for the bots' scores. */
const SPARE_BYTES = 3000;

const { values: flags } = parseArgs({
  options: { profile: { type: "boolean" }, only: { type: "string" } },
});
if (flags.only && !["form", ...PANELS, "desktop", "watch"].includes(flags.only)) {
  console.error(`--only takes form, ${PANELS.join(", ")}, desktop or watch.`);
  process.exit(2);
}
const wants = (part: string) => (flags.only ?? part) === part;
const costs = new Map<string, Cost>();

function reportCost(figure: string, cost: Cost, limit: number): void {
  costs.set(figure, cost);
  atMost(figure, "cycles", cost.cycles, limit);
}

/** Prints another library's cycles. It runs from flash, so its stalls are the most it could gain from RAM. */
function printPeer(name: string, { cycles, stalled }: Cost): void {
  print(`  ${name}`, "cycles", format(cycles), `  (${format(stalled)} stalled)`);
}

console.log("Measured in the rp2040js emulator at 125 MHz. Flash stalls are counted.\n");
print("Figure", "Unit", "Measured", "Limit");
if (wants("form")) {
  const { ours, primitives, kolibri } = measureReferenceForm();
  reportCost("Reference form, redraw", ours.redraw, MAX_FORM_CYCLES.redraw);
  printPeer("embedded-graphics", primitives.redraw);
  printPeer("kolibri-embedded-gui", kolibri.redraw);
  reportCost("Reference form, press", ours.press, MAX_FORM_CYCLES.press);
  printPeer("embedded-graphics", primitives.press);
  printPeer("kolibri-embedded-gui", kolibri.press);
  const tutorial = loadFirmware("st7796", "tally").image.length;
  atMost("Flash, the tutorial's image", "bytes", tutorial, MAX_TUTORIAL_FLASH);
}

for (const panel of PANELS.filter(wants)) {
  console.log();
  const start = startTime(fill(calibratedBoard(panel), 0));
  atMost(`${panel}: power-on to the launcher`, "ms", start, MAX_START_MILLIS[panel]);
  const board = fill(calibratedBoard(panel), SPARE_BYTES);
  const millis = MILLIS[panel === "st75161" ? panel : "tft"];
  const repaint = fullRepaint(board);
  print(`${panel}: full repaint`, "ms", format(repaint.millis));
  atMost(`${panel}: full repaint / its pixels' bus time`, "", repaint.ratio, 1.25);
  await play(board, async (player) => {
    const game = async (name: string, bot: (player: Player) => Promise<void>, mode = "") => {
      await player.tap(name);
      board.settle();
      const worst = await worstFrame(board, () => bot(player));
      const seconds = Math.round(worst.millis / 1000);
      reportCost(`${panel}: worst frame, ${name}${mode}, ${seconds} s`, worst, MAX_FRAME_CYCLES);
      await player.press("home");
    };
    atMost(`${panel}: time awake on a still form`, "%", timeAwake(board), 5);
    atMost(`${panel}: pen contact to last byte`, "ms", await pressLatency(player), 50);
    let [rate, madness] = [0, { change: 0, rate: 0 }];
    await game("Button Madness", async () => {
      madness = await longButtonMadness(player);
    });
    atMost(
      `${panel}: last tap to the next form`,
      "ms",
      madness.change,
      MAX_NEXT_FORM_MILLIS[panel],
    );
    await game("Egg Toss", async () => {
      rate = await longEggToss(player, millis.eggToss);
    });
    // A whole game takes minutes to emulate, so only the board with the slowest repaint plays one.
    if (panel === "restouch35") {
      let slowest = 0;
      const whole = async () => {
        slowest = await wholeEggToss(player);
      };
      await game("Egg Toss", whole, " to the storm");
      atLeast(`${panel}: Egg Toss, slowest act`, "frames/s", slowest, 50);
    }
    await game("Attractor", () => longAttractor(player, millis.attractor));
    await game("Attractor", () => longAttractorIn3d(player, millis.attractor), " in 3D");
    atLeast(`${panel}: Button Madness, slowest scene`, "frames/s", madness.rate, 30);
    atLeast(`${panel}: Egg Toss with eight eggs`, "frames/s", rate, 50);
    atMost(`${panel}: flash, three games`, "bytes", board.firmware.image.length, MAX_GAMES_FLASH);
    atMost(`${panel}: all RAM`, "bytes", board.ram, MAX_RAM);
    print("  of which code", "bytes", format(board.firmware.elf.ramCode));
  });
}

if (wants("desktop")) measureDesktop();
if (wants("watch")) await measureWatch();

for (const [figure, { cycles, stalled, profile }] of flags.profile ? costs : []) {
  console.log(`\n${figure}: ${format(cycles)} cycles, ${format(stalled)} of them stalled`);
  for (const [name, spent] of profile.slice(0, HOTTEST)) {
    const share = `${Math.round((100 * spent) / cycles)}%`;
    console.log(`${format(spent).padStart(11)}${share.padStart(5)}  ${name.slice(0, 110)}`);
  }
}

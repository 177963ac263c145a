// Times `palmetto` and `palmetto-rc` by the wall clock. The times depend on the machine, so they have no limits.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";

import { built } from "../emulator/rig/firmware.ts";
import { recordingOf } from "../replay/recording.ts";
import { format, print } from "./table.ts";

const RUNS = 7;

type Job = [figure: string, line: string];

/** Prints each job's median time. The two jobs take turns, so that other load on the machine slows both alike. */
function compare(folder: string, command: string, jobs: [Job, Job]): void {
  const seconds = ([, line]: Job) => {
    const start = performance.now();
    execFileSync(built(`release/${command}`, "make"), line.split(" "), {
      cwd: folder,
      stdio: "pipe",
    });
    return (performance.now() - start) / 1000;
  };
  const runs = Array.from({ length: RUNS }, () => jobs.map(seconds));
  const median = (job: number) =>
    runs.map((run) => run[job] ?? NaN).sort((one, other) => one - other)[RUNS >> 1] ?? NaN;
  const [first, second] = [median(0), median(1)];
  print(jobs[0][0], "s", format(first));
  print(jobs[1][0], "s", format(second), `${format(second / first)}x`);
}

function form(id: number): string {
  const button = (row: number) => `BUTTON "Row ${row}" ID Row${row} AT (4 ${row * 7} AUTO AUTO)`;
  const buttons = Array.from({ length: 20 }, (_, row) => button(row)).join("\n");
  return `#define Form${id} ${id}\nFORM ID Form${id} AT (0 0 160 160)\nBEGIN\n${buttons}\nEND\n`;
}

/** Writes a file for each of many entrants, all with the try of a bot that lasts 70 s, and returns their names. */
function writeResults(folder: string, length: number): string[] {
  const run = (input: string, ...line: string[]) =>
    execFileSync(built("release/palmetto", "make"), line, { cwd: folder, input, stdio: "pipe" });
  const lines = readFileSync(recordingOf("attractor"), "utf8").split("\n");
  const play = lines.filter((line) => /^(wait|pen|key|type|seen|launch)\b/.test(line));
  const seed = lines.find((line) => line.startsWith("seed "))?.split(" ")[1] ?? "";
  run(play.join("\n"), "play", "-", "--seed", seed, "--data-dir", ".");
  run("", "result", "--data-dir", ".", "-o", "bot.txt");
  const result = readFileSync(join(folder, "bot.txt"), "utf8");
  return Array.from({ length }, (_, index) => {
    writeFileSync(join(folder, `${index}.txt`), result.replace(/^entrant .*/m, `entrant ${index}`));
    return `${index}.txt`;
  });
}

export function measureDesktop(): void {
  const folder = mkdtempSync(join(tmpdir(), "palmetto-"));
  const fractal = "fractal --preset sierpinski --points 2e8 -o a.png --threads";
  try {
    console.log(`\nMeasured on ${cpus().length} cores of ${cpus()[0]?.model ?? "this machine"}.\n`);
    compare(folder, "palmetto", [
      ["fractal, 200 million points, 1 thread", `${fractal} 1`],
      ["  2 threads", `${fractal} 2`],
    ]);
    const results = writeResults(folder, 500);
    compare(folder, "palmetto", [
      ["scores, 50 results of a contest", `scores ${results.slice(0, 50).join(" ")}`],
      ["  500 results", `scores ${results.join(" ")}`],
    ]);
    for (const length of [900, 9000]) {
      const forms = Array.from({ length }, (_, id) => form(id));
      writeFileSync(join(folder, `${length}.rcp`), forms.join(""));
    }
    compare(folder, "palmetto-rc", [
      ["palmetto-rc, 900 forms of 20 buttons", "-ro 900.rcp"],
      ["  9,000 forms", "-ro 9000.rcp"],
    ]);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

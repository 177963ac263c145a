// The two commands, by the wall clock. That depends on what else the machine does, so nothing fails.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";

import { built } from "../board/rig/firmware.ts";
import { format, print } from "./table.ts";

const RUNS = 3;

/** The shortest of a few runs, in seconds. */
function time(folder: string, command: string, line: string): number {
  const once = () => {
    const start = performance.now();
    execFileSync(built(`release/${command}`, "make"), line.split(" "), {
      cwd: folder,
      stdio: "pipe",
    });
    return (performance.now() - start) / 1000;
  };
  return Math.min(...Array.from({ length: RUNS }, once));
}

function form(id: number): string {
  const button = (row: number) => `BUTTON "Row ${row}" ID Row${row} AT (4 ${row * 7} AUTO AUTO)`;
  const buttons = Array.from({ length: 20 }, (_, row) => button(row)).join("\n");
  return `#define Form${id} ${id}\nFORM ID Form${id} AT (0 0 160 160)\nBEGIN\n${buttons}\nEND\n`;
}

export function measureDesktop(): void {
  const folder = mkdtempSync(join(tmpdir(), "palmetto-"));
  const fractal = (threads: number) =>
    time(
      folder,
      "palmetto",
      `fractal --preset sierpinski --points 2e8 --threads ${threads} -o a.png`,
    );
  const compile = (forms: number) => {
    writeFileSync(
      join(folder, "a.rcp"),
      Array.from({ length: forms }, (_, id) => form(id)).join(""),
    );
    return time(folder, "palmetto-rc", "-ro a.rcp");
  };
  try {
    console.log(`\nMeasured on ${cpus().length} cores of ${cpus()[0]?.model ?? "this machine"}.\n`);
    const [one, two] = [fractal(1), fractal(2)];
    print("fractal, 200 million points, 1 thread", "s", format(one));
    print("  2 threads", "s", format(two), `${format(one / two)}x`);
    const [small, large] = [compile(900), compile(9000)];
    print("palmetto-rc, 900 forms of 20 buttons", "s", format(small));
    print("  9,000 forms", "s", format(large), `${format(large / small)}x`);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

// Models the ring oscillator's divider and the crystal's start-up delay, which rp2040js lacks.
// The time that a board takes to start depends on both.

import { NANOS } from "../../rig/chip.ts";
import { hex } from "../../rig/violation.ts";
import type { Rp2040 } from "./chip.ts";

/** The offset of the ring oscillator's register DIV. */
export const RING_DIVIDER = 0x10;
/** The ring's rate before its divider, which is 16 after power-on: in a typical chip, and in the fastest. */
const RING_HERTZ = { typical: 16 * 6.5e6, most: 16 * 12e6 };
const MOST_CORE_HERTZ = 133e6;
const CRYSTAL = 0x40024000;

export function divideRingOscillator(chip: Rp2040, value: number): void {
  const password = 0xaa0;
  if ((value & ~31) !== password) chip.fail(`${hex(value)} is no divider of the ring oscillator`);
  const divider = value & 31 || 32;
  if (RING_HERTZ.most / divider > MOST_CORE_HERTZ) chip.fail("the ring oscillator may be too fast");
  chip.emulator.roscFreq = RING_HERTZ.typical / divider;
  chip.emulator.updateClocks();
}

/** Makes starting the crystal take as long as its register STARTUP says. In rp2040js it takes no time. */
export function delayCrystal(chip: Rp2040): void {
  const [control, status, startup, stable] = [0x00, 0x04, 0x0c, 1 << 31];
  const crystal = chip.emulator.findPeripheral(CRYSTAL);
  const write = crystal.writeUint32.bind(crystal);
  crystal.writeUint32 = (offset, value) => {
    const isStable = () => (crystal.readUint32(status) & stable) !== 0;
    const wasStable = isStable();
    write(offset, value);
    if (offset !== control || wasStable || !isStable()) return;
    const millis = (1000 * 256 * (crystal.readUint32(startup) & 0x3fff)) / chip.emulator.xoscFreq;
    if (millis < 1) chip.fail("the crystal gets less than 1 ms to start");
    chip.stall(millis * NANOS);
  };
}

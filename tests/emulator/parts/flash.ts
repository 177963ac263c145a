// The Pico's 2 MiB NOR flash, which keeps its bytes when the power goes.

import { FLASH_BYTES, SAVE_START } from "../rig/uf2.ts";
import { hex, refuse } from "../rig/violation.ts";

export const SECTOR = 4096;
const PAGE = 256;
const PAGE_MILLIS = 3;

export class Flash {
  readonly bytes = new Uint8Array(FLASH_BYTES).fill(0xff);
  /** How often each sector of the saved data has been erased. */
  readonly wear = new Array<number>((FLASH_BYTES - SAVE_START) / SECTOR).fill(0);
  /** How many erases and programs have begun. */
  operations = 0;
  /** The longest that a sector's erase may take. */
  eraseMillis = 400;

  private work: { offset: number; result: Uint8Array } | undefined;

  /** Flashes an image as the boot loader does, erasing only the sectors that it writes. */
  install(image: Uint8Array): void {
    this.bytes.fill(0xff, 0, Math.ceil(image.length / SECTOR) * SECTOR);
    this.bytes.set(image);
  }

  /** Begins an erase, and returns how long it takes. */
  erase(offset: number, count: number): number {
    this.begin("erase", offset, new Uint8Array(count).fill(0xff), SECTOR);
    for (let at = offset; at < offset + count; at += SECTOR) {
      const sector = (at - SAVE_START) / SECTOR;
      this.wear[sector] = (this.wear[sector] ?? 0) + 1;
    }
    return (count / SECTOR) * this.eraseMillis;
  }

  /** Begins to program, and returns how long it takes. A byte of FF is padding, and does nothing. */
  program(offset: number, data: Uint8Array): number {
    const result = data.map((byte, index) => byte & (this.bytes[offset + index] ?? 0));
    this.begin("program", offset, result, PAGE);
    const spoilt = data.findIndex((byte, index) => byte !== 0xff && byte !== result[index]);
    if (spoilt >= 0) refuse("flash", `a 0 cannot become 1 at ${hex(offset + spoilt)}`);
    return (data.length / PAGE) * PAGE_MILLIS;
  }

  finish(): void {
    if (this.work) this.bytes.set(this.work.result, this.work.offset);
    this.work = undefined;
  }

  /** Cuts the power, which leaves an erase or a program in progress half done. */
  losePower(): void {
    const { offset = 0, result = [] } = this.work ?? {};
    result.forEach((byte, index) => {
      if (index % 2) this.bytes[offset + index] = byte;
    });
    this.work = undefined;
  }

  private begin(what: string, offset: number, result: Uint8Array, unit: number): void {
    const range = `${what} of ${result.length} bytes at ${hex(offset)}`;
    if (offset % unit || result.length % unit) refuse("flash", `unaligned ${range}`);
    if (offset < SAVE_START || offset + result.length > FLASH_BYTES) {
      refuse("flash", `${range} is outside the saved data`);
    }
    this.operations++;
    this.work = { offset, result };
  }
}

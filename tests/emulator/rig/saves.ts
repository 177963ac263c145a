// Saved data and flash to start a board with.

import type { Board } from "./board.ts";
import { crc32 } from "./numbers.ts";
import { calibratedBoard } from "./player.ts";
import { SAVE_START } from "./uf2.ts";

const CAPACITY = 60 * 1024;
const HEADER = 16;
/** A save in flash is padded to a multiple of this. */
const BLOCK = 16;

const words = (...numbers: number[]) => Buffer.from(Uint32Array.from(numbers).buffer);
const checksum = (...parts: Buffer[]) => words(parseInt(crc32(Buffer.concat(parts)), 16));

/** Wraps saved data as the flash stores it. `kind` is `PLMC` for a whole copy, or `PLMF` for a copy in layout 1. */
export function record(kind: string, save: Buffer): Buffer {
  const header = Buffer.concat([Buffer.from(kind), words(save.length, 0)]);
  return Buffer.concat([header, checksum(header, save), save]);
}

/** The first copy in a board's flash, without its patches. */
export function firstCopy({ flash }: Board): Buffer {
  const bank = Buffer.from(flash.bytes.subarray(SAVE_START));
  return bank.subarray(HEADER, HEADER + bank.readUInt32LE(4));
}

/** The first copy in a board's flash, and then each of its patches. Each of them is a save. */
export function copyAndPatches(board: Board): Buffer[] {
  const [bank, saves] = [Buffer.from(board.flash.bytes.subarray(SAVE_START)), [] as Buffer[]];
  for (let at = 0; bank.toString("latin1", at, at + 4) === (at ? "PLMP" : "PLMC");) {
    const length = bank.readUInt32LE(at + 4);
    saves.push(bank.subarray(at + HEADER, at + HEADER + length));
    at += HEADER + BLOCK * Math.ceil(length / BLOCK);
  }
  return saves;
}

/** Flash with a calibrated board's calibration as the first release saved it: in slot 1, with no board's name. */
export function withNamelessCalibration(board: Board): Uint8Array {
  const save = firstCopy(board);
  const slot = save.indexOf(checksum(Buffer.from(board.firmware.panel)));
  save.writeUInt32LE(1, slot);
  // The app, the slot, the rule, the value's length, three readings and the stamp come before the entry's check.
  const [start, end] = [slot - 4, slot + 4 + 1 + 2 + 12 + 8];
  checksum(save.subarray(start, end)).copy(save, end, 0, 2);
  checksum(save.subarray(0, -4)).copy(save, save.length - 4);
  return record("PLMC", save);
}

/** Fills a calibrated board's save with small settings of another app, to within `spare` bytes of full. */
export function fill(board: Board, spare: number): Board {
  // A capacitive board has no calibration and so no save yet. Start from another board's.
  const saved = firstCopy(board.layout.capacitive ? calibratedBoard("st75161") : board);
  const parts = [saved.subarray(0, -4)];
  const size = 30;
  for (let length = saved.length; length + size + spare <= CAPACITY; length += size) {
    const slot = Math.imul(parts.length, 0x9e3779b1) >>> 0;
    // The app, the slot, the rule, the value's length and the value, and the stamp.
    const entry = Buffer.concat([
      checksum(Buffer.from("fill")),
      words(slot),
      Buffer.of(0, 9, 0),
      Buffer.alloc(9),
      words(1, 1),
    ]);
    parts.push(Buffer.concat([entry, checksum(entry).subarray(0, 2)]));
  }
  board.flash.bytes.fill(0xff, SAVE_START);
  board.flash.bytes.set(record("PLMC", Buffer.concat([...parts, checksum(...parts)])), SAVE_START);
  return board;
}

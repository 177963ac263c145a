// Follows calls of chosen functions from entry to return, and counts their cycles.

import type { Chip, Observer } from "./chip.ts";
import { type Elf, RAM_BASE } from "./elf.ts";
import { FLASH_BASE } from "./uf2.ts";

export interface Call {
  /** The last part of the function's path. */
  name: string;
  /** Registers r0 and r1 at the entry. */
  parameters: [number, number];
  /** Both are set when the call returns: all its cycles, and those spent waiting for the flash. */
  cycles: number;
  stalled: number;
}

/** The cycles spent in each function, in descending order. */
export type Profile = [name: string, cycles: number][];

/** Code lies within this many bytes of the start of the flash, or of the RAM. */
const SPAN = 1 << 19;

/** An address's index among the halfwords of flash and then of RAM. An address in the ROM gives a negative index. */
function halfwordAt(address: number): number {
  return (address >= RAM_BASE ? address - RAM_BASE + SPAN : address - FLASH_BASE) >> 1;
}

export class Tracer implements Observer {
  readonly onEntry = new Set<(call: Call) => void>();
  readonly onReturn = new Set<(call: Call) => void>();
  /** How many calls have returned. */
  returns = 0;

  /** For each halfword, the index of its function plus 1, or 0 outside any function. */
  private readonly owners = new Uint16Array(SPAN);
  /** For each halfword, 1 if a traced function starts there. */
  private readonly entries = new Uint8Array(SPAN);
  private readonly spent: Float64Array;
  private call: Call | undefined;
  private returnAddress = 0;
  private stack = 0;
  private enteredAt = 0;
  private stalledAt = 0;
  private owner = 0;
  private chargedAt = 0;

  constructor(
    private readonly elf: Elf,
    traced: RegExp,
  ) {
    this.spent = new Float64Array(elf.routines.length + 1);
    elf.routines.forEach(({ name, address, size }, index) => {
      const start = halfwordAt(address);
      this.owners.fill(index + 1, start, start + Math.max(size >> 1, 1));
      if (traced.test(name) && !name.includes("Thunk")) this.entries[start] = 1;
    });
    if (!this.entries.includes(1)) throw new Error(`no function is ${traced.source}`);
  }

  step(address: number, chip: Chip): void {
    const halfword = Math.max(halfwordAt(address), 0);
    if (this.call) {
      const owner = this.owners[halfword] ?? 0;
      if (owner !== this.owner) this.charge(owner, chip);
      if (address !== this.returnAddress || chip.core.SP !== this.stack) return;
      this.leave(this.call, chip);
    }
    if (this.entries[halfword]) this.enter(this.owners[halfword] ?? 0, chip);
  }

  /** Whether one of the traced functions is running. */
  get isInCall(): boolean {
    return this.call !== undefined;
  }

  abandonCall(): void {
    this.call = undefined;
  }

  /** Where the traced calls have spent their cycles since `clearProfile`. */
  profile(): Profile {
    const all: Profile = Array.from(this.spent, (cycles, owner) => [this.nameOf(owner), cycles]);
    return all.filter(([, cycles]) => cycles > 0).sort(([, one], [, other]) => other - one);
  }

  clearProfile(): void {
    this.spent.fill(0);
  }

  private enter(owner: number, { core, stalledCycles }: Chip): void {
    const [first = 0, second = 0] = core.registers;
    const name = this.nameOf(owner).replace(/.*::/, "");
    this.call = { name, parameters: [first, second], cycles: 0, stalled: 0 };
    this.stalledAt = stalledCycles;
    this.owner = owner;
    this.returnAddress = core.LR & ~1;
    this.stack = core.SP;
    this.enteredAt = this.chargedAt = core.cycles;
    for (const listener of this.onEntry) listener(this.call);
  }

  /** Adds the cycles since the last charge to the function that was running, and switches to `next`. */
  private charge(next: number, { core }: Chip): void {
    this.spent[this.owner] = (this.spent[this.owner] ?? 0) + core.cycles - this.chargedAt;
    this.owner = next;
    this.chargedAt = core.cycles;
  }

  private leave(call: Call, { core, stalledCycles }: Chip): void {
    call.cycles = core.cycles - this.enteredAt;
    call.stalled = stalledCycles - this.stalledAt;
    this.call = undefined;
    this.returns++;
    for (const listener of this.onReturn) listener(call);
  }

  private nameOf(owner: number): string {
    return this.elf.routines[owner - 1]?.name ?? "(no symbol)";
  }
}

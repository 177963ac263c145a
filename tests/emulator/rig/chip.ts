// An RP2040 from one reset to the next: rp2040js, extended to fail on accesses that the real
// chip would fault on, and to count the cycles spent waiting for flash.

import { RP2040, type Simulator } from "rp2040js";

import { RAM_BASE } from "./elf.ts";
import { FLASH_BASE, FLASH_BYTES } from "./uf2.ts";
import { hex, refuse } from "./violation.ts";
import { MISS_CYCLES, XipCache } from "./xip.ts";

/** The rig's unit of time is the millisecond, and the emulator's the nanosecond. */
export const NANOS = 1e6;

export const FLASH_INTERFACE = 0x18000;
export const BRANCH_TO_SELF = 0xe7fe;
const ROM_TABLES = 0x10;
const HARD_FAULT = 3;

/** Sees each instruction before it runs. */
export interface Observer {
  step(address: number, chip: Chip): void;
}

export class Chip extends RP2040 {
  declare readonly clock: Simulator["clock"];
  /** Whether the flash is mapped into memory. */
  executeInPlace = false;
  /** Whether the core is in WFI. */
  asleep = false;
  sleptNanos = 0;
  lowestStack = RAM_BASE + this.sram.length;
  /** How many stores the core has made. */
  stores = 0;
  observer: Observer | undefined;
  readonly cache = new XipCache();
  /** How many of the core's cycles were spent waiting for the flash. */
  stalledCycles = 0;

  private stallNanos = 0;
  private stopping = false;

  constructor() {
    super();
    const fail = (part: string, what: string) => this.fail(`${part}: ${what}`);
    const ignore = () => undefined;
    this.logger = { debug: ignore, info: ignore, warn: fail, error: fail };
    this.clkSys = this.roscFreq;
    // The chip starts with inputs enabled and pulled down.
    for (const pin of this.gpio) pin.padValue = 0x56;
  }

  /** Milliseconds since the reset. */
  get now(): number {
    return this.clock.nanos / NANOS;
  }

  after(millis: number, action: () => void): void {
    this.clock.createAlarm(action).schedule(millis * NANOS);
  }

  /** Stalls the core for this long after the current instruction. */
  stall(nanos: number): void {
    this.stallNanos += nanos;
  }

  /** Makes `run` return early. */
  stop(): void {
    this.stopping = true;
  }

  /** Continues at another address, as a debugger would. */
  jump(address: number, ...parameters: number[]): void {
    this.core.registers.set(parameters);
    this.core.PC = address;
    this.asleep = false;
  }

  hardFault(): void {
    this.core.exceptionEntry(HARD_FAULT);
    this.asleep = false;
  }

  run(millis: number): void {
    const { clock, core } = this;
    const { registers } = core;
    const end = clock.nanos + millis * NANOS;
    const untilAlarm = () => Math.min(clock.nanosToNextAlarm || 1000, end - clock.nanos);
    for (this.stopping = false; clock.nanos < end && !this.hasStopped();) {
      if (this.stallNanos > 0) {
        const nanos = Math.min(this.stallNanos, end - clock.nanos);
        this.stallNanos -= nanos;
        clock.tick(nanos);
      } else if (this.asleep) {
        // rp2040js's own WFI would run the handler even with interrupts masked.
        this.asleep = !(core.pendingInterrupts & core.enabledInterrupts || core.pendingSystick);
        const nanos = this.asleep ? untilAlarm() : 0;
        this.sleptNanos += nanos;
        clock.tick(nanos);
      } else {
        if (core.interruptsUpdated) core.checkForInterrupts();
        const address = core.PC & ~1;
        this.observer?.step(address, this);
        const { cycles } = core;
        core.executeInstruction();
        clock.tick(((core.cycles - cycles) * 1e9) / this.clkSys);
        const stack = registers[13] ?? 0;
        if (stack < this.lowestStack) this.lowestStack = stack;
        if (core.waiting) {
          core.waiting = false;
          this.asleep = true;
        } else if ((core.PC & ~1) === address && this.readUint16(address) === BRANCH_TO_SELF) {
          // An endless loop changes nothing, so skip to the next timed event.
          this.stall(untilAlarm());
        }
      }
    }
  }

  private hasStopped(): boolean {
    return this.stopping;
  }

  fail(what: string): never {
    refuse("RP2040", `${what}, near address ${hex(this.core.PC)}`);
  }

  // Each access first wraps its address to 32 bits. rp2040js adds a negative offset from a register
  // to its base without doing so.
  override readUint32(address: number): number {
    address >>>= 0;
    this.checkRead(address, 3);
    return super.readUint32(address);
  }

  override readUint16(address: number): number {
    address >>>= 0;
    // The quick way for the commonest access, the fetch of an instruction.
    if ((address & ~(FLASH_BYTES - 2)) === FLASH_BASE && this.executeInPlace) {
      this.readThroughCache(address);
      return this.flash16[(address - FLASH_BASE) >> 1] ?? 0;
    }
    if (address >>> 18 === RAM_BASE >>> 18 && !(address & 1)) {
      return this.sramView.getUint16(address - RAM_BASE, true);
    }
    this.checkRead(address, 1);
    return super.readUint16(address);
  }

  override readUint8(address: number): number {
    address >>>= 0;
    this.checkRead(address, 0);
    return super.readUint8(address);
  }

  override writeUint32(address: number, value: number): void {
    address >>>= 0;
    this.checkWrite(address, 3);
    super.writeUint32(address, value);
  }

  override writeUint16(address: number, value: number): void {
    address >>>= 0;
    this.checkWrite(address, 1);
    super.writeUint16(address, value);
  }

  override writeUint8(address: number, value: number): void {
    address >>>= 0;
    this.checkWrite(address, 0);
    super.writeUint8(address, value);
  }

  /** rp2040js would read the vectors of a boot ROM that is not there. */
  override reset(): void {
    this.pwm.reset();
  }

  private checkRead(address: number, alignment: number): void {
    if (address & alignment) this.fail(`unaligned read of ${hex(address)}`);
    if (address >>> 26 === FLASH_BASE >>> 26) {
      if (!this.executeInPlace) this.fail(`read of flash at ${hex(address)} while XIP is off`);
      if ((address & 0xffffff) >= FLASH_BYTES) this.fail(`read past the flash, ${hex(address)}`);
      this.readThroughCache(address);
    } else if (address >>> 0 < ROM_TABLES) {
      this.fail("read through a null pointer");
    }
  }

  private readThroughCache(address: number): void {
    if (this.cache.read(address)) return;
    this.core.cycles += MISS_CYCLES;
    this.stalledCycles += MISS_CYCLES;
  }

  private checkWrite(address: number, alignment: number): void {
    this.stores++;
    if (address & alignment) this.fail(`unaligned write to ${hex(address)}`);
    if (address >>> 0 < RAM_BASE && address >>> 12 !== FLASH_INTERFACE) {
      this.fail(`write to read-only ${hex(address)}`);
    }
  }
}

// An XPT2046 on a resistive panel whose axes are swapped and mirrored, with the faults of a real one.

import { Dice } from "../rig/numbers.ts";
import type { SpiPart } from "../rig/spi.ts";
import { hex, refuse } from "../rig/violation.ts";
import { SIDE } from "./panel.ts";

export type Point = readonly [x: number, y: number];

/** What a pen or a finger can do to a touch panel. */
export interface Glass {
  /** The most by which an ordinary sample is off. */
  noise: number;
  press(at: Point): void;
  beginLift(): void;
  endLift(): void;
}

const [X, Y, Z1, Z2] = [0xd0, 0x90, 0xb0, 0xc0];
const FULL_SCALE = 4095;
/** In ohms: each plate, and the contact between them when firm and as the pen lifts. */
const [X_PLATE, Y_PLATE, FIRM, LIFTING] = [600, 350, 400, 30_000];
/** For a sheet with 10 nF filters. A reading settles to within one bit in 150 µs, as Linux's ads7846 binding says. */
const TIME_CONSTANT_MILLIS = 0.018;
/** The bit of a control byte that leaves the converter on, the sheet driven, and PENIRQ off. */
const STAY_ON = 1;

export class Touch implements SpiPart, Glass {
  /** How long the pen takes to leave the glass. */
  static readonly LIFT_MILLIS = 1.5;

  readonly name = "XPT2046";
  readonly mostHertz = 2e6;
  /** The most by which an ordinary sample is off. One sample in sixteen is off by far more. */
  noise = 0;
  /** How many samples were taken while the pen was lifting. */
  wildSamples = 0;

  private readonly dice = new Dice();
  private pen: Point | undefined;
  private lifting = false;
  private reply: number[] = [];
  /** Along which axis the sheet is driven, or across for the pressure, and since when. */
  private driven: { way: number; since: number } | undefined;
  private isOn = false;

  constructor(
    private readonly rows: number,
    private readonly now: () => number,
    private readonly drivePenIrq: (high: boolean) => void,
  ) {}

  press(at: Point): void {
    this.pen = at;
    this.lifting = false;
    this.updatePenIrq();
  }

  beginLift(): void {
    this.lifting = true;
  }

  endLift(): void {
    if (this.lifting) this.pen = undefined;
    this.updatePenIrq();
  }

  exchange(byte: number): number {
    const sent = this.reply.shift() ?? 0;
    if (byte !== 0) {
      const channel = byte & ~STAY_ON;
      if (![X, Y, Z1, Z2].includes(channel)) refuse(this.name, `unknown control byte ${hex(byte)}`);
      if (this.reply.length > 0) refuse(this.name, "a control byte during a conversion");
      const way = channel === Z2 ? Z1 : channel;
      if (this.driven?.way !== way) this.driven = { way, since: this.now() };
      // Three clocks of the control byte pass before the sample is taken.
      const millis = this.now() - this.driven.since + 0.0015;
      const sample = this.convert(channel) * (1 - Math.exp(-millis / TIME_CONSTANT_MILLIS));
      const value = Math.min(Math.max(Math.round(sample), 0), FULL_SCALE);
      this.isOn = channel !== byte;
      if (!this.isOn) this.driven = undefined;
      this.reply = [value >> 5, (value << 3) & 0xff];
    }
    this.updatePenIrq();
    return sent;
  }

  deselect(): void {
    if (this.reply.length > 0) refuse(this.name, "deselected during a conversion");
    this.driven = undefined;
  }

  updatePenIrq(): void {
    this.drivePenIrq(
      this.reply.length > 0 ? this.dice.between(0, 1) === 1 : !this.pen && !this.isOn,
    );
  }

  private convert(channel: number): number {
    const isAxis = channel === X || channel === Y;
    if (!this.pen)
      return isAxis ? this.dice.between(0, FULL_SCALE) : channel === Z1 ? 0 : FULL_SCALE;

    // The touch sheet is also slightly rotated against the display.
    const [across, down] = [(this.pen[0] + 0.5) / SIDE, (this.pen[1] + 0.5) / this.rows];
    const [x, y] = [3800 - 3500 * down + 40 * across, 3850 - 3600 * across - 30 * down];
    if (!isAxis) {
      const below = (X_PLATE * x) / FULL_SCALE;
      const contact = this.lifting ? LIFTING : FIRM;
      const whole = below + contact + Y_PLATE * (1 - y / FULL_SCALE);
      return (FULL_SCALE * (channel === Z1 ? below : below + contact)) / whole;
    }
    const exact = channel === X ? x : y;
    if (this.lifting) {
      // These false samples agree with one another, so no filter can tell them from a stroke.
      this.wildSamples++;
      return (exact + FULL_SCALE / 2) % FULL_SCALE;
    }
    const reach = this.dice.between(0, 15) === 0 ? 40 * this.noise : this.noise;
    return exact + this.dice.between(-reach, reach);
  }
}

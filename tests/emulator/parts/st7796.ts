// The ST7796 controller, as two modules use it. In both, the panel is mirrored and has red and blue swapped.

import { hex } from "../rig/violation.ts";
import { Tft } from "./tft.ts";

const [ACCESS, LOCK] = [0x36, 0xf0];

/** The MSP4021, on jumper wires. */
export class St7796 extends Tft {
  readonly name = "ST7796";
  readonly mostHertz: number = 31.25e6;
  protected readonly isNegative: boolean = false;
  // prettier-ignore
  protected readonly extras = {
    [ACCESS]: 1, [LOCK]: 1, 0xb4: 1, 0xb6: 3, 0xc1: 1, 0xc2: 1, 0xc5: 1, 0xe0: 14, 0xe1: 14, 0xe8: 8,
  };
  /** The last two parameters of the LOCK command. C3 and then 96 unlock the maker's commands. */
  private keys: string[] = [];

  protected override set(code: number, parameters: string): void {
    if (code === LOCK) this.keys = [...this.keys.slice(-1), parameters];
    else if (code !== ACCESS && this.keys.join(" ") !== "C3 96") {
      this.refuse(`command ${hex(code)} while the maker's commands are locked`);
    }
    super.set(code, parameters);
  }

  protected isUpright(): boolean {
    return this.settings.get(ACCESS) === "48";
  }

  protected requireTuned(): void {
    this.requireSettings([0xc1, 0xc5, 0xe0, 0xe1]);
  }

  protected override reset(): void {
    super.reset();
    this.keys = [];
  }
}

/** The Pico Breadboard Kit Plus, at the clock and with the reset of its maker's demo. */
export class KitSt7796 extends St7796 {
  override readonly mostHertz = 62.5e6;
  protected override readonly isNegative = true;
  protected override readonly pulseMillis = 100;
}

/** For a driver crate that sends only the standard commands. On a real panel its picture may be pale. */
export class UntunedSt7796 extends St7796 {
  protected override requireTuned(): void {
    // The panel shows a picture without the maker's settings too.
  }
}

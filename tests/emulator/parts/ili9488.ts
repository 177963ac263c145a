// The panel of Waveshare's Pico-ResTouch-LCD-3.5: an ILI9488 on a parallel bus, behind shift registers.

import type { SpiPart } from "../rig/spi.ts";
import { refuse } from "../rig/violation.ts";
import type { Panel } from "./panel.ts";
import { Tft } from "./tft.ts";

const [ACCESS, SCAN] = [0x36, 0xb6];

export class Ili9488 extends Tft {
  readonly name = "ILI9488";
  /** The shift registers limit the clock. */
  readonly mostHertz = 20e6;
  protected readonly isNegative = true;
  /** The commands that Waveshare's demo sends. */
  // prettier-ignore
  protected readonly extras = {
    [ACCESS]: 1, [SCAN]: 2, 0xb1: 1, 0xc2: 1, 0xc5: 3, 0xe0: 15, 0xe1: 15,
  };

  /** The picture is upright if either the scan direction or the memory order is mirrored, but not both. */
  protected isUpright(): boolean {
    const [scan = "00 02", access] = [this.settings.get(SCAN), this.settings.get(ACCESS)];
    return ["00 22 08", "00 02 48"].includes(`${scan} ${access}`);
  }

  protected requireTuned(): void {
    this.requireSettings([0xc5, 0xe0, 0xe1]);
  }
}

/** The shift registers write a word to the panel after each 16 clocks, and a command when the chip select rises. */
export class ShiftRegisters implements SpiPart {
  readonly name = "shift registers";
  readonly mostHertz;
  private high: number | undefined;

  constructor(private readonly panel: Panel) {
    this.mostHertz = panel.mostHertz;
  }

  exchange(byte: number): number {
    const { high, panel } = this;
    this.high = high === undefined ? byte : undefined;
    if (high === undefined) return 0xff;
    if (panel.isData && panel.takesPixels) panel.exchange(high);
    else if (high !== 0) refuse(this.name, "two bytes in one word, of which the panel sees one");
    return panel.exchange(byte);
  }

  deselect(): void {
    if (this.high === undefined) return;
    if (this.panel.isData) refuse(this.name, "a parameter or a pixel of half a word");
    this.panel.exchange(this.high);
    this.high = undefined;
  }
}

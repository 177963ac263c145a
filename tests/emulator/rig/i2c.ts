// An I2C bus whose transfers take as long as its clock registers say.

import { I2CMode } from "rp2040js";

import type { Chip } from "./chip.ts";
import { pin } from "./spi.ts";
import { refuse } from "./violation.ts";

export interface I2cPart {
  readonly name: string;
  readonly address: number;
  readonly mostHertz: number;
  begin(isRead: boolean): void;
  write(byte: number): void;
  read(): number;
}

const I2C_FUNCTION = 3;
const CLOCKS_PER_BYTE = 9;

/** Puts a part on the first I2C block, at these pins. */
export function connectI2c(chip: Chip, signals: number[], part: I2cPart): void {
  const i2c = chip.i2c[0] ?? chip.fail("there is no I2C block");
  const hertz = () => chip.clkSys / (i2c.sclLowPeriod + i2c.sclHighPeriod);
  const afterByte = (action: () => void) => chip.after((CLOCKS_PER_BYTE * 1000) / hertz(), action);
  const [write, dataHold] = [i2c.writeUint32.bind(i2c), 0x7c];
  // rp2040js lacks this register. It only shifts the timing of an edge, so it is ignored.
  i2c.writeUint32 = (offset, value) => offset === dataHold || write(offset, value);
  i2c.onConnect = (address, mode) => {
    // The block adds a few cycles to each period, which this model leaves out.
    if (hertz() > 1.02 * part.mostHertz) refuse(part.name, `a clock of ${hertz()} Hz is too fast`);
    for (const number of signals) {
      if (pin(chip, number).functionSelect !== I2C_FUNCTION)
        refuse(part.name, `GPIO ${number} is no I2C`);
    }
    if (address === part.address) part.begin(mode === I2CMode.Read);
    afterByte(() => i2c.completeConnect(address === part.address));
  };
  i2c.onWriteByte = (byte) => {
    part.write(byte);
    afterByte(() => i2c.completeWrite(true));
  };
  i2c.onReadByte = () => afterByte(() => i2c.completeRead(part.read()));
}

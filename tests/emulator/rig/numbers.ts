// Checksums, and randomness that repeats from run to run.

const TABLE = Uint32Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = (value >>> 1) ^ (value & 1 ? 0xedb88320 : 0);
  return value;
});

/** zlib's CRC-32, as the eight hex digits that the script command `dump` prints. */
export function crc32(bytes: Uint8Array): string {
  let crc = ~0;
  for (const byte of bytes) crc = (crc >>> 8) ^ (TABLE[(crc ^ byte) & 0xff] ?? 0);
  return (~crc >>> 0).toString(16).padStart(8, "0");
}

/** The boot ROM's checksum of the second-stage loader: CRC-32/MPEG-2. */
export function bootCrc(bytes: Uint8Array): number {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte << 24;
    for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (crc < 0 ? 0x04c11db7 : 0);
  }
  return crc >>> 0;
}

/** A random number generator with a fixed seed. */
export class Dice {
  private state = 0x2545f491;

  /** A whole number from `least` to `most`. */
  between(least: number, most: number): number {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return least + ((this.state >>> 4) % (most - least + 1));
  }
}

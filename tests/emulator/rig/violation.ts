// The error that a model throws when the firmware does something that the real part would not accept.

export class Violation extends Error {
  override name = "Violation";
}

export function refuse(part: string, what: string): never {
  throw new Violation(`${part}: ${what}`);
}

export function hex(value: number): string {
  return (value >>> 0).toString(16).toUpperCase().padStart(2, "0");
}

// Prints the rows of the benchmark's table. A figure that is past its limit fails the run.

export function format(value: number): string {
  return value.toLocaleString("en", { maximumSignificantDigits: value < 1000 ? 3 : 21 });
}

export function print(figure: string, unit: string, ...cells: string[]): void {
  const row = figure.padEnd(56) + unit.padEnd(9) + cells.map((it) => it.padStart(11)).join("");
  console.log(row.trimEnd());
}

export function atMost(figure: string, unit: string, measured: number, limit: number): void {
  judge(measured <= limit, figure, unit, format(measured), `<= ${format(limit)}`);
}

export function atLeast(figure: string, unit: string, measured: number, limit: number): void {
  judge(measured >= limit, figure, unit, format(measured), `>= ${format(limit)}`);
}

function judge(passes: boolean, figure: string, unit: string, ...cells: string[]): void {
  print(figure, unit, ...cells, passes ? "within" : "FAILED");
  if (!passes) process.exitCode = 1;
}

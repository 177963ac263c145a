// The icon: a palm tree in the LCD's pixels, at any multiple of its size.

import { PNG } from "pngjs";

import { TINTS } from "../page/view.ts";

/** The tints' marks, from black to white. */
const MARKS = "#+-.";
const TREE = [
  "......###....###......",
  "....######..######....",
  "...##++####.###++##...",
  "...#....+#####+...#...",
  ".....#####+##+####....",
  "...#######+##+######..",
  "..####++.######.++###.",
  ".###+...###++###...+##",
  ".##....###.##.###....#",
  ".#....###..#+..###....",
  "......##...##...##....",
  "......#....+#....#....",
  "...........##.........",
  "...........#+.........",
  "..........###.........",
  "..........+##.........",
  "..........##+.........",
  ".........####.........",
  ".....----#+##----.....",
  "...----++++++++----...",
];
/** The margin keeps the tree whole when a phone crops the icon to a circle. */
const GRID = 32;

export function icon(side: number): Buffer {
  const picture = new PNG({ width: side, height: side });
  const cell = (at: number, length: number) => Math.floor((at * GRID) / side) - (GRID - length) / 2;
  for (let y = 0; y < side; y++) {
    const row = TREE[cell(y, TREE.length)] ?? "";
    for (let x = 0; x < side; x++) {
      const tint = TINTS[MARKS.indexOf(row[cell(x, row.length)] ?? ".")] ?? [];
      picture.data.set([...tint, 0xff], 4 * (y * side + x));
    }
  }
  // Without alpha, and with rows stored as their difference from the last, it packs best.
  return PNG.sync.write(picture, { colorType: 2, filterType: 2, deflateStrategy: 0 });
}

// The handheld on an upright phone: the glass, and under it the arrows at the left and Action at the right.

import { type Rectangle, SIDE } from "../core.ts";
import { SILKSCREEN_HEIGHT } from "../glass.ts";
import { appButtons, clamp, type Plan, silkscreen, square, TARGET } from "./plan.ts";

/** From the top of the case to the screen, and from the silkscreen to the foot of the fascia. */
const [HEAD, FOOT] = [54, 6];
/** The margins above and below the arrows. */
const MARGIN = 4;
const LEAST_PAD = 3 * TARGET;

/** The largest screen pixel that leaves room for everything else. */
export function uprightPixel(width: number, height: number): number {
  const others = HEAD + 2 * TARGET + FOOT + LEAST_PAD + 2 * MARGIN;
  return Math.min(width / 172, (height - others) / SIDE);
}

export function upright(width: number, height: number, pixel: number): Plan {
  // The thumbs' buttons grow with the screen, and stay large where a short phone has made it small.
  const unit = Math.max(pixel, Math.min(width / 180, 2));
  const side = SIDE * pixel;
  const appSide = Math.max(TARGET, 28 * unit);

  // The height goes first to the arrows, then to the silkscreen, and then to a row of application
  // buttons with a gap under it. Without that row, those buttons stand above the screen.
  let spare = height - HEAD - side - FOOT - 2 * MARGIN;
  const pad = Math.min(82 * unit, spare - 2 * TARGET);
  const printed = Math.max(2 * TARGET, Math.min(spare - pad, SILKSCREEN_HEIGHT * pixel));
  spare -= pad + printed;
  const rowHeight = appSide + 32 * unit;
  const hasRow = spare >= rowHeight;
  if (hasRow) spare -= rowHeight;
  const slack = Math.min(spare, (hasRow ? 12 : 36) * unit);

  const [top, bottom] = [(spare - slack) / 2, height - (spare - slack) / 2];
  const middle = width / 2;
  const caseWidth = Math.min(width, 196 * unit);
  const [left, right] = [middle - caseWidth / 2 + 1, middle + caseWidth / 2 - 1];
  const metal = clamp(3, (caseWidth - side) / 4 - 5, 5 * unit);
  const [glassLeft, glassTop] = [middle - side / 2, top + HEAD];
  const glassBottom = glassTop + side + printed;
  const level = bottom - MARGIN - (hasRow ? slack : slack / 2) - pad / 2;

  const inHead = (fromRight: number) =>
    square(right - metal - 2 - (fromRight + 0.5) * TARGET, top + 5 + TARGET / 2, TARGET);
  // The outer two stand higher, along the curve of the fascia.
  const inRow = (index: number) => {
    const rise = index % 3 === 0 ? 2.5 * unit : 0;
    const y = glassBottom + FOOT + 8 * unit + appSide / 2 - rise;
    return square(middle + (index - 1.5) * 42 * unit, y, appSide);
  };
  const logoLeft = hasRow ? middle - 70 : left + metal + 2;
  const logoWidth = hasRow ? 140 : inHead(4)[0] - logoLeft;
  const logo: Rectangle = [logoLeft, top + 5, logoWidth, TARGET];
  const inset = Math.max(2, (logoWidth - 120) / 2, logoWidth * 0.06);

  return {
    pixel,
    case: {
      body: [
        [left, top + 3, 24],
        [middle, top, caseWidth],
        [right, top + 3, 24],
        [right, bottom - 1 - (2 + slack / 4), 22 * unit],
        [middle, bottom - 1, caseWidth],
        [left, bottom - 1 - (2 + slack / 4), 22 * unit],
      ],
      fascia: [
        [left + metal, top + 7, 19],
        [middle, top + 3, caseWidth],
        [right - metal, top + 7, 19],
        [right - metal, glassBottom + FOOT + 3, 16],
        [middle, glassBottom + FOOT + 12, caseWidth],
        [left + metal, glassBottom + FOOT + 3, 16],
      ],
      panes: [{ area: [glassLeft, glassTop, side, side + printed], unprinted: side }],
    },
    parts: {
      screen: [glassLeft, glassTop, side, side],
      ...silkscreen([glassLeft, glassTop + side, side, printed]),
      pad: square(middle - 41 * unit, level, pad),
      action: square(middle + 51 * unit, level + 4 * unit, pad * 0.685),
      ...appButtons((index) => (hasRow ? inRow(index) : inHead(4 - index))),
      more: inHead(0),
      logo: [logoLeft + inset, logo[1], logoWidth - 2 * inset, TARGET],
      send: logo,
      "notice-area": [left, 0, right - left, glassBottom + FOOT],
    },
  };
}

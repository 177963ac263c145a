// Where the parts of the handheld go in a window of any size. The screen gets a whole number of
// device pixels for each of its own, and the case and the buttons take the room that is left.

import { type Rectangle, SIDE } from "./core.ts";

/** In CSS pixels. */
export interface Viewport {
  width: number;
  height: number;
  /** Device pixels to a CSS pixel. */
  density: number;
  /** Whether the buttons are for thumbs, and so should be as large as they can. */
  touch: boolean;
}

type Part = "case" | "logo" | "screen" | "pad" | "home" | "menu" | "action" | "more" | "send";
/** In pixels of the handheld's screen, from the top left of its case. */
type Plan = Record<Part, Rectangle>;

/** The least room that each shape needs, in pixels of the handheld's screen. */
const UPRIGHT = { width: 172, height: 245 };
const WIDE = { width: 296, height: 174 };
/** In CSS pixels: an upright handheld is preferred once its pixels are this large. */
const AMPLE_PIXEL = 2.75;
const LARGEST_PIXEL = 5;
/** The blank glass around the screen. */
const GLASS = 2;

function square(centerX: number, centerY: number, side: number): Rectangle {
  return [centerX - side / 2, centerY - side / 2, side, side];
}

/** Puts the buttons below the screen: in one row as on the desktop, or larger and in two rows. */
function upright(roomAcross: number, roomDown: number, touch: boolean): Plan {
  const width = Math.min(roomAcross, touch ? 196 : 184);
  const middle = width / 2;
  const top = {
    logo: [middle - 30, 1.5, 60, 15],
    send: [middle - 44, 1, 88, 16],
    screen: [middle - SIDE / 2, 22, SIDE, SIDE],
    more: square(width - 18, 9.5, 19),
  } satisfies Partial<Plan>;
  if (!touch || roomDown < 280) {
    return {
      ...top,
      case: [0, 0, width, UPRIGHT.height],
      pad: square(middle - 54, 215, 48),
      home: square(middle - 7, 215, 21),
      menu: square(middle + 17, 215, 21),
      action: square(middle + 59, 215, 39),
    };
  }
  const pad = Math.min(roomDown - 220, 82);
  const height = Math.min(roomDown, 324);
  const level = (212 + height) / 2 - 1;
  return {
    ...top,
    case: [0, 0, width, height],
    pad: square(middle - 40, level, pad),
    home: square(middle + 36, 205, 24),
    menu: square(middle + 66, 205, 24),
    action: square(middle + 51, level, pad * 0.68),
  };
}

/** Puts the arrows to the left of the screen, and the other buttons to its right. */
function wide(roomAcross: number, roomDown: number, touch: boolean): Plan {
  const width = Math.min(roomAcross, touch ? 372 : 312);
  const height = Math.min(roomDown, 186);
  const wing = (width - SIDE) / 2 - 5;
  const [left, right, level] = [wing / 2 + 1, width - wing / 2 - 1, height / 2 + 14];
  const [pad, small] = touch ? [wing - 14, 24] : [48, 21];
  return {
    case: [0, 0, width, height],
    logo: [left - 26, 10, 52, 13],
    send: [left - 29, 6, 58, 22],
    screen: square(width / 2, height / 2, SIDE),
    more: square(right, 17, 19),
    pad: square(left, level, pad),
    home: square(right - small * 0.6, 48, small),
    menu: square(right + small * 0.6, 48, small),
    action: square(right, level, Math.max(pad * 0.68, 39)),
  };
}

/** The size of a screen pixel, and each part's place by its element's id, in CSS pixels. */
export function arrange({ width, height, density, touch }: Viewport) {
  const fit = (least: typeof UPRIGHT) => {
    const most = Math.min(width / least.width, height / least.height, LARGEST_PIXEL);
    return Math.max(1, Math.floor(most * density)) / density;
  };
  const gain = fit(WIDE) - fit(UPRIGHT);
  // For thumbs, the sides have room for larger buttons even where the screen gains nothing.
  const isWide = touch
    ? gain > 0 || (gain === 0 && width > height)
    : gain > 0 && fit(UPRIGHT) < AMPLE_PIXEL;
  const pixel = fit(isWide ? WIDE : UPRIGHT);
  const plan = (isWide ? wide : upright)(width / pixel, height / pixel, touch);

  const [left, top] = [(width - plan.case[2] * pixel) / 2, (height - plan.case[3] * pixel) / 2];
  const snap = (length: number) => Math.round(length * density) / density;
  const place = ([x, y, across, down]: Rectangle) =>
    [left + x * pixel, top + y * pixel, across * pixel, down * pixel].map(snap) as Rectangle;
  const bezel = square(plan.screen[0] + SIDE / 2, plan.screen[1] + SIDE / 2, SIDE + 2 * GLASS);
  const parts = Object.entries({ ...plan, bezel, typing: plan.send }).map(
    ([id, area]) => [id, place(area)] as const,
  );
  return { pixel, parts: new Map(parts) };
}

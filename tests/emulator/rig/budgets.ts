// The limits that the tests and the benchmark share. docs/figures.md gives the reason for each.

const KIB = 1024;

/** Bytes of flash for an image with the three games. */
export const MAX_GAMES_FLASH = 512 * KIB;
/** Bytes of flash for the tutorial's image. */
export const MAX_TUTORIAL_FLASH = 128 * KIB;
/** Bytes of RAM for any image: its code in RAM, saved data, other statics and peak stack. */
export const MAX_RAM = 232 * KIB;
/** Cycles that the core may spend on one frame of any app, without the time on the panel's bus. */
export const MAX_FRAME_CYCLES = 900_000;
/** Cycles to redraw the reference form, and to answer a press on it. */
export const MAX_FORM_CYCLES = { redraw: 50_000, press: 20_000 };
/** Milliseconds from the pen's touch on the last target of a form in Button Madness until the next form shows. */
export const MAX_NEXT_FORM_MILLIS = {
  st75161: 35,
  st7796: 35,
  restouch35: 60,
  "breadboard-kit": 40,
};
/** Milliseconds from power-on until the launcher shows, with a full save. */
export const MAX_START_MILLIS = {
  st75161: 300,
  st7796: 750,
  restouch35: 750,
  "breadboard-kit": 750,
};
/** Bytes of the site, with each file gzipped. */
export const MAX_SITE = 256 * KIB;

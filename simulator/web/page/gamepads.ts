// Gamepads, which have no events: they are read at each frame while one is connected.

import type { Controls } from "./controls.ts";
import { type Key, KEYS } from "./core.ts";

/** The gamepad buttons for each of our buttons, by their numbers in the standard mapping. */
const BUTTONS: Record<Key, number[]> = {
  action: [0, 1, 2, 3],
  home: [8],
  menu: [9],
  up: [12],
  down: [13],
  left: [14],
  right: [15],
};
/** The shoulder buttons, which back out or pause, as Esc does. */
const BACK_BUTTONS = [4, 5];
/** Each arrow's axis within a pair of axes, and its direction along that axis. */
const ARROWS: Partial<Record<Key, [axis: number, sign: number]>> = {
  left: [0, -1],
  right: [0, 1],
  up: [1, -1],
  down: [1, 1],
};
/** A stick presses at one tilt and lets go at a smaller one, so that it cannot chatter. */
const [PRESSING_TILT, HOLDING_TILT] = [0.5, 0.35];

/** How far a stick or a pad is tilted to the right, and down. */
type Tilt = readonly number[];

/**
 * Finds the pad of a gamepad that the browser has not mapped, from how its axes behave. Either the pad is
 * the last two axes, which rest at 0 and are only ever fully tilted, unlike sticks and triggers. Or it is
 * one axis that rests beyond 1, and goes clockwise in eight steps from -1 for up.
 */
class UnmappedPad {
  #pair: "unknown" | "at rest" | "analog" = "unknown";
  #single = -1;

  tilt(axes: readonly number[]): Tilt {
    if (this.#single < 0) this.#single = axes.findIndex((value) => value > 1.1);
    if (this.#single >= 0) {
      const value = axes[this.#single] ?? Infinity;
      const angle = ((value + 1) * 3.5 * Math.PI) / 4;
      return value > 1.1 ? [] : [Math.sin(angle), -Math.cos(angle)];
    }
    const pair = axes.slice(-2);
    if (pair.some((value) => Math.abs(value - Math.round(value)) > 0.01)) this.#pair = "analog";
    else if (this.#pair === "unknown" && !pair.some(Math.round)) this.#pair = "at rest";
    return axes.length >= 6 && this.#pair === "at rest" ? pair : [];
  }
}

export function followGamepads(controls: Controls, onPress: () => void): void {
  const held = new Set<Key>();
  const unmapped = new Map<string, UnmappedPad>();
  const tiltsOf = ({ mapping, axes, index, id }: Gamepad): Tilt[] => {
    if (mapping === "standard") return [axes];
    const pad = unmapped.get(`${index} ${id}`) ?? new UnmappedPad();
    unmapped.set(`${index} ${id}`, pad);
    return [axes, pad.tilt(axes)];
  };
  let polling = false;
  let wasBack = false;
  const poll = () => {
    const pads = navigator.getGamepads().filter((pad) => pad !== null);
    const tilts = pads.flatMap(tiltsOf);
    for (const key of KEYS) {
      const [axis, sign] = ARROWS[key] ?? [0, 0];
      const least = held.has(key) ? HOLDING_TILT : PRESSING_TILT;
      const down =
        tilts.some((tilt) => (tilt[axis] ?? 0) * sign > least) ||
        pads.some((pad) => presses(pad, key));
      if (down === held.has(key)) continue;
      if (down) held.add(key);
      else held.delete(key);
      // A gamepad keeps reporting while the user plays in another window.
      if (!controls.focused) continue;
      if (down) onPress();
      controls.hold(`gamepad ${key}`, down ? key : undefined);
    }
    const isBack = pads.some(pressesBack);
    if (isBack && !wasBack && controls.focused) controls.send({ kind: "back" });
    wasBack = isBack;
    polling = pads.length > 0;
    if (polling) requestAnimationFrame(poll);
  };
  addEventListener("gamepadconnected", () => {
    if (!polling) poll();
  });
}

/** Without the standard mapping, the first four buttons are Action, and the others could be anything. */
function presses(pad: Gamepad, key: Key): boolean {
  const isKnown = pad.mapping === "standard" || key === "action";
  return isKnown && BUTTONS[key].some((number) => pad.buttons[number]?.pressed);
}

function pressesBack({ mapping, buttons }: Gamepad): boolean {
  return mapping === "standard" && BACK_BUTTONS.some((number) => buttons[number]?.pressed);
}

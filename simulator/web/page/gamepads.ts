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
const STICK: Partial<Record<Key, [axis: number, sign: number]>> = {
  left: [0, -1],
  right: [0, 1],
  up: [1, -1],
  down: [1, 1],
};
/** A stick presses at one tilt and lets go at a smaller one, so that it cannot chatter. */
const [PRESSING_TILT, HOLDING_TILT] = [0.5, 0.35];

export function followGamepads(controls: Controls, onPress: () => void): void {
  const held = new Set<Key>();
  let polling = false;
  const poll = () => {
    const pads = navigator.getGamepads().filter((pad) => pad !== null);
    for (const key of KEYS) {
      const down = pads.some((pad) => presses(pad, key, held.has(key)));
      if (down === held.has(key)) continue;
      if (down) held.add(key);
      else held.delete(key);
      // A gamepad keeps reporting while the user plays in another window.
      if (!controls.focused) continue;
      if (down) onPress();
      controls.hold(`gamepad ${key}`, down ? key : undefined);
    }
    polling = pads.length > 0;
    if (polling) requestAnimationFrame(poll);
  };
  addEventListener("gamepadconnected", () => {
    if (!polling) poll();
  });
}

function presses(pad: Gamepad, key: Key, already: boolean): boolean {
  const [axis, sign] = STICK[key] ?? [0, 0];
  const tilted = (pad.axes[axis] ?? 0) * sign > (already ? HOLDING_TILT : PRESSING_TILT);
  return tilted || BUTTONS[key].some((number) => pad.buttons[number]?.pressed);
}

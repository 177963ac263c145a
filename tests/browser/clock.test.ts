// The page's clock, at refresh rates that a headless browser does not have.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Clock } from "../../simulator/web/page/clock.ts";

test("a minute is 6,000 ticks at any refresh rate", () => {
  for (const hertz of [24, 30, 60, 75, 144, 240]) {
    const clock = new Clock(0);
    let ticks = 0;
    for (let frame = 1; frame <= 60 * hertz; frame++) {
      ticks += clock.ticksUntil((frame * 1000) / hertz, 1);
    }
    assert.equal(ticks, 6000, `at ${hertz} Hz`);
  }
});

test("a suspend is dropped, but a sleep that the core allowed is not", () => {
  const clock = new Clock(0);
  assert.equal(clock.ticksUntil(60_000, 2), 2);
  assert.equal(clock.ticksUntil(65_000, 500), 500);
  assert.equal(clock.ticksUntil(95_000, undefined), 3000);
});

test("a press shorter than a tick borrows one, which the wall clock repays", () => {
  const clock = new Clock(0);
  assert.equal(clock.borrowBefore({ kind: "key down", key: "left" }), 0);
  assert.equal(clock.borrowBefore({ kind: "key up", key: "right" }), 0);
  assert.equal(clock.borrowBefore({ kind: "key up", key: "left" }), 1);
  assert.equal(clock.ticksUntil(30, 1), 2);
});

// Double taps on the page's own buttons, and a hand that rests on the glass beside a pen.

import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";

import type { Point } from "../emulator/parts/touch.ts";
import { DESKTOP, PHONE, visit } from "./rig/browser.ts";
import { Player } from "./rig/player.ts";

for (const [name, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`a double tap on a ${name} opens the panel, and another on Done closes it`, async (t) => {
    const page = await (await visit(t, device)).open();
    for (const [button, isOpen] of [
      ["Help and records", true],
      ["Done", false],
    ] as const) {
      const box = await page.getByRole("button", { name: button }).boundingBox();
      assert(box, `there is no ${button}`);
      const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
      for (const pause of [150, 300]) {
        await (device === PHONE ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
        await page.clock.runFor(pause);
        assert.equal(await page.locator("#panel").isVisible(), isOpen);
      }
    }
  });
}

/** Free Draw on a tablet, where any stray touch of the screen would place an attractor. */
async function tablet(t: TestContext) {
  const player = await Player.start(t, await visit(t, PHONE), "Attractor");
  await player.tap("Free Draw");
  await player.wait(1000);
  const session = await player.page.context().newCDPSession(player.page);
  const pen = async (type: "mousePressed" | "mouseMoved" | "mouseReleased", at: Point) => {
    const event = { type, ...player.spot(at), button: "left", pointerType: "pen" } as const;
    await session.send("Input.dispatchMouseEvent", { ...event, clickCount: 1 });
  };
  return { player, pen };
}

test("touches are ignored while a pen is down", async (t) => {
  const { player, pen } = await tablet(t);
  await pen("mousePressed", [40, 60]);
  for (const spot of [player.spot([120, 100]), await player.button("home")]) {
    await player.touch("hand", spot);
    await player.untouch("hand");
  }
  await pen("mouseMoved", [60, 90]);
  await pen("mouseReleased", [60, 90]);
  player.twin.send("pen down 40 60\npen move 60 90\npen up");
  await player.wait(500);
  await player.assertInStep();
  assert.equal((await player.press("home")).app, "launcher");
  await player.assertInStep();
});

test("a hand that came down before the pen selects nothing", async (t) => {
  const { player, pen } = await tablet(t);
  await player.touch("hand", player.spot(await player.find("Done")));
  await pen("mousePressed", [40, 60]);
  await pen("mouseReleased", [40, 60]);
  await player.untouch("hand");
  player.twin.send("focus off\nfocus on\npen down 40 60\npen up");
  await player.wait(500);
  await player.assertInStep();
});

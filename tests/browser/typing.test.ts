// Text, by strokes and from the browser's own ways to enter it.

import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";

import type { BrowserContextOptions } from "playwright-core";

import { strokeOf, WRITE_PAGE } from "../emulator/rig/strokes.ts";
import { DESKTOP, PHONE, photograph, visit } from "./rig/browser.ts";
import { Player } from "./rig/player.ts";

/** The keyboard, open for a contest's code. */
async function keyboard(t: TestContext, device: BrowserContextOptions) {
  const profile = await visit(t, device);
  const player = await Player.start(t, profile, "Attractor");
  await player.wait(1000);
  await player.tap("Contest");
  await player.wait(1000);
  /** Asserts that the page shows what these lines give on the desktop. */
  const expect = async (script: string) => {
    player.twin.send(script);
    await player.wait(50);
    await player.assertInStep();
  };
  return { player, page: player.page, context: profile.context, expect };
}

test("a finger writes words, and the phone's own keyboard stays down until it is asked for", async (t) => {
  const { player, page, context, expect } = await keyboard(t, PHONE);
  await player.tap("Write");
  for (const character of "hi palm") {
    for (const [index, point] of strokeOf(character, WRITE_PAGE).entries()) {
      await player.pen(index ? "move" : "down", point);
    }
    await player.lift();
  }
  assert.equal((await player.wait(100)).keyboard?.text, "Hi Palm");
  await player.assertInStep();
  await photograph(page, "writing");

  const box = page.getByRole("textbox", { name: "Keyboard" });
  assert.equal(await box.getAttribute("inputmode"), "none");
  await box.tap();
  assert.equal(await page.locator(":focus").getAttribute("inputmode"), "text");
  // Android's keyboards compose each word, and name no key.
  const phone = await context.newCDPSession(page);
  await phone.send("Input.imeSetComposition", { text: "x", selectionStart: 1, selectionEnd: 1 });
  await phone.send("Input.insertText", { text: "ły" });
  await expect('type "ly"');
  await box.evaluate((it) =>
    it.dispatchEvent(new InputEvent("beforeinput", { inputType: "deleteContentBackward" })),
  );
  await expect('type "\\b"');
  await player.tap("Done");
  await player.wait(100);
  assert.equal(await box.isVisible(), false);
});

test("a dead key gives one letter, and the clipboard works both ways", async (t) => {
  const { page, context, expect } = await keyboard(t, DESKTOP);
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const keys = await context.newCDPSession(page);
  await keys.send("Input.imeSetComposition", { text: "´", selectionStart: 1, selectionEnd: 1 });
  await keys.send("Input.insertText", { text: "e\u0301" });
  await page.keyboard.type("t ");
  await expect('type "ét "');

  await page.keyboard.press("Shift+ArrowLeft");
  await page.keyboard.press("Shift+ArrowLeft");
  await page.keyboard.press("Control+x");
  await expect("edit select-left\nedit select-left\nedit cut");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "t ");
  await page.evaluate(() => navigator.clipboard.writeText("Ř\r\n2"));
  await page.keyboard.press("Control+v");
  await expect('paste "Ř\\r\\n2"');
  await page.keyboard.press("Control+z");
  await expect("edit undo");
});

// Plays the page with the browser's own input events, and the desktop's `palmetto play -` with the
// same input at the same times. The twin tells where things are, and what the page should show.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestContext } from "node:test";

import type { CDPSession, Page } from "playwright-core";

import type { Key } from "../../../simulator/web/page/core.ts";
import { ICONS } from "../../../simulator/web/page/glass.ts";
import type { Point } from "../../emulator/parts/touch.ts";
import { center } from "../../emulator/rig/player.ts";
import { type Dump, Twin } from "../../emulator/rig/twin.ts";
import { until, type Visit } from "./browser.ts";
import { clockLine, locate, SAVE, shown, type Spot } from "./page.ts";

/** Too large for a JavaScript number, as most seeds are. */
const SEED = 2n ** 63n + 5n;
const KEYBOARD: Record<Key, string> = {
  left: "ArrowLeft",
  right: "ArrowRight",
  up: "ArrowUp",
  down: "ArrowDown",
  action: "Space",
  home: "Home",
  menu: "Tab",
};

/** A player uses fingers on a page that has touch, and otherwise the mouse and the keyboard. */
export class Player {
  private readonly fingers = new Map<string, Spot & { id: number }>();
  private touches = 0;

  static async start(t: TestContext, visit: Visit, app: string): Promise<Player> {
    const page = await visit.open(`?seed=${SEED}`);
    const folder = mkdtempSync(join(tmpdir(), "palmetto-twin-"));
    const twin = new Twin(SEED, folder);
    t.after(() => twin.close().then(() => rmSync(folder, { recursive: true })));
    twin.send(await clockLine(page));
    const hasTouch = await page.evaluate(() => navigator.maxTouchPoints > 0);
    const glass = hasTouch ? await visit.context.newCDPSession(page) : undefined;
    await page.evaluate(
      "addEventListener('pointermove', (event) => (window.movedTo = [event.clientX, event.clientY]))",
    );
    const player = new Player(page, twin, folder, await locate(page), glass);
    await player.tap(await player.find(app));
    return player;
  }

  private constructor(
    readonly page: Page,
    readonly twin: Twin,
    private readonly folder: string,
    /** Where a pixel of the screen or of the writing area is on the page. */
    readonly spot: (pixel: Point) => Spot,
    private readonly glass?: CDPSession,
  ) {}

  async wait(millis: number): Promise<Dump> {
    this.twin.send(`wait ${millis}`);
    await this.page.clock.runFor(millis);
    return this.twin.dump();
  }

  async waitUntil(phase: Dump["state"]["phase"]): Promise<void> {
    for (let waits = 0; (await this.wait(250)).state.phase !== phase; waits++) {
      assert(waits < 200, `the game is never ${phase}`);
    }
  }

  /** The page may be up to a frame behind. */
  async assertInStep(): Promise<void> {
    const recent = [];
    for (let tick = 0; tick < 3; tick++) recent.push((await this.wait(10)).screen);
    const screen = await shown(this.page);
    assert(recent.includes(screen), `the page shows ${screen}, the desktop ${recent.join(" ")}`);
  }

  async twinsSave(): Promise<Buffer> {
    await this.twin.dump();
    return readFileSync(join(this.folder, SAVE));
  }

  /** The middle of the enabled object with this text. */
  async find(text: string): Promise<Point> {
    const { objects } = (await this.twin.dump()).form;
    const found = objects.find((it) => it.text === text && it.enabled && it.kind !== "title");
    return center(found ?? assert.fail(`there is no "${text}"`));
  }

  async pen(verb: "down" | "move", [x, y]: Point): Promise<void> {
    if (verb === "down") await this.look();
    this.twin.send(`pen ${verb} ${x} ${y}`);
    const spot = this.spot([x, y]);
    if (this.glass) return this.touch("pen", spot);
    await this.page.mouse.move(spot.x, spot.y);
    if (verb === "down") await this.page.mouse.down();
  }

  async lift(): Promise<void> {
    this.twin.send("pen up");
    await (this.glass ? this.untouch("pen") : this.page.mouse.up());
  }

  async tap(what: Point | string): Promise<Dump> {
    await this.pen("down", typeof what === "string" ? await this.find(what) : what);
    await this.wait(10);
    await this.lift();
    return this.wait(10);
  }

  /** Draws a stroke through these pixels. */
  async draw(stroke: Point[]): Promise<Dump> {
    for (const [index, point] of stroke.entries()) await this.pen(index ? "move" : "down", point);
    await this.wait(10);
    await this.lift();
    return this.wait(10);
  }

  async key(verb: "down" | "up", key: Key): Promise<void> {
    if (verb === "down") await this.look();
    if (this.glass && (key === "home" || key === "menu")) {
      // A finger has these two as icons of the silkscreen.
      const [x, y] = ICONS[key];
      this.twin.send(verb === "down" ? `pen down ${x + 13} ${y + 15}` : "pen up");
    } else {
      this.twin.send(`key ${verb} ${key}`);
    }
    if (!this.glass) return this.page.keyboard[verb](KEYBOARD[key]);
    return verb === "down" ? this.touch(key, await this.button(key)) : this.untouch(key);
  }

  async press(key: Key): Promise<Dump> {
    await this.key("down", key);
    await this.wait(10);
    await this.key("up", key);
    return this.wait(10);
  }

  /** The middle of one of the seven buttons, found by its accessible name. */
  async button(key: Key): Promise<Spot> {
    const box = await this.page.getByRole("button", { name: key }).boundingBox();
    assert(box, `there is no ${key} button`);
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  /** Puts a finger down, or moves it. The twin is not told. */
  async touch(finger: string, spot: Spot): Promise<void> {
    const old = this.fingers.get(finger);
    this.fingers.set(finger, { ...spot, id: old?.id ?? this.touches++ % 10 });
    await this.dispatch(old ? "touchMove" : "touchStart", [...this.fingers.values()]);
    if (!old || (old.x === spot.x && old.y === spot.y)) return;
    // Chromium holds a move back for its next real frame, and the test's clock must not run ahead.
    await until("the page to see a move", async () => {
      const [x, y] = await this.page.evaluate<Point>("window.movedTo ?? [-1, -1]");
      return Math.hypot(x - spot.x, y - spot.y) < 0.5;
    });
  }

  async untouch(finger: string): Promise<void> {
    await this.dispatch("touchEnd", [this.fingers.get(finger) ?? assert.fail(`no ${finger}`)]);
    this.fingers.delete(finger);
  }

  /** Cancels the touches, as a phone does when a call comes in. */
  async cancelTouches(): Promise<void> {
    this.fingers.clear();
    await this.dispatch("touchCancel", []);
  }

  /** Waits until no press could be ignored, as a person does who looks at what has come in front. */
  private async look(): Promise<void> {
    const { guard_ms } = await this.twin.dump();
    if (guard_ms > 0) await this.wait(guard_ms);
  }

  private async dispatch(type: `touch${"Start" | "Move" | "End" | "Cancel"}`, touchPoints: Spot[]) {
    assert(this.glass, "this page has no touch");
    await this.glass.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
}

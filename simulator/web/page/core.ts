// The device inside palmetto.wasm, with the methods of the Rust `Device`. It needs no DOM, so it
// also runs under Node. ../src/exports.rs is the other side.

/** The screen's width and height, in pixels. */
export const SIDE = 160;
export const TICK_MILLIS = 10;

/** The seven buttons. The module takes these names, which are those of scripts. */
export const KEYS = ["left", "right", "up", "down", "action", "home", "menu"] as const;
export type Key = (typeof KEYS)[number];

/** The commands for editing text, by their names in scripts. */
export type Edit =
  | "undo"
  | "cut"
  | "copy"
  | "paste"
  | "delete"
  | "line-break"
  | "accept"
  | `delete-word-${"left" | "right"}`
  | Boundary
  | `select-${Boundary | "all" | "left" | "right" | "up" | "down"}`;

/** A place in the text to which the caret can move. */
export type Boundary = `word-${"left" | "right"}` | `${"line" | "text"}-${"start" | "end"}`;

export type Input =
  | { kind: "pen down" | "pen move"; x: number; y: number }
  | { kind: "pen up" | "seen" }
  | { kind: "back" | "host clipboard" }
  | { kind: "app button"; index: number }
  | { kind: "scroll"; count: number; unit: "lines" | "pages" }
  | { kind: "key down" | "key up"; key: Key }
  | { kind: "type"; text: string }
  | { kind: "paste"; text: string }
  | { kind: "edit"; edit: Edit }
  | { kind: "focus"; focused: boolean };

/** A failure changes nothing. */
export type MergeOutcome = "merged" | "foreign" | "damaged" | "newer" | "full";

/** The place for the stored copy of the saved data. A method returns "refused" if the browser does. */
export interface Medium {
  read(): Uint8Array | "absent" | "refused";
  write(saved: Uint8Array): "done" | "refused";
  /** Moves a damaged copy to where no write will destroy it. */
  setAside(): "done" | "refused";
}

/**
 * What the user should hear about a save. After "set aside", saving goes on. A stored copy that is
 * "newer" or too "full" to merge is left as it is. "refused" comes from the `Medium`.
 */
export type Trouble = "set aside" | "newer" | "full" | "refused";

/** A panic in the module. The message starts with the Rust file, line and column. */
export class Panic extends Error {
  override name = "Panic";
}

/** A note, or a rest if `hertz` is 0. */
export interface Tone {
  hertz: number;
  millis: number;
}

/** What an entrant sends to a contest's judge. */
export interface ResultFile {
  /** The contest's code, the player's name and their tag. */
  name: string;
  text: string;
}

/** What became of a result in a file, with its contest's code or the reason for leaving it out. */
export type Collected = [outcome: "new" | "known" | "left out", text: string];

export interface Contest {
  code: string;
  entrants: number;
  /** How many of the entrants played under earlier rules. */
  earlier: number;
}

/** The app of a site that has only one app. */
export interface SoleApp {
  /** The app's name in its manifest, which also names its saved data. */
  name: string;
  hasContests: boolean;
}

/** Rows of pixels, from 0 for black to 3 for white. */
export type Picture = number[][];

/** What is printed on an application button. */
export interface AppButton {
  title: string;
  icon: Picture;
}

/** What shows on the silkscreen over its print. */
export interface Marks {
  /** The name of the icon that lifting the pen would choose, as in the desktop's `dump`, or "". */
  pressed: string;
  /** The shift that the next stroke gets: "off", "once", "lock" or "punctuation". */
  shift: string;
  awaitsCommand: boolean;
  /** Whether the ink is that of a stroke that was refused. */
  isRefused: boolean;
  ink: Point[];
}

export type Point = readonly [x: number, y: number];
export type Rectangle = [x: number, y: number, width: number, height: number];

interface Exports {
  memory: WebAssembly.Memory;
  start(seed: bigint): number;
  mailbox(machine: number): number;
  mailbox_size(): number;
  app_names(machine: number): number;
  sole_app(machine: number): number;
  save_names(machine: number): number;
  app_button_title(machine: number, index: number): number;
  app_button_icon(machine: number, index: number): number;
  silkscreen(machine: number): number;
  clock(machine: number, seconds: number): void;
  entropy(machine: number, entropy: bigint): void;
  launch(machine: number, length: number): number;
  kept_app(machine: number): number;
  pass_argument(machine: number, length: number): void;
  pen_down(machine: number, x: number, y: number): void;
  pen_move(machine: number, x: number, y: number): void;
  pen_up(machine: number): void;
  key(machine: number, length: number, down: boolean): void;
  character(machine: number, codePoint: number): void;
  focus(machine: number, focused: boolean): void;
  edit(machine: number, length: number): void;
  take_copied(machine: number): number;
  host_clipboard(machine: number): void;
  take_paste_request(machine: number): number;
  paste(machine: number, length: number): void;
  press_app_button(machine: number, index: number): void;
  back(machine: number): void;
  scroll(machine: number, count: number, inPages: boolean): void;
  seen(machine: number): void;
  aim(machine: number, x: number, y: number): number;
  collect(machine: number, length: number): number;
  offers_result(machine: number): number;
  result_file(machine: number): number;
  tally(machine: number): number;
  show_contest(machine: number, length: number): void;
  wants_text(machine: number): number;
  advance(machine: number, ticks: number): void;
  catch_up(machine: number, millis: number): void;
  deadline(machine: number): number;
  draw(machine: number): void;
  checksum(machine: number): number;
  take_changes(machine: number): number;
  lumas(machine: number): number;
  contrast(machine: number): number;
  take_sound(machine: number): number;
  merge(machine: number, length: number): number;
  import_save(machine: number, length: number): number;
  has_unstored_data(machine: number): number;
  save(machine: number): number;
  take_save_request(machine: number): number;
  saved_data(machine: number): number;
}

export class Core {
  /** The pixels as of the last `takeChanges`, row by row, from 0 for black to 3 for white. */
  readonly lumas: Uint8Array;
  readonly #wasm: Exports;
  readonly #machine: number;
  readonly #mailbox: Uint8Array;
  /** What the module's imports use during `save`. */
  #medium?: Medium;

  /** A new device with no saved data, showing the launcher. `wasm` is palmetto.wasm's bytes. */
  static async start(wasm: BufferSource, seed: bigint): Promise<Core> {
    return new Core(await WebAssembly.compile(wasm), seed);
  }

  private constructor(module: WebAssembly.Module, seed: bigint) {
    const instance = new WebAssembly.Instance(module, { page: this.#imports() });
    const wasm = instance.exports as unknown as Exports;
    this.#wasm = wasm;
    this.#machine = wasm.start(seed);
    // The module's memory grows only during `start`, so these views stay valid.
    const { buffer } = wasm.memory;
    this.#mailbox = new Uint8Array(buffer, wasm.mailbox(this.#machine), wasm.mailbox_size());
    this.lumas = new Uint8Array(buffer, wasm.lumas(this.#machine), SIDE * SIDE);
  }

  appNames(): string[] {
    const lines = this.#receive(this.#wasm.app_names(this.#machine));
    return new TextDecoder().decode(lines).trimEnd().split("\n");
  }

  /** The names that the site's saved data may have, without `.sav`: the site's own, or its apps'. */
  saveNames(): string[] {
    return this.#receiveLines(this.#wasm.save_names(this.#machine));
  }

  soleApp(): SoleApp | undefined {
    const bytes = this.#receive(this.#wasm.sole_app(this.#machine));
    const end = bytes.indexOf(0x0a);
    if (end < 0) return undefined;
    const name = new TextDecoder().decode(bytes.subarray(0, end));
    return { name, hasContests: bytes[end + 1] === 1 };
  }

  /** The app that an application button starts, if the launcher has that many. */
  appButton(index: number): AppButton | undefined {
    const title = this.#receiveText(this.#wasm.app_button_title(this.#machine, index));
    const icon = this.#receivePicture(this.#wasm.app_button_icon(this.#machine, index));
    return icon && { title, icon };
  }

  silkscreen(): Marks {
    const lines = this.#receiveLines(this.#wasm.silkscreen(this.#machine));
    const [pressed = "", shift = "", command, refused, ...points] = lines;
    const ink = points.map((point) => point.split(" ").map(Number) as [number, number]);
    return {
      pressed,
      shift,
      awaitsCommand: command === "true",
      isRefused: refused === "true",
      ink,
    };
  }

  /** Keeps the device's date and time to those of this browser's time zone. */
  setClock(now: Date): void {
    const seconds = Math.floor(now.getTime() / 1000) - 60 * now.getTimezoneOffset();
    if (seconds >= 0 && seconds < 2 ** 32) this.#wasm.clock(this.#machine, seconds);
  }

  /** Gives the device 64 random bits, which tell its ids from those of any other device or tab. */
  setEntropy(entropy: bigint): void {
    this.#wasm.entropy(this.#machine, entropy);
  }

  /** Brings an app to the front, and says whether there is one of that name. */
  launch(name: string): boolean {
    return this.#wasm.launch(this.#machine, this.#sendText(name)) !== 0;
  }

  /** The name of the app that was left with an unfinished game, or "". */
  keptApp(): string {
    return this.#receiveText(this.#wasm.kept_app(this.#machine));
  }

  /** Passes a word, such as a contest code, to the app in front. */
  passArgument(word: string): void {
    this.#wasm.pass_argument(this.#machine, this.#sendText(word));
  }

  input(input: Input): void {
    const [wasm, machine] = [this.#wasm, this.#machine];
    switch (input.kind) {
      case "pen down":
        return wasm.pen_down(machine, input.x, input.y);
      case "pen move":
        return wasm.pen_move(machine, input.x, input.y);
      case "pen up":
        return wasm.pen_up(machine);
      case "seen":
        return wasm.seen(machine);
      case "back":
        return wasm.back(machine);
      case "app button":
        return wasm.press_app_button(machine, input.index);
      case "scroll":
        return wasm.scroll(machine, input.count, input.unit === "pages");
      case "host clipboard":
        return wasm.host_clipboard(machine);
      case "paste":
        return wasm.paste(machine, this.#sendText(input.text.normalize()));
      case "key down":
      case "key up":
        return wasm.key(machine, this.#sendText(input.key), input.kind === "key down");
      case "focus":
        return wasm.focus(machine, input.focused);
      case "edit":
        return wasm.edit(machine, this.#sendText(input.edit));
      case "type":
        for (const character of input.text) wasm.character(machine, character.codePointAt(0) ?? 0);
    }
  }

  /** Where a finger that has landed on this pixel was most likely meant to land. */
  aim(at: { x: number; y: number }): { x: number; y: number } {
    const [x = at.x, y = at.y] = this.#receive(this.#wasm.aim(this.#machine, at.x, at.y));
    return { x, y };
  }

  /** Whether Space, Enter and Backspace should be typed as " ", "\n" and "\b". */
  wantsText(): boolean {
    return this.#wasm.wants_text(this.#machine) !== 0;
  }

  /** What has been cut or copied since the last call, or "". */
  takeCopied(): string {
    return this.#receiveText(this.#wasm.take_copied(this.#machine));
  }

  /** Whether Edit > Paste has been chosen since the last call. The answer is a "paste" input. */
  takePasteRequest(): boolean {
    return this.#wasm.take_paste_request(this.#machine) !== 0;
  }

  /** Advances by a number of ticks, for a caller that has no clock and never calls `catchUp`. */
  advance(ticks: number): void {
    this.#wasm.advance(this.#machine, ticks);
  }

  /** Advances the device to `now`, in milliseconds. The first call starts the device's time. */
  catchUp(now: number): void {
    this.#wasm.catch_up(this.#machine, now);
  }

  /** When `catchUp` is next needed, on its clock. It is Infinity if nothing happens without input. */
  deadline(): number {
    return this.#wasm.deadline(this.#machine);
  }

  /** Brings the screen up to date, for `checksum` and `takeChanges`. */
  draw(): void {
    this.#wasm.draw(this.#machine);
  }

  /** The screen's CRC-32 as eight hex digits, as in the desktop's `dump`. */
  checksum(): string {
    return (this.#wasm.checksum(this.#machine) >>> 0).toString(16).padStart(8, "0");
  }

  /** Brings `lumas` up to date, and tells which parts changed. */
  takeChanges(): Rectangle[] {
    const bytes = this.#receive(this.#wasm.take_changes(this.#machine));
    const rectangle = (index: number) => [...bytes.subarray(4 * index, 4 * index + 4)] as Rectangle;
    return Array.from({ length: bytes.length / 4 }, (_, index) => rectangle(index));
  }

  /** The contrast in Prefs, from 0 to 1. */
  contrast(): number {
    return this.#wasm.contrast(this.#machine);
  }

  /** Tones to play now, in place of any that are still playing. */
  takeSound(): Tone[] | undefined {
    const length = this.#wasm.take_sound(this.#machine);
    if (length < 0) return undefined;
    const numbers = new DataView(this.#receive(length).buffer);
    return Array.from({ length: length / 4 }, (_, index) => ({
      hertz: numbers.getUint16(4 * index, true),
      millis: numbers.getUint16(4 * index + 2, true),
    }));
  }

  /** Merges in a copy that another tab has stored, its deletions included. */
  merge(saved: Uint8Array): MergeOutcome {
    return this.#outcomeAt(this.#wasm.merge(this.#machine, this.#send(saved)));
  }

  /** Takes in a backup or another device's save. `summary` says what came, in sentences for the user. */
  importSave(saved: Uint8Array): { outcome: MergeOutcome; summary: string } {
    const outcome = this.#outcomeAt(this.#wasm.import_save(this.#machine, this.#send(saved)));
    return { outcome, summary: new TextDecoder().decode(this.#receive(this.#mailbox.indexOf(0))) };
  }

  /** Whether the last `save` failed, so that some data will be lost when the page closes. */
  hasUnstoredData(): boolean {
    return this.#wasm.has_unstored_data(this.#machine) !== 0;
  }

  /** Whether the current player has a contest result to send, and is not busy with anything. */
  offersResult(): boolean {
    return this.#wasm.offers_result(this.#machine) !== 0;
  }

  /** The current player's best try of their contest, if they have finished one. */
  resultFile(): ResultFile | undefined {
    const lines = this.#receiveLines(this.#wasm.result_file(this.#machine));
    const name = lines.pop();
    return name === undefined ? undefined : { name, text: `${lines.join("\n")}\n` };
  }

  /** Checks an entrant's file, and takes its contest results and nothing else. */
  collect(file: Uint8Array): Collected[] {
    const lines = this.#receiveLines(this.#wasm.collect(this.#machine, this.#send(file)));
    return lines.map((line) => line.split("\t") as Collected);
  }

  /** Every contest that the device has results of. */
  tally(): Contest[] {
    return this.#receiveLines(this.#wasm.tally(this.#machine)).map((line) => {
      const [entrants, earlier, code = ""] = line.split("\t");
      return { code, entrants: Number(entrants), earlier: Number(earlier) };
    });
  }

  /** Brings the game to the front, with the leaderboard of this contest. */
  showContest(code: string): void {
    this.#wasm.show_contest(this.#machine, this.#sendText(code));
  }

  /** Merges in the stored copy, then stores whatever it lacks. Lasting trouble is returned only once. */
  save(medium: Medium): Trouble[] {
    this.#medium = medium;
    return this.#receiveLines(this.#wasm.save(this.#machine)) as Trouble[];
  }

  /** Whether `savedData` should now be stored. It is true once for each batch of changes. */
  takeSaveRequest(): boolean {
    return this.#wasm.take_save_request(this.#machine) !== 0;
  }

  savedData(): Uint8Array<ArrayBuffer> {
    return this.#receive(this.#wasm.saved_data(this.#machine));
  }

  /** The functions that ../src/imports.rs and ../src/console.rs declare. */
  #imports(): WebAssembly.ModuleImports {
    const bytesAt = (address: number, length: number) =>
      new Uint8Array(this.#wasm.memory.buffer, address, length);
    return {
      read_stored: (buffer: number, capacity: number) => {
        const stored = this.#medium?.read() ?? "refused";
        if (stored === "absent") return -1;
        if (stored === "refused") return -2;
        bytesAt(buffer, capacity).set(stored.subarray(0, capacity));
        return Math.min(stored.length, capacity);
      },
      write_stored: (saved: number, length: number) =>
        this.#medium?.write(bytesAt(saved, length)) === "done",
      set_stored_aside: () => this.#medium?.setAside() === "done",
      write_log: (level: number, line: number, length: number) => {
        const method = (["error", "warn", "info"] as const)[level - 1] ?? "debug";
        // As the first argument, a line would be taken for a format.
        console[method]("%s", new TextDecoder().decode(bytesAt(line, length)));
      },
      throw_panic: (message: number, length: number) => {
        throw new Panic(new TextDecoder().decode(bytesAt(message, length)));
      },
    };
  }

  /** Reads the name of an outcome, which ends in a zero, from the module's memory. */
  #outcomeAt(address: number): MergeOutcome {
    const bytes = new Uint8Array(this.#wasm.memory.buffer, address);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0))) as MergeOutcome;
  }

  /** Fills the mailbox, and returns the length. No real name, word or save is too long to fit. */
  #send(bytes: Uint8Array): number {
    const fitting = bytes.subarray(0, this.#mailbox.length);
    this.#mailbox.set(fitting);
    return fitting.length;
  }

  #sendText(text: string): number {
    return this.#send(new TextEncoder().encode(text));
  }

  #receivePicture(length: number): Picture | undefined {
    const [width, ...lumas] = this.#receive(length);
    if (!width) return undefined;
    const row = (y: number) => lumas.slice(y * width, (y + 1) * width);
    return Array.from({ length: lumas.length / width }, (_, y) => row(y));
  }

  #receiveText(length: number): string {
    return new TextDecoder().decode(this.#receive(length));
  }

  #receiveLines(length: number): string[] {
    return this.#receiveText(length).split("\n").slice(0, -1);
  }

  #receive(length: number): Uint8Array<ArrayBuffer> {
    return this.#mailbox.slice(0, length);
  }
}

// Saved data in the browser's storage: the bytes of the desktop's palmetto.sav, in Base64.
//
// The module decides when to merge, write or set a copy aside. Storage has no lock, so two tabs can
// write at once. Each then gets an event for the other's write, and puts back whatever that lacks.

import type { Core, Medium, Trouble } from "./core.ts";
import { element } from "./dom.ts";

const EXPORT = "Export your records before you leave.";
const BLOCKED = `This browser blocks storage, so nothing can be saved. ${EXPORT}`;
const NO_ROOM = `This browser's storage is full, so nothing new can be saved. ${EXPORT}`;
const MESSAGES: Record<Exclude<Trouble, "refused">, string> = {
  "set aside":
    "Your saved data was damaged. What was whole is recovered, and a copy is kept aside.",
  newer: `Your saved data is from a newer Palmetto, so nothing new will be saved. ${EXPORT}`,
  full: `Your saved data is full, so nothing new will be saved. ${EXPORT}`,
};

export class Records implements Medium {
  /** The key in storage, and the name of an exported file. */
  readonly key: string;
  /** The message for the browser's latest refusal. */
  #refusal = BLOCKED;
  /** The message for the latest trouble that the module has reported. */
  #trouble = "";
  #hasAskedToPersist = false;

  constructor(
    private readonly core: Core,
    private readonly tell: (message: string) => void,
  ) {
    // The maker may have added or reordered apps since the last visit, so the first key that has a copy
    // is used. Another site on this origin may since have stored an earlier key, so every copy is merged in.
    const keys = core.saveNames().map((name) => `${name}.sav`);
    const stored = keys.flatMap((key) => {
      const saved = this.read(key);
      return saved instanceof Uint8Array ? { key, saved } : [];
    });
    this.key = stored[0]?.key ?? keys[0] ?? "launcher.sav";
    for (const { saved } of stored.slice(1)) core.merge(saved);
    void showPersistence((storage) => storage.persisted());
  }

  /**
   * Merges in what is stored, then stores whatever that lacks. Trouble never stops play, and the user
   * is told of it once. Returns the reason if some data is still not stored.
   */
  synchronize(): string | undefined {
    for (const trouble of this.core.save(this)) {
      this.#trouble = trouble === "refused" ? this.#refusal : MESSAGES[trouble];
      this.tell(this.#trouble);
    }
    return this.core.hasUnstoredData() ? this.#trouble : undefined;
  }

  read(key = this.key): Uint8Array | "absent" | "refused" {
    return this.#attempt(() => {
      const text = localStorage.getItem(key);
      return text === null ? "absent" : decode(text);
    });
  }

  write(saved: Uint8Array): "done" | "refused" {
    return this.#attempt(() => {
      localStorage.setItem(this.key, encode(saved));
      // Some browsers put this question to the user, so it waits until there is something to keep.
      if (!this.#hasAskedToPersist) void showPersistence((storage) => storage.persist());
      this.#hasAskedToPersist = true;
      return "done";
    });
  }

  setAside(): "done" | "refused" {
    return this.#attempt(() => {
      let number = 1;
      while (localStorage.getItem(`${this.key}.damaged-${number}`) !== null) number++;
      localStorage.setItem(`${this.key}.damaged-${number}`, localStorage.getItem(this.key) ?? "");
      localStorage.removeItem(this.key);
      return "done";
    });
  }

  #attempt<Result>(access: () => Result): Result | "refused" {
    try {
      return access();
    } catch (error) {
      // Blocked storage throws a DOMException in some browsers, and is null in others.
      if (!(error instanceof DOMException || error instanceof TypeError)) throw error;
      this.#refusal = error.name === "QuotaExceededError" ? NO_ROOM : BLOCKED;
      return "refused";
    }
  }
}

/** Says in the panel whether the browser has promised not to delete the site's storage by itself. */
async function showPersistence(ask: (storage: StorageManager) => Promise<boolean>): Promise<void> {
  // An insecure origin has no storage manager.
  const isPersistent = "storage" in navigator && (await ask(navigator.storage).catch(() => false));
  element("evictable").hidden = isPersistent;
}

function encode(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** Text that is not Base64 becomes an empty copy, which is not a save and so is set aside. */
function decode(text: string): Uint8Array {
  try {
    return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  } catch {
    return new Uint8Array();
  }
}

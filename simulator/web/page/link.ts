// What a link can ask for: ?app=NAME, ?contest=CODE and ?seed=N.

import type { Core } from "./core.ts";
import { tell } from "./notice.ts";

const CONTEST_APP = "attractor";
const MAX_CODE_LENGTH = 10;
/** The device's characters. Any other becomes a box, so two different codes could become equal. */
const PALM_LATIN = new TextDecoder("windows-1252").decode(Uint8Array.from(Array(256).keys()));

export function seedOf(link: URLSearchParams): bigint {
  const seed = link.get("seed")?.trim();
  if (seed && /^\d+$/.test(seed) && BigInt(seed) < 2n ** 64n) return BigInt(seed);
  if (seed) tell(`The link's seed, “${seed}”, is not a whole number from 0 to ${2n ** 64n - 1n}.`);
  return crypto.getRandomValues(new BigUint64Array(1))[0] ?? 0n;
}

export function followLink(link: URLSearchParams, core: Core): void {
  const contest = link.get("contest")?.trim().normalize();
  const asked = link.get("app")?.trim();
  const app = asked || core.soleApp()?.name || (contest ? CONTEST_APP : core.keptApp());
  if (!app) return;
  if (!core.launch(app)) tell(`There is no app “${app}”. Try ${core.appNames().join(", ")}.`);
  else if (contest && [...contest].length > MAX_CODE_LENGTH)
    tell(`The link's contest code, “${contest}”, has more than ${MAX_CODE_LENGTH} characters.`);
  else if (contest && [...contest].some((letter) => !PALM_LATIN.includes(letter)))
    tell(`The link's contest code, “${contest}”, must be in Latin letters and digits.`);
  else if (contest) core.passArgument(contest);
  if (contest) {
    // The device remembers its contest. If the address kept the code too, a reload would undo leaving it.
    const address = new URL(location.href);
    address.searchParams.delete("contest");
    address.searchParams.set("app", app);
    history.replaceState(null, "", address);
  }
}

// Which beacon the pointer leads to. It keeps to one until the player has clearly chosen another.
import type { ReadonlyVec3 } from "gl-matrix";
import { best } from "../../math/expressions.ts";
import { STEP_SECONDS } from "../../mod.ts";
import type { Beacon } from "./beacon.ts";
import { levelDistance } from "./geometry.ts";
import { isTaken } from "./territory.ts";
import { type Guide, lengthOf, type Ways } from "./ways.ts";

/** He has chosen another when he has gone these metres back from the present one, and the other is this share as far. */
const TURNED_BACK = 12, MUCH_NEARER = 0.6;
/** Seconds between looks, since each may cost a search for every beacon. */
const LOOK_SECONDS = 1;

export class Heading {
  #beacon: Beacon | null = null;
  /** The fewest metres that he has had left to it. */
  #least = Infinity;
  #untilLook = 0;
  readonly #guides = new Map<Beacon, Guide>();

  constructor(readonly beacons: readonly Beacon[]) {}

  /** `null` once all are lit. */
  get beacon(): Beacon | null {
    return this.#beacon;
  }

  set beacon(beacon: Beacon | null) {
    this.#beacon = beacon;
    this.#least = Infinity;
  }

  step(hero: ReadonlyVec3, ways: Ways | null): void {
    const present = this.#beacon && !isTaken(this.#beacon.territory) ? this.#beacon : null;
    this.#untilLook -= STEP_SECONDS;
    if (present && this.#untilLook > 0) return;
    this.#untilLook = LOOK_SECONDS;
    const metresTo = (beacon: Beacon): number => this.#metres(hero, beacon, ways);
    const left = present ? metresTo(present) : Infinity;
    if (ways) this.#least = Math.min(this.#least, left);
    if (present && left < this.#least + TURNED_BACK) return;
    const unlit = this.beacons.filter(({ territory }) => !isTaken(territory));
    // The first in the level is the gentlest, so it is the one to start with.
    const chosen = present || unlit.length < this.beacons.length
      ? best(unlit, (beacon) => -metresTo(beacon))
      : unlit[0];
    if (!present || (chosen && metresTo(chosen) < MUCH_NEARER * left)) this.beacon = chosen ?? null;
  }

  #metres(hero: ReadonlyVec3, beacon: Beacon, ways: Ways | null): number {
    if (!ways) return levelDistance(hero, beacon.position);
    if (!this.#guides.has(beacon)) this.#guides.set(beacon, ways.createGuide());
    return lengthOf(this.#guides.get(beacon)!.lead(hero, beacon.position));
  }
}

// The soldiers nearest to the hero are drawn as whole characters, with planted feet and swinging cloth. One takes
// over from a member of the crowd, and hands back, only while the two stand in the same pose.
import type { ReadonlyVec3 } from "gl-matrix";
import { Character, type LoadedHero, type Runtime } from "../../mod.ts";
import type { Scene } from "../../render/scene.ts";
import { HIT_FLASH } from "../quest/actor.ts";
import { DUTY, MOVE, type Soldiers, ticks } from "./soldiers.ts";

const MOST = 14;
/** Metres from the hero: to become one, to stop being one, and to stop even in mid-stride, too far off to show. */
const RANGE = { take: 6, leave: 8, drop: 22 };
/** He must have stood for this long, and held his sword still for this long, so that both are at rest. */
const SETTLING = ticks(0.6), FADED = ticks(0.4);
const FLASH_TICKS = ticks(0.25);

interface Duellist {
  readonly character: Character;
  /** The last tick in which his pose and the crowd's may have differed. */
  unsettled: number;
  /** The tick in which he was taken. A move that began before it is only the crowd's. */
  readonly taken: number;
}

export class Duellists {
  readonly #bySoldier = new Map<number, Duellist>();
  readonly #spare: Character[];
  readonly #found: number[] = [];
  #chosenAt = -1;

  /** `hidden` is 1 for each soldier whom the crowd leaves out. */
  constructor(runtime: Runtime, hero: LoadedHero, readonly soldiers: Soldiers, readonly hidden: Uint8Array) {
    this.#spare = Array.from({ length: MOST }, () => new Character(runtime, hero, { armed: true }));
  }

  /** The character who follows a soldier, whether or not he is on show yet. */
  of(soldier: number): Character | undefined {
    return this.#bySoldier.get(soldier)?.character;
  }

  /** Takes on those who have come near `focus`, and lets go of those who have left it. */
  choose([focusX, , focusZ]: ReadonlyVec3): void {
    const { soldiers, hidden } = this, { now, duties, moves, since } = soldiers;
    if (this.#chosenAt === now) return;
    this.#chosenAt = now;
    const metresTo = (soldier: number): number =>
      Math.hypot(soldiers.x(soldier) - focusX, soldiers.z(soldier) - focusZ);
    for (const [soldier, duellist] of this.#bySoldier) {
      const isUnshared = moves[soldier] !== MOVE.none && since[soldier] < duellist.taken;
      if (!soldiers.isStill(soldier) || isUnshared || duties[soldier] === DUTY.fallen) {
        duellist.unsettled = now;
      }
      // In a swing, the least difference in time would show.
      const isHeld = (moves[soldier] === MOVE.none || moves[soldier] === MOVE.guard) &&
        now - since[soldier] >= FADED;
      const isSettled = isHeld && now - duellist.unsettled >= SETTLING && duellist.character.instance.isPosed;
      const range = isSettled || !hidden[soldier] ? RANGE.leave : RANGE.drop;
      if (metresTo(soldier) > range || duties[soldier] === DUTY.gone) this.release(soldier);
      else if (isSettled) hidden[soldier] = 1;
    }
    if (this.#spare.length === 0) return;
    const near = soldiers.around(this.#found, focusX, focusZ, RANGE.take)
      .filter((soldier) => !this.#bySoldier.has(soldier) && metresTo(soldier) < RANGE.take)
      .sort((a, b) => metresTo(a) - metresTo(b));
    for (const soldier of near.slice(0, this.#spare.length)) {
      const character = this.#spare.pop()!;
      character.stop();
      character.teleport([soldiers.x(soldier), 0, soldiers.z(soldier)]);
      this.#bySoldier.set(soldier, { character, unsettled: now, taken: now });
    }
  }

  /** Gives a soldier back to the crowd, if he is not in it. */
  release(soldier: number): void {
    const character = this.of(soldier);
    if (!character) return;
    this.#spare.push(character);
    this.#bySoldier.delete(soldier);
    this.hidden[soldier] = 0;
  }

  /** `colors` are by side. */
  draw(scene: Scene, colors: readonly ReadonlyVec3[]): void {
    const { soldiers } = this;
    for (const [soldier, { character }] of this.#bySoldier) {
      if (!this.hidden[soldier]) continue;
      const isStruck = soldiers.moves[soldier] === MOVE.flinch || soldiers.duties[soldier] === DUTY.fallen;
      const fresh = isStruck ? Math.max(1 - (soldiers.now - soldiers.since[soldier]) / FLASH_TICKS, 0) : 0;
      scene.addParts(character.parts, colors[soldiers.sideOf(soldier)], HIT_FLASH * fresh);
    }
  }

  dispose(): void {
    for (const soldier of this.#bySoldier.keys()) this.release(soldier);
    for (const character of this.#spare) character.dispose();
  }
}

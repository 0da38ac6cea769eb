// The soldiers who are within the hero's reach, as the opponents that his sword and his lock know.
import type { Vec3 } from "../../math/vector.ts";
import { type CharacterRules, type Opponent } from "../../mod.ts";
import { keepOut } from "../quest/crowding.ts";
import { DUTY, PLACE, type Soldiers, THEIRS } from "./soldiers.ts";

export interface Footman extends Opponent {
  readonly soldier: number;
  readonly position: Vec3;
}

/** Metres within which an enemy can be locked on to. */
const RANGE = 6;
/** A little less than soldiers keep from each other, so that the hero can shoulder through a rank. */
const SHOULDERS = 0.27;

export class Press {
  /** The enemy's, and on their feet. */
  readonly footmen: Footman[] = [];
  /** A lock holds on to its opponent, so a soldier is always the same one. */
  readonly #known = new Map<number, Footman>();
  readonly #found: number[] = [];
  readonly #post = { position: [0, 0, 0] as Vec3, radius: SHOULDERS };

  constructor(readonly soldiers: Soldiers) {}

  /** Lists them afresh, round a point. */
  gather([x, , z]: Vec3): void {
    const { soldiers, footmen } = this;
    footmen.length = 0;
    for (const soldier of soldiers.around(this.#found, x, z, RANGE)) {
      if (soldiers.sideOf(soldier) !== THEIRS || soldiers.duties[soldier] === DUTY.flee) continue;
      if (!this.#known.has(soldier)) this.#known.set(soldier, { soldier, position: [0, 0, 0] });
      footmen.push(this.#known.get(soldier)!);
    }
  }

  /** Moves them to where they are `share` of the way through the armies' tick. */
  place(share: number): void {
    for (const { soldier, position } of this.footmen) this.#locate(position, soldier, share);
  }

  /** Keeps a character out of the soldiers of both sides. */
  shoulder(rules: CharacterRules, share: number): void {
    const { position, motor } = rules;
    for (
      const soldier of this.soldiers.around(this.#found, position[0], position[2], motor.shape.radius + 0.5)
    ) {
      this.#locate(this.#post.position, soldier, share);
      keepOut(rules, this.#post);
    }
  }

  #locate(out: Vec3, soldier: number, share: number): void {
    out[0] = this.soldiers.between(soldier, PLACE.x, share);
    out[2] = this.soldiers.between(soldier, PLACE.z, share);
  }
}

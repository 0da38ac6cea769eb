// Which of a hero's clips shows each of a soldier's moves, and at what speed its blow lands when the rules' does.
import type { LoadedHero } from "../../mod.ts";
import { type Role, roleClipName } from "../../protocol/hero.ts";
import { LANDING_TICKS } from "./battle.ts";
import { DUTY, MOVE, type Soldiers, TICK_SECONDS } from "./soldiers.ts";

/** Options that a `Crowd` and a `Character` both take. */
export interface Action {
  clip: string;
  upperBody: boolean;
  loop: boolean;
  speed: number;
  fade: number;
  rootMotion: false;
}

export class Drill {
  readonly guard: string;
  readonly fall: { clip: string; seconds: number };
  readonly #falling: Action;
  /** By `MOVE`: the ways of making it. All are above the waist, so that his feet stay where the rules have them. */
  readonly #ways: Action[][] = [[]];

  constructor(
    { hero: { roles, moveset, humanoid }, clips }: LoadedHero["model"],
    readonly soldiers: Soldiers,
  ) {
    const action = (role: Role, changes: Partial<Action> = {}): Action => ({
      clip: roleClipName(roles[role] ? role : "idle"),
      upperBody: humanoid !== null,
      loop: false,
      speed: 1,
      fade: 0.15,
      rootMotion: false,
      ...changes,
    });
    const blows = [
      ["slash", moveset.slashes[0]],
      ["slash2", moveset.slashes[1]],
      ["finisher", moveset.finisher],
    ] as const;
    for (const move of [MOVE.strike, MOVE.hew]) {
      const seconds = LANDING_TICKS[move] * TICK_SECONDS;
      this.#ways[move] = blows.flatMap(([role, timing]) =>
        timing
          ? [action(role, { speed: Math.max((timing.active[0] + timing.active[1]) / 2 / seconds, 0.1) })]
          : []
      );
    }
    this.#ways[MOVE.guard] = [action(roles.guard ? "guard" : "swordIdle", { loop: true, fade: 0.1 })];
    this.#ways[MOVE.flinch] = (["hit", "flinchLeft", "flinchRight"] as const).filter((role) => roles[role])
      .map((role) => action(role, { speed: 0.8, fade: 0.08 }));
    this.#falling = action("death", { upperBody: false });
    this.guard = this.#ways[MOVE.guard][0].clip;
    const { clip } = this.#falling;
    this.fall = { clip, seconds: clips.find(({ name }) => name === clip)!.duration };
  }

  /** What he has just begun, if anything. */
  actionOf(soldier: number): Action | undefined {
    const { duties, moves, since } = this.soldiers, ways = this.#ways[moves[soldier]];
    return duties[soldier] === DUTY.fallen ? this.#falling : ways[(soldier + since[soldier]) % ways.length];
  }
}

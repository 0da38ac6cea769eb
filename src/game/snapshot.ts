import { RADIANS, wrapAngle } from "../math/angles.ts";
import type { Vec3 } from "../math/vector.ts";
import type { LocomotionState, WeaponState } from "../mod.ts";
import type { Game } from "./game.ts";
import type { QuestStatus } from "./quest/state.ts";

/** What is drawn in a frame, in world space: a line of a trace. See docs/replays.md. */
export interface Snapshot {
  t: number;
  position: number[];
  /** Degrees to the left of +Z, from -180 to 180. */
  yaw: number;
  grounded: boolean;
  state: LocomotionState;
  weapon: WeaponState;
  camera: number[];
  /** From the sword's own model space, column-major. */
  sword: number[] | null;
  /** `null` in a level that has no goal. `target` is where the pointer leads. */
  game:
    | (Pick<QuestStatus, "health" | "objective" | "outcome"> & {
      target: number[] | null;
      standing?: number[];
    })
    | null;
  /** By VRM 1.0 name. */
  bones: Record<string, Vec3>;
}

export function takeSnapshot({ clock, hero, status }: Game, camera: ArrayLike<number>): Snapshot {
  const { position, yaw, grounded, state, weapon, sword } = hero;
  const bones = Object.keys(hero.hero.model.hero.humanoid ?? {});
  return {
    t: clock.time,
    position: [...position],
    yaw: wrapAngle(yaw) / RADIANS,
    grounded,
    state,
    weapon,
    camera: Array.from(camera),
    sword: sword && Array.from(sword.world),
    game: status && gameOf(status),
    bones: Object.fromEntries(bones.map((name) => [name, hero.bonePosition<Vec3>([0, 0, 0], name)!])),
  };
}

function gameOf({ health, objective, target, outcome, standing }: QuestStatus): Snapshot["game"] {
  return {
    health,
    objective,
    target: target && Array.from(target),
    outcome,
    ...standing && { standing: [...standing] },
  };
}

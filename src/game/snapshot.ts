import { RADIANS, wrapAngle } from "../math/angles.ts";
import type { Vec3 } from "../math/vector.ts";
import type { WeaponState } from "../character/rules/weapon.ts";
import type { LocomotionState } from "../character/tuning.ts";
import type { Game } from "./game.ts";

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
  /** By VRM 1.0 name. */
  bones: Record<string, Vec3>;
}

export function takeSnapshot({ time, hero, character }: Game, camera: ArrayLike<number>): Snapshot {
  const bones = Object.entries(hero.hero.model.hero.humanoid ?? {});
  return {
    t: time,
    position: [...hero.placement.position],
    yaw: wrapAngle(hero.placement.yaw) / RADIANS,
    grounded: character.motor.grounded,
    state: character.locomotion.state,
    weapon: character.weapon.state,
    camera: Array.from(camera),
    sword: hero.hasSword ? Array.from(hero.swordWorld) : null,
    bones: Object.fromEntries(bones.map(([name, node]) => [name, hero.nodePosition([0, 0, 0], node)])),
  };
}

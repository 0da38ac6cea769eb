// Where the sword is: on the back, in the hand, or for a moment passing between them.
import { mat4, quat, type ReadonlyMat4, vec3 } from "gl-matrix";
import { ease } from "../../math/scalars.ts";
import type { Instance } from "../../runtime/instance.ts";
import type { HeroInfo } from "../../protocol/hero.ts";
import { createMatrix } from "../../math/matrix.ts";

/** Seconds to each side of the handover: the hand is held on the hilt, and it is drawn toward it. */
const HELD = 0.04, REACHING = 0.22;
/** Metres that a sheathed sword keeps above the ground. */
const CLEARANCE = 0.02;

const onBack = createMatrix();
const [from, to] = [quat.create(), quat.create()];
const [start, end] = [[0, 0, 0], [0, 0, 0]];

/** How far the arm's IK takes the hand to the hilt, at so many seconds from the handover. */
export function reachWeight(fromHandover: number): number {
  return ease((REACHING - Math.abs(fromHandover)) / (REACHING - HELD));
}

/** How far the sword has passed from the back to the hand. A hero with no arm to reach with passes it slowly. */
export function handShare(fromHandover: number, canReach: boolean): number {
  return ease(0.5 + fromHandover / (2 * (canReach ? HELD : REACHING)));
}

/** Keeps a sheathed sword `reach` metres long above the height `floor`, by tilting it about its hilt, as in a roll. */
export function clearFloor(grip: mat4, reach: number, floor: number): void {
  grip[13] = Math.max(grip[13], floor + CLEARANCE);
  const lowest = Math.max((floor + CLEARANCE - grip[13]) / reach, -1), level = Math.hypot(grip[4], grip[6]);
  if (grip[5] >= lowest || level === 0) return;
  const spread = Math.sqrt(1 - lowest * lowest) / level;
  quat.rotationTo(
    to,
    vec3.set(start, grip[4], grip[5], grip[6]),
    vec3.set(end, grip[4] * spread, lowest, grip[6] * spread),
  );
  mat4.fromRotationTranslation(
    grip,
    quat.multiply(to, to, mat4.getRotation(from, grip)),
    mat4.getTranslation(end, grip),
  );
}

/** From grip space to the world. The two sockets agree while the hand is held, unless the arm is too short. */
export function gripMatrix(
  out: mat4,
  world: ReadonlyMat4,
  hero: Instance,
  { back, hand }: NonNullable<HeroInfo["sockets"]>,
  share: number,
): mat4 | null {
  if (!hero.attachment(out, world, share > 0 ? hand : back)) return null;
  if (share === 0 || share === 1) return out;
  hero.attachment(onBack, world, back);
  quat.normalize(to, quat.slerp(to, mat4.getRotation(from, onBack), mat4.getRotation(to, out), share));
  vec3.lerp(end, mat4.getTranslation(start, onBack), mat4.getTranslation(end, out), share);
  return mat4.fromRotationTranslation(out, to, end);
}

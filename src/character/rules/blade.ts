// Where a blade goes, and whom it meets there.
import { vec3 } from "gl-matrix";
import { toLocal, toWorld } from "../../math/placement.ts";
import { clamp, mix } from "../../math/scalars.ts";
import type { Vec3 } from "../../math/vector.ts";
import type { SlashTiming } from "../../protocol/hero.ts";
import { STEP_SECONDS } from "../intent.ts";
import { HUMAN, type Opponent } from "./duel.ts";
import { canSee } from "./lock.ts";
import type { CharacterRecord } from "./record.ts";
import { isBladeActive, slashTiming } from "./weapon.ts";

/** For a hero with no clip to measure: a level sweep from his right to his left. */
const PLAIN_SWEEP = Float32Array.from(
  [-1.2, -0.6, 0, 0.6, 1.2].flatMap((angle) =>
    [0.5, 1.5].flatMap((reach) => [reach * Math.sin(angle), 1.1, reach * Math.cos(angle)])
  ),
);
/** Metres by which a body is wider than its cylinder, for its arms and the blade's own width. */
const LEEWAY = 0.12;
/** The blade is tried at so many moments in a step, and so many points along it. */
const MOMENTS = 3, POINTS = 10;

const [fist, tip, point, foot] = Array.from({ length: 4 }, (): Vec3 => [0, 0, 0]);

/** One end of the blade, `share` of the way through its cut. */
function bladeEnd(out: Vec3, { blade = PLAIN_SWEEP }: SlashTiming, share: number, end: 0 | 1): Vec3 {
  const place = clamp(share, 0, 1) * (blade.length / 6 - 1);
  const before = 6 * Math.floor(place) + 3 * end, after = 6 * Math.ceil(place) + 3 * end;
  for (let axis = 0; axis < 3; axis++) out[axis] = mix(blade[before + axis], blade[after + axis], place % 1);
  return out;
}

/** Where a blow's tip gets furthest ahead at the height of a body: metres, radians to his left, and the clip's seconds. */
export function furthestCut(slash: SlashTiming): { reach: number; aside: number; seconds: number } {
  let furthest = -Infinity, when = 0;
  for (let share = 0; share <= 1; share += 1 / 32) {
    const [x, y, z] = bladeEnd(tip, slash, share, 1);
    const ahead = z - Math.abs(x) - Math.max(y - HUMAN.height, 0);
    if (ahead > furthest) [furthest, when] = [ahead, share];
  }
  const [x, , z] = bladeEnd(tip, slash, when, 1);
  return {
    reach: Math.hypot(x, z),
    aside: Math.atan2(x, z),
    seconds: mix(slash.active[0], slash.active[1], when),
  };
}

/** Where his blade first met `target` in the last step, in world space. It meets each once in a blow. */
export function cut(character: CharacterRecord, target: Opponent): Vec3 | null {
  const { duel, weapon } = character;
  if (!isBladeActive(character)) return null;
  if (duel.struckSerial !== weapon.serial) duel.struck.clear();
  duel.struckSerial = weapon.serial;
  if (duel.struck.has(target)) return null;

  const slash = slashTiming(character)!, [from, to] = slash.active;
  const { radius = HUMAN.radius, height = HUMAN.height } = target;
  toLocal(foot, character, target.position);
  for (let moment = MOMENTS - 1; moment >= 0; moment--) {
    const share = (weapon.seconds - STEP_SECONDS * moment / MOMENTS - from) / (to - from || 1);
    bladeEnd(fist, slash, share, 0);
    bladeEnd(tip, slash, share, 1);
    for (let along = 0; along <= POINTS; along++) {
      const [x, y, z] = vec3.subtract(point, vec3.lerp(point, fist, tip, along / POINTS), foot);
      if (x * x + z * z > (radius + LEEWAY) ** 2 || y < 0 || y > height) continue;
      if (!canSee(character, target)) return null;
      duel.struck.add(target);
      return toWorld([0, 0, 0], character, vec3.add(point, point, foot));
    }
  }
  return null;
}

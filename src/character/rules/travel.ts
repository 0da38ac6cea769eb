// Root motion: a clip's travel, scaled to a distance and aimed, for the motor to carry out.
import { clamp } from "../../math/scalars.ts";
import { rotateY, type Vec3 } from "../../math/vector.ts";
import type { RootMotion } from "../../protocol/hero.ts";
import { STEP_SECONDS } from "../intent.ts";

export interface Travel {
  readonly kind: "dodge" | "lunge" | "action";
  readonly duration: number;
  /** The yaw along which it goes. */
  direction: number;
  /** Evenly spaced over the duration: metres to the left, metres along, and the body's yaw from `direction`. */
  readonly path: readonly Vec3[];
  seconds: number;
}

/** A clip that goes less far than this, in metres, is in place: its travel is sway, and not worth scaling. */
const MIN_TRAVEL = 0.05;
const EASED_SAMPLES = 32;

const from: Vec3 = [0, 0, 0];
const to: Vec3 = [0, 0, 0];

/** A dodge goes along `direction` whichever way its clip does, and the body turns to suit the clip. */
export function planDodge(motion: RootMotion, distance: number, direction: number): Travel {
  const x = motion.samples.at(-3) ?? 0, z = motion.samples.at(-2) ?? 0;
  const bearing = Math.hypot(x, z) >= MIN_TRAVEL ? Math.atan2(x, z) : 0;
  const path = scalePath(motion, bearing, distance, 1);
  return { kind: "dodge", duration: motion.duration, direction, path, seconds: 0 };
}

/** A lunge goes forward. Where the clip is in place, it ends at `strikeSeconds`. */
export function planLunge(
  motion: RootMotion,
  distance: number,
  direction: number,
  strikeSeconds: number,
): Travel {
  const path = scalePath(motion, 0, distance, strikeSeconds / motion.duration);
  return { kind: "lunge", duration: motion.duration, direction, path, seconds: 0 };
}

/** A clip's travel as it is, played at `speed` by someone who starts by facing `direction`. */
export function planAction({ duration, samples }: RootMotion, speed: number, direction: number): Travel {
  const path: Vec3[] = [];
  for (let at = 0; at < samples.length; at += 3) path.push([samples[at], samples[at + 1], samples[at + 2]]);
  return { kind: "action", duration: duration / speed, direction, path, seconds: 0 };
}

/**
 * The clip's progress along `bearing`, stretched to `distance`. It never runs backward and its sway is never
 * magnified, since a short clip may be stretched many times. A clip in place gets an ease over its first `share`.
 */
function scalePath({ samples }: RootMotion, bearing: number, distance: number, share: number): Vec3[] {
  const path: Vec3[] = [];
  let farthest = 0;
  for (let at = 0; at < samples.length; at += 3) {
    const [left, , along] = rotateY(to, [samples[at], 0, samples[at + 1]], -bearing);
    farthest = Math.max(farthest, along);
    path.push([left, farthest, samples[at + 2] - bearing]);
  }
  if (farthest >= MIN_TRAVEL) {
    const scale = distance / farthest;
    return path.map(([left, along, yaw]) => [left * Math.min(scale, 1), along * scale, yaw]);
  }
  return Array.from({ length: EASED_SAMPLES + 1 }, (_, index) => {
    const time = share > 0 ? Math.min(index / EASED_SAMPLES / Math.min(share, 1), 1) : Math.sign(index);
    return [0, distance * time * time * (3 - 2 * time), sample(to, path, index / EASED_SAMPLES)[2]];
  });
}

function sample(out: Vec3, path: readonly Vec3[], progress: number): Vec3 {
  if (path.length === 0) return out.fill(0);
  const place = clamp(progress, 0, 1) * (path.length - 1);
  const before = path[Math.floor(place)], after = path[Math.ceil(place)];
  for (let axis = 0; axis < 3; axis++) out[axis] = before[axis] + (after[axis] - before[axis]) * (place % 1);
  return out;
}

/** Takes one step along the path: sets the level part of `velocity`, and returns the yaw that the body should have. */
export function followTravel(travel: Travel, velocity: Vec3): number {
  const duration = Math.max(travel.duration, STEP_SECONDS);
  sample(from, travel.path, travel.seconds / duration);
  travel.seconds += STEP_SECONDS;
  const [left, along, yaw] = sample(to, travel.path, travel.seconds / duration);
  velocity[0] = (left - from[0]) / STEP_SECONDS;
  velocity[2] = (along - from[1]) / STEP_SECONDS;
  rotateY(velocity, velocity, travel.direction);
  return travel.direction + yaw;
}

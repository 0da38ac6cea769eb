// Blend weights in polar form: between the two nearest directions, and along each by distance from the centre.
// Speeds therefore hold on a diagonal, and a one-dimensional space is one or two spokes.
import { clamp, fraction } from "../../math/scalars.ts";

export interface BlendPoint {
  /** Right and forward. */
  at: readonly [number, number];
  /** Which weight it adds to. Several points may share one. */
  target: number;
}

interface Spoke {
  /** Turns from forward toward the right, from 0 up to 1. */
  direction: number;
  /** Nearest first. */
  stops: { radius: number; target: number }[];
}

export type BlendSpace = readonly Spoke[];

const SAME_DIRECTION = 1e-4;

function directionOf(right: number, forward: number): number {
  return fraction(Math.atan2(right, forward) / (2 * Math.PI) + 1e-9);
}

export function buildBlendSpace(points: readonly BlendPoint[]): BlendSpace {
  const stops = points
    .map(({ at, target }) => ({ radius: Math.hypot(...at), direction: directionOf(...at), target }))
    .sort((a, b) => a.radius - b.radius);
  const centre = stops.filter(({ radius }) => radius === 0);
  const spokes: Spoke[] = [];
  for (const stop of stops.slice(centre.length)) {
    const spoke = spokes.find(({ direction }) => Math.abs(direction - stop.direction) < SAME_DIRECTION);
    if (spoke) spoke.stops.push(stop);
    else spokes.push({ direction: stop.direction, stops: [...centre, stop] });
  }
  return spokes.length > 0
    ? spokes.sort((a, b) => a.direction - b.direction)
    : [{ direction: 0, stops: centre }];
}

/** Fills `weights` for a `point`, right and forward. They sum to 1. Beyond the outermost point of a spoke, that point holds. */
export function weigh(weights: Float64Array, space: BlendSpace, point: ArrayLike<number>): void {
  const right = point[0], forward = point[1];
  for (let index = 0; index < weights.length; index++) weights[index] = 0;
  let before = space[0], after = before, radius: number, turned = 0;
  if (space.length === 1) {
    const angle = 2 * Math.PI * before.direction;
    radius = right * Math.sin(angle) + forward * Math.cos(angle);
  } else {
    const direction = directionOf(right, forward);
    let next = 0;
    while (next < space.length && space[next].direction <= direction) next++;
    after = space[next % space.length];
    before = space[(next + space.length - 1) % space.length];
    turned = fraction(direction - before.direction) / fraction(after.direction - before.direction);
    radius = Math.sqrt(right * right + forward * forward);
  }

  for (let side = 0; side < Math.min(space.length, 2); side++) {
    const { stops } = side === 0 ? before : after, total = side === 0 ? 1 - turned : turned;
    let outer = 0;
    while (outer < stops.length - 1 && stops[outer].radius <= radius) outer++;
    const far = stops[outer], near = stops[Math.max(outer - 1, 0)];
    const share = far.radius > near.radius
      ? clamp((radius - near.radius) / (far.radius - near.radius), 0, 1)
      : 1;
    weights[near.target] += total * (1 - share);
    weights[far.target] += total * share;
  }
}

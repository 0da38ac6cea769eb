import type { vec3 } from "gl-matrix";
import type { Role } from "../../../../protocol/hero.ts";
import { extent, positionOf, range, sum } from "../../../../math/expressions.ts";
import { clamp } from "../../../../math/scalars.ts";
import type { Clip } from "../../../model/model.ts";
import { keyTimes } from "../clips/bake.ts";
import { shift } from "../clips/travel.ts";
import { thinned } from "../rig/flesh.ts";
import type { HumanoidRig } from "../rig/rig.ts";
import { isUpright } from "../roles/kinds.ts";
import { measureMesh, type Sample } from "./sample.ts";

/** In the hero's heights: the depth at which a clip is lifted, and the depth that it is lifted to. */
const SUNK = 0.018;
const TOUCHING = 0.005;
/** Seconds either side over which a lift comes and goes, so that the body does not jolt. */
const EASING = 0.1;
/** How many poses are looked at before all of them are. */
const GLANCES = 16;

/** Roles in which a hero is in the air or on the floor, so that only his hips must stay above it. */
const OFF_HIS_FEET: Role[] = ["fall", "dodge", "death"];

/** A role's clip, lifted wherever the skinned soles or the hips are in the ground. */
export function outOfGround(rig: HumanoidRig, { soles }: Sample, role: Role, baked: Clip): Clip {
  const depths = (times: number[]): number[] =>
    measureMesh(rig, baked, times, (place, global) => {
      const points = [
        positionOf(global(rig.carrier)),
        ...OFF_HIS_FEET.includes(role) ? [] : soles.map(place),
      ];
      return -extent(points.map(([, y]) => y))[0] / rig.height;
    });
  if (!depths(thinned(keyTimes(baked), GLANCES)).some((depth) => depth > SUNK)) return baked;
  const lifts = depths(keyTimes(baked)).map((depth) => Math.max(depth - TOUCHING, 0) * rig.height);
  const keys = Math.min(Math.ceil(EASING * (lifts.length - 1) / baked.end), lifts.length);
  return shift(rig, baked, eased(lifts, keys, isUpright(role)).map((lift): vec3 => [0, lift, 0]));
}

/** A smooth curve that is nowhere below `values`: the mean of the greatest within `keys` either way. */
function eased(values: number[], keys: number, loops: boolean): number[] {
  const last = values.length - 1;
  const near = (list: number[], key: number): number[] =>
    range(2 * keys + 1).map((step) => key + step - keys)
      .map((at) => list[loops ? (at + 2 * last) % last : clamp(at, 0, last)]);
  const greatest = values.map((_, key) => Math.max(...near(values, key)));
  return greatest.map((_, key) => sum(near(greatest, key)) / (2 * keys + 1));
}

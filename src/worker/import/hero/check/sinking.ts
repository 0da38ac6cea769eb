import type { vec3 } from "gl-matrix";
import type { Role } from "../../../../protocol/hero.ts";
import { extent, positionOf } from "../../../../math/expressions.ts";
import type { Clip } from "../../../model/model.ts";
import { keyTimes } from "../clips/bake.ts";
import { shift } from "../clips/travel.ts";
import { thinned } from "../rig/flesh.ts";
import type { HumanoidRig } from "../rig/rig.ts";
import { measureMesh, type Sample } from "./sample.ts";

/** In the hero's heights: the depth at which a clip is lifted, and the depth that it is lifted to. */
const SUNK = 0.018;
const TOUCHING = 0.005;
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
  const lifts = depths(keyTimes(baked)).map((
    depth,
  ): vec3 => [0, Math.max(depth - TOUCHING, 0) * rig.height, 0]);
  return shift(rig, baked, lifts);
}

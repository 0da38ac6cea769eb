// A platform that shuttles between two markers, and waits at each.
import { type ReadonlyVec3, vec3 } from "gl-matrix";
import { ease } from "../../math/scalars.ts";
import type { Vec3 } from "../../math/vector.ts";
import { movePlatform, type Platform, STEP_SECONDS } from "../../mod.ts";
import type { Placement } from "../../math/placement.ts";
import { type Actor, createActor } from "./actor.ts";
import { FERRY } from "./fixtures.ts";
import { solidPlatform } from "./solids.ts";

export interface Ferry {
  readonly actor: Actor;
  readonly platform: Platform;
  readonly ends: readonly [ReadonlyVec3, ReadonlyVec3];
  seconds: number;
}

const WAIT_SECONDS = 1.7;
const CROSSING_SECONDS = 3.3;

const place: Vec3 = [0, 0, 0];

export function createFerry(from: Placement, to: Placement): Ferry {
  const platform = solidPlatform([FERRY], from);
  return {
    actor: createActor("ferry", "ferry", platform),
    platform,
    ends: [from.position, to.position],
    seconds: 0,
  };
}

export function stepFerry(ferry: Ferry): void {
  ferry.seconds += STEP_SECONDS;
  const leg = WAIT_SECONDS + CROSSING_SECONDS;
  const start = Math.floor(ferry.seconds / leg) % 2;
  const progress = ease((ferry.seconds % leg - WAIT_SECONDS) / CROSSING_SECONDS);
  movePlatform(ferry.platform, vec3.lerp(place, ferry.ends[start], ferry.ends[1 - start], progress));
}

import { vec3 } from "gl-matrix";
import type { Humanoid } from "../../../../protocol/hero.ts";
import { RADIANS } from "../../../../math/angles.ts";
import { cross, mean, minus, sum } from "../../../../math/expressions.ts";
import { SIDES } from "../names.ts";
import type { Figure } from "../rig/figure.ts";
import type { FleshPoint } from "../rig/flesh.ts";
import { between, bodyAxes, BONES, LIMB_BONES } from "./bones.ts";
import { findFingers } from "./fingers.ts";
import { limbsByName } from "./limbs_by_name.ts";
import { limbsByShape } from "./limbs_by_shape.ts";
import { findTrunk } from "./trunk.ts";

/** The most that a biped's spine leans from its legs. A quadruped's is at right angles. */
const MAX_STOOP = 55 * RADIANS;
/** In thigh lengths. */
const MIN_SHIN = 0.5;
/** Feet that point backward by this much of a thigh's length mean that left and right are swapped. */
const BACKWARD_FEET = 0.1;

/** The figure's bones, or `null` if it is not a biped with two arms. Those in `given` are not questioned. */
export function findHumanoid(figure: Figure, given: Humanoid): Humanoid | null {
  const limbs = findLimbs(figure, given);
  if (!limbs) return null;
  const found = { ...findTrunk(figure, limbs), ...limbs };
  for (const side of SIDES) {
    if (`${side}Hand` in limbs) Object.assign(found, findFingers(figure, side, limbs), given);
  }
  // A node is one bone, and a given one keeps it.
  const owners = new Map(
    [...Object.entries(found), ...Object.entries(given)].map(([bone, node]) => [node, bone]),
  );
  const bones = BONES.filter((bone) => bone in found && owners.get(found[bone]) === bone);
  const complete = ["hips", ...LIMB_BONES].every((bone) => bones.includes(bone));
  return complete ? Object.fromEntries(bones.map((bone) => [bone, found[bone]])) : null;
}

function findLimbs(figure: Figure, given: Humanoid): Humanoid | null {
  const hasLimbs = (bones: Humanoid): boolean => LIMB_BONES.every((bone) => bone in bones);
  const named = limbsByName(figure);
  if (hasLimbs(given)) return { ...named, ...given };
  const guess = hasLimbs({ ...named, ...given }) ? named : limbsByShape(figure);
  if (!hasLimbs({ ...guess, ...given })) return null;
  const limbs = { ...hasLimbs(guess) ? withRightSides(figure, guess) : guess, ...given };
  return standsUpright(figure, limbs) && hasKnees(figure, limbs) ? limbs : null;
}

/** Names are wrong only in a mirrored rig, so it takes more to overrule them than to settle a guess. */
function withRightSides(figure: Figure, guess: Humanoid): Humanoid {
  const side = figure.names[guess.leftUpperLeg].side;
  const isNamed = side !== null && side !== figure.names[guess.rightUpperLeg].side;
  const limbs = isNamed && side === "right" ? swapSides(guess) : guess;
  return forwardness(figure, limbs) < (isNamed ? -BACKWARD_FEET : 0) ? swapSides(limbs) : limbs;
}

/** A leg of one bone and a foot would otherwise pass for a thigh and a shin. */
function hasKnees({ positions, flesh }: Figure, limbs: Humanoid): boolean {
  const [hip, knee] = [positions[limbs.leftUpperLeg], positions[limbs.leftLowerLeg]];
  const thigh = minus(knee, hip);
  const isBelow = (point: vec3): boolean =>
    vec3.dot(minus(point, knee), thigh) > MIN_SHIN * vec3.squaredLength(thigh);
  return "leftFoot" in limbs || flesh.length === 0 || flesh.some(({ position }) => isBelow(position));
}

function standsUpright({ positions }: Figure, limbs: Humanoid): boolean {
  const pair = (part: string): vec3 => between(limbs, part, (node) => positions[node]);
  const lowest = "leftFoot" in limbs && "rightFoot" in limbs ? "Foot" : "LowerLeg";
  const [legs, spine] = [minus(pair("UpperLeg"), pair(lowest)), minus(pair("UpperArm"), pair("UpperLeg"))];
  return vec3.dot(legs, spine) > Math.cos(MAX_STOOP) * vec3.length(legs) * vec3.length(spine);
}

/** How far the feet point the way that these sides imply, in thigh lengths. With no feet, a hint of +Z. */
function forwardness({ tree, positions, flesh }: Figure, limbs: Humanoid): number {
  const { up, left } = bodyAxes(limbs, (node) => positions[node]);
  const forward = cross(left, up);
  const thigh = vec3.distance(positions[limbs.leftUpperLeg], positions[limbs.leftLowerLeg]);
  return forward[2] * 1e-3 + sum(SIDES.map((side) => {
    const foot = limbs[`${side}Foot`] ?? limbs[`${side}LowerLeg`];
    // A foot's mesh may be weighted to its shin.
    const isFoot = ({ node, position }: FleshPoint): boolean =>
      tree.holds(foot, node) ||
      (tree.holds(limbs[`${side}LowerLeg`], node) &&
        vec3.dot(minus(position, positions[foot]), up) < 0.1 * thigh);
    const mesh = flesh.filter(isFoot).map(({ position }) => position);
    const points = mesh.length > 0 ? mesh : tree.subtree(foot).map((node) => positions[node]);
    return vec3.dot(minus(mean(points), positions[foot]), forward) / thigh / SIDES.length;
  }));
}

function swapSides(limbs: Humanoid): Humanoid {
  const swap = (bone: string): string =>
    bone.replace(/^left|^right/, (side) => side === "left" ? "right" : "left");
  return Object.fromEntries(Object.entries(limbs).map(([bone, node]) => [swap(bone), node]));
}

// A borrowed roll or fall was made for another body, and would put a big head or belly through the floor.
import { vec3 } from "gl-matrix";
import { groupBy } from "../../../group_by.ts";
import { SPINE } from "../humanoid/bones.ts";
import { best, inverse, plus, transformed } from "../../../../math/expressions.ts";
import { AROUND } from "../rig/flesh.ts";
import type { Stance } from "../rig/stance.ts";
import type { Transfer } from "./limbs.ts";

/** Outermost points of the head and trunk, each in the space of the bone that moves it. */
export type Hull = { node: number; point: vec3 }[];

export function trunkHull({ humanoid, pose, flesh }: Stance): Hull {
  const bones = new Set(Object.values(humanoid));
  const carriers = pose.tree.nearest((node) => bones.has(node));
  // A robe or a tail may hang from the hips to the ground, and must not stop the hero from crouching.
  const [, knee] = pose.position(humanoid.leftLowerLeg);
  const [, hip] = pose.position(humanoid.leftUpperLeg);
  const fleshByNode = groupBy(
    flesh.filter(({ position }) => position[1] > (knee + 2 * hip) / 3),
    ({ node }) => carriers[node],
  );
  return ["hips", ...SPINE, "head"].filter((bone) => bone in humanoid).flatMap((bone) => {
    const node = humanoid[bone];
    const points = fleshByNode.get(node);
    if (!points) return [];
    const toBone = inverse(pose.global(node));
    return AROUND.map((direction) => best(points, ({ position }) => vec3.dot(position, direction))!)
      .map(({ position }) => ({ node, point: transformed(position, toBone) }));
  });
}

/** Lifts the body until none of the hull is below the ground. */
export function clearGround({ to, pose }: Transfer, hull: Hull): void {
  const depth = hull.reduce(
    (depth, { node, point }) => Math.max(depth, -transformed(point, pose.global(node))[1]),
    0,
  );
  if (depth === 0) return;
  const { hips } = to.humanoid;
  pose.move(hips, plus(pose.position(hips), [0, depth, 0]));
}

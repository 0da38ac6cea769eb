import { mat4, type ReadonlyMat4, type ReadonlyVec3, vec3 } from "gl-matrix";
import type { Instance } from "../../mod.ts";
import { addLine, type Effects } from "../../render/effects.ts";
import { createMatrix } from "../../math/matrix.ts";

/** Bones that were recognised as a humanoid's, the others, and the outline of both. */
const KNOWN: ReadonlyVec3 = [1, 0.62, 0.06],
  UNKNOWN: ReadonlyVec3 = [0.85, 0.9, 1],
  OUTLINE: ReadonlyVec3 = [0, 0, 0];

const matrix = createMatrix();

/** Draws a line from each joint to its parent. In a model with no skin, every node is a joint. */
export function drawSkeleton(effects: Effects, instance: Instance, world: ReadonlyMat4): void {
  const { joints, nodeParents, hero } = instance.model;
  const known = new Set(Object.values(hero?.humanoid ?? {}));
  const bones = new Set(joints.length > 0 ? [...joints, ...known] : nodeParents.keys());
  const positionOf = (node: number): vec3 =>
    vec3.transformMat4([], mat4.getTranslation([], instance.boneMatrix(matrix, node)!), world);
  const lines = [...bones].filter((node) => bones.has(nodeParents[node]))
    .map((node) => ({ node, from: positionOf(nodeParents[node]), to: positionOf(node) }));
  for (const { from, to } of lines) addLine(effects, from, to, OUTLINE, 4);
  for (const { node, from, to } of lines) addLine(effects, from, to, known.has(node) ? KNOWN : UNKNOWN, 2);
}

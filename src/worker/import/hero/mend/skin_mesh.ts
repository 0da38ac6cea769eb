// Weights for a mesh that came with a skeleton inside it and none of its own.
import { type mat4, vec3 } from "gl-matrix";
import type { Geometry, MeshPart } from "../../../../protocol/appearance.ts";
import type { Humanoid } from "../../../../protocol/hero.ts";
import { best, inverse, product, sum, transformed } from "../../../../math/expressions.ts";
import type { Model } from "../../../model/model.ts";
import { boneAbove } from "../humanoid/bones.ts";
import { Pose } from "../rig/pose.ts";
import { Tree } from "../rig/tree.ts";
import { distanceTo, type Segment, segmentsOf } from "./segments.ts";

/** A bone's weight falls with this power of its distance. Higher keeps limbs stiffer, and creases them more. */
const FALLOFF = 6;
const INFLUENCES = 4;

/** Gives the rigid mesh on `node` a skin of its own, in which each vertex follows the bones nearest to it at rest. */
export function skinMesh(model: Model, humanoid: Humanoid, node: number): Model {
  const { palette, skins, appearance } = model;
  const rest = new Pose(new Tree(model.nodes));
  // A finger is too thin to tell from the next by distance.
  const segments = segmentsOf(humanoid, (node) => rest.position(node))
    .filter(({ bone }) => !/Thumb|Index|Middle|Ring|Little/.test(bone));
  const joints = segments.map(({ bone }) => humanoid[bone]);
  const binds = joints.map((joint) => product(inverse(rest.global(joint)), rest.global(node)));
  const reaches = joints.map(() => -1);

  // Skins come before rigid meshes in a palette.
  const first = sum(skins.map(({ count }) => count));
  const geometries = [...appearance.geometries];
  const parts = appearance.parts.map((part): MeshPart => {
    if (part.skinned) return part;
    if (part.node !== node) return { ...part, paletteIndex: part.paletteIndex + joints.length };
    const geometry = withWeights(geometries[part.geometry], rest.global(node), segments, humanoid);
    geometry.skinning!.joints.forEach((joint, at) => {
      const vertex = Math.floor(at / INFLUENCES);
      const reach = vec3.length(
        transformed(geometry.positions.subarray(3 * vertex, 3 * vertex + 3), binds[joint]),
      );
      if (geometry.skinning!.weights[at] > 0) reaches[joint] = Math.max(reaches[joint], reach);
    });
    return { ...part, skinned: true, paletteIndex: first, geometry: geometries.push(geometry) - 1 };
  });
  const spliced = (old: Uint32Array | Float32Array, added: number[], width = 1): number[] => [
    ...old.subarray(0, first * width),
    ...added,
    ...old.subarray(first * width),
  ];
  const oldReaches = palette.reaches.map((reach, entry) => palette.nodes[entry] === node ? -1 : reach);
  return {
    ...model,
    skins: [...skins, { first, count: joints.length }],
    palette: {
      nodes: Uint32Array.from(spliced(palette.nodes, joints)),
      inverseBinds: Float32Array.from(spliced(palette.inverseBinds, binds.flatMap((bind) => [...bind]), 16)),
      reaches: Float32Array.from(spliced(oldReaches, reaches)),
    },
    appearance: { ...appearance, geometries, parts },
  };
}

function withWeights(geometry: Geometry, toModel: mat4, segments: Segment[], humanoid: Humanoid): Geometry {
  const count = geometry.positions.length / 3;
  const skinning = {
    joints: new Uint16Array(count * INFLUENCES),
    weights: new Float32Array(count * INFLUENCES),
  };
  // Only bones that share a joint share a vertex, or a hand would drag the thigh that it hangs beside.
  const neighbours = segments.map(({ bone }) =>
    [...segments.keys()].filter((other) =>
      [segments[other].bone, boneAbove(humanoid, segments[other].bone)].includes(bone) ||
      segments[other].bone === boneAbove(humanoid, bone)
    )
  );
  for (let vertex = 0; vertex < count; vertex++) {
    const point = transformed(geometry.positions.subarray(3 * vertex, 3 * vertex + 3), toModel);
    const distances = segments.map((segment) => distanceTo(segment, point));
    const nearest = best(segments.keys(), (joint) => -distances[joint]) ?? 0;
    const joints = neighbours[nearest].toSorted((a, b) => distances[a] - distances[b]).slice(0, INFLUENCES);
    const pulls = joints.map((joint) =>
      joint === nearest ? 1 : (distances[nearest] / distances[joint] || 0) ** FALLOFF
    );
    skinning.joints.set(joints, vertex * INFLUENCES);
    skinning.weights.set(pulls.map((pull) => pull / sum(pulls)), vertex * INFLUENCES);
  }
  return { ...geometry, skinning };
}

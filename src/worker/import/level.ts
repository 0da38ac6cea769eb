// From a model to what the rules need of a level: its solid triangles, its spawn and its markers.
import { mat4, vec3 } from "gl-matrix";
import { buildBvh, TRIANGLE_FLOATS } from "../../collision/bvh.ts";
import type { Vec3 } from "../../math/vector.ts";
import { createPlacement, type Placement } from "../../math/placement.ts";
import type { Level } from "../../collision/world.ts";
import type { Geometry, MeshPart } from "../../protocol/appearance.ts";
import { Poser } from "../kernel/poser.ts";
import { orderNodes } from "../model/hierarchy.ts";
import type { Model } from "../model/model.ts";

/** Meshes on or under a node with such a name are drawn, but nothing collides with them. */
const DECOR = /^decor/i;
const SPAWN = /^spawn$/i;

/** Reads a model at rest. The three arrays of the result's `bvh` are its own, and can be transferred. */
export function buildLevel(model: Model): Level {
  const roots = new Set(model.sceneRoots);
  const inScene = model.nodes.map(() => false), isDecor = model.nodes.map(() => false);
  for (const node of orderNodes(model.nodes).order) {
    const { name, parent } = model.nodes[node];
    inScene[node] = roots.has(node) || (parent >= 0 && inScene[parent]);
    isDecor[node] = DECOR.test(name) || (parent >= 0 && isDecor[parent]);
  }
  const hasMesh = new Set(model.appearance.parts.map((part) => part.node));
  const poser = new Poser(model);
  try {
    const markers = new Map<string, Placement>();
    let spawn: Placement | undefined;
    model.nodes.forEach(({ name }, node) => {
      if (name === "" || !inScene[node]) return;
      if (SPAWN.test(name)) spawn ??= placementOf(poser, node);
      if (!hasMesh.has(node) && !markers.has(name)) markers.set(name, placementOf(poser, node));
    });
    const solidParts = model.appearance.parts.filter((part) => !isDecor[part.node]);
    return {
      bvh: buildBvh(trianglesOf(model, solidParts, poser)),
      spawn: spawn ?? createPlacement(),
      markers,
    };
  } finally {
    poser.dispose();
  }
}

function placementOf(poser: Poser, node: number): Placement {
  const matrix = poser.global(mat4.create(), node);
  // Under a Z-up root a node's +Z points at the sky, and its bearing would be rounding error.
  const hasBearing = Math.hypot(matrix[8], matrix[10]) > 1e-3 * Math.abs(matrix[9]);
  return createPlacement(
    [matrix[12], matrix[13], matrix[14]],
    hasBearing ? Math.atan2(matrix[8], matrix[10]) : 0,
  );
}

function trianglesOf({ appearance }: Model, parts: MeshPart[], poser: Poser): Float32Array {
  const corners = parts.reduce((sum, part) => sum + appearance.geometries[part.geometry].indices.length, 0);
  const triangles = new Float32Array(corners / 3 * TRIANGLE_FLOATS);
  let at = 0;
  for (const part of parts) {
    const geometry = appearance.geometries[part.geometry];
    const positions = posedPositions(geometry, part, poser);
    for (let corner = 0; corner < geometry.indices.length; corner++) {
      // The winding tells the inside of a solid from the outside, so a mirrored part's is put right.
      const vertex = geometry.indices[part.mirrored ? corner + 2 - 2 * (corner % 3) : corner];
      for (let axis = 0; axis < 3; axis++) triangles[at++] = positions[vertex * 3 + axis];
    }
  }
  return triangles;
}

function posedPositions({ positions, skinning }: Geometry, part: MeshPart, poser: Poser): Float32Array {
  const posed = new Float32Array(positions.length);
  const skin = part.skinned ? skinning : null;
  const matrices: mat4[] = [];
  const point: Vec3 = [0, 0, 0];
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    for (let slot = vertex * 4; slot < vertex * 4 + (skin ? 4 : 1); slot++) {
      const joint = skin ? skin.joints[slot] : 0, weight = skin ? skin.weights[slot] : 1;
      matrices[joint] ??= poser.paletteMatrix(mat4.create(), part.paletteIndex + joint);
      vec3.set(point, positions[vertex * 3], positions[vertex * 3 + 1], positions[vertex * 3 + 2]);
      vec3.transformMat4(point, point, matrices[joint]);
      for (let axis = 0; axis < 3; axis++) posed[vertex * 3 + axis] += point[axis] * weight;
    }
  }
  return posed;
}

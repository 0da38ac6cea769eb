// The node tree. Nothing here recurses, as a chain may be 20,000 nodes long.
import { mat3, quat, vec3 } from "gl-matrix";
import type { ModelNode } from "../../model/model.ts";
import { label, type Report } from "./report.ts";
import type { Gltf, GltfNode } from "./schema.ts";

/** The cosine between two axes of a matrix, past which we say that it shears. */
const SHEAR_TOLERANCE = 1e-3;

export interface NodeTree {
  nodes: ModelNode[];
  /** Every node's index, each after its parent's. */
  parentsFirst: number[];
  sceneRoots: number[];
  inScene: boolean[];
}

type Transform = Pick<ModelNode, "translation" | "rotation" | "scale">;

export function readNodes(gltf: Gltf, report: Report): NodeTree {
  const describe = (index: number): string => label("node", index, gltf.nodes[index].name);
  const parents = findParents(gltf, describe, report);
  const parentsFirst = sortParentsFirst(gltf, describe, report);
  const nodes = gltf.nodes.map((node, index) => ({
    name: node.name ?? "",
    parent: parents[index],
    ...transformOf(
      node,
      () => report.warn(`the matrix of ${describe(index)} has a shear, which is left out`),
    ),
  }));

  const listed = new Set(
    gltf.scenes[gltf.scene ?? 0]?.nodes ?? parentsFirst.filter((node) => parents[node] < 0),
  );
  const inScene = nodes.map(() => false);
  for (const node of parentsFirst) {
    inScene[node] = listed.has(node) || (parents[node] >= 0 && inScene[parents[node]]);
  }
  const sceneRoots = [...listed].filter((node) => parents[node] < 0 || !inScene[parents[node]]);
  return { nodes, parentsFirst, sceneRoots, inScene };
}

function findParents(gltf: Gltf, describe: (node: number) => string, report: Report): number[] {
  const parents = gltf.nodes.map(() => -1);
  gltf.nodes.forEach(({ children }, parent) => {
    for (const child of children) {
      if (parents[child] < 0) parents[child] = parent;
      else if (parents[child] !== parent) {
        report.warn(`${describe(child)} has several parents, and keeps the first`);
      }
    }
  });
  return parents;
}

/** Kahn's sort, over every link in the file, so that a cycle through a second parent is found too. */
function sortParentsFirst({ nodes }: Gltf, describe: (node: number) => string, report: Report): number[] {
  const waiting = new Uint32Array(nodes.length);
  for (const { children } of nodes) for (const child of children) waiting[child]++;
  const order = [...nodes.keys()].filter((node) => waiting[node] === 0);
  for (const node of order) {
    for (const child of nodes[node].children) if (--waiting[child] === 0) order.push(child);
  }
  if (order.length === nodes.length) return order;

  // Each node that is left has a parent that is left, so climbing for long enough ends inside a cycle.
  const above = new Map<number, number>();
  nodes.forEach(({ children }, parent) => {
    if (waiting[parent] > 0) { for (const child of children) above.set(child, parent); }
  });
  const culprit = nodes.reduce((node) => above.get(node)!, waiting.findIndex((count) => count > 0));
  report.refuse(`its nodes form a cycle: ${describe(culprit)} is its own ancestor`);
}

function unitRotation(rotation: ArrayLike<number>): number[] {
  const length = Math.hypot(rotation[0], rotation[1], rotation[2], rotation[3]);
  return length > 0 ? Array.from(rotation, (part) => part / length) : [0, 0, 0, 1];
}

function transformOf(node: GltfNode, onShear: () => void): Transform {
  if (node.matrix) return decompose(node.matrix, onShear);
  const { translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] } = node;
  return { translation, rotation: unitRotation(rotation), scale };
}

/** Right under non-uniform, mirrored and zero scale, which gl-matrix's own is not. A mirror is put on X. */
function decompose(matrix: number[], onShear: () => void): Transform {
  const axes = [0, 4, 8].map((column) => matrix.slice(column, column + 3));
  const scale = axes.map((axis) => vec3.length(axis));
  if (mat3.determinant(axes.flat()) < 0) scale[0] = -scale[0];
  axes.forEach((axis, index) => vec3.scale(axis, axis, scale[index] === 0 ? 0 : 1 / scale[index]));
  if (axes.some((axis, index) => Math.abs(vec3.dot(axis, axes[(index + 1) % 3])) > SHEAR_TOLERANCE)) {
    onShear();
  }

  const kept = [0, 1, 2].filter((index) => scale[index] !== 0);
  const rotation = [0, 0, 0, 1];
  if (kept.length === 1) {
    quat.rotationTo(rotation, [0, 1, 2].map((index) => index === kept[0] ? 1 : 0), axes[kept[0]]);
  } else if (kept.length > 1) {
    const flat = scale.indexOf(0);
    if (flat >= 0) vec3.cross(axes[flat], axes[(flat + 1) % 3], axes[(flat + 2) % 3]);
    quat.fromMat3(rotation, axes.flat());
  }
  return { translation: matrix.slice(12, 15), rotation: unitRotation(rotation), scale };
}

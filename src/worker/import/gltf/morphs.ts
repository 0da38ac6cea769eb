// Morph targets: their names and weights, and what each does to a primitive's vertices.
import type { MorphTarget } from "../../../protocol/appearance.ts";
import { quote } from "../../../protocol/quote.ts";
import type { Weight } from "../../model/face.ts";
import { MAX_WEIGHTS } from "../limits.ts";
import { allFinite } from "./accessors.ts";
import type { NodeTree } from "./nodes.ts";
import { label, type Report } from "./report.ts";
import type { Gltf, GltfPrimitive } from "./schema.ts";
import type { VertexSource } from "./vertices.ts";

/** What a vertex that any target moves costs on the GPU, for each target: a position and a normal. */
const GPU_BYTES = 24;

/** What a target adds to each of a primitive's vertices. */
export interface Offsets {
  positions: Float32Array | null;
  normals: Float32Array | null;
}

/** Exporters put the names on the mesh or on its primitives. A target with none goes by its number. */
export function targetNamesOf({ primitives, extras }: Gltf["meshes"][number]): string[] {
  const length = primitives.reduce((most, { targets = [] }) => Math.max(most, targets.length), 0);
  const names = extras?.targetNames ??
    primitives.find(({ extras }) => extras?.targetNames)?.extras?.targetNames;
  return Array.from({ length }, (_, index) => names?.[index] || String(index));
}

/** The targets of each node in the scene, in turn. */
export function readTargetWeights(gltf: Gltf, { inScene }: NodeTree, report: Report): Weight[] {
  const names = gltf.meshes.map(targetNamesOf);
  const count = gltf.nodes.reduce(
    (sum, { mesh = -1 }, node) => sum + (inScene[node] && names[mesh]?.length || 0),
    0,
  );
  if (count > MAX_WEIGHTS) {
    report.refuse(`too large: ${count} morph targets, and the limit is ${MAX_WEIGHTS.toLocaleString("en")}`);
  }
  return gltf.nodes.flatMap(({ mesh, weights, name: nodeName = "" }, node) => {
    if (mesh === undefined || !inScene[node]) return [];
    const rests = weights ?? gltf.meshes[mesh].weights;
    if (rests && names[mesh].length > 0 && rests.length !== names[mesh].length) {
      const found = `${rests.length} default weights for ${names[mesh].length} morph targets`;
      report.warn(`${label("node", node, nodeName)} has ${found}`);
    }
    return names[mesh].map((name, index) => ({ name, node, nodeName, rest: rests?.[index] ?? 0 }));
  });
}

/** One for each of the mesh's `names`. A target that cannot be used moves nothing. */
export function readOffsets(
  { accessors, mesh, report }: Omit<VertexSource, "attributes">,
  { targets = [] }: GltfPrimitive,
  names: string[],
  vertexCount: number,
): Offsets[] {
  const read = (index: unknown): Float32Array | null | string => {
    if (index === undefined) return null;
    if (!accessors.has(index)) return `its accessor, ${quote(index)}, is out of range`;
    const values = accessors.floats(index);
    if (accessors.components(index) !== 3 || values.length < 3 * vertexCount) {
      return `its accessor, ${index}, does not have a VEC3 for each of the ${vertexCount} vertices`;
    }
    return allFinite(values) ? values : "it has an offset that is NaN or infinite";
  };
  return names.map((name, index) => {
    const target = targets[index];
    const positions = !target && index < targets.length ? "it is not an object" : read(target?.POSITION);
    const normals = read(target?.NORMAL);
    if (typeof positions !== "string" && typeof normals !== "string") return { positions, normals };
    const fault = typeof positions === "string" ? positions : normals;
    report.warn(`${mesh}: the morph target ${quote(name)} is left out: ${fault}`);
    return { positions: null, normals: null };
  });
}

/** Keeps only the vertices that move. `picks` has, for each of the geometry's vertices, its place in `offsets`. */
export function sparseTarget({ positions, normals }: Offsets, picks: Uint32Array): MorphTarget {
  const moves = (values: Float32Array | null, at: number): boolean =>
    values !== null && (values[at] !== 0 || values[at + 1] !== 0 || values[at + 2] !== 0);
  const moved: number[] = [];
  for (let vertex = 0; (positions || normals) && vertex < picks.length; vertex++) {
    if (moves(positions, 3 * picks[vertex]) || moves(normals, 3 * picks[vertex])) moved.push(vertex);
  }
  const gather = (values: Float32Array | null): Float32Array => {
    const gathered = new Float32Array(3 * moved.length);
    for (let at = 0; values && at < gathered.length; at++) {
      gathered[at] = values[3 * picks[moved[Math.floor(at / 3)]] + at % 3];
    }
    return gathered;
  };
  return {
    vertices: Uint32Array.from(moved),
    positions: gather(positions),
    normals: normals && gather(normals),
  };
}

/** Counts a geometry's targets against the limit at their largest, which is as the GPU holds them. */
export function reserveTargets(report: Report, targetCount: number, vertexCount: number): void {
  report.reserve(targetCount * vertexCount * GPU_BYTES);
}

// A model's surface as points, for measuring it.
import { type mat4, vec3 } from "gl-matrix";
import type { MeshPart } from "../../../../protocol/appearance.ts";
import type { Model } from "../../../model/model.ts";
import { product, range, sum, transformed } from "../../../../math/expressions.ts";

/** Enough to measure a body to a centimetre; larger meshes are thinned. */
const MAX_POINTS = 12_000;

export interface FleshPoint {
  position: vec3;
  /** The node that moves it most. */
  node: number;
  /** That node's share, from 0 to 1. */
  weight: number;
  part: MeshPart;
  vertex: number;
}

/** To the faces, edges and corners of a cube. */
export const AROUND = range(27).map((index): vec3 =>
  [1, 3, 9].map((place) => Math.floor(index / place) % 3 - 1)
)
  .filter((direction) => vec3.length(direction) > 0);

/** At most `count` of the items, evenly spread. */
export function thinned<Item>(items: readonly Item[], count: number): Item[] {
  const stride = Math.ceil(items.length / count);
  return items.filter((_, index) => index % stride === 0);
}

export function inverseBind({ palette }: Model, entry: number): mat4 {
  return palette.inverseBinds.subarray(entry * 16, entry * 16 + 16);
}

/** The matrix of each palette entry in the pose that `global` gives, worked out when it is first wanted. */
export function paletteIn(model: Model, global: (node: number) => mat4): (entry: number) => mat4 {
  const matrices: mat4[] = [];
  return (entry) =>
    matrices[entry] ??= product(global(model.palette.nodes[entry]), inverseBind(model, entry));
}

export function skinVertex(
  model: Model,
  palette: (entry: number) => mat4,
  part: MeshPart,
  vertex: number,
): FleshPoint {
  const { positions, skinning } = model.appearance.geometries[part.geometry];
  const skin = part.skinned ? skinning : null;
  const bound = [positions[vertex * 3], positions[vertex * 3 + 1], positions[vertex * 3 + 2]];
  const position = [0, 0, 0];
  let [strongest, greatest] = [part.paletteIndex, 0];
  for (let influence = 0; influence < 4; influence++) {
    const weight = skin ? skin.weights[vertex * 4 + influence] : Number(influence === 0);
    if (weight === 0) continue;
    const entry = part.paletteIndex + (skin ? skin.joints[vertex * 4 + influence] : 0);
    vec3.scaleAndAdd(position, position, transformed(bound, palette(entry)), weight);
    if (weight > greatest) [strongest, greatest] = [entry, weight];
  }
  return { position, node: model.palette.nodes[strongest], weight: greatest, part, vertex };
}

/** The drawn vertices, in the pose that `global` gives. */
export function fleshOf(model: Model, global: (node: number) => mat4, maxPoints = MAX_POINTS): FleshPoint[] {
  const { parts, geometries } = model.appearance;
  const palette = paletteIn(model, global);
  const total = sum(parts.map((part) => geometries[part.geometry].positions.length / 3));
  const stride = Math.ceil(total / maxPoints);

  const points: FleshPoint[] = [];
  for (const part of parts) {
    const { positions, indices } = geometries[part.geometry];
    const isDrawn = new Uint8Array(positions.length / 3);
    for (let at = 0; at < indices.length; at++) isDrawn[indices[at]] = 1;
    for (let vertex = 0; vertex < isDrawn.length; vertex += stride) {
      const point = isDrawn[vertex] && skinVertex(model, palette, part, vertex);
      if (point && [...point.position].every(Number.isFinite)) points.push(point);
    }
  }
  return points;
}

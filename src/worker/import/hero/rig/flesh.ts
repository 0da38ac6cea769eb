// A model's surface as points, for measuring it.
import { mat4, vec3 } from "gl-matrix";
import type { MeshPart } from "../../../../protocol/appearance.ts";
import type { Model } from "../../../model/model.ts";
import { product, sum, transformed } from "../../../../math/expressions.ts";

/** Enough to measure a body to a centimetre; larger meshes are thinned. */
const MAX_POINTS = 12_000;

export interface FleshPoint {
  position: vec3;
  /** The node that moves it most. */
  node: number;
  /** That node's share, from 0 to 1. */
  weight: number;
  part: MeshPart;
}

/** At most `count` of the items, evenly spread. */
export function thinned<Item>(items: readonly Item[], count: number): Item[] {
  const stride = Math.ceil(items.length / count);
  return items.filter((_, index) => index % stride === 0);
}

export function inverseBind({ palette }: Model, entry: number): mat4 {
  return palette.inverseBinds.subarray(entry * 16, entry * 16 + 16);
}

/** The drawn vertices, in the pose that `global` gives. */
export function fleshOf(model: Model, global: (node: number) => mat4, most = MAX_POINTS): FleshPoint[] {
  const { palette, appearance: { parts, geometries } } = model;
  const matrices = Array.from(
    palette.nodes,
    (node, entry) => product(global(node), inverseBind(model, entry)),
  );
  const total = sum(parts.map((part) => geometries[part.geometry].positions.length / 3));
  const stride = Math.ceil(total / most);

  const points: FleshPoint[] = [];
  for (const part of parts) {
    const { positions, skinning, indices } = geometries[part.geometry];
    const isDrawn = new Uint8Array(positions.length / 3);
    for (const vertex of indices) isDrawn[vertex] = 1;
    for (let vertex = 0; vertex * 3 < positions.length; vertex += stride) {
      if (!isDrawn[vertex]) continue;
      const bound = positions.subarray(vertex * 3, vertex * 3 + 3);
      const position = [0, 0, 0];
      let [strongest, greatest] = [part.paletteIndex, 0];
      for (let influence = 0; influence < 4; influence++) {
        const skin = part.skinned ? skinning : null;
        const weight = skin ? skin.weights[vertex * 4 + influence] : Number(influence === 0);
        if (weight === 0) continue;
        const entry = part.paletteIndex + (skin ? skin.joints[vertex * 4 + influence] : 0);
        vec3.scaleAndAdd(position, position, transformed(bound, matrices[entry]), weight);
        if (weight > greatest) [strongest, greatest] = [entry, weight];
      }
      if (!position.every(Number.isFinite)) continue;
      points.push({ position, node: palette.nodes[strongest], weight: greatest, part });
    }
  }
  return points;
}

import { MeshoptSimplifier } from "meshoptimizer/simplifier";
import type { Appearance, Geometry } from "../../src/protocol/appearance.ts";

const FEWEST_TRIANGLES = 4;

/** Cuts a model's meshes, in place, to about `triangles` in all. The same model always gives the same cut. */
export async function cutMeshes(
  { parts, geometries }: Appearance<unknown>,
  triangles: number,
): Promise<void> {
  await MeshoptSimplifier.ready;
  const total = parts.reduce((sum, { geometry }) => sum + geometries[geometry].indices.length, 0);
  for (const geometry of geometries) {
    const share = Math.max(Math.round(triangles * geometry.indices.length / total), FEWEST_TRIANGLES);
    geometry.indices = simplify(geometry, 3 * share);
    geometry.simplified = [];
  }
}

function simplify({ indices, positions }: Geometry, count: number): Uint32Array {
  if (indices.length <= count) return indices;
  const [coarse] = MeshoptSimplifier.simplifySloppy(indices, positions, 3, null, count, 1);
  // A thin mesh can collapse to nothing.
  return coarse.length > 0 ? coarse : indices.slice(0, count);
}

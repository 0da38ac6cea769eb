// Simpler triangle lists, for instances that are far away.
import type { MeshoptSimplifier } from "meshoptimizer/simplifier";
import type { Geometry } from "../../protocol/appearance.ts";
import type { Model } from "../model/model.ts";

/** The share of the triangles that each level aims for. */
const LEVEL_SHARES = [0.3, 0.1, 0.03];
/** As a fraction of the mesh's size. Past it, a level keeps more triangles than it aims for. */
const MAX_ERROR = 0.08;
/** A level that keeps more than this share of the one before is not worth its own draw call. */
const MAX_KEPT_SHARE = 0.8;
/** What a unit of change costs, against moving by the mesh's size: in the normal, the UV and the colour. */
const ATTRIBUTE_WEIGHTS = [0.01, 0.01, 0.01, 0.1, 0.1, 0.05, 0.05, 0.05];

function interleaveAttributes({ normals, uvs: [uvs], colors }: Geometry): Float32Array {
  const stride = ATTRIBUTE_WEIGHTS.length;
  const attributes = new Float32Array(normals.length / 3 * stride);
  for (let vertex = 0; vertex * 3 < normals.length; vertex++) {
    for (let part = 0; part < 3; part++) {
      attributes[vertex * stride + part] = normals[vertex * 3 + part];
      if (uvs && part < 2) attributes[vertex * stride + 3 + part] = uvs[vertex * 2 + part];
      if (colors) attributes[vertex * stride + 5 + part] = colors[vertex * 4 + part];
    }
  }
  return attributes;
}

function levelsOf(geometry: Geometry, simplifier: typeof MeshoptSimplifier): Geometry["simplified"] {
  const attributes = interleaveAttributes(geometry);
  const levels: Geometry["simplified"] = [];
  for (const share of LEVEL_SHARES) {
    const previous = levels.at(-1) ?? { indices: geometry.indices, error: 0 };
    const [indices, error] = simplifier.simplifyWithAttributes(
      previous.indices,
      geometry.positions,
      3,
      attributes,
      ATTRIBUTE_WEIGHTS.length,
      ATTRIBUTE_WEIGHTS,
      null,
      Math.min(previous.indices.length, Math.ceil(geometry.indices.length / 3 * share) * 3),
      MAX_ERROR,
      // A flat-shaded mesh has a seam at every edge, so seams must be free to collapse.
      ["Permissive", "Prune"],
    );
    if (indices.length === 0 || indices.length > previous.indices.length * MAX_KEPT_SHARE) break;
    levels.push({ indices, error: previous.error + error });
  }
  return levels;
}

/** The same model, with up to three levels in each geometry's `simplified`. The simplifier is loaded on first use. */
export async function withSimplifiedMeshes(model: Model): Promise<Model> {
  const { MeshoptSimplifier: simplifier } = await import("meshoptimizer/simplifier");
  await simplifier.ready;
  const geometries = model.appearance.geometries.map((geometry) => ({
    ...geometry,
    simplified: levelsOf(geometry, simplifier),
  }));
  return { ...model, appearance: { ...model.appearance, geometries } };
}

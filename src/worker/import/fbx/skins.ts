// A skin's clusters, each of which lists the vertices that one bone moves, as glTF's joints and weights.
import { getChildren } from "@babylonjs/loaders/FBX/interpreter/connections.js";
import type { FBXGeometryData } from "@babylonjs/loaders/FBX/interpreter/geometry.js";
import type { FBXNode } from "@babylonjs/loaders/FBX/types/fbxTypes.js";
import { mat4 } from "gl-matrix";
import { inverse, product, range } from "../../../math/expressions.ts";
import { INFLUENCES } from "../gltf/skinning.ts";
import { append } from "../gltf/writer.ts";
import { matrixOf } from "../hero/rig/pose.ts";
import { quote } from "../../../protocol/quote.ts";
import type { Conversion } from "./conversion.ts";
import { attached, type FbxObject, numbersIn, type Scene } from "./scene.ts";
import { localTransform } from "./transforms.ts";

const BYTES_PER_INFLUENCE = 64;

interface Influence {
  joint: number;
  weight: number;
}

/** Writes the skin of the geometry `source`, on model `mesh`. Gives its index and its vertices' attributes. */
export function writeSkin(
  { writer, scene, layout, report }: Conversion,
  mesh: number,
  source: FbxObject,
  { controlPointIndices }: FBXGeometryData,
): { index: number; attributes: Record<string, number> } | undefined {
  const { name } = scene.models[mesh];
  const [skin, ...others] = attached(scene, source.id, "Deformer", "Skin");
  if (!skin) return;
  if (others.length > 0) report.warn(`mesh ${quote(name)} has several skins, and keeps the first`);
  const joints = attached(scene, skin.id, "Deformer", "Cluster").flatMap(({ id, node }) => {
    const model = scene.modelIndices.get(getChildren(scene.objects, id, "Model")[0]?.id);
    return model === undefined ? [] : [{ model, cluster: node }];
  }).sort((a, b) => a.model - b.model);

  const influences = new Map<number, Influence[]>();
  joints.forEach(({ cluster }, joint) => {
    const [points, weights] = [numbersIn(cluster, "Indexes"), numbersIn(cluster, "Weights")];
    report.reserve(points.length * BYTES_PER_INFLUENCE);
    for (let at = 0; at < points.length; at++) {
      if (!(weights[at] > 0)) continue;
      if (!influences.has(points[at])) influences.set(points[at], []);
      influences.get(points[at])!.push({ joint, weight: weights[at] });
    }
  });
  if (influences.size === 0) return;

  const nodes = joints.map(({ model }) => layout.nodes[model]);
  const binds = joints.map(({ model, cluster }) => inverseBind(scene, cluster, model, mesh));
  // A vertex that no bone moves stays with its mesh's own node.
  const unweighted = [{ joint: joints.length, weight: 1 }];
  const vertices = Array.from(controlPointIndices!, (point) => influences.get(point) ?? unweighted);
  if (vertices.includes(unweighted)) {
    nodes.push(layout.nodes[mesh]);
    binds.push(mat4.create());
  }

  const attributes: Record<string, number> = {};
  const most = vertices.reduce((most, { length }) => Math.max(most, length), 0);
  for (const set of range(Math.ceil(most / INFLUENCES))) {
    const at = (place: number): Influence | undefined =>
      vertices[Math.floor(place / INFLUENCES)][set * INFLUENCES + place % INFLUENCES];
    const length = vertices.length * INFLUENCES;
    const indices = new Uint32Array(length).map((_, place) => at(place)?.joint ?? 0);
    const weights = new Float32Array(length).map((_, place) => at(place)?.weight ?? 0);
    attributes[`JOINTS_${set}`] = writer.accessor(indices, INFLUENCES);
    attributes[`WEIGHTS_${set}`] = writer.accessor(weights, INFLUENCES);
  }
  const inverseBindMatrices = writer.accessor(Float32Array.from(binds.flatMap((bind) => [...bind])), 16);
  return { index: append(writer.json.skins, { name, joints: nodes, inverseBindMatrices }), attributes };
}

/** From the mesh's space to the bone's, in metres. A cluster that does not say was bound at rest. */
function inverseBind(scene: Scene, cluster: FBXNode, bone: number, mesh: number): mat4 {
  const stored = Array.from(numbersIn(cluster, "Transform"));
  if (stored.length !== 16) return product(inverse(restGlobal(scene, bone)), restGlobal(scene, mesh));
  return stored.map((value, at) => at >= 12 && at < 15 ? value * scene.unit : value);
}

function restGlobal({ models, unit }: Scene, model: number): mat4 {
  let global = mat4.identity([]);
  for (let at = model; at >= 0; at = models[at].parent) {
    const { transform } = models[at];
    global = product(matrixOf(localTransform(transform, transform, unit)), global);
  }
  return global;
}

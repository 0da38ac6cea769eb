// Each model's geometry as a glTF mesh, with a primitive for each of its materials.
import {
  extractBlendShapes,
  type FBXBlendShapeChannelData,
} from "@babylonjs/loaders/FBX/interpreter/blendShapes.js";
import { getChildren } from "@babylonjs/loaders/FBX/interpreter/connections.js";
import type { FBXGeometryData } from "@babylonjs/loaders/FBX/interpreter/geometry.js";
import type { GLTF } from "@gltf-transform/core";
import { mat4 } from "gl-matrix";
import { range } from "../../../math/expressions.ts";
import { groupBy } from "../../group_by.ts";
import { append } from "../gltf/writer.ts";
import { quote } from "../../../protocol/quote.ts";
import { writeBlendShapes } from "./blend_shapes.ts";
import { linearColors, readGeometry, transformedNormals, transformedPoints } from "./geometry.ts";
import { MaterialWriter } from "./materials.ts";
import { attached, type FbxObject, kindOf } from "./scene.ts";
import { writeSkin } from "./skins.ts";
import { geometricMatrix } from "./transforms.ts";
import type { Conversion } from "./conversion.ts";

/** Gives a mesh to each model that has one and is not `hidden`. Returns the blend shapes of each node. */
export async function writeMeshes(
  conversion: Conversion,
  hidden: Set<number>,
): Promise<Map<number, FBXBlendShapeChannelData[]>> {
  const { writer, scene, layout, report } = conversion;
  const materials = new MaterialWriter(conversion);
  const deformers = groupBy(extractBlendShapes(scene.objects), ({ geometryId }) => geometryId);
  const shapes = new Map<number, FBXBlendShapeChannelData[]>();
  const written = new Map<string, Pick<GLTF.INode, "mesh" | "skin">>();

  for (const [index, model] of scene.models.entries()) {
    if (hidden.has(index)) continue;
    const [source] = attached(scene, model.id, "Geometry", "Mesh");
    if (!source) {
      // Curves are a rig's handles, and no renderer draws them.
      const kinds = getChildren(scene.objects, model.id, "Geometry").map(({ node }) => String(kindOf(node)));
      if (kinds.some((kind) => !/Curve|Line/.test(kind))) {
        report.warn("it has NURBS surfaces, which are not drawn");
      }
      continue;
    }
    const channels = deformers.get(source.id)?.flatMap(({ channels }) => channels) ?? [];
    // A level may place one mesh thousands of times.
    const surfaces = getChildren(scene.objects, model.id, "Material").map(({ id }) => id);
    const key = `${source.id} ${surfaces} ${geometricMatrix(model, 1)}`;
    if (!written.has(key)) written.set(key, await writeMesh(conversion, materials, index, source, channels));
    const carried = written.get(key)!;
    Object.assign(writer.json.nodes[layout.nodes[index]], carried);
    if (carried.mesh !== undefined && channels.length > 0) shapes.set(layout.nodes[index], channels);
  }
  return shapes;
}

async function writeMesh(
  conversion: Conversion,
  materials: MaterialWriter,
  index: number,
  source: FbxObject,
  channels: FBXBlendShapeChannelData[],
): Promise<Pick<GLTF.INode, "mesh" | "skin">> {
  const { writer, scene, report } = conversion;
  const model = scene.models[index];
  const geometry = readGeometry(source, `mesh ${quote(model.name)}`, report);
  if (geometry.indices.length === 0) return {};
  const matrix = geometricMatrix(model, scene.unit);
  const skin = writeSkin(conversion, index, source, geometry);
  const attributes: Record<string, number> = {
    POSITION: writer.accessor(transformedPoints(geometry.positions, matrix), 3),
    ...geometry.normals && { NORMAL: writer.accessor(transformedNormals(geometry.normals, matrix), 3) },
    ...skin?.attributes,
  };
  geometry.uvSets.forEach(({ data }, set) => {
    // FBX's images begin at the bottom.
    const flipped = Float32Array.from(data, (value, at) => at % 2 ? 1 - value : value);
    attributes[`TEXCOORD_${set}`] = writer.accessor(flipped, 2);
  });
  const colors = linearColors(geometry);
  const colored = colors ? { ...attributes, COLOR_0: writer.accessor(colors, 4) } : attributes;
  const { targets, ...morphing } = writeBlendShapes(conversion, model.name, geometry, channels, matrix);

  const primitives: GLTF.IMeshPrimitive[] = [];
  for (const [slot, indices] of trianglesBySlot(geometry, mat4.determinant(matrix) < 0)) {
    const material = await materials.write(model, source, slot, geometry.uvSets.map(({ name }) => name));
    // Beside a texture, vertex colours are nearly always a mask for a shader that the file does not have.
    const isTextured = writer.json.materials[material ?? -1]?.pbrMetallicRoughness?.baseColorTexture;
    primitives.push({
      attributes: isTextured ? attributes : colored,
      indices: writer.accessor(indices, 1),
      material,
      targets,
    });
  }
  return {
    mesh: append(writer.json.meshes, { name: model.name, primitives, ...morphing }),
    skin: skin?.index,
  };
}

/** The corners of the triangles that have each of a model's materials. */
function trianglesBySlot(
  { indices, materialIndices }: FBXGeometryData,
  isMirrored: boolean,
): [number, Uint32Array][] {
  const order = isMirrored ? [0, 2, 1] : [0, 1, 2];
  const slots = groupBy(range(indices.length / 3), (triangle) => materialIndices?.[triangle] ?? 0);
  return [...slots].map(([slot, triangles]) => [
    slot,
    new Uint32Array(triangles.length * 3).map((_, at) =>
      indices[triangles[Math.floor(at / 3)] * 3 + order[at % 3]]
    ),
  ]);
}

// Blend shapes as glTF's morph targets.
import type { FBXBlendShapeChannelData } from "@babylonjs/loaders/FBX/interpreter/blendShapes.js";
import type { FBXGeometryData } from "@babylonjs/loaders/FBX/interpreter/geometry.js";
import type { GLTF } from "@gltf-transform/core";
import type { mat4 } from "gl-matrix";
import { quote } from "../../../protocol/quote.ts";
import { transformedNormals, transformedOffsets } from "./geometry.ts";
import type { Conversion } from "./conversion.ts";

/** A channel's weight, where 1 is the whole of its last shape. */
export function weightOf({ fullWeights }: FBXBlendShapeChannelData, percent: number): number {
  // Blender writes a lone shape's entry as a vertex's weight, and not as the percentage that shows it in full.
  return percent / (fullWeights && fullWeights.length > 1 && fullWeights.at(-1) || 100);
}

/** `matrix` is the one that the mesh's own vertices went through. */
export function writeBlendShapes(
  { writer, report }: Conversion,
  mesh: string,
  { controlPointIndices }: FBXGeometryData,
  channels: FBXBlendShapeChannelData[],
  matrix: mat4,
): Pick<GLTF.IMeshPrimitive, "targets"> & Pick<GLTF.IMesh, "weights" | "extras"> {
  if (channels.length === 0) return {};
  const points = controlPointIndices!;
  const targets = channels.map(({ name, shapes }) => {
    if (shapes.length > 1) {
      report.warn(`mesh ${quote(mesh)}: the in-between shapes of ${quote(name)} are left out`);
    }
    const { indices, vertices, normals } = shapes.at(-1)!;
    // No memory is kept, but time must be bounded too.
    report.reserve(points.length);
    const entries = new Map(Array.from(indices, (point, entry) => [point, entry]));
    const places = points.map((_, vertex) => vertex).filter((vertex) => entries.has(points[vertex]));
    const gathered = (vectors: Float64Array): Float64Array =>
      new Float64Array(places.length * 3).map((_, at) =>
        vectors[entries.get(points[places[Math.floor(at / 3)]])! * 3 + at % 3] ?? 0
      );
    const write = (offsets: Float32Array): number => writer.sparseVectors(points.length, places, offsets);
    return {
      POSITION: write(transformedOffsets(gathered(vertices), matrix)),
      ...normals?.some(Boolean) && { NORMAL: write(transformedNormals(gathered(normals), matrix)) },
    };
  });
  return {
    targets,
    weights: channels.map((channel) => weightOf(channel, channel.deformPercent)),
    // Maya puts the deformer's name and a dot before the shape's. Blender's own names may end in `.L` or `.001`.
    extras: { targetNames: channels.map(({ name }) => name.replace(/^[^.]*blendShape[^.]*\.(?=.)/i, "")) },
  };
}

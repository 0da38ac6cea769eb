// From FBX's polygons to triangles over welded vertices.
import { extractGeometry, type FBXGeometryData } from "@babylonjs/loaders/FBX/interpreter/geometry.js";
import { mat3, type mat4, vec3 } from "gl-matrix";
import type { Report } from "../gltf/report.ts";
import { type FbxObject, numbersIn } from "./scene.ts";

/** What welding takes for each corner of a polygon, and for each of its UV sets. */
const BYTES_PER_CORNER = 192, BYTES_PER_UV = 32;
/** Cutting a polygon into triangles takes time as the square of this. */
const MAX_CORNERS = 10_000;
/** We have no use for these, and they would keep vertices apart. */
const UNUSED_LAYERS = ["LayerElementTangent", "LayerElementBinormal"];

/** `mesh` is how messages refer to it. */
export function readGeometry({ id, node }: FbxObject, mesh: string, report: Report): FBXGeometryData {
  const corners = numbersIn(node, "PolygonVertexIndex");
  const uvSets = node.children.filter(({ name }) => name === "LayerElementUV").length;
  report.reserve(corners.length * (BYTES_PER_CORNER + uvSets * BYTES_PER_UV));
  const count = Math.floor(numbersIn(node, "Vertices").length / 3);
  let sides = 0;
  for (const corner of corners) {
    // A polygon's last corner is stored as its complement.
    const point = corner < 0 ? -1 - corner : corner;
    if (!(point < count)) {
      report.refuse(`${mesh}: vertex index ${point} is out of range: it has ${count} vertices`);
    }
    sides = corner < 0 ? 0 : sides + 1;
    if (sides >= MAX_CORNERS) {
      report.refuse(`too large: ${mesh} has a polygon of over ${MAX_CORNERS.toLocaleString("en")} corners`);
    }
  }
  const children = node.children.filter(({ name }) => !UNUSED_LAYERS.includes(name));
  const geometry = extractGeometry({ ...node, children }, id);
  if (geometry.diagnostics.some(({ type }) => type === "layer-data-too-short")) {
    report.warn(`${mesh} has too few normals, UVs or colours for its vertices`);
  }
  return geometry;
}

function mapVectors(vectors: ArrayLike<number>, change: (vector: vec3) => void): Float32Array {
  const changed = new Float32Array(vectors.length);
  const vector: vec3 = [0, 0, 0];
  for (let at = 0; at + 2 < vectors.length; at += 3) {
    change(vec3.set(vector, vectors[at], vectors[at + 1], vectors[at + 2]));
    changed.set(vector, at);
  }
  return changed;
}

export function transformedPoints(points: ArrayLike<number>, matrix: mat4): Float32Array {
  return mapVectors(points, (point) => vec3.transformMat4(point, point, matrix));
}

export function transformedOffsets(offsets: ArrayLike<number>, matrix: mat4): Float32Array {
  const linear = mat3.fromMat4([], matrix);
  return mapVectors(offsets, (offset) => vec3.transformMat3(offset, offset, linear));
}

/** An even scale leaves their lengths as they are. */
export function transformedNormals(normals: ArrayLike<number>, matrix: mat4): Float32Array {
  const linear = mat3.normalFromMat4([], matrix) ?? mat3.create();
  mat3.multiplyScalar(linear, linear, 1 / Math.cbrt(Math.abs(mat3.determinant(linear))));
  return mapVectors(normals, (normal) => vec3.transformMat3(normal, normal, linear));
}

/** From FBX's sRGB. A layer that is all black was never painted. */
export function linearColors({ colors }: FBXGeometryData): Float32Array | null {
  const isAlpha = (at: number): boolean => at % 4 === 3;
  if (!colors?.some((value, at) => value > 0 && !isAlpha(at))) return null;
  return colors.map((value, at) =>
    isAlpha(at) ? value : value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4
  );
}

// From a primitive to an indexed triangle list with normals.
import { vec3 } from "gl-matrix";
import type { Geometry, MorphTarget } from "../../../protocol/appearance.ts";
import type { Accessors } from "./accessors.ts";
import { type Offsets, readOffsets, reserveTargets, sparseTarget } from "./morphs.ts";
import type { Report } from "./report.ts";
import type { GltfPrimitive } from "./schema.ts";
import { bytesPerVertex, pickVertices, readVertices, unitNormals, type Vertices } from "./vertices.ts";

const TRIANGLES = 4;
const TRIANGLE_STRIP = 5;

export class GeometryReader {
  /** Some exporters give every primitive the same vertices, and only its own indices. */
  readonly #vertices = new Map<string, Vertices>();

  constructor(private readonly accessors: Accessors, private readonly report: Report) {}

  /** `null` if there is nothing to draw. `mesh` is how messages refer to it, and `targets` names its morph targets. */
  read(primitive: GltfPrimitive, uvSets: number[], mesh: string, targets: string[]): Geometry | null {
    const { attributes, mode = TRIANGLES } = primitive;
    const { accessors, report } = this;
    if (mode < TRIANGLES) report.warn(`${mesh} has points or lines, which are not drawn`);
    if (mode < TRIANGLES || attributes.POSITION === undefined) return null;

    const key = JSON.stringify([attributes, uvSets]);
    let vertices = this.#vertices.get(key);
    if (!vertices) {
      vertices = readVertices({ attributes, accessors, mesh, report }, uvSets);
      report.reserve(vertices.positions.length / 3 * bytesPerVertex(vertices));
      this.#vertices.set(key, vertices);
    }
    const count = vertices.positions.length / 3;
    const triangles = this.#triangles(primitive, count, mesh);
    if (triangles.length === 0) return null;

    const { geometry, picks = sequence(targets.length > 0 ? count : 0) } = this.#own(vertices, triangles);
    if (targets.length === 0) return geometry;
    reserveTargets(report, targets.length, picks.length);
    const morphs = readOffsets({ accessors, mesh, report }, primitive, targets, count).map((offsets) =>
      vertices.normals ? sparseTarget(offsets, picks) : flatTarget(geometry, offsets, picks)
    );
    return morphs.some((target) => target.vertices.length > 0) ? { ...geometry, morphs } : geometry;
  }

  /** With no normals each corner needs a vertex of its own, and a small part of shared vertices takes only its own. */
  #own(shared: Vertices, triangles: Uint32Array): { geometry: Geometry; picks?: Uint32Array } {
    if (shared.normals && triangles.length >= shared.positions.length / 3) {
      return { geometry: { ...shared, normals: shared.normals, indices: triangles, simplified: [] } };
    }
    this.report.reserve(triangles.length * bytesPerVertex(shared));
    const places = shared.normals && new Map([...new Set(triangles)].map((vertex, place) => [vertex, place]));
    const picks = places ? Uint32Array.from(places.keys()) : triangles;
    const indices = places ? triangles.map((vertex) => places.get(vertex)!) : sequence(triangles.length);
    const vertices = pickVertices(shared, picks);
    const normals = vertices.normals ?? flatNormals(vertices.positions);
    return { geometry: { ...vertices, normals, indices, simplified: [] }, picks };
  }

  #triangles({ indices, mode = TRIANGLES }: GltfPrimitive, vertexCount: number, mesh: string): Uint32Array {
    const stored = indices === undefined ? null : this.accessors.numbers(indices);
    this.report.reserve(
      (stored?.length ?? vertexCount) * (mode === TRIANGLES ? 1 : 3) * Uint32Array.BYTES_PER_ELEMENT,
    );
    const corners = stored ? new Uint32Array(stored) : sequence(vertexCount);
    for (let at = 0; at < corners.length; at++) {
      if (corners[at] < vertexCount) continue;
      this.report.refuse(
        `${mesh}: vertex index ${stored![at]} is out of range: it has ${vertexCount} vertices`,
      );
    }
    if (mode === TRIANGLES) return corners.subarray(0, corners.length - corners.length % 3);

    const triangles = new Uint32Array(Math.max(0, corners.length - 2) * 3);
    for (let at = 0; at < corners.length - 2; at++) {
      // Every second triangle of a strip is turned round, so that all face one way.
      const turned = mode === TRIANGLE_STRIP ? at % 2 : 0;
      triangles[at * 3] = corners[mode === TRIANGLE_STRIP ? at : 0];
      triangles[at * 3 + 1] = corners[at + 1 + turned];
      triangles[at * 3 + 2] = corners[at + 2 - turned];
    }
    return triangles;
  }
}

function sequence(length: number): Uint32Array {
  return new Uint32Array(length).map((_, index) => index);
}

/** For triangles that share no vertices. */
function flatNormals(positions: Float32Array): Float32Array {
  const normals = new Float32Array(positions.length);
  const [first, second, normal] = [[0, 0, 0], [0, 0, 0], [0, 0, 0]];
  for (let at = 0; at < positions.length; at += 9) {
    for (let axis = 0; axis < 3; axis++) {
      first[axis] = positions[at + 3 + axis] - positions[at + axis];
      second[axis] = positions[at + 6 + axis] - positions[at + axis];
    }
    vec3.cross(normal, first, second);
    for (let part = 0; part < 9; part++) normals[at + part] = normal[part % 3];
  }
  return unitNormals(normals);
}

/** Where a file has no normals, a target has flat ones of its own too. */
function flatTarget(base: Geometry, { positions: offsets }: Offsets, picks: Uint32Array): MorphTarget {
  const positions = base.positions.map((_, at) => offsets?.[3 * picks[Math.floor(at / 3)] + at % 3] ?? 0);
  const normals = flatNormals(positions.map((offset, at) => base.positions[at] + offset))
    .map((normal, at) => normal - base.normals[at]);
  return sparseTarget({ positions, normals }, sequence(picks.length));
}

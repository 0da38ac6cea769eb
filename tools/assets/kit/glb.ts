// Writes meshes as glTF. Every number is rounded, so the bytes do not depend on a machine's sines and powers.
import {
  type Accessor,
  Document,
  type Extension,
  type GLTF,
  type Material,
  type Mesh as GltfMesh,
  type TypedArray,
  VertexLayout,
  WebIO,
} from "@gltf-transform/core";
import { times, unit, type Vec3 } from "../../../src/math/expressions.ts";
import { clamp } from "../../../src/math/scalars.ts";
import type { Mesh, Vertex } from "./mesh.ts";

export interface Surface {
  name: string;
  /** Linear RGB, multiplied by the vertex colours. White by default. */
  color?: Vec3;
  metallic?: number;
  roughness?: number;
  emissive?: Vec3;
  extras?: Record<string, unknown>;
}

/** One primitive. */
export interface Part {
  surface: Surface;
  mesh: Mesh;
}

/** Steps in a metre, and in a unit vector. Powers of two leave a float's low bytes zero, which gzips well. */
const POSITION_STEPS = 4096;
const NORMAL_STEPS = 64;

/** To the nearest 1/steps. The tipping point is off the half, where round-number inputs would land on it. */
export function round(value: number, steps: number): number {
  return Math.floor(value * steps + 0.500123) / steps;
}

/** Rounds a linear colour's square roots, whose steps look even, to the nearest 1/steps. */
export function roundColor([r, g, b]: Vec3, steps: number): Vec3 {
  const level = (value: number): number => round(Math.sqrt(value), steps) ** 2;
  return [level(r), level(g), level(b)];
}

/** An empty document with one buffer and a default scene. */
export function createDocument(name: string): Document {
  const document = new Document();
  document.createBuffer();
  document.getRoot().setDefaultScene(document.createScene(name));
  return document;
}

export function addAccessor(document: Document, type: GLTF.AccessorType, values: TypedArray): Accessor {
  return document.createAccessor().setType(type).setArray(values).setBuffer(
    document.getRoot().listBuffers()[0],
  );
}

function materialFor(document: Document, surface: Surface): Material {
  const rounded = (
    [r, g, b]: Vec3,
  ): [number, number, number] => [round(r, 1e4), round(g, 1e4), round(b, 1e4)];
  return document.getRoot().listMaterials().find((material) => material.getName() === surface.name) ??
    document.createMaterial(surface.name)
      .setBaseColorFactor([...rounded(surface.color ?? [1, 1, 1]), 1])
      .setMetallicFactor(surface.metallic ?? 0)
      .setRoughnessFactor(surface.roughness ?? 0.9)
      .setEmissiveFactor(rounded(surface.emissive ?? [0, 0, 0]))
      .setExtras(surface.extras ?? {});
}

/** The four largest influences, as bytes whose weights sum to exactly 255. */
function packInfluences({ weights = {} }: Vertex, joints: readonly string[]): Record<string, number[]> {
  const largest = Object.entries(weights).map(([name, weight]) => ({ name, weight: round(weight, 128) }))
    .filter(({ weight }) => weight > 0).sort((a, b) => b.weight - a.weight).slice(0, 4);
  if (!largest.length || largest.some(({ name }) => !joints.includes(name))) {
    throw new Error(`Expected weights on the skin's joints, found ${JSON.stringify(weights)}`);
  }
  const total = largest.reduce((sum, { weight }) => sum + weight, 0);
  const bytes = times(4, (slot) => Math.floor(255 * (largest[slot]?.weight ?? 0) / total));
  bytes[0] += 255 - bytes.reduce((sum, byte) => sum + byte);
  return {
    JOINTS_0: times(4, (slot) => bytes[slot] ? joints.indexOf(largest[slot].name) : 0),
    WEIGHTS_0: bytes,
  };
}

function packVertex(vertex: Vertex, joints?: readonly string[]): Record<string, number[]> {
  const [x, y, z] = vertex.normal.map((value) => round(value, NORMAL_STEPS));
  return {
    POSITION: vertex.position.map((value) => round(value, POSITION_STEPS)),
    NORMAL: unit([x, y, z]).map((value) => round(value, POSITION_STEPS)),
    COLOR_0: [...vertex.color.map((value) => round(255 * clamp(value, 0, 1), 1)), 255],
    ...joints && packInfluences(vertex, joints),
  };
}

/** Adds a mesh with a welded primitive for each part. Given the names of a skin's `joints`, it is skinned. */
export function addMesh(
  document: Document,
  name: string,
  parts: readonly Part[],
  joints?: readonly string[],
): GltfMesh {
  const result = document.createMesh(name);
  for (const { surface, mesh } of parts) {
    const vertices: Record<string, number[]>[] = [];
    const known = new Map<string, number>();
    const indices = mesh.flat().map((vertex) => {
      const packed = packVertex(vertex, joints);
      const key = Object.values(packed).join();
      if (!known.has(key)) known.set(key, vertices.push(packed) - 1);
      return known.get(key)!;
    });
    const Indices = vertices.length < 0xffff ? Uint16Array : Uint32Array;
    const primitive = document.createPrimitive().setMaterial(materialFor(document, surface))
      .setIndices(addAccessor(document, "SCALAR", new Indices(indices)));
    for (const [semantic, { length }] of Object.entries(vertices[0])) {
      const values = vertices.flatMap((vertex) => vertex[semantic]);
      const accessor = length === 3
        ? addAccessor(document, "VEC3", new Float32Array(values))
        : addAccessor(document, "VEC4", new Uint8Array(values)).setNormalized(semantic !== "JOINTS_0");
      primitive.setAttribute(semantic, accessor);
    }
    result.addPrimitive(primitive);
  }
  return result;
}

export function writeGlb(document: Document): Promise<Uint8Array> {
  const extensions = document.getRoot().listExtensionsUsed().map(({ constructor }) =>
    constructor as typeof Extension
  );
  // Attributes that are not interleaved gzip better.
  return new WebIO().registerExtensions(extensions).setVertexLayout(VertexLayout.SEPARATE).writeBinary(
    document,
  );
}

/** A .glb of one static mesh at the origin. */
export function staticGlb(name: string, parts: readonly Part[]): Promise<Uint8Array> {
  const document = createDocument(name);
  document.getRoot().getDefaultScene()!.addChild(
    document.createNode(name).setMesh(addMesh(document, name, parts)),
  );
  return writeGlb(document);
}

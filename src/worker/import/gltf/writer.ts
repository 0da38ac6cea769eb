// A glTF file made in memory. Other formats are written as one, and so share its checks, limits and warnings.
import type { GLTF } from "@gltf-transform/core";
import { joinBytes } from "../bytes.ts";
import type { ModelSource } from "../model_source.ts";
import type { Report } from "./report.ts";

const TYPES: Record<number, GLTF.AccessorType> = { 1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4" };
const UNSIGNED_INT = 5125;
const FLOAT = 5126;

/** A node's property over time, to be joined by straight lines. */
export interface Track {
  node: number;
  path: GLTF.AnimationChannelTargetPath;
  /** An accessor of seconds. */
  times: number;
  values: Float32Array;
}

const WIDTHS: Record<Track["path"], number> = { translation: 3, rotation: 4, scale: 3, weights: 1 };

/** Appends `item`, and gives its index. */
export function append<Item>(list: Item[], item: NoInfer<Item>): number {
  return list.push(item) - 1;
}

export class GltfWriter {
  readonly json = {
    asset: { version: "2.0" },
    buffers: [{}],
    bufferViews: [] as GLTF.IBufferView[],
    accessors: [] as GLTF.IAccessor[],
    images: [] as GLTF.IImage[],
    samplers: [] as GLTF.ISampler[],
    textures: [] as GLTF.ITexture[],
    materials: [] as GLTF.IMaterial[],
    meshes: [] as GLTF.IMesh[],
    nodes: [] as GLTF.INode[],
    skins: [] as GLTF.ISkin[],
    animations: [] as GLTF.IAnimation[],
  };
  readonly #chunks: Uint8Array[] = [];
  #size = 0;

  constructor(private readonly report: Report) {}

  /** `parent` is -1 for a root. */
  node(node: GLTF.INode, parent: number): number {
    const index = append(this.json.nodes, node);
    if (parent >= 0) (this.json.nodes[parent].children ??= []).push(index);
    return index;
  }

  view({ buffer, byteOffset, byteLength }: ArrayBufferView): number {
    this.report.reserve(byteLength);
    const index = append(this.json.bufferViews, { buffer: 0, byteOffset: this.#size, byteLength });
    // Aligned, so that numbers can be read where they lie.
    const padding = new Uint8Array(-byteLength & 3);
    this.#chunks.push(new Uint8Array(buffer, byteOffset, byteLength), padding);
    this.#size += byteLength + padding.length;
    return index;
  }

  /** `width` is how many numbers each element has. */
  accessor(numbers: Float32Array | Uint32Array, width: number): number {
    return append(this.json.accessors, {
      bufferView: this.view(numbers),
      componentType: numbers instanceof Float32Array ? FLOAT : UNSIGNED_INT,
      count: numbers.length / width,
      type: TYPES[width],
    });
  }

  /** `count` vectors, which are zero but for `vectors` at the ascending `places`. */
  sparseVectors(count: number, places: Uint32Array, vectors: Float32Array): number {
    const sparse = places.length === 0 ? undefined : {
      count: places.length,
      indices: { bufferView: this.view(places), componentType: UNSIGNED_INT } as const,
      values: { bufferView: this.view(vectors) },
    };
    return append(this.json.accessors, { componentType: FLOAT, count, type: "VEC3", sparse });
  }

  clip(name: string, tracks: Track[]): void {
    this.json.animations.push({
      name,
      channels: tracks.map(({ node, path }, sampler) => ({ sampler, target: { node, path } })),
      samplers: tracks.map(({ path, times, values }) => ({
        input: times,
        output: this.accessor(values, WIDTHS[path]),
      })),
    });
  }

  finish(hidden: number[] = []): ModelSource {
    return { json: this.json, binary: joinBytes(this.#chunks), hidden };
  }
}

// Sparse and Draco accessors, by way of glTF-Transform, which is fetched only for them. It is given only the data that
// they need, because building its graph of every node and channel would take most of the time of a load.
import { type GLTF, type JSONDocument, Logger, type TypedArray, WebIO } from "@gltf-transform/core";
import { KHRDracoMeshCompression } from "@gltf-transform/extensions";
import type { Report } from "./report.ts";
import type { Gltf, GltfPrimitive } from "./schema.ts";

const DRACO = "KHR_draco_mesh_compression";

/** The numbers of each of the `wanted` accessors, in order. */
export async function unpackAccessors(
  gltf: Gltf,
  wanted: number[],
  views: Uint8Array[],
  report: Report,
): Promise<TypedArray[]> {
  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));
  const excerpt = excerptOf(gltf, wanted, views);
  const compressed = excerpt.json.meshes![0].primitives.length > 0;
  if (compressed) {
    const { createDracoDecoder } = await import("./draco.ts");
    io.registerExtensions([KHRDracoMeshCompression]);
    io.registerDependencies({ "draco3d.decoder": await createDracoDecoder() });
  }
  try {
    const document = await io.readJSON(excerpt);
    return document.getRoot().listAccessors().map((accessor) => accessor.getArray()!);
  } catch (error) {
    if (!compressed) throw error;
    report.refuse("its Draco data is damaged");
  }
}

/** A glTF document with only the `wanted` accessors, the views that they read and the Draco primitives. */
function excerptOf(gltf: Gltf, wanted: number[], views: Uint8Array[]): JSONDocument {
  const resources: JSONDocument["resources"] = {};
  const buffers: GLTF.IBuffer[] = [];
  const bufferViews: GLTF.IBufferView[] = [];
  const included = new Map<string, number>();
  const include = (view: number, byteStride?: number): number => {
    const uri = `${view}/${byteStride}`;
    if (!included.has(uri)) {
      const bytes = resources[uri] = views[view] as Uint8Array<ArrayBuffer>;
      const buffer = buffers.push({ uri, byteLength: bytes.length }) - 1;
      included.set(uri, bufferViews.push({ buffer, byteLength: bytes.length, byteStride }) - 1);
    }
    return included.get(uri)!;
  };

  const accessors = wanted.map((index): GLTF.IAccessor => {
    const { bufferView, byteOffset, componentType, count, type, sparse } = gltf.accessors[index];
    // The reader would otherwise give a sparse array the offset of its accessor.
    const rebase = <Part extends { bufferView: number; byteOffset?: number }>(part: Part): Part => (
      { ...part, bufferView: include(part.bufferView), byteOffset: part.byteOffset ?? 0 }
    );
    return {
      bufferView: bufferView === undefined
        ? undefined
        : include(bufferView, gltf.bufferViews[bufferView].byteStride || undefined),
      byteOffset,
      componentType,
      count,
      type,
      sparse: sparse && {
        count: sparse.count,
        indices: rebase(sparse.indices),
        values: rebase({ bufferView: sparse.values.bufferView, byteOffset: sparse.values.byteOffset }),
      },
    };
  });

  const places = new Map(wanted.map((index, place) => [index, place]));
  const dracoPrimitive = ({ attributes, indices, extensions }: GltfPrimitive): GLTF.IMeshPrimitive[] => {
    const draco = extensions?.[DRACO];
    if (!draco) return [];
    const names = Object.keys(draco.attributes).filter((name) => places.has(attributes[name]));
    const byName = (pick: (name: string) => number): Record<string, number> =>
      Object.fromEntries(names.map((name) => [name, pick(name)]));
    return [{
      attributes: byName((name) => places.get(attributes[name])!),
      indices: places.get(indices ?? -1),
      extensions: {
        [DRACO]: {
          bufferView: include(draco.bufferView),
          attributes: byName((name) => draco.attributes[name]),
        },
      },
    }];
  };
  const meshes = [{ primitives: gltf.meshes.flatMap((mesh) => mesh.primitives).flatMap(dracoPrimitive) }];
  return {
    json: { asset: { version: "2.0" }, extensionsUsed: [DRACO], buffers, bufferViews, accessors, meshes },
    resources,
  };
}

import { checkFileBytes } from "../limits.ts";
import { unescapeName } from "../paths.ts";
import { quote } from "../../../protocol/quote.ts";
import { describeFailedDownload } from "../foreign_files.ts";
import type { Report } from "./report.ts";
import { isDataUri, type ReadUri } from "./resources.ts";
import type { Gltf, GltfMeshopt } from "./schema.ts";

/** The bytes of every buffer view, decompressed. */
export async function readBufferViews(
  gltf: Gltf,
  binary: Uint8Array | null,
  readUri: ReadUri,
  report: Report,
): Promise<Uint8Array[]> {
  const packings = gltf.bufferViews.map(({ extensions }) =>
    extensions?.EXT_meshopt_compression ?? extensions?.KHR_meshopt_compression
  );
  for (const packing of packings) if (packing) report.reserve(packing.count * packing.byteStride);

  const ranges = gltf.bufferViews.map((view, index) => packings[index] ?? view);
  const used = [...new Set(ranges.map((range) => range.buffer))];
  checkFileBytes(report.file, used.reduce((sum, index) => sum + (gltf.buffers[index].byteLength ?? 0), 0));
  const buffers: Uint8Array[] = [];
  for (const index of used) buffers[index] = await readBuffer(gltf, index, binary, readUri, report);

  const views = ranges.map(({ buffer, byteOffset = 0, byteLength }) => {
    const found = buffers[buffer].length;
    const expected = gltf.buffers[buffer].byteLength ?? 0;
    if (byteOffset + byteLength > found && found < expected) {
      report.refuse(
        `${describeBuffer(gltf, buffer)} is truncated: expected ${expected} bytes, found ${found}`,
      );
    }
    // A view that is merely too long is cut short: that is a fault only if an accessor needs the rest.
    return buffers[buffer].subarray(byteOffset, byteOffset + byteLength);
  });
  return packings.some(Boolean) ? await decodeMeshopt(views, packings, report) : views;
}

function describeBuffer(gltf: Gltf, index: number): string {
  const { uri } = gltf.buffers[index];
  return uri === undefined || isDataUri(uri) ? `buffer ${index}` : `its buffer ${quote(unescapeName(uri))}`;
}

async function readBuffer(
  gltf: Gltf,
  index: number,
  binary: Uint8Array | null,
  readUri: ReadUri,
  report: Report,
): Promise<Uint8Array> {
  const { uri, byteLength } = gltf.buffers[index];
  const bytes = uri === undefined ? binary ?? "has no URI, and there is no binary chunk" : await readUri(uri);
  if (typeof bytes === "string") report.refuse(`${describeBuffer(gltf, index)} ${bytes}`);
  const fault = bytes.length === byteLength ? undefined : describeFailedDownload(bytes);
  if (fault) report.refuse(`${describeBuffer(gltf, index)}: ${fault}`);
  return bytes;
}

/** The decoder trusts its caller on these. */
function hasValidStride({ mode, filter, count, byteStride }: GltfMeshopt): boolean {
  if (mode === "TRIANGLES" && count % 3 !== 0) return false;
  if (mode !== "ATTRIBUTES") return (byteStride === 2 || byteStride === 4) && (filter ?? "NONE") === "NONE";
  if (filter === "OCTAHEDRAL" || filter === "COLOR") return byteStride === 4 || byteStride === 8;
  return filter === "QUATERNION"
    ? byteStride === 8
    : byteStride > 0 && byteStride <= 256 && byteStride % 4 === 0;
}

async function decodeMeshopt(
  views: Uint8Array[],
  packings: (GltfMeshopt | undefined)[],
  report: Report,
): Promise<Uint8Array[]> {
  const { MeshoptDecoder } = await import("meshoptimizer/decoder");
  await MeshoptDecoder.ready;
  return views.map((view, index) => {
    const packing = packings[index];
    if (!packing) return view;
    const { count, byteStride, mode, filter } = packing;
    const damaged = `the meshopt data of buffer view ${index} is damaged`;
    if (!hasValidStride(packing)) {
      report.refuse(`${damaged}: ${mode} cannot be ${count} of ${byteStride} bytes`);
    }
    const decoded = new Uint8Array(count * byteStride);
    try {
      MeshoptDecoder.decodeGltfBuffer(decoded, count, byteStride, view, mode, filter);
    } catch {
      report.refuse(damaged);
    }
    return decoded;
  });
}

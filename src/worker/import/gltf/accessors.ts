// Every accessor that the model uses, as a typed array.
import type { TypedArray } from "@gltf-transform/core";
import { checkAccessorRange, componentsOf, storedNumbers } from "./accessor_layout.ts";
import type { Report } from "./report.ts";
import type { Gltf, GltfAccessor } from "./schema.ts";

/** What a normalized integer is divided by, for each component type. */
const FULL_SCALE: Record<number, number> = { 5120: 127, 5121: 255, 5122: 32767, 5123: 65535 };

/** The arrays may be views of the file's bytes and are shared by all who ask, so they must not be changed. */
export class Accessors {
  readonly #floats = new Map<number, Float32Array>();

  constructor(
    private readonly definitions: GltfAccessor[],
    private readonly arrays: Map<number, TypedArray>,
  ) {}

  /** False for a morph target's that could not be read. */
  has(index: unknown): index is number {
    return this.arrays.has(index as number);
  }

  /** Numbers in each element. */
  components(index: number): number {
    return componentsOf(this.definitions[index]);
  }

  /** As stored. */
  numbers(index: number): TypedArray {
    return this.arrays.get(index)!;
  }

  floats(index: number, normalized = this.definitions[index].normalized): Float32Array {
    const stored = this.numbers(index);
    if (stored instanceof Float32Array) return stored;
    let floats = this.#floats.get(index);
    if (floats) return floats;
    this.#floats.set(index, floats = new Float32Array(stored));
    const fullScale = normalized && FULL_SCALE[this.definitions[index].componentType];
    if (fullScale) {
      for (let at = 0; at < floats.length; at++) floats[at] = Math.max(floats[at] / fullScale, -1);
    }
    return floats;
  }
}

function usedAccessors({ meshes, skins, animations }: Gltf): number[] {
  const used = new Set<number | undefined>(skins.map((skin) => skin.inverseBindMatrices));
  for (const { attributes, indices } of meshes.flatMap((mesh) => mesh.primitives)) {
    used.add(indices);
    for (const [name, index] of Object.entries(attributes)) {
      if (/^(POSITION|NORMAL|COLOR_0|(TEXCOORD|JOINTS|WEIGHTS)_\d+)$/.test(name)) used.add(index);
    }
  }
  for (const { samplers } of animations) {
    for (const { input, output } of samplers) used.add(input).add(output);
  }
  return [...used].filter((index) => index !== undefined);
}

/** Those that can be read. A model can do without the others. */
function targetAccessors(gltf: Gltf, views: Uint8Array[], report: Report): number[] {
  const named = gltf.meshes.flatMap((mesh) => mesh.primitives).flatMap(({ targets = [] }) => targets)
    .flatMap((target) => [target?.POSITION, target?.NORMAL]);
  return [...new Set(named)].filter((index): index is number => {
    if (typeof index !== "number" || !(index in gltf.accessors)) return false;
    try {
      checkAccessorRange(gltf, index, views, report);
      return true;
    } catch {
      return false;
    }
  });
}

export async function readAccessors(gltf: Gltf, views: Uint8Array[], report: Report): Promise<Accessors> {
  const used = new Set([...usedAccessors(gltf), ...targetAccessors(gltf, views, report)]);
  for (const index of used) {
    checkAccessorRange(gltf, index, views, report);
    const accessor = gltf.accessors[index];
    report.reserve(accessor.count * componentsOf(accessor) * Float32Array.BYTES_PER_ELEMENT);
  }

  const arrays = new Map<number, TypedArray>();
  const packed: number[] = [];
  for (const index of used) {
    const accessor = gltf.accessors[index];
    if (accessor.bufferView === undefined || accessor.sparse) packed.push(index);
    else arrays.set(index, storedNumbers(gltf, accessor, views[accessor.bufferView]));
  }
  if (packed.length > 0) {
    const { unpackAccessors } = await import("./unpack.ts");
    const unpacked = await unpackAccessors(gltf, packed, views, report);
    packed.forEach((index, place) => arrays.set(index, unpacked[place]));
  }
  return new Accessors(gltf.accessors, arrays);
}

export function allFinite(values: Float32Array): boolean {
  // Zero times NaN or infinity is NaN, and a loop with no branch is several times as fast.
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at] * 0;
  return sum === 0;
}

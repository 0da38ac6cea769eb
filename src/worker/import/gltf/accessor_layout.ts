// Where an accessor's numbers lie.
import { Accessor, ComponentTypeToTypedArray, type TypedArray } from "@gltf-transform/core";
import type { Report } from "./report.ts";
import type { Gltf, GltfAccessor } from "./schema.ts";

export function componentsOf({ type }: GltfAccessor): number {
  return Accessor.getElementSize(type);
}

function elementBytes(accessor: GltfAccessor): number {
  return componentsOf(accessor) * Accessor.getComponentSize(accessor.componentType);
}

function strideOf(gltf: Gltf, accessor: GltfAccessor): number {
  return gltf.bufferViews[accessor.bufferView ?? -1]?.byteStride || elementBytes(accessor);
}

/** Whether its numbers lie one after another in a buffer view, and so can be used where they are. */
export function isPlain(gltf: Gltf, accessor: GltfAccessor): boolean {
  return accessor.bufferView !== undefined && !accessor.sparse &&
    strideOf(gltf, accessor) === elementBytes(accessor);
}

/** `length` numbers from `offset` bytes into `view`: in place, unless they are misaligned. */
export function numbersAt(
  view: Uint8Array,
  offset: number,
  componentType: number,
  length: number,
): TypedArray {
  const Numbers = ComponentTypeToTypedArray[componentType] as Float32ArrayConstructor;
  const start = view.byteOffset + offset;
  const buffer = view.buffer as ArrayBuffer;
  if (start % Numbers.BYTES_PER_ELEMENT === 0) return new Numbers(buffer, start, length);
  return new Numbers(buffer.slice(start, start + length * Numbers.BYTES_PER_ELEMENT));
}

/** Refuses an accessor that reaches outside its buffer views, or whose sparse indices reach outside it. */
export function checkAccessorRange(gltf: Gltf, index: number, views: Uint8Array[], report: Report): void {
  const accessor = gltf.accessors[index];
  const { bufferView, byteOffset = 0, count, sparse } = accessor;
  const size = elementBytes(accessor);
  const need = (view: number, bytes: number): void => {
    if (bytes <= views[view].length) return;
    report.refuse(
      `accessor ${index} is out of range: it needs ${bytes} bytes of buffer view ${view}, which has ${
        views[view].length
      }`,
    );
  };
  if (bufferView !== undefined) {
    need(bufferView, byteOffset + (count > 0 ? (count - 1) * strideOf(gltf, accessor) + size : 0));
  }
  if (!sparse) return;
  const { indices, values } = sparse;
  if (sparse.count > count) {
    report.refuse(`accessor ${index} has ${sparse.count} sparse values for ${count} elements`);
  }
  need(values.bufferView, (values.byteOffset ?? 0) + sparse.count * size);
  need(
    indices.bufferView,
    (indices.byteOffset ?? 0) + sparse.count * Accessor.getComponentSize(indices.componentType),
  );
  const places = numbersAt(
    views[indices.bufferView],
    indices.byteOffset ?? 0,
    indices.componentType,
    sparse.count,
  );
  const stray = places.find((place) => place >= count);
  if (stray !== undefined) {
    report.refuse(`accessor ${index} has ${count} elements, and sparse index ${stray} is out of range`);
  }
}

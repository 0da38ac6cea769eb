// Where an accessor's numbers lie.
import type { TypedArray } from "@gltf-transform/core";
import type { Report } from "./report.ts";
import type { Gltf, GltfAccessor } from "./schema.ts";

const COMPONENTS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 };
const ARRAYS = {
  5120: Int8Array,
  5121: Uint8Array,
  5122: Int16Array,
  5123: Uint16Array,
  5125: Uint32Array,
  5126: Float32Array,
};

const arrayOf = (componentType: number): Float32ArrayConstructor => ARRAYS[componentType as 5126];

export function componentsOf({ type }: GltfAccessor): number {
  return COMPONENTS[type];
}

function elementBytes(accessor: GltfAccessor): number {
  return componentsOf(accessor) * arrayOf(accessor.componentType).BYTES_PER_ELEMENT;
}

function strideOf(gltf: Gltf, accessor: GltfAccessor): number {
  return gltf.bufferViews[accessor.bufferView ?? -1]?.byteStride || elementBytes(accessor);
}

/** The numbers of an accessor that lies in one buffer view: in place, unless its elements have gaps between them. */
export function storedNumbers(gltf: Gltf, accessor: GltfAccessor, view: Uint8Array): TypedArray {
  const { byteOffset = 0, componentType, count } = accessor, length = count * componentsOf(accessor);
  const size = elementBytes(accessor), stride = strideOf(gltf, accessor);
  if (stride === size) return numbersAt(view, byteOffset, componentType, length);
  const closed = new Uint8Array(count * size);
  for (let element = 0; element < count; element++) {
    for (let byte = 0; byte < size; byte++) {
      closed[element * size + byte] = view[byteOffset + element * stride + byte];
    }
  }
  return numbersAt(closed, 0, componentType, length);
}

/** `length` numbers from `offset` bytes into `view`: in place, unless they are misaligned. */
export function numbersAt(
  view: Uint8Array,
  offset: number,
  componentType: number,
  length: number,
): TypedArray {
  const Numbers = arrayOf(componentType);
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
    (indices.byteOffset ?? 0) + sparse.count * arrayOf(indices.componentType).BYTES_PER_ELEMENT,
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

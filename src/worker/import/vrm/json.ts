// VRM's JSON. A model can do without any of it, so a fault is a warning that names what is left out.
import * as v from "valibot";
import { checkShape, isObject, type Shape } from "../../../protocol/json_file.ts";
import type { Report } from "../gltf/report.ts";
import { floats, optional } from "../gltf/shapes.ts";

export type Rgb = [number, number, number];

class Fault extends Error {}

/** Gives up on whatever `leftOutOnFault` is reading. */
export function fault(cause: string): never {
  throw new Fault(cause);
}

export function parse<Value>(shape: Shape<Value>, json: unknown): Value {
  return checkShape(shape, json, fault, (place, cause) => `${place}: ${cause}`);
}

export function leftOutOnFault<Value>(report: Report, what: string, read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    report.warn(`${what} is left out: ${error.message}`);
  }
}

/** What lies at a path of keys, unchecked. */
export function dig(json: unknown, ...keys: string[]): unknown {
  return keys.reduce((value, key) => isObject(value) ? value[key] ?? undefined : undefined, json);
}

export function or<Value>(shape: Shape<Value>, usual: NoInfer<Value>): Shape<Value> {
  return v.pipe(optional(shape), v.transform((value) => value ?? usual));
}

export const rgb = floats(3) as Shape<Rgb>;

/** VRM 0.x has its colours as Unity's editor shows them, in sRGB. */
export function linear(color: readonly number[]): Rgb {
  return color.slice(0, 3).map((value) =>
    value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4
  ) as Rgb;
}

/** A scale and an offset of Unity's, where v runs up, as glTF has them. */
export function fromUnityUv(
  [width, height]: number[],
  [u, up]: number[],
): { scale: number[]; offset: number[] } {
  return { scale: [width, height], offset: [u, 1 - height - up] };
}

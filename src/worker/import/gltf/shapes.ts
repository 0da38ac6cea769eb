// The kinds of value in glTF's JSON, as valibot schemas that forgive what exporters really write.
import * as v from "valibot";
import { anyObject, expected, type Shape } from "../../../protocol/json_file.ts";

export const text: Shape<string> = v.string(expected("text"));

export const flag: Shape<boolean> = v.boolean(expected("true or false"));

/** A number that is still finite as a 32-bit float. */
export const float: Shape<number> = v.custom<number>(
  (value) => typeof value === "number" && Number.isFinite(Math.fround(value)),
  expected("a finite number"),
);

export const whole: Shape<number> = v.custom<number>(
  (value) => Number.isSafeInteger(value) && (value as number) >= 0,
  expected("a whole number"),
);

export function oneOf<const Value extends string | number>(...allowed: Value[]): Shape<Value> {
  return v.picklist(allowed, expected(allowed.join(" or ")));
}

/** An index into the list of that name in `root`, the whole document. */
export function indexInto(root: Record<string, unknown>, name: string): Shape<number> {
  const length = Array.isArray(root[name]) ? root[name].length : 0;
  return v.pipe(
    whole,
    v.ltValue(length, ({ input }) => `index ${input} is out of range: the file has ${length} ${name}`),
  );
}

/** Takes `null` as absent, as some exporters write it. */
export function optional<Value>(shape: Shape<Value>): Shape<Value | undefined> {
  return v.nullish(shape, () => undefined);
}

/** For what a model can do without: a value of the wrong shape counts as absent. */
export function lenient<Value>(shape: Shape<Value>): Shape<Value | undefined> {
  return v.fallback(optional(shape), undefined);
}

/** An absent list is an empty one. */
export function list<Item>(item: Shape<Item>): Shape<Item[]> {
  return v.nullish(v.array(item, expected("a list")), () => []) as Shape<Item[]>;
}

/** Numbers past `length` are dropped. */
export function floats(length: number): Shape<number[]> {
  return v.pipe(
    v.custom<unknown[]>(
      (value) => Array.isArray(value) && value.length >= length,
      expected(`a list of ${length} numbers`),
    ),
    v.transform((items) => items.slice(0, length)),
    v.array(float),
  );
}

/** An object with any keys. An absent one is empty. */
export function dictionary<Value>(value: Shape<Value>): Shape<Record<string, Value>> {
  return v.nullish(v.pipe(anyObject, v.record(v.string(), value)), () => ({})) as Shape<
    Record<string, Value>
  >;
}

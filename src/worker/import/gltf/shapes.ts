// Rules that check the shape of parsed JSON, and give it a type.
import { quote } from "../quote.ts";

/** Returns the value, or throws a `Mismatch`. `root` is the whole document, for the lists that indices refer to. */
export type Rule<Value> = (value: unknown, root: Record<string, unknown>) => Value;

export class Mismatch extends Error {
  /** Filled in on the way out, so that a valid file pays nothing for it. */
  path = "";
}

function expected(wanted: string, value: unknown): never {
  throw new Mismatch(`expected ${wanted}, found ${quote(value)}`);
}

function located(error: unknown, step: string): unknown {
  if (error instanceof Mismatch) error.path = step + error.path;
  return error;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export const text: Rule<string> = (value) => typeof value === "string" ? value : expected("text", value);

export const flag: Rule<boolean> = (value) =>
  typeof value === "boolean" ? value : expected("true or false", value);

/** A number that is still finite as a 32-bit float. */
export const float: Rule<number> = (value) =>
  typeof value === "number" && Number.isFinite(Math.fround(value))
    ? value
    : expected("a finite number", value);

export const whole: Rule<number> = (value) =>
  Number.isSafeInteger(value) && (value as number) >= 0 ? value as number : expected("a whole number", value);

export function oneOf<const Value>(...allowed: Value[]): Rule<Value> {
  return (value) => allowed.includes(value as Value) ? value as Value : expected(allowed.join(" or "), value);
}

/** An index into the document's list of that name. */
export function indexInto(name: string): Rule<number> {
  return (value, root) => {
    const length = Array.isArray(root[name]) ? root[name].length : 0;
    if (whole(value, root) < length) return value as number;
    throw new Mismatch(`index ${value} is out of range: the file has ${length} ${name}`);
  };
}

/** Takes `null` as absent, as some exporters write it. */
export function optional<Value>(rule: Rule<Value>): Rule<Value | undefined> {
  return (value, root) => value === undefined || value === null ? undefined : rule(value, root);
}

/** For what a model can do without: a value of the wrong shape counts as absent. */
export function lenient<Value>(rule: Rule<Value>): Rule<Value | undefined> {
  return optional((value, root) => {
    try {
      return rule(value, root);
    } catch (error) {
      if (error instanceof Mismatch) return undefined;
      throw error;
    }
  });
}

/** An absent list is an empty one. */
export function list<Item>(rule: Rule<Item>): Rule<Item[]> {
  return (value, root) => {
    const items = value ?? [];
    if (!Array.isArray(items)) return expected("a list", value);
    let index = 0;
    try {
      for (; index < items.length; index++) items[index] = rule(items[index], root);
    } catch (error) {
      throw located(error, `[${index}]`);
    }
    return items;
  };
}

export function floats(length: number): Rule<number[]> {
  const items = list(float);
  return (value, root) =>
    Array.isArray(value) && value.length >= length
      ? items(value.slice(0, length), root)
      : expected(`a list of ${length} numbers`, Array.isArray(value) ? value.length : value);
}

/** An object with these fields. Others are left as they are, and are not in its type. */
export function record<Fields extends Record<string, Rule<unknown>>>(
  fields: Fields,
): Rule<{ [Key in keyof Fields]: ReturnType<Fields[Key]> }> {
  const keys = Object.keys(fields);
  const rules = Object.values(fields);
  return (value, root) => {
    if (!isObject(value)) return expected("an object", value);
    let index = 0;
    try {
      for (; index < keys.length; index++) {
        const found = value[keys[index]];
        const checked = rules[index](found, root);
        if (checked !== found) value[keys[index]] = checked;
      }
    } catch (error) {
      throw located(error, `.${keys[index]}`);
    }
    return value as { [Key in keyof Fields]: ReturnType<Fields[Key]> };
  };
}

/** An object with any keys. An absent one is empty. */
export function dictionary<Value>(rule: Rule<Value>): Rule<Record<string, Value>> {
  return (value, root) => {
    const entries = value ?? {};
    if (!isObject(entries)) return expected("an object", value);
    for (const key of Object.keys(entries)) {
      try {
        entries[key] = rule(entries[key], root);
      } catch (error) {
        throw located(error, `[${quote(key)}]`);
      }
    }
    return entries as Record<string, Value>;
  };
}

// Plain data as one buffer, which the main thread can hold and pass on without paying for each of its many parts.
// The buffer has the text's offset, then the typed arrays, then the text: a JSON list of parts, the whole value last.

const ARRAYS = {
  Uint8Array,
  Uint16Array,
  Uint32Array,
  Int8Array,
  Int16Array,
  Int32Array,
  Float32Array,
  Float64Array,
};
type ArrayName = keyof typeof ARRAYS;

const ALIGNMENT = Float64Array.BYTES_PER_ELEMENT;

/** What JSON holds exactly stands for itself. Anything else is the index of a part, in brackets. */
type Field = string | number | boolean | null | [part: number];

type Part =
  | [kind: "undefined"]
  | [kind: "number", text: string]
  | [kind: "fields", fields: Field[] | Record<string, Field>]
  | [kind: ArrayName, byteOffset: number, length: number];

/** Takes objects, arrays, typed arrays and primitives, with no cycles. What is shared stays shared. */
export function toBytes(whole: object): ArrayBuffer {
  const parts: Part[] = [], seen = new Map<unknown, Field>();
  const arrays: [byteOffset: number, bytes: Uint8Array][] = [];
  let end: number = ALIGNMENT;

  function fieldOf(value: unknown): Field {
    if (value === null || typeof value === "string" || typeof value === "boolean") return value;
    if (Number.isFinite(value) && !Object.is(value, -0)) return value as number;
    if (!seen.has(value)) seen.set(value, [parts.push(partOf(value)) - 1]);
    return seen.get(value)!;
  }

  function partOf(value: unknown): Part {
    if (value === undefined) return ["undefined"];
    if (typeof value === "number") return ["number", value === 0 ? "-0" : String(value)];
    if (Array.isArray(value)) return ["fields", Array.from(value, fieldOf)];
    const kind = ArrayBuffer.isView(value)
      ? (value as Uint8Array)[Symbol.toStringTag]
      : Object.getPrototypeOf(value)?.constructor.name ?? "Object";
    if (kind === "Object") {
      return [
        "fields",
        Object.fromEntries(Object.entries(value!).map(([key, each]) => [key, fieldOf(each)])),
      ];
    }
    if (!(kind in ARRAYS)) throw new Error(`Expected plain data, found a ${kind}`);
    const { buffer, byteOffset, byteLength, length } = value as Uint8Array, start = end;
    arrays.push([start, new Uint8Array(buffer, byteOffset, byteLength)]);
    end += Math.ceil(byteLength / ALIGNMENT) * ALIGNMENT;
    return [kind as ArrayName, start, length];
  }

  fieldOf(whole);
  const text = new TextEncoder().encode(JSON.stringify(parts));
  const bytes = new Uint8Array(end + text.length);
  new Float64Array(bytes.buffer, 0, 1)[0] = end;
  for (const [start, array] of arrays) bytes.set(array, start);
  bytes.set(text, end);
  return bytes.buffer;
}

/** Its typed arrays are views of `buffer`. */
export function fromBytes<Whole>(buffer: ArrayBuffer): Whole {
  const [textStart] = new Float64Array(buffer, 0, 1);
  const parts: Part[] = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, textStart)));
  const values: unknown[] = [];

  function valueOf(part: Part): unknown {
    if (part[0] === "undefined") return undefined;
    if (part[0] === "number") return Number(part[1]);
    if (part[0] !== "fields") return new ARRAYS[part[0]](buffer, part[1], part[2]);
    const fields = part[1] as Record<string, unknown>;
    for (const key of Array.isArray(fields) ? fields.keys() : Object.keys(fields)) {
      const field = fields[key];
      if (Array.isArray(field)) fields[key] = values[field[0]];
    }
    return fields;
  }

  for (const part of parts) values.push(valueOf(part));
  return values.at(-1) as Whole;
}

// Reading JSON of any format: its syntax, and then its shape, which is a valibot schema.
// Each fault is one line that says where it is, what was expected and what was found.
import * as v from "valibot";
import { quote } from "./quote.ts";

const MAX_SHOWN_ITEMS = 16;

/** Each engine's preamble to a syntax error, and its own count of the place. */
const ENGINE_WORDING = /^JSON.parse( error)?: |( in JSON)? at (position|line) \d.*| is not valid JSON$/gi;

export const UNMARKED_UTF16 = "this is UTF-16 with no byte-order mark: save it as UTF-8";

/** Throws, with the file's name before the reason. */
export type RefuseJson = (reason: string) => never;

export type Shape<Value = unknown> = v.GenericSchema<unknown, Value>;

/** Joins a place, such as `sockets.back` or `nodes[2]`, to the cause of a fault there. */
type Wording = (place: string, cause: string) => string;

export async function parseJson(text: string, refuse: RefuseJson): Promise<unknown> {
  // Trimming takes a byte-order mark too. Blank lines stay, since they count towards a fault's line.
  const json = text.replace(/^\s+/, (space) => space.replace(/[^\r\n]/g, " ")).trimEnd();
  if (!json) refuse("the file is empty");
  try {
    return JSON.parse(json);
  } catch (error) {
    if (/^(\0.\0|.\0.\0)/s.test(text)) refuse(UNMARKED_UTF16);
    refuse(`not valid JSON: ${await describeSyntaxError(json, error as Error)}`);
  }
}

/** The engine says what it expected, but not always where. The parser that does is 8 kB, so it is fetched now. */
async function describeSyntaxError(json: string, { message }: Error): Promise<string> {
  const cause = message.replace(/[\s\p{Cc}]+/gu, " ");
  try {
    (await import("@humanwhocodes/momoa")).parse(json);
  } catch (error) {
    // There is no line if the fetch failed, or if lists are nested past the stack.
    const { line, column } = error as { line?: number; column?: number };
    if (line) return `line ${line}, column ${column}: ${cause.replace(ENGINE_WORDING, "")}`;
  }
  return cause;
}

/** Gives the JSON as `shape` reads it, or refuses its first fault. */
export function checkShape<Value>(
  shape: Shape<Value>,
  json: unknown,
  refuse: RefuseJson,
  wording: Wording = (place, cause) => `"${place}": ${cause}`,
): Value {
  const result = v.safeParse(shape, json, { abortEarly: true });
  if (result.success) return result.output;
  const [{ path = [], message, type, expected }] = result.issues;
  const steps = path.map(({ key }) => typeof key === "number" ? `[${key}]` : `.${quote(key).slice(1, -1)}`);
  const place = steps.join("").replace(/^\./, "");
  if (type === "strict_object" && expected === "never") refuse(`unknown field "${place}"; ${message}`);
  refuse(place ? wording(place, message) : message);
}

/** A message for any valibot schema or action: `v.string(expected("text"))`. */
export function expected(wanted: string): (issue: { input: unknown }) => string {
  return ({ input }) => `expected ${wanted}, found ${show(input)}`;
}

function show(value: unknown): string {
  const isShort = Array.isArray(value) && value.length > 0 && value.length <= MAX_SHOWN_ITEMS;
  return isShort ? `[${value.map(quote).join(", ")}]` : quote(value);
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Goes before valibot's own objects and records, which take a list for one. */
export const anyObject: Shape<Record<string, unknown>> = v.custom<Record<string, unknown>>(
  isObject,
  expected("an object in { }"),
);

type Fields<Entries extends v.ObjectEntries> = v.InferOutput<v.ObjectSchema<Entries, undefined>>;

/** An object with these fields. Others are kept as they are, and are not in its type. */
export function openObject<Entries extends v.ObjectEntries>(entries: Entries): Shape<Fields<Entries>> {
  return v.pipe(anyObject as Shape, v.looseObject(entries, describeKey(entries)) as Shape) as Shape<
    Fields<Entries>
  >;
}

/** An object with these fields and no others, so that a misspelling is not passed over. */
export function closedObject<Entries extends v.ObjectEntries>(entries: Entries): Shape<Fields<Entries>> {
  return v.pipe(anyObject as Shape, v.strictObject(entries, describeKey(entries)) as Shape) as Shape<
    Fields<Entries>
  >;
}

/** For an unknown field, those that are known. For a missing one, what its own shape says of nothing. */
function describeKey(entries: v.ObjectEntries): (issue: v.BaseIssue<unknown>) => string {
  return ({ expected, path }) => {
    if (expected === "never") return `expected one of ${Object.keys(entries).join(", ")}`;
    const { issues } = v.safeParse(entries[path![0].key as string], undefined);
    return issues?.[0].message ?? "expected a value, found nothing";
  };
}

export function numberWithin(min: number, max: number): Shape<number> {
  const message = expected(`a number from ${min} to ${max}`);
  return v.pipe(v.number(message), v.minValue(min, message), v.maxValue(max, message));
}

/** A list of `length` numbers, each within `limit` of 0. A fault is in the list, and not in one of them. */
export function numbers<List extends number[]>(
  length: List["length"],
  limit: number,
  wanted: string,
): Shape<List> {
  const list = v.pipe(v.array(numberWithin(-limit, limit)), v.length(length));
  return v.custom<List>((value) => v.is(list, value), expected(wanted));
}

/** Any part of a record, however deep. A list is given whole. */
export type Changes<Whole> = {
  readonly [Key in keyof Whole]?: Whole[Key] extends readonly unknown[] ? Whole[Key] : Changes<Whole[Key]>;
};

/** A copy of `whole` with `changes` laid over it. A value of the wrong kind is refused, by its path from `name`. */
export function withChanges<Whole extends object>(
  name: string,
  whole: Whole,
  changes: Changes<Whole>,
): Whole {
  const changed = { ...whole } as Record<string, unknown>;
  for (const [key, value] of Object.entries(changes)) {
    if (value !== undefined && key in whole) {
      changed[key] = changedValue(`${name}.${key}`, changed[key], value);
    }
  }
  return changed as Whole;
}

/** Refuses a field that `whole` lacks, which is most likely misspelt. */
export function requireKnownFields(name: string, whole: object, changes: object): void {
  for (const [key, value] of Object.entries(changes)) {
    if (!(key in whole)) {
      throw new Error(`There is no ${name}.${key}. The fields are: ${Object.keys(whole).join(", ")}`);
    }
    const old: unknown = whole[key as keyof object];
    if (isRecord(old) && isRecord(value)) requireKnownFields(`${name}.${key}`, old, value);
  }
}

function changedValue(path: string, old: unknown, value: unknown): unknown {
  if (kindOf(value) !== kindOf(old)) throw new Error(`Expected ${kindOf(old)} for ${path}, found ${value}`);
  if (isRecord(old)) return withChanges(path, old, value as object);
  if (Array.isArray(old) && typeof old[0] === "number") {
    return old.map((each, index) => changedValue(`${path}[${index}]`, each, (value as unknown[])[index]));
  }
  return value;
}

function isRecord(value: unknown): value is object {
  return kindOf(value) === "an object";
}

function kindOf(value: unknown): string {
  if (Array.isArray(value)) return "a list";
  if (value === null || Number.isNaN(value)) return String(value);
  return typeof value === "object" ? "an object" : `a ${typeof value}`;
}

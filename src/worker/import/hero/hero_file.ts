// Reading a hero file. People type these, so every message names the field and what it may be.
import { FileError } from "../../../protocol/file_error.ts";
import { ROLES } from "../../../protocol/hero.ts";
import { HERO_FILE_VERSION, type HeroFile } from "../../../protocol/hero_file.ts";
import { quote } from "../quote.ts";
import { MEBIBYTE } from "../limits.ts";
import type { Files } from "../../model/model.ts";
import { baseName, pathBeside } from "../paths.ts";
import { decodeText } from "../../../protocol/text.ts";
import { BONES } from "./humanoid/bones.ts";

/** Throws unless a value is right. `field` is the path to it, as in `sockets.back.position`. */
type Check = (value: unknown, field: string, file: string) => void;

function check(expected: string, isRight: (value: unknown) => boolean): Check {
  return (value, field, file) => {
    if (isRight(value)) return;
    throw new FileError(file, `${field ? `"${field}": ` : ""}expected ${expected}, found ${quote(value)}`);
  };
}

const isText = (value: unknown): boolean => typeof value === "string" && value !== "";
const isWithin = (min: number, max: number) => (value: unknown): boolean =>
  typeof value === "number" && value >= min && value <= max;

const number = (min: number, max: number): Check =>
  check(`a number from ${min} to ${max}`, isWithin(min, max));
const text = (what: string): Check => check(`${what} in quotes`, isText);
const triple = (limit: number): Check =>
  check(
    `three numbers in [ ], each from ${-limit} to ${limit}`,
    (value) => Array.isArray(value) && value.length === 3 && value.every(isWithin(-limit, limit)),
  );

function list(item: Check): Check {
  return (value, field, file) => {
    check("a list in [ ]", Array.isArray)(value, field, file);
    (value as unknown[]).forEach((entry, index) => item(entry, `${field}[${index}]`, file));
  };
}

function object(fields: Record<string, Check>, required: string[] = []): Check {
  const isObject = (value: unknown): boolean =>
    typeof value === "object" && value !== null && !Array.isArray(value);
  return (value, field, file) => {
    check("an object in { }", isObject)(value, field, file);
    const entries = value as Record<string, unknown>;
    for (const key of new Set([...required, ...Object.keys(entries)])) {
      const path = field ? `${field}.${key}` : key;
      if (!Object.hasOwn(fields, key)) {
        throw new FileError(
          file,
          `unknown field ${quote(path)}; expected one of ${Object.keys(fields).join(", ")}`,
        );
      }
      if (entries[key] !== undefined || required.includes(key)) fields[key](entries[key], path, file);
    }
  };
}

const each = (keys: readonly string[], value: Check): Check =>
  object(Object.fromEntries(keys.map((key) => [key, value])));

const OVERRIDES = {
  roles: each(ROLES, check("a clip's name in quotes, or null", (value) => value === null || isText(value))),
  bones: each(BONES, text("a node's name")),
  scale: number(1e-6, 1e6),
  turn: number(-360, 360),
  sockets: each(
    ["back", "hand"],
    object({ bone: text("a node's name"), position: triple(10), rotation: triple(360) }),
  ),
  swordLength: number(0.05, 10),
  hide: list(text("a node's name")),
};

const HERO_FILE = object({
  version: check(
    `${HERO_FILE_VERSION}, the only version that we read`,
    (value) => value === HERO_FILE_VERSION,
  ),
  model: text("a file's name"),
  clips: list(text("a file's name")),
  sword: text("a file's name"),
  ...OVERRIDES,
}, ["version", "model"]);

/** Refuses overrides that a hero file could not hold. */
export function checkOverrides(overrides: unknown, file: string): void {
  object(OVERRIDES)(overrides, "", file);
}

export function isHeroFile(path: string): boolean {
  return /\.json$/i.test(baseName(path));
}

/** The paths in the result are resolved, ready for `files`. */
export async function readHeroFile(files: Files, path: string): Promise<HeroFile> {
  const bytes = await files.read(path);
  if (!bytes) throw new FileError(path, "no such file");
  if (bytes.length > MEBIBYTE) throw new FileError(path, "too large for a hero file, whose limit is 1 MiB");
  const json = parseJson(decodeText(bytes), path);
  HERO_FILE(json, "", path);
  const { model, clips = [], sword, ...rest } = json as HeroFile;
  const beside = (name: string): string => pathBeside(path, name);
  return { ...rest, model: beside(model), clips: clips.map(beside), ...sword && { sword: beside(sword) } };
}

function parseJson(text: string, file: string): unknown {
  if (!text.trim()) throw new FileError(file, "the file is empty");
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new FileError(file, `not valid JSON: ${(error as Error).message.replace(/[\s\p{Cc}]+/gu, " ")}`);
  }
}

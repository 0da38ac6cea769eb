// Reading a hero file. People type these, so every message names the field and what it may be.
import * as v from "valibot";
import { FileError } from "../../../protocol/file_error.ts";
import { ROLES } from "../../../protocol/hero.ts";
import { HERO_FILE_VERSION, type HeroFile } from "../../../protocol/hero_file.ts";
import {
  anyObject,
  checkShape,
  closedObject,
  expected,
  numbers,
  numberWithin,
  parseJson,
  type RefuseJson,
  type Shape,
} from "../../../protocol/json_file.ts";
import { MAX_CHAIN_COLLIDERS } from "../chains/rigging_reader.ts";
import { MEBIBYTE } from "../limits.ts";
import type { Files } from "../../model/model.ts";
import { baseName, pathBeside } from "../paths.ts";
import { decodeText } from "../../../protocol/text.ts";
import { unicodeForm } from "../unicode_form.ts";
import { BONES } from "./humanoid/bones.ts";

function text(wanted: string): Shape<string> {
  return v.pipe(v.string(expected(wanted)), v.nonEmpty(expected(wanted)));
}

function list<Item>(item: Shape<Item>): Shape<Item[]> {
  return v.array(item, expected("a list in [ ]"));
}

function triple(limit: number): Shape<[number, number, number]> {
  return numbers(3, limit, `three numbers in [ ], each from ${-limit} to ${limit}`);
}

/** An object with any of these keys. */
function each(keys: readonly string[], value: Shape): Shape {
  return closedObject(Object.fromEntries(keys.map((key) => [key, v.optional(value)])));
}

const fileName = text("a file's name in quotes");
const nodeName = text("a node's name in quotes");

const socket = closedObject({
  bone: v.optional(nodeName),
  position: v.optional(triple(10)),
  rotation: v.optional(triple(360)),
});

const collider = closedObject({
  bone: nodeName,
  radius: numberWithin(0, 10),
  offset: v.optional(triple(10)),
  end: v.optional(triple(10)),
});

const chain = closedObject({
  stiffness: v.optional(numberWithin(0, 100)),
  drag: v.optional(numberWithin(0, 1)),
  gravity: v.optional(numberWithin(-100, 100)),
  radius: v.optional(numberWithin(0, 10)),
  swings: v.optional(v.boolean(expected("true or false"))),
  colliders: v.optional(
    v.pipe(
      list(collider),
      v.maxLength(MAX_CHAIN_COLLIDERS, `expected ${MAX_CHAIN_COLLIDERS} colliders at most`),
    ),
  ),
});

const OVERRIDES = {
  roles: v.optional(each(ROLES, v.nullable(text("a clip's name in quotes, or null")))),
  bones: v.optional(each(BONES, nodeName)),
  scale: v.optional(numberWithin(1e-6, 1e6)),
  turn: v.optional(numberWithin(-360, 360)),
  sockets: v.optional(each(["back", "hand"], socket)),
  swordLength: v.optional(numberWithin(0.05, 10)),
  hide: v.optional(list(nodeName)),
  chains: v.optional(v.pipe(anyObject, v.record(v.string(), chain))),
};

const HERO_FILE = closedObject({
  version: v.literal(HERO_FILE_VERSION, expected(`${HERO_FILE_VERSION}, the only version that we read`)),
  model: fileName,
  clips: v.optional(list(fileName)),
  sword: v.optional(fileName),
  ...OVERRIDES,
});

function refuseIn(file: string): RefuseJson {
  return (reason) => {
    throw new FileError(file, reason);
  };
}

/** Refuses overrides that a hero file could not hold. */
export function checkOverrides(overrides: unknown, file: string): void {
  checkShape(closedObject(OVERRIDES), overrides, refuseIn(file));
}

export function isHeroFile(path: string): boolean {
  return /\.json$/i.test(baseName(path));
}

/** The paths in the result are resolved, ready for `files`. */
export async function readHeroFile(files: Files, path: string): Promise<HeroFile> {
  const bytes = await files.read(path);
  if (!bytes) throw new FileError(path, "no such file");
  if (bytes.length > MEBIBYTE) throw new FileError(path, "too large for a hero file, whose limit is 1 MiB");
  const refuse = refuseIn(path);
  const json = await parseJson(
    decodeText(bytes, unicodeForm(bytes) ?? refuse(describeCodePage(bytes))),
    refuse,
  );
  checkShape(HERO_FILE, json, refuse);
  const { model, clips = [], sword, ...rest } = json as HeroFile;
  const beside = (name: string): string => pathBeside(path, name);
  return { ...rest, model: beside(model), clips: clips.map(beside), ...sword && { sword: beside(sword) } };
}

/** Nothing says which code page a file is in, and the wrong one would misspell its names. */
function describeCodePage(bytes: Uint8Array): string {
  const line = decodeText(bytes).split(/\r\n?|\n/).findIndex((line) => line.includes("\ufffd")) + 1;
  return `line ${line}: expected UTF-8, found text in another encoding, such as ANSI: save the file as UTF-8`;
}

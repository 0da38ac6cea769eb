// From a .cvo file's bytes to what it says about each part. Nothing else is read yet.
import { FileError } from "../../../protocol/file_error.ts";
import { describeFailedDownload } from "../foreign_files.ts";
import { MEBIBYTE } from "../limits.ts";
import { quote } from "../../../protocol/quote.ts";
import { decodeText } from "../../../protocol/text.ts";
import { unicodeForm } from "../unicode_form.ts";
import type { Warnings } from "../warnings.ts";
import { type Block, type Entry, parseBlockPar } from "./block_par.ts";
import { atLine, type Refuse, refuseIn } from "./line_error.ts";

const MAX_CVO_BYTES = MEBIBYTE;
const MAX_PARTS = 1000;

const MILLISECONDS_PER_SECOND = 1000;

const KEYS = [
  "Id",
  "Model",
  "Texture",
  "TextureGloss",
  "TextureMask",
  "TextureBack",
  "TextureBackScroll",
  "Link",
  "Clip",
] as const;
type Key = typeof KEYS[number];

export interface PartSpec {
  name: string;
  line: number;
  id: number | null;
  model: Entry;
  textures: Partial<Record<"baseColor" | "gloss" | "mask" | "back", Entry>>;
  /** In UV units a second. */
  backScroll: [number, number];
  link: { parent: string; point: string; line: number } | null;
  clip: Entry | undefined;
}

export function describePart({ name, id, line }: Pick<PartSpec, "name" | "id" | "line">): string {
  if (name) return id === null ? quote(name) : `${quote(name)} (Id ${id})`;
  return id === null ? `the part at line ${line}` : `Id ${id}`;
}

export function parseInteger(text: string): number | null {
  return /^[+-]?\d+$/.test(text) && Number.isSafeInteger(Number(text)) ? Number(text) : null;
}

export function readCvo(bytes: Uint8Array, file: string, warnings: Warnings): PartSpec[] {
  if (bytes.length > MAX_CVO_BYTES) {
    throw new FileError(file, `too large: ${bytes.length} bytes, and the limit is 1 MiB`);
  }
  const refuse: Refuse = refuseIn(file);
  const download = describeFailedDownload(bytes);
  if (download) refuse(1, download);

  // The original engine's files are in Windows-1251.
  const text = decodeText(bytes, unicodeForm(bytes) ?? "windows-1251");
  const { entries, blocks } = parseBlockPar(text, refuse);
  if (blocks.length === 0) refuse(1, "there are no parts: expected a block such as Hull { Model=hull.glb }");
  if (blocks.length > MAX_PARTS) {
    refuse(
      blocks[MAX_PARTS].line,
      `too large: ${blocks.length} parts, and the limit is ${MAX_PARTS.toLocaleString("en")}`,
    );
  }
  for (const { key, line } of entries) {
    warnings.warn(atLine(line, `the key ${quote(key)} is outside any part, and is ignored`));
  }

  const idLines = new Map<number, number>();
  return blocks.map((block) => {
    const keys = keysOf(block, warnings);
    const part = readPart(block, keys, refuse);
    if (part.id === null) return part;
    if (idLines.has(part.id)) {
      refuse(keys.Id!.line, `Id ${part.id} is repeated: it is first given at line ${idLines.get(part.id)}`);
    }
    idLines.set(part.id, keys.Id!.line);
    return part;
  });
}

/** A key with no value counts as absent. */
function keysOf({ entries, blocks }: Block, warnings: Warnings): Partial<Record<Key, Entry>> {
  const keys: Partial<Record<Key, Entry>> = {};
  for (const { key: written, value, line } of entries) {
    const key = KEYS.find((key) => key.toLowerCase() === written.toLowerCase());
    if (!key) warnings.warn(atLine(line, `the key ${quote(written)} is unknown, and is ignored`));
    else if (keys[key]) {
      warnings.warn(atLine(line, `${key} is repeated, and replaces the one at line ${keys[key].line}`));
    }
    if (key) keys[key] = value === "" ? undefined : { key, value: value.replace(/^"([^"]*)"$/, "$1"), line };
  }
  for (const { line } of blocks) {
    warnings.warn(atLine(line, "a block inside a part is ignored: only top-level blocks are parts"));
  }
  return keys;
}

function readPart({ name, line }: Block, keys: Partial<Record<Key, Entry>>, refuse: Refuse): PartSpec {
  const { Id, Model, TextureBackScroll: scroll, Link } = keys;
  const id = Id
    ? parseInteger(Id.value) ?? refuse(Id.line, `expected an integer for Id, found ${quote(Id.value)}`)
    : null;
  return {
    name,
    line,
    id,
    textures: {
      baseColor: keys.Texture,
      gloss: keys.TextureGloss,
      mask: keys.TextureMask,
      back: keys.TextureBack,
    },
    backScroll: scroll ? readScroll(scroll, refuse) : [0, 0],
    link: Link ? readLink(Link, refuse) : null,
    clip: keys.Clip,
    model: Model ?? refuse(line, `${name ? `the part ${quote(name)}` : "this part"} has no Model`),
  };
}

function readScroll({ value, line }: Entry, refuse: Refuse): [number, number] {
  const isDecimal = (text: string): boolean => /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text.trim());
  const rates = value.split(",").map((text) =>
    isDecimal(text) ? Number(text) * MILLISECONDS_PER_SECOND : NaN
  );
  if (rates.length === 2 && rates.every((rate) => Number.isFinite(Math.fround(rate)))) {
    return [rates[0], rates[1]];
  }
  refuse(line, `expected two numbers for TextureBackScroll, such as 0,0.00006, found ${quote(value)}`);
}

function readLink({ value, line }: Entry, refuse: Refuse): PartSpec["link"] {
  // A node's name may have a comma in it.
  const comma = value.indexOf(",");
  const [parent, point] = [value.slice(0, comma).trim(), value.slice(comma + 1).trim()];
  if (comma < 0 || !parent || !point) refuse(line, `expected Parent,Point for Link, found ${quote(value)}`);
  return { parent, point, line };
}

// A ZIP's files, each inflated only when it is read.
import { type UnzipFileInfo, type Unzipped, unzipSync } from "fflate";
import { FileError } from "../../../protocol/file_error.ts";
import { decodeText } from "../../../protocol/text.ts";
import { fileFinder } from "../files.ts";
import { LimitError } from "../limits.ts";
import { normalizePath } from "../paths.ts";
import { quote } from "../../../protocol/quote.ts";

const MAX_ENTRIES = 20_000;
const STORED = 0, DEFLATED = 8;
/** What macOS and Windows leave in an archive unasked. */
const LITTER = /(^|\/)(__MACOSX\/|\._[^/]*$|\.DS_Store$|Thumbs\.db$)/;

interface Entry {
  /** As fflate reads it. */
  name: string;
  /** In bytes, once it is inflated. */
  size: number;
  compression: number;
}

export interface Archive {
  paths: string[];
  read(path: string): Uint8Array | null;
}

/** `reserve` is told each file's size before that is allocated. */
export function openArchive(bytes: Uint8Array, file: string, reserve: (bytes: number) => void): Archive {
  const entries = listEntries(bytes, file);
  const find = fileFinder(entries);
  const inflated = new Map<Entry, Uint8Array>();

  function inflate({ name, size, compression }: Entry): Uint8Array {
    if (compression !== STORED && compression !== DEFLATED) {
      throw new FileError(
        file,
        `${quote(name)} is encrypted or packed in a way that we do not read: unpack it first`,
      );
    }
    reserve(size);
    // Only the first of that name, as that is the one whose size was reserved.
    let count = 0;
    return unzip(bytes, file, (entry) => entry.name === name && count++ === 0)[name];
  }

  return {
    paths: Object.keys(entries),
    read(path): Uint8Array | null {
      const entry = find(path);
      if (entry && !inflated.has(entry)) inflated.set(entry, inflate(entry));
      return entry ? inflated.get(entry)! : null;
    },
  };
}

function unzip(bytes: Uint8Array, file: string, filter: (entry: UnzipFileInfo) => boolean): Unzipped {
  try {
    // macOS writes names in UTF-8 without saying so.
    return unzipSync(bytes, { filter, filenameDecoder: (name) => decodeText(name) });
  } catch (error) {
    if (error instanceof FileError) throw error;
    throw new FileError(file, `this ZIP archive is damaged or truncated: ${quote((error as Error).message)}`);
  }
}

function listEntries(bytes: Uint8Array, file: string): Record<string, Entry> {
  // fflate would inflate encrypted bytes as they are. The flag is in the first entry's header.
  if (bytes[6] & 1) throw new FileError(file, "this ZIP archive has a password: unpack it first");
  const entries = new Map<string, Entry>();
  let count = 0;
  unzip(bytes, file, ({ name, size, originalSize, compression }) => {
    if (++count > MAX_ENTRIES) {
      throw new LimitError(
        file,
        `too large: the limit is ${MAX_ENTRIES.toLocaleString("en")} files in a ZIP`,
      );
    }
    const path = name.replaceAll("\\", "/");
    const place = normalizePath(path).replace(/^(\/|\.\.\/)+/, "");
    if (path.endsWith("/") || LITTER.test(path) || entries.has(place)) return false;
    entries.set(place, { name, size: compression === STORED ? size : originalSize, compression });
    return false;
  });
  return Object.fromEntries(entries);
}

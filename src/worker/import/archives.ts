// Files in which a ZIP is also a folder: `pack.zip/textures/skin.png` is read from within `pack.zip`.
import { FileError } from "../../protocol/file_error.ts";
import type { Files } from "../model/model.ts";
import { formatOf } from "./formats.ts";
import { checkFileBytes } from "./limits.ts";
import { pathInArchive, splitAtArchive, unescapeName } from "./paths.ts";
import type { Archive } from "./zip/archive.ts";

/** Sketchfab's go two deep. An archive can be made to hold itself. */
const MAX_DEPTH = 4;

/** For one load, over which each archive is read once and all that is inflated counts towards the limit. */
export class ArchiveFiles implements Files {
  readonly #archives = new Map<string, Promise<Archive | null>>();
  #inflatedBytes = 0;

  private constructor(private readonly files: Files) {}

  static over(files: Files): ArchiveFiles {
    return files instanceof ArchiveFiles ? files : new ArchiveFiles(files);
  }

  async read(path: string): Promise<Uint8Array | null> {
    const [outer, inner] = splitAtArchive(path) ?? [];
    // A real folder may be named like an archive.
    const archive = outer && await this.#open(outer);
    if (!archive) return this.files.read(path);
    return archive.read(inner!) ?? archive.read(unescapeName(inner!));
  }

  /** The paths of all that is in the ZIP whose `bytes` were read from `path`, and in the ZIPs within it. */
  async list(path: string, bytes: Uint8Array, depth = 1): Promise<string[]> {
    if (depth > MAX_DEPTH) {
      throw new FileError(path, `ZIP archives may be only ${MAX_DEPTH} deep in each other`);
    }
    const paths: string[] = [];
    for (const name of (await this.#open(path, bytes))?.paths ?? []) {
      const inner = pathInArchive(path, name);
      const nested = /\.zip$/i.test(name) && await this.read(inner);
      paths.push(
        ...nested && formatOf(nested) === "zip" ? await this.list(inner, nested, depth + 1) : [inner],
      );
    }
    return paths;
  }

  #open(path: string, known?: Uint8Array): Promise<Archive | null> {
    const open = async (): Promise<Archive | null> => {
      const bytes = known ?? await this.read(path);
      if (!bytes || formatOf(bytes) !== "zip") return null;
      const { openArchive } = await import("./zip/archive.ts");
      return openArchive(bytes, path, (size) => checkFileBytes(path, this.#inflatedBytes += size));
    };
    if (!this.#archives.has(path)) this.#archives.set(path, open());
    return this.#archives.get(path)!;
  }
}

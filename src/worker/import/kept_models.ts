// The parsed files of the heroes that may be loaded again. The main thread holds them, since the importer does not last.
import type { KeptFile } from "../../protocol/source.ts";
import type { Model } from "../model/model.ts";
import { fromBytes, toBytes } from "../plain_bytes.ts";
import type { Format } from "./formats.ts";

export interface ParsedFile extends Omit<KeptFile, "parsed"> {
  model: Model;
  format: Format | undefined;
}

type Contents = Pick<ParsedFile, "model" | "format">;

/** Those that one load was given. */
export class KeptModels {
  readonly #opened = new Map<KeptFile, ParsedFile>();

  constructor(readonly files: readonly KeptFile[] = []) {}

  /** What `path` was parsed to, unless it or a sidecar has since been replaced, added or taken away. */
  async find(path: string, stampOf: (path: string) => string | undefined): Promise<ParsedFile | undefined> {
    const kept = this.files.find((file) =>
      file.path === path && [...file.sources].every(([source, stamp]) => stampOf(source) === stamp)
    );
    if (kept && !this.#opened.has(kept)) {
      // A browser may have put it on a disk and lost it. The file is then read again.
      const bytes = await kept.parsed.arrayBuffer().catch(() => null);
      if (bytes) this.#opened.set(kept, { path, sources: kept.sources, ...fromBytes<Contents>(bytes) });
    }
    return kept && this.#opened.get(kept);
  }

  /** The form in which a file is kept. One that came in it is not written again. */
  keep(file: ParsedFile): KeptFile {
    for (const [kept, opened] of this.#opened) if (opened === file) return kept;
    const { path, sources, model, format } = file;
    return { path, sources, parsed: new Blob([toBytes({ model, format } satisfies Contents)]) };
  }
}

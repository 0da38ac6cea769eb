// The parsed files of the heroes that may be loaded again, each kept until the last hero made from it is unloaded.
import type { Model } from "../model/model.ts";
import type { Format } from "./formats.ts";

export interface ParsedFile {
  /** The path that it was asked for by. */
  path: string;
  model: Model;
  format: Format | undefined;
  /** The stamp of each path that reading it asked for, or `undefined` where there was no such file. */
  sources: Map<string, string | undefined>;
}

export class KeptModels {
  /** By the id of a hero's model. */
  readonly #byHero = new Map<number, ParsedFile[]>();

  /** What `path` was parsed to, unless it or a sidecar has since been replaced, added or taken away. */
  find(path: string, stampOf: (path: string) => string | undefined): ParsedFile | undefined {
    return [...this.#byHero.values()].flat().find((file) =>
      file.path === path && [...file.sources].every(([source, stamp]) => stampOf(source) === stamp)
    );
  }

  keep(hero: number, files: ParsedFile[]): void {
    this.#byHero.set(hero, files);
  }

  /** `models` may be any ids. */
  free(models: readonly number[] = []): void {
    for (const id of models) this.#byHero.delete(id);
  }
}

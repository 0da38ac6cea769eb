// The models of one load. However often one is looked at, its files are read once and it is parsed once.
import type { Stamps } from "../../protocol/source.ts";
import type { Files, Model } from "../model/model.ts";
import { ArchiveFiles } from "./archives.ts";
import { Budget } from "./budget.ts";
import { fileFinder } from "./files.ts";
import { formatOf } from "./formats.ts";
import { Report } from "./gltf/report.ts";
import type { KeptModels, ParsedFile } from "./kept_models.ts";
import { finishModel, loadModelWithin } from "./load_model.ts";
import type { ModelSource } from "./model_source.ts";
import { openModel } from "./open_model.ts";
import { isModel, type Outline, outlineOf } from "./outline.ts";
import { splitAtArchive } from "./paths.ts";

/** One model's limits, and the paths that it has asked for. */
class Reading extends Budget {
  readonly asked = new Set<string>();
  opened?: { report: Report; source: ModelSource };

  override read(path: string): Promise<Uint8Array | null> {
    this.asked.add(path);
    return super.read(path);
  }
}

export class ModelFiles implements Files {
  /** Those that have been loaded, by path. */
  readonly parsed = new Map<string, ParsedFile>();
  readonly #reads = new Map<string, Promise<Uint8Array | null>>();
  readonly #readings = new Map<string, Reading>();
  readonly #areModels = new Map<string, Promise<boolean>>();
  readonly #outlines = new Map<string, Promise<Outline>>();
  readonly #archives: ArchiveFiles;
  readonly #kept: KeptModels | undefined;
  readonly #findStamp: (path: string) => string | undefined;

  /** With `stamps`, what is in `kept` is not read again. */
  constructor(source: Files, stamps?: Stamps, kept?: KeptModels) {
    this.#archives = ArchiveFiles.over({ read: (path) => once(this.#reads, path, () => source.read(path)) });
    this.#findStamp = fileFinder(stamps ?? {});
    this.#kept = stamps && kept;
  }

  static over(files: Files): ModelFiles {
    return files instanceof ModelFiles ? files : new ModelFiles(files);
  }

  read(path: string): Promise<Uint8Array | null> {
    return this.#readingOf(path).read(path);
  }

  /** The paths of all that is in `path` if that is a ZIP, and otherwise `null`. */
  async listArchive(path: string): Promise<string[] | null> {
    const known = await this.#known(path);
    return known?.model.file === path ? null : await this.#readingOf(path).listArchive(path);
  }

  isModel(path: string): Promise<boolean> {
    return once(this.#areModels, path, () => isModel(this, path));
  }

  /** What a model holds. It leaves sidecars, meshes and clips unread, for `load` to go on with. */
  outline(path: string): Promise<Outline> {
    return once(this.#outlines, path, async () => {
      const reading = this.#readingOf(path), report = new Report(path, reading);
      const source = await openModel(reading, report);
      reading.opened = { report, source };
      return outlineOf(source, new Report(path, reading));
    });
  }

  /** Frees the bytes of a file that is not going to be loaded. */
  release(path: string): void {
    this.#readings.delete(path);
    this.#reads.delete(path);
  }

  /** As `load`, for a file that is only looked at, and is not to be kept. */
  async peek(path: string): Promise<ParsedFile> {
    return await this.#known(path) ?? await this.#parse(path);
  }

  async load(path: string): Promise<ParsedFile> {
    const file = await this.peek(path);
    this.parsed.set(path, file);
    return file;
  }

  /** Takes over a file that was loaded from another table, which is under `folder` in this one. */
  adopt({ path, model, format, sources }: ParsedFile, folder: string): string {
    this.parsed.set(folder + path, {
      path: folder + path,
      model: { ...model, file: folder + model.file },
      format,
      sources: this.#stampsOf([...sources.keys()].map((source) => folder + source)),
    });
    return folder + path;
  }

  async #known(path: string): Promise<ParsedFile | undefined> {
    return this.parsed.get(path) ?? await this.#kept?.find(path, (source) => this.#stampOf(source));
  }

  async #parse(path: string): Promise<ParsedFile> {
    const reading = this.#readingOf(path), { opened } = reading;
    reading.opened = undefined;
    const model: Model =
      await (opened ? finishModel(opened.source, reading, opened.report) : loadModelWithin(reading, path));
    const format = formatOf((await reading.read(path))!);
    return { path, model, format, sources: this.#stampsOf([...reading.asked]) };
  }

  #readingOf(path: string): Reading {
    return once(this.#readings, path, () => new Reading(this.#archives, path));
  }

  #stampsOf(paths: string[]): ParsedFile["sources"] {
    return new Map(paths.map((path) => [path, this.#stampOf(path)]));
  }

  /** What is in an archive changes with it. */
  #stampOf(path: string): string | undefined {
    const [archive] = splitAtArchive(path) ?? [];
    return (archive && this.#stampOf(archive)) ?? this.#findStamp(path);
  }
}

function once<Value>(made: Map<string, Value>, key: string, make: () => Value): Value {
  return made.get(key) ?? made.set(key, make()).get(key)!;
}

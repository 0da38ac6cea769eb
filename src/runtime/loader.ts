// A runtime's live models: has them imported, hands them to the pose worker, and remembers where each came from.
import { IDS_PER_LOAD, type Loaded, type LoadRequest, type Loads } from "../protocol/messages.ts";
import type { Model } from "../protocol/model.ts";
import type { KeptFile } from "../protocol/source.ts";
import type { Connection } from "./connection.ts";
import { decodeImages } from "./decode_images.ts";
import type { Progress } from "./importer.ts";

interface Live {
  model: Model;
  /** The request that gave it. */
  origin: LoadRequest;
  kept: KeptFile[];
}

/** Counted over every runtime, so that one never takes another's model for its own. */
let loadCount = 0;

export class Loader {
  /** By id. */
  readonly #live = new Map<number, Live>();

  constructor(readonly connection: Connection) {}

  async load<Kind extends keyof Loads>(
    load: { kind: Kind; source: Loads[Kind]["source"] } & Pick<LoadRequest, "files" | "stamps" | "simplify">,
    progress?: Progress,
  ): Promise<Loads[Kind]["result"]> {
    const request = { ...load, type: "load", id: loadCount++ * IDS_PER_LOAD } as LoadRequest;
    const loaded = await this.#import(request, progress), models = modelsIn(loaded.result);
    for (const model of models) this.#add(model, request, loaded);
    await Promise.all(models.map(decodeImages));
    return loaded.result as Loads[Kind]["result"];
  }

  /**
   * Loads a model again with more files of clips, and gives it its new id and clips. `changed` is called at that
   * moment, before any frame, and is to move its instances off the old id.
   */
  async addClips(
    model: Model,
    added: NonNullable<LoadRequest["addedClips"]>,
    progress: Progress | undefined,
    changed: () => void,
  ): Promise<void> {
    const { origin } = this.#live.get(model.id)!;
    if (model.id !== origin.id || (origin.kind !== "model" && origin.kind !== "hero")) {
      throw new Error(`${model.file}: clips can be added only to the model of a load or a loadHero`);
    }
    const id = loadCount++ * IDS_PER_LOAD, addedClips = [...origin.addedClips ?? [], ...added];
    const request = { ...origin, id, addedClips };
    const loaded = await this.#import(request, progress), [again] = modelsIn(loaded.result);
    if (!this.#live.has(model.id) || !hasSameNodes(model, again)) {
      throw new Error(`${model.file}: it was unloaded, or its file changed, before its clips could be added`);
    }
    Object.assign(model, {
      id,
      clips: again.clips,
      warnings: [...new Set([...model.warnings, ...again.warnings])],
    });
    this.#add(model, request, loaded);
    changed();
    this.unload(origin.id);
  }

  get(id: number): Model | undefined {
    return this.#live.get(id)?.model;
  }

  unload(id: number): void {
    this.#live.delete(id);
    this.connection.unload(id);
  }

  #import(request: LoadRequest, progress?: Progress): Promise<Loaded> {
    const kept = request.stamps && [...this.#live.values()].flatMap(({ kept }) => kept);
    return this.connection.importer.load({ ...request, kept }, progress);
  }

  #add(model: Model, origin: LoadRequest, { ready, kept }: Loaded): void {
    this.#live.set(model.id, { model, origin, kept: model.id === origin.id ? kept : [] });
    this.connection.add(model.id, ready.get(model.id)!);
  }
}

/** The models that a load gave, in the order of their ids. */
function modelsIn(result: Loaded["result"]): Model[] {
  if ("models" in result) return result.models;
  if ("nodeNames" in result) return [result];
  if (!("model" in result)) return [];
  return "sword" in result && result.sword ? [result.model, result.sword.model] : [result.model];
}

function hasSameNodes(a: Model, b: Model): boolean {
  return a.paletteSize === b.paletteSize && a.nodeNames.join("\n") === b.nodeNames.join("\n");
}

import type { LoadedHero, LoadOptions, Model, Runtime, TuningName } from "../mod.ts";
import type { Appearance } from "../protocol/appearance.ts";
import type { DropSource } from "../protocol/drop.ts";
import type { HeroSource, Loads } from "../protocol/messages.ts";
import { type Dress, type Loading, modelsOfHero, modelsOfSetting, type Sources } from "./content.ts";
import { stampsOf } from "./dropped.ts";
import { loadStage, type Stage } from "./stage.ts";
import type { GameMode } from "../input/modes.ts";

type LoadedDrop = Loads["drop"]["result"];

/** The part of a renderer that holds models. */
export interface Gpu {
  prepare(appearance: Appearance): Promise<void>;
  release(appearance: Appearance): void;
}

/** Loads models into both the worker and the GPU, and frees them from both. */
export class Store {
  constructor(readonly runtime: Runtime, readonly gpu: Gpu) {}

  /** His parsed files are kept for as long as he is, so loading him again reads only what is new. */
  async hero(source: HeroSource, loading: Loading, dress: Dress = (hero) => hero): Promise<LoadedHero> {
    const hero = dress(await this.runtime.loadHero(source, keeping(loading())));
    await this.#prepare(modelsOfHero(hero));
    return hero;
  }

  async drop(source: DropSource, loading: Loading): Promise<LoadedDrop> {
    const drop = await this.runtime.loadDrop(source, keeping(loading()));
    await this.#prepare("models" in drop ? drop.models : modelsOfHero(drop));
    return drop;
  }

  async setting(sources: Sources, tuning: TuningName, loading: Loading, mode?: GameMode): Promise<Stage> {
    const setting = await loadStage(this.runtime, sources, tuning, loading, mode);
    await this.#prepare(modelsOfSetting(setting));
    return setting;
  }

  free(models: readonly Model[]): void {
    for (const model of models) {
      this.runtime.unload(model);
      this.gpu.release(model.appearance);
      for (const { bitmap } of model.appearance.images) bitmap?.close();
    }
  }

  async #prepare(models: readonly Model[]): Promise<void> {
    try {
      for (const { appearance } of models) await this.gpu.prepare(appearance);
    } catch (error) {
      this.free(models);
      throw error;
    }
  }
}

function keeping(options: LoadOptions): LoadOptions {
  return { ...options, stamps: options.files && stampsOf(options.files), simplify: true };
}

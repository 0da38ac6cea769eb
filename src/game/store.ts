import type { LoadedComposite, LoadedHero, Model, Runtime, TuningName } from "../mod.ts";
import type { Appearance } from "../protocol/appearance.ts";
import type { HeroSource } from "../protocol/messages.ts";
import {
  type Loading,
  loadSetting,
  modelsOfHero,
  modelsOfSetting,
  type Setting,
  type Sources,
} from "./content.ts";

/** The part of a renderer that holds models. */
export interface Gpu {
  prepare(appearance: Appearance): Promise<void>;
  release(appearance: Appearance): void;
}

/** Loads models into both the worker and the GPU, and frees them from both. */
export class Store {
  constructor(readonly runtime: Runtime, readonly gpu: Gpu) {}

  async hero(source: HeroSource, loading: Loading): Promise<LoadedHero> {
    const hero = await this.runtime.loadHero(source, { ...loading(), simplify: true });
    await this.#prepare(modelsOfHero(hero));
    return hero;
  }

  async setting(sources: Sources, tuning: TuningName, loading: Loading): Promise<Setting> {
    const setting = await loadSetting(this.runtime, sources, tuning, loading);
    await this.#prepare(modelsOfSetting(setting));
    return setting;
  }

  async composite(path: string, loading: Loading): Promise<LoadedComposite> {
    const composite = await this.runtime.loadComposite(path, loading());
    await this.#prepare(composite.models);
    return composite;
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

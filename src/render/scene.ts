// Gathers what is to be drawn in a frame into one batch for each model.
import type { ReadonlyMat4, ReadonlyVec3 } from "gl-matrix";
import type { Instance } from "../mod.ts";
import type { Appearance } from "../protocol/appearance.ts";
import { writeRows } from "../protocol/pose_layout.ts";
import { clearEffects, createEffects, type Effects } from "./effects.ts";
import { type Batch, INSTANCE } from "./frame.ts";

export const NO_FACTION: ReadonlyVec3 = [-1, 0, 0];

export class Scene {
  readonly effects: Effects = createEffects();
  readonly #batches = new Map<Appearance, Batch>();

  get batches(): Batch[] {
    return [...this.#batches.values()].filter(({ count }) => count > 0);
  }

  clear(): void {
    clearEffects(this.effects);
    for (const [appearance, batch] of this.#batches) {
      if (batch.count === 0) this.#batches.delete(appearance);
      batch.count = 0;
    }
  }

  /** Draws an instance's pose at `world`, unless it has none yet. One instance may be drawn in many places. */
  add(instance: Instance, world: ReadonlyMat4, color = NO_FACTION, flash = 0): void {
    const { slot } = instance;
    if (slot < 0) return;
    const batch = this.reserve(instance, 1);
    const at = batch.count++ * INSTANCE.floats;
    const { instances } = batch;
    writeRows(instances, at + INSTANCE.world, world);
    for (let channel = 0; channel < 3; channel++) instances[at + INSTANCE.color + channel] = color[channel];
    instances[at + INSTANCE.flash] = flash;
    instances[at + INSTANCE.slot] = slot;
  }

  /** The batch of an instance's model, with room after its `count` for so many `more`, which the caller writes. */
  reserve(instance: Instance, more: number): Batch {
    const batch = this.#batchOf(instance);
    const floats = (batch.count + more) * INSTANCE.floats;
    if (floats > batch.instances.length) {
      const grown = new Float32Array(2 * floats);
      grown.set(batch.instances);
      batch.instances = grown;
    }
    return batch;
  }

  /** For a model that never moves, whose shadows can be kept from frame to frame. */
  addScenery(instance: Instance, world: ReadonlyMat4): void {
    this.add(instance, world);
    this.#batchOf(instance).scenery = true;
  }

  #batchOf({ model: { appearance } }: Instance): Batch {
    let batch = this.#batches.get(appearance);
    if (!batch) {
      batch = { appearance, count: 0, instances: new Float32Array(INSTANCE.floats), scenery: false };
      this.#batches.set(appearance, batch);
    }
    return batch;
  }
}

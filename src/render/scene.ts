// Gathers what is to be drawn in a frame into one batch for each model.
import type { ReadonlyMat4, ReadonlyVec3 } from "gl-matrix";
import type { Appearance } from "../protocol/appearance.ts";
import { PALETTE_START, writeRows } from "../protocol/pose_layout.ts";
import { clearEffects, createEffects, type Effects } from "./effects.ts";
import { type Batch, type Frame, INSTANCE } from "./frame.ts";
import { type CrowdProp, MEMBER } from "../protocol/crowd_layout.ts";
import { addHeld, addMember } from "./crowd_batches.ts";

/** A model, and the first slot of its pose in the worker's reply, or -1 until it has one. */
export interface Posed {
  readonly model: { readonly appearance: Appearance; readonly paletteSize: number };
  readonly slot: number;
}

export interface PosedCrowd {
  readonly members: readonly Posed[];
  /** Laid out as `MEMBER` says. */
  readonly drawn: Float64Array;
  readonly sword: CrowdProp<Posed> | null;
}

/** What holds the worker's latest reply. */
export interface PoseSource {
  readonly shown: { readonly poses: Float32Array; readonly serial: number };
}

export const NO_FACTION: ReadonlyVec3 = [-1, 0, 0];

export class Scene {
  readonly effects: Effects = createEffects();
  readonly #batches = new Map<Appearance, Batch>();

  constructor(readonly source: PoseSource) {}

  /** The frame that shows what has been added. */
  describe(view: Pick<Frame, "time" | "camera" | "focus" | "sun">): Frame {
    const { poses, serial } = this.source.shown, { time, camera, focus, sun } = view;
    return {
      time,
      camera,
      focus,
      sun,
      poses,
      poseSerial: serial,
      batches: this.batches,
      effects: this.effects,
    };
  }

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
  add(instance: Posed, world: ReadonlyMat4, color = NO_FACTION, flash = 0): void {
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

  addParts(parts: Iterable<{ instance: Posed; world: ReadonlyMat4 }>, color = NO_FACTION, flash = 0): void {
    for (const { instance, world } of parts) this.add(instance, world, color, flash);
  }

  /** Members for whom `hidden` is 1 are left out. */
  addCrowd({ members, drawn, sword }: PosedCrowd, hidden?: Uint8Array): void {
    if (members.length === 0) return;
    const bodies = this.reserve(members[0], members.length);
    const first = bodies.count;
    for (let index = 0; index < members.length; index++) {
      const { slot } = members[index];
      if (slot >= 0 && !hidden?.[index]) addMember(bodies, drawn, index * MEMBER.length, slot);
    }
    if (!sword || sword.instance.slot < 0) return;
    const swords = this.reserve(sword.instance, members.length);
    const boneSlot = PALETTE_START + members[0].model.paletteSize + sword.bone;
    const { poses } = this.source.shown;
    for (let body = first; body < bodies.count; body++) {
      addHeld(swords, sword, bodies.instances, body * INSTANCE.floats, poses, boneSlot);
    }
  }

  /** The batch of an instance's model, with room after its `count` for so many `more`, which the caller writes. */
  reserve(instance: Posed, more: number): Batch {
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
  addScenery(instance: Posed, world: ReadonlyMat4): void {
    this.add(instance, world);
    this.#batchOf(instance).scenery = true;
  }

  #batchOf({ model: { appearance } }: Posed): Batch {
    let batch = this.#batches.get(appearance);
    if (!batch) {
      batch = { appearance, count: 0, instances: new Float32Array(INSTANCE.floats), scenery: false };
      this.#batches.set(appearance, batch);
    }
    return batch;
  }
}

// Gathers what is to be drawn in a frame into one batch for each model.
import { mat4, type ReadonlyMat4, type ReadonlyVec3 } from "gl-matrix";
import { RADIANS } from "../math/angles.ts";
import { grown } from "../math/grown.ts";
import { createMatrix } from "../math/matrix.ts";
import type { Appearance } from "../protocol/appearance.ts";
import { PALETTE_START, type Parcel, type Poses, writeRows } from "../protocol/pose_layout.ts";
import { clearEffects, createEffects, type Effects } from "./effects.ts";
import { type Batch, BOX, type Frame, type FrameCamera, INSTANCE, writeBox } from "./frame.ts";
import { type CrowdProp, type CrowdView, MEMBER, UNSEEN } from "../protocol/crowd_layout.ts";
import { addHeld, addMember } from "./crowd_batches.ts";
import { MemberPoses } from "./member_poses.ts";

/** A model, and the first slot of its pose in its parcel, or -1 until it has one. */
export interface Posed {
  readonly model: { readonly appearance: Appearance; readonly paletteSize: number };
  readonly parcel: Parcel;
  readonly slot: number;
}

export interface PosedCrowd {
  readonly members: readonly Posed[];
  /** Laid out as `MEMBER` says. */
  readonly drawn: Float64Array;
  readonly sword: CrowdProp<Posed> | null;
  /** Gives by member the frames that its pose may be old and still be shown in this view, or `UNSEEN`. */
  see(view: CrowdView): Uint8Array;
}

/** What holds the worker's replies. */
export interface PoseSource {
  readonly shown: Poses & { readonly frame: number };
}

export const NO_FACTION: ReadonlyVec3 = [-1, 0, 0];

/** Metres from the camera, beyond which no quality draws the shadows of moving things. */
const SHADOW_RANGE = 60;

export class Scene {
  /** Whether it has left out a member whose pose is stale, since it was cleared. */
  hasGaps = false;
  readonly effects: Effects = createEffects();
  readonly #batches = new Map<Appearance, Batch>();
  readonly #memberPoses = new WeakMap<PosedCrowd, MemberPoses>();
  readonly #sword = new MemberPoses(1);
  #view: { position: ReadonlyVec3; view: ReadonlyMat4; projection: mat4 } | null = null;

  constructor(readonly source: PoseSource) {}

  /** The frame that shows what has been added. */
  describe(view: Pick<Frame, "time" | "camera" | "focus" | "sun">): Frame {
    const { time, camera, focus, sun } = view;
    return {
      time,
      camera,
      focus,
      sun,
      poses: this.source.shown,
      batches: this.batches,
      effects: this.effects,
    };
  }

  /** Says how the crowds that are added next will be seen. They read its arrays again when they next update. */
  look({ position, view, fieldOfView, near, far }: FrameCamera, aspect: number): void {
    const own = this.#view ??= { position, view, projection: createMatrix() };
    own.position = position;
    own.view = view;
    mat4.perspective(own.projection, fieldOfView * RADIANS, aspect, near, far);
  }

  get batches(): Batch[] {
    return [...this.#batches.values()].filter(({ count }) => count > 0);
  }

  clear(): void {
    clearEffects(this.effects);
    this.hasGaps = false;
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
    writeBox(batch.boxes, batch.count, instance.parcel.poses, slot);
    const at = batch.count++ * INSTANCE.floats;
    const { instances } = batch;
    writeRows(instances, at + INSTANCE.world, world);
    for (let channel = 0; channel < 3; channel++) instances[at + INSTANCE.color + channel] = color[channel];
    instances[at + INSTANCE.flash] = flash;
    instances[at + INSTANCE.slot] = instance.parcel.firstSlot + slot;
  }

  addParts(parts: Iterable<{ instance: Posed; world: ReadonlyMat4 }>, color = NO_FACTION, flash = 0): void {
    for (const { instance, world } of parts) this.add(instance, world, color, flash);
  }

  /** Members for whom `hidden` is 1 are left out, and so is one whose pose is stale, as after a cut. */
  addCrowd(crowd: PosedCrowd, hidden?: Uint8Array): void {
    const { members, drawn, sword } = crowd, { frame } = this.source.shown;
    if (members.length === 0) return;
    const oldest = this.#view && crowd.see(this.#view), eye = this.#view?.position;
    const bodies = this.reserve(members[0], members.length);
    const swords = sword && sword.instance.slot >= 0 ? this.reserve(sword.instance, members.length) : null;
    const poses = this.#posesOf(crowd);
    if (sword) this.#sword.take(0, sword.instance.parcel, sword.instance.slot);
    for (let index = 0; index < members.length; index++) {
      const from = index * MEMBER.length;
      if (eye && oldest![index] === UNSEEN) {
        const x = drawn[from + MEMBER.x] - eye[0], z = drawn[from + MEMBER.z] - eye[2];
        if (x * x + z * z > SHADOW_RANGE * SHADOW_RANGE) continue;
      }
      const { parcel, slot } = members[index];
      if (slot < 0 || hidden?.[index]) continue;
      if (oldest && frame - parcel.frame > oldest[index]) {
        this.hasGaps = true;
        continue;
      }
      poses.take(index, parcel, slot);
      addMember(bodies, drawn, poses, index);
      if (swords) addHeld(swords, drawn, poses, index, this.#sword);
    }
  }

  /** The batch of an instance's model, with room after its `count` for so many `more`, which the caller writes. */
  reserve(instance: Posed, more: number): Batch {
    const batch = this.#batchOf(instance);
    const count = batch.count + more;
    if (count * INSTANCE.floats > batch.instances.length) {
      batch.instances = grown(batch.instances, 2 * count * INSTANCE.floats);
      batch.boxes = grown(batch.boxes, 2 * count * BOX.floats);
    }
    return batch;
  }

  /** For a model that never moves, whose shadows can be kept from frame to frame. */
  addScenery(instance: Posed, world: ReadonlyMat4): void {
    this.add(instance, world);
    this.#batchOf(instance).scenery = true;
  }

  #posesOf(crowd: PosedCrowd): MemberPoses {
    const { members, sword } = crowd, kept = this.#memberPoses.get(crowd);
    if (kept && kept.size >= members.length) return kept;
    const hold = sword &&
      { slot: PALETTE_START + members[0].model.paletteSize + sword.bone, offset: sword.offset };
    const poses = new MemberPoses(Math.max(members.length, 2 * (kept?.size ?? 0)), hold);
    this.#memberPoses.set(crowd, poses);
    return poses;
  }

  #batchOf({ model: { appearance } }: Posed): Batch {
    let batch = this.#batches.get(appearance);
    if (!batch) {
      batch = {
        appearance,
        count: 0,
        instances: new Float32Array(),
        boxes: new Float32Array(),
        scenery: false,
      };
      this.#batches.set(appearance, batch);
    }
    return batch;
  }
}

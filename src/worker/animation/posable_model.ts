import { CoarseSkeleton } from "../kernel/coarse_skeleton.ts";
import type { Address } from "../kernel/kernel.ts";
import { type KernelClip, Skeleton } from "../kernel/skeleton.ts";
import type { Anatomy, PackedClip, ReadyClip, ReadyFace, ReadyModel } from "../model/ready_model.ts";
import { planBody, steeredNodes } from "./body/body_plan.ts";
import { RiggingPlan } from "./chains/rigging_plan.ts";
import { OffsetPool } from "./inertia.ts";

/** A ready model in the kernel's memory, which all of its graphs share. */
export class PosableModel {
  readonly skeleton: Skeleton;
  /** `null` if it has no details, or has constraints, which may read them. */
  readonly coarse: CoarseSkeleton | null;
  readonly details: Uint8Array;
  readonly clips: readonly ReadyClip[];
  readonly anatomy: Anatomy | null;
  readonly face: ReadyFace | undefined;
  readonly offsets: OffsetPool;
  /** `null` unless it is a humanoid. */
  readonly bodyPlan: Address | null;
  readonly eyeBones: (Address | undefined)[] | undefined;
  readonly rigging: RiggingPlan | null;
  readonly #copied = new Map<PackedClip, KernelClip>();

  constructor(ready: ReadyModel) {
    const { anatomy, sockets } = ready;
    this.skeleton = new Skeleton(ready.skeleton, steeredNodes(ready));
    this.details = ready.skeleton.details;
    this.coarse = this.details.includes(1) && !ready.rigging?.constraints.length
      ? new CoarseSkeleton(this.skeleton, ready.skeleton)
      : null;
    this.clips = ready.clips;
    this.anatomy = anatomy;
    this.face = ready.face;
    this.offsets = new OffsetPool(this.skeleton);
    this.bodyPlan = anatomy && planBody(this.skeleton, anatomy, sockets);
    this.eyeBones = ready.face?.eyes?.bones?.map((node) =>
      node === undefined ? node : this.skeleton.createBone(node)
    );
    this.rigging = ready.rigging ? new RiggingPlan(this.skeleton, ready.skeleton, ready.rigging) : null;
  }

  /** A clip is copied in when it is first played, since whatever it moves must then be blended in every pose. */
  copyIn(clip: PackedClip): KernelClip {
    if (!this.#copied.has(clip)) this.#copied.set(clip, this.skeleton.copyIn(clip));
    return this.#copied.get(clip)!;
  }

  dispose(): void {
    this.skeleton.arena.release();
  }
}

import { CoarseSkeleton } from "../kernel/coarse_skeleton.ts";
import type { Address } from "../kernel/kernel.ts";
import { type KernelClip, Skeleton } from "../kernel/skeleton.ts";
import type { Gait } from "../model/gait.ts";
import type { Anatomy, PackedClip, ReadyClip, ReadyFace, ReadyModel } from "../model/ready_model.ts";
import { planBody, steeredNodes } from "./body_plan.ts";
import { RiggingPlan } from "./chains/rigging_plan.ts";

/** A ready model in the kernel's memory, which all of its graphs share. */
export class PosableModel {
  readonly skeleton: Skeleton;
  readonly clips: readonly ReadyClip[];
  readonly anatomy: Anatomy | null;
  readonly face: ReadyFace | undefined;
  /** `null` unless it is a humanoid. */
  readonly bodyPlan: Address | null;
  readonly eyeBones: (Address | undefined)[] | undefined;
  readonly rigging: RiggingPlan | null;
  readonly #ready: ReadyModel;
  #coarse: CoarseSkeleton | null = null;
  readonly #copied = new Map<PackedClip, KernelClip>();
  readonly #gaits = new Map<Gait, Address>();

  constructor(ready: ReadyModel) {
    const { anatomy, sockets } = ready;
    this.skeleton = new Skeleton(ready.skeleton, steeredNodes(ready));
    this.#ready = ready;
    this.clips = ready.clips;
    this.anatomy = anatomy;
    this.face = ready.face;
    this.bodyPlan = anatomy && planBody(this.skeleton, anatomy, sockets);
    this.eyeBones = ready.face?.eyes?.bones?.map((node) =>
      node === undefined ? node : this.skeleton.createBone(node)
    );
    this.rigging = ready.rigging ? new RiggingPlan(this.skeleton, ready.skeleton, ready.rigging) : null;
  }

  /** It is laid out for the first far instance, which most models never have. */
  get coarse(): CoarseSkeleton {
    return this.#coarse ??= new CoarseSkeleton(this.skeleton, this.#ready.skeleton);
  }

  /** Whether a coarse pose would save anything, and still give these nodes' globals. Constraints may read any node's. */
  canBeCoarse(bones: readonly number[]): boolean {
    const { skeleton: { isFine }, rigging } = this.#ready;
    return isFine.includes(1) && !rigging?.constraints.length && !bones.some((node) => isFine[node]);
  }

  /** A clip is copied in when it is first played, since whatever it moves must then be blended in every pose. */
  copyIn(clip: PackedClip): KernelClip {
    if (!this.#copied.has(clip)) this.#copied.set(clip, this.skeleton.copyIn(clip));
    return this.#copied.get(clip)!;
  }

  /** As a `Gait` of kernel/assembly/playback/gait.ts. */
  copyInGait(gait: Gait): Address {
    const { arena } = this.skeleton,
      { cycles, period, length, heading, turnRadius, stance, curve, contacts, swings } = gait;
    const address = this.#gaits.get(gait) ?? arena.object({
      floats: [cycles, period, length, heading, turnRadius, stance],
      words: [
        arena.floats(curve),
        curve.length,
        arena.words(contacts),
        ...swings.map((swing) => arena.floats(swing)),
        contacts.length,
      ],
    });
    this.#gaits.set(gait, address);
    return address;
  }

  dispose(): void {
    this.skeleton.arena.release();
  }
}

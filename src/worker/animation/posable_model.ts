import { type KernelClip, Skeleton } from "../kernel/skeleton.ts";
import type { Anatomy, PackedClip, ReadyClip, ReadyFace, ReadyModel } from "../model/ready_model.ts";
import { LegPlan } from "./body/leg_plan.ts";
import { Reach } from "./body/reach.ts";
import { RiggingPlan } from "./chains/rigging_plan.ts";
import { OffsetPool } from "./inertia.ts";

/** The bones that the procedural body reads or moves. */
const STEERED_BONES = /^(spine|chest|neck|head|right(UpperArm|LowerArm|Hand)|.*(Leg|Foot|Toes))$/;

function steeredNodes({ anatomy, sockets, face }: ReadyModel): number[] {
  const bones = Object.entries(anatomy?.humanoid ?? {}).filter(([name]) => STEERED_BONES.test(name));
  const eyes = face?.head && face.eyes?.bones?.filter((node) => node !== undefined) || [];
  return [...bones.map(([, node]) => node), ...eyes, ...Object.values(sockets ?? {}).map(({ node }) => node)];
}

/** A ready model in the kernel's memory, which all of its graphs share. */
export class PosableModel {
  readonly skeleton: Skeleton;
  readonly clips: readonly ReadyClip[];
  readonly anatomy: Anatomy | null;
  readonly face: ReadyFace | undefined;
  readonly offsets: OffsetPool;
  /** Left, then right. None unless it is a humanoid. */
  readonly legs: LegPlan[];
  readonly reach: Reach | null;
  readonly rigging: RiggingPlan | null;
  readonly #copied = new Map<PackedClip, KernelClip>();

  constructor(ready: ReadyModel) {
    const { anatomy, sockets } = ready;
    this.skeleton = new Skeleton(ready.skeleton, steeredNodes(ready));
    this.clips = ready.clips;
    this.anatomy = anatomy;
    this.face = ready.face;
    this.offsets = new OffsetPool(this.skeleton);
    this.legs = anatomy?.legs.map((leg) => new LegPlan(this.skeleton, leg)) ?? [];
    this.reach = anatomy && sockets ? new Reach(this.skeleton, anatomy.humanoid, sockets) : null;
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

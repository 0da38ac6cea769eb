import type { Numbers } from "../../math/vector.ts";
import { SLOT_FLOATS } from "../../protocol/pose_layout.ts";
import type { Instance, Matrix } from "../../runtime/instance.ts";

/**
 * The pose that an instance is drawn with in this frame. The worker's next reply may come before the frame is over,
 * and belongs to where he will be, so this one is held on to.
 */
export class DrawnPose {
  #poses: Float32Array = new Float32Array();
  #bonesAt = 0;
  #serial = 0;
  #isHeld = false;

  /** It must have been spawned with all of its bones. */
  constructor(readonly instance: Instance) {}

  /** Holds on to the latest reply. */
  take(): void {
    this.#isHeld = true;
    this.#readLatest();
  }

  /** Follows each reply until the next `take`, for one who has been placed where the coming reply has him. */
  letGo(): void {
    this.#isHeld = false;
  }

  #readLatest(): void {
    const { slot, shown, graph } = this.instance;
    if (slot < 0) return;
    this.#poses = shown.poses;
    this.#serial = shown.serial;
    this.#bonesAt = (slot + graph.boneSlots[0]) * SLOT_FLOATS;
  }

  /** Where a node is, for an instance that is drawn at `world`. `null` until it has a pose. */
  nodePosition<Out extends Matrix>(out: Out, world: Numbers, node: number): Out | null {
    if (!this.instance.isPosed) return null;
    // A buffer that has gone back to the worker is empty.
    const isGone = this.#poses.length === 0 || this.instance.shown.serial > this.#serial + 1;
    if (isGone || !this.#isHeld) this.#readLatest();
    const bones = this.#poses, at = this.#bonesAt + node * SLOT_FLOATS;
    for (let axis = 0; axis < 3; axis++) {
      out[axis] = world[axis] * bones[at + 3] + world[4 + axis] * bones[at + 7] +
        world[8 + axis] * bones[at + 11] + world[12 + axis];
    }
    return out;
  }
}

import type { mat4 } from "gl-matrix";
import { PALETTE_START, readSlot, SLOT_FLOATS } from "../../protocol/pose_layout.ts";
import type { Clip, Model, ModelNode } from "../model/model.ts";
import type { PackedClip, PackedSkeleton } from "../model/ready_model.ts";
import { Arena, heap } from "./arena.ts";
import type { Address } from "./kernel.ts";
import { packClip } from "./pack_clip.ts";
import { packSkeleton } from "./pack_skeleton.ts";
import { type Path, readLocal, widthOf } from "./pose.ts";
import { type KernelClip, Skeleton } from "./skeleton.ts";

/** Poses a model by one clip at a time, through the kernel, for measuring it. It starts at rest. */
export class Poser {
  readonly packedSkeleton: PackedSkeleton;
  readonly #skeleton: Skeleton;
  readonly #packed = new Map<Clip, PackedClip>();
  readonly #copied = new Map<Clip, KernelClip>();
  readonly #clipArena = new Arena();
  readonly #pose: Address;
  readonly #block: Address;
  #posed: Address = 0;

  constructor(model: Pick<Model, "nodes" | "palette" | "face">) {
    this.packedSkeleton = packSkeleton(model);
    this.#skeleton = new Skeleton(this.packedSkeleton);
    this.#pose = this.#skeleton.createPose();
    this.#block = this.#skeleton.arena.allocate((PALETTE_START + model.palette.nodes.length) * SLOT_FLOATS);
    this.pose(null, 0);
  }

  /** `seconds` is on the file's own axis, and nothing loops. With no clip, the pose is the rest pose. */
  pose(clip: Clip | null, seconds: number): void {
    const skeleton = this.#skeleton;
    if (clip) skeleton.sample(this.#pose, this.#copyIn(clip), seconds);
    this.#posed = clip ? this.#pose : skeleton.rest;
    skeleton.writeBlock(this.#block, this.#posed);
  }

  global(out: mat4, node: number): mat4 {
    return this.#skeleton.readGlobal(out, node);
  }

  paletteMatrix(out: mat4, entry: number): mat4 {
    return readSlot(out, heap.floats, PALETTE_START + entry, this.#block >> 2);
  }

  local(node: number): Pick<ModelNode, "translation" | "rotation" | "scale"> {
    const read = (
      path: Path,
    ): number[] => [
      ...readLocal(new Float64Array(widthOf(path)), this.#posed, this.#skeleton.places[node], path),
    ];
    return { translation: read("translation"), rotation: read("rotation"), scale: read("scale") };
  }

  /** One of the face's weights, as the clip has it. */
  weight(index: number): number {
    return this.#skeleton.readWeight(this.#posed, index);
  }

  /** Each clip is packed once. */
  pack(clip: Clip): PackedClip {
    if (!this.#packed.has(clip)) this.#packed.set(clip, packClip(this.packedSkeleton, clip));
    return this.#packed.get(clip)!;
  }

  #copyIn(clip: Clip): KernelClip {
    if (!this.#copied.has(clip)) {
      this.#copied.set(clip, this.#skeleton.copyIn(this.pack(clip), this.#clipArena));
    }
    return this.#copied.get(clip)!;
  }

  /** The kernel's memory never shrinks, so whoever goes through many clips lets go of each in turn. */
  releaseClips(): void {
    this.#clipArena.release();
    this.#copied.clear();
    this.#packed.clear();
  }

  dispose(): void {
    this.releaseClips();
    this.#skeleton.arena.release();
  }
}

// Where things hang on a crowd's members. A member's block has no bones, but each of its palette's matrices is a bone's
// global x a constant. One pose with every bone gives the constants, so a prop adds nothing to what is posed or sent.
import { mat4 } from "gl-matrix";
import { createMatrix } from "../../math/matrix.ts";
import type { Model } from "../../protocol/model.ts";
import { PALETTE_START, readSlot } from "../../protocol/pose_layout.ts";
import type { Instance } from "../../runtime/instance.ts";
import type { Runtime } from "../../runtime/runtime.ts";

/** What hangs on a bone, in metres, is drawn at its member's place x the matrix in `slot` x `offset`. */
export interface Mount {
  /** Counted from the start of a member's block. */
  readonly slot: number;
  readonly offset: mat4;
  /** False until the pose that gives `offset` has come. */
  isReady: boolean;
}

export class Mounts {
  readonly #mounts = new Map<number, Mount>();
  #probe: Instance | null = null;

  constructor(readonly runtime: Runtime, readonly model: Model) {}

  /** A node that moves no mesh is taken to be fixed to the nearest one above it that does. */
  on(node: number): Mount {
    let mount = this.#mounts.get(node);
    if (!mount) {
      this.#mounts.set(node, mount = { slot: this.#slotAbove(node), offset: createMatrix(), isReady: false });
      this.#probe ??= this.runtime.spawn(this.model);
    }
    return mount;
  }

  /** Call it once a frame. */
  update(): void {
    const probe = this.#probe;
    if (!probe?.isPosed) return;
    for (const [node, mount] of this.#mounts) {
      const { slot, offset } = mount;
      mat4.invert(offset, readSlot(offset, probe.shown.poses, probe.slot + slot));
      probe.attachment(offset, offset, node);
      mount.isReady = true;
    }
    this.dispose();
  }

  dispose(): void {
    if (this.#probe) this.runtime.remove(this.#probe);
    this.#probe = null;
  }

  #slotAbove(node: number): number {
    const { joints, nodeParents, nodeNames, appearance, file } = this.model;
    for (let above = node; above >= 0; above = nodeParents[above]) {
      const rigid = appearance.parts.find((part) => part.node === above && !part.skinned);
      const entry = rigid?.paletteIndex ?? joints.indexOf(above);
      if (entry >= 0) return PALETTE_START + entry;
    }
    throw new Error(
      `${file}: nothing can hang on ${nodeNames[node]} in a crowd, since it is under no joint or mesh`,
    );
  }
}

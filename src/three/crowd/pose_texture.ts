import { DataTexture, FloatType, RGBAFormat, Skeleton } from "three";
import { SLOT_FLOATS, SLOTS_PER_ROW } from "../../protocol/pose_layout.ts";
import type { Shown } from "../../runtime/instance.ts";

const TEXEL_FLOATS = 4;

/** The worker's whole reply as a bone texture, with no copy. As a skeleton, three.js binds it to any material. */
export class PoseTexture extends Skeleton {
  #serial = -1;

  /** Call it before each `Runtime.update`, which takes away the reply before this one. */
  show({ poses, serial }: Readonly<Shown>): void {
    if (serial === this.#serial && this.boneTexture) return;
    this.#serial = serial;
    const texels = poses.length > 0 ? poses : new Float32Array(SLOT_FLOATS);
    const rowFloats = Math.min(texels.length, SLOTS_PER_ROW * SLOT_FLOATS);
    const width = rowFloats / TEXEL_FLOATS, height = texels.length / rowFloats;
    if (this.boneTexture?.image.width !== width || this.boneTexture.image.height !== height) {
      this.dispose();
      this.boneTexture = new DataTexture(null, width, height, RGBAFormat, FloatType);
    }
    this.boneTexture.image.data = texels;
    this.boneTexture.needsUpdate = true;
  }

  override update(): void {}
}

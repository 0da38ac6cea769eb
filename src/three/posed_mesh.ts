// A SkinnedMesh whose matrices are the worker's. It has no bones to walk, and takes any material.
import {
  Bone,
  type BufferGeometry,
  DetachedBindMode,
  type Intersection,
  type Material,
  Matrix4,
  type Raycaster,
  Skeleton,
  SkinnedMesh,
  type Sphere,
  Vector3,
  Vector4,
} from "three";
import { SLOT_FLOATS } from "../protocol/pose_layout.ts";

/** An instance's block in a reply. A reply that has been shown stays whole until the next update. */
export interface HeldPose {
  poses: Float32Array;
  /** -1 until it has one. */
  slot: number;
}

const NO_BONE = new Bone(), IDENTITY = new Matrix4();
const bound = new Vector4(), corner = new Vector3();

/** A sphere round a pose's bounds, in model space. */
export function boundPose(out: Sphere, { poses, slot }: HeldPose): Sphere {
  out.center.fromArray(poses, slot * SLOT_FLOATS).lerp(corner.fromArray(poses, slot * SLOT_FLOATS + 4), 0.5);
  out.radius = out.center.distanceTo(corner);
  return out;
}

export class PosedSkeleton extends Skeleton {
  readonly held: HeldPose;
  /** By joint, counted from the start of the block. */
  readonly slots: readonly number[];

  constructor(held: HeldPose, slots: readonly number[]) {
    super(slots.map(() => NO_BONE), slots.map(() => IDENTITY));
    this.held = held;
    this.slots = slots;
  }

  /** The renderer calls this, for what it has not culled. The worker gives three rows, and three.js wants columns. */
  override update(): void {
    const { held: { poses, slot }, slots } = this, columns = this.boneMatrices!;
    if (slot < 0) return;
    for (let joint = 0; joint < slots.length; joint++) {
      const from = (slot + slots[joint]) * SLOT_FLOATS;
      for (let column = 0; column < 4; column++) {
        const to = joint * 16 + column * 4;
        columns[to] = poses[from + column];
        columns[to + 1] = poses[from + column + 4];
        columns[to + 2] = poses[from + column + 8];
        columns[to + 3] = column === 3 ? 1 : 0;
      }
    }
    if (this.boneTexture) this.boneTexture.needsUpdate = true;
  }
}

export class PosedMesh extends SkinnedMesh {
  declare skeleton: PosedSkeleton;

  constructor(geometry?: BufferGeometry, material?: Material | Material[], skeleton?: PosedSkeleton) {
    super(geometry, material);
    this.bindMode = DetachedBindMode;
    if (skeleton) this.bind(skeleton, IDENTITY);
  }

  override raycast(raycaster: Raycaster, intersects: Intersection[]): void {
    if (this.skeleton.held.slot >= 0) super.raycast(raycaster, intersects);
  }

  /** Picking and `Box3` come here. A `Vector4` whose w is 0 is a direction. */
  override applyBoneTransform<Vector extends Vector3 | Vector4>(vertex: number, target: Vector): Vector {
    const { held: { poses, slot }, slots } = this.skeleton,
      { skinIndex, skinWeight } = this.geometry.attributes;
    if (slot < 0) return target;
    const { x, y, z, w } = bound.set(target.x, target.y, target.z, "w" in target ? target.w : 1)
      .applyMatrix4(this.bindMatrix);
    target.x = target.y = target.z = 0;
    for (let influence = 0; influence < 4; influence++) {
      const weight = skinWeight.getComponent(vertex, influence);
      if (weight === 0) continue;
      const at = (slot + slots[skinIndex.getComponent(vertex, influence)]) * SLOT_FLOATS;
      target.x += weight * (poses[at] * x + poses[at + 1] * y + poses[at + 2] * z + poses[at + 3] * w);
      target.y += weight * (poses[at + 4] * x + poses[at + 5] * y + poses[at + 6] * z + poses[at + 7] * w);
      target.z += weight * (poses[at + 8] * x + poses[at + 9] * y + poses[at + 10] * z + poses[at + 11] * w);
    }
    return target;
  }
}

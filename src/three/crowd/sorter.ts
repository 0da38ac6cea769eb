// Culls a crowd's members for a camera, and chooses each one's level of detail.
import { type Camera, Frustum, Matrix4, type Plane, Vector3 } from "three";
import type { Crowd } from "../../character/crowd/crowd.ts";
import { MEMBER } from "../../protocol/crowd_layout.ts";
import { type Parcel, SLOT_FLOATS } from "../../protocol/pose_layout.ts";
import { Views } from "./views.ts";

/** A member's bin is twice its level of detail, and one more if only its shadow can be seen. */
export const CULLED = 255;

/** Metres by which a shadow's view is widened, since it is a frame old. */
const SHADOW_MARGIN = 1;
const PLANE_FLOATS = 4, FRUSTUM_FLOATS = 6 * PLANE_FLOATS;

/** A sphere round a member's posed box, in its model space, and the box's longest side. */
const BOUNDS = { x: 0, y: 1, z: 2, radius: 3, size: 4, length: 5 } as const;

const toClip = new Matrix4(), toCamera = new Matrix4(), frustum = new Frustum(), eye = new Vector3();

export class Sorter {
  /** By member: its parcel, and its block in that or -1. They are those of the last update, though a later reply may have come. */
  readonly parcels: Parcel[] = [];
  slots: Int32Array = new Int32Array();
  bins: Uint8Array = new Uint8Array();
  /** Of what was last drawn to. */
  pixelsHigh = 1080;
  /** How far beyond a member's bounds what it holds may be, in metres. */
  reach = 0;
  readonly crowd: Crowd;
  readonly views: Views = new Views();
  #tick = 0;
  /** By member. Each block is in a page of memory of its own, so it is read only when it is new. */
  #bounds = new Float32Array();
  /** The error that each level allows, as a fraction of a mesh's size. */
  readonly #errors: readonly number[];
  readonly #seen: number[] = [];
  /** The planes of each shadow view that has been drawn since the last sort, in the crowd's space. */
  readonly #shadows: number[] = [];
  readonly #lastShadow = new Matrix4();

  constructor(crowd: Crowd, errors: readonly number[]) {
    this.crowd = crowd;
    this.#errors = errors;
  }

  /** Holds on to the latest reply. */
  take(): void {
    const { members, runtime } = this.crowd;
    if (this.slots.length !== members.length) {
      this.slots = new Int32Array(members.length);
      this.bins = new Uint8Array(members.length);
      this.#bounds = new Float32Array(members.length * BOUNDS.length);
      this.parcels.length = 0;
    }
    this.#tick = runtime.shown.tick;
    for (let member = 0; member < members.length; member++) {
      const { parcel, slot } = members[member];
      if (parcel === this.parcels[member]) continue;
      this.parcels[member] = parcel;
      this.slots[member] = slot;
      if (slot >= 0) writeBounds(this.#bounds, member * BOUNDS.length, parcel.poses, slot * SLOT_FLOATS);
    }
  }

  noteShadow(camera: Camera, world: Matrix4): void {
    clipMatrix(camera, world);
    if (this.#shadows.length > 0 && toClip.equals(this.#lastShadow)) return;
    this.#lastShadow.copy(toClip);
    this.views.noteShadow(camera, toCamera);
    writePlanes(this.#shadows, this.#shadows.length, camera);
  }

  /** `tolerance` is in pixels. */
  sort(camera: Camera, world: Matrix4, tolerance: number, culls: boolean): void {
    const { slots, parcels, bins, reach, crowd: { drawn } } = this, errors = this.#errors;
    const seen = this.#seen, shadows = this.#shadows, bounds = this.#bounds;
    const oldest = this.crowd.see(this.views.of(camera, world)), tick = this.#tick;
    clipMatrix(camera, world);
    writePlanes(seen, 0, camera);
    const { x: eyeX, y: eyeY, z: eyeZ } = eye.setFromMatrixPosition(toCamera.invert());
    const lens = camera.projectionMatrix.elements, isFlat = lens[15] === 1;
    const scale = isFlat ? world.getMaxScaleOnAxis() : 1;
    // Metres that the tolerance covers: at a distance of 1, or with a flat lens at any.
    const allowed = 2 * tolerance / (Math.abs(lens[5]) * scale * this.pixelsHigh);

    for (let member = 0; member < slots.length; member++) {
      bins[member] = CULLED;
      if (slots[member] < 0 || tick - parcels[member].tick > oldest[member]) continue;
      const own = member * BOUNDS.length, at = member * MEMBER.length;
      const midX = bounds[own + BOUNDS.x], midZ = bounds[own + BOUNDS.z];
      const sine = drawn[at + MEMBER.sine], cosine = drawn[at + MEMBER.cosine];
      const x = drawn[at + MEMBER.x] + cosine * midX + sine * midZ;
      const y = drawn[at + MEMBER.y] + bounds[own + BOUNDS.y];
      const z = drawn[at + MEMBER.z] + cosine * midZ - sine * midX;
      const radius = bounds[own + BOUNDS.radius] + reach;

      const isSeen = !culls || isWithin(seen, 0, x, y, z, radius);
      // Until a shadow has been drawn, nothing is known of the lights.
      let isNeeded = isSeen || shadows.length === 0;
      for (let view = 0; !isNeeded && view < shadows.length; view += FRUSTUM_FLOATS) {
        isNeeded = isWithin(shadows, view, x, y, z, radius + SHADOW_MARGIN);
      }
      if (!isNeeded) continue;

      const distance = isFlat ? 1 : Math.sqrt((x - eyeX) ** 2 + (y - eyeY) ** 2 + (z - eyeZ) ** 2) - radius;
      const error = allowed * distance / bounds[own + BOUNDS.size];
      let level = 0;
      while (level + 1 < errors.length && errors[level + 1] <= error) level++;
      bins[member] = 2 * level + (isSeen ? 0 : 1);
    }
    shadows.length = 0;
  }
}

function writeBounds(out: Float32Array, at: number, poses: Float32Array, box: number): void {
  const wide = poses[box + 4] - poses[box],
    high = poses[box + 5] - poses[box + 1],
    deep = poses[box + 6] - poses[box + 2];
  out[at + BOUNDS.x] = poses[box] + wide / 2;
  out[at + BOUNDS.y] = poses[box + 1] + high / 2;
  out[at + BOUNDS.z] = poses[box + 2] + deep / 2;
  out[at + BOUNDS.radius] = Math.sqrt(wide * wide + high * high + deep * deep) / 2;
  out[at + BOUNDS.size] = Math.max(wide, high, deep);
}

function clipMatrix(camera: Camera, world: Matrix4): void {
  toClip.multiplyMatrices(
    camera.projectionMatrix,
    toCamera.multiplyMatrices(camera.matrixWorldInverse, world),
  );
}

function writePlanes(out: number[], at: number, { coordinateSystem, reversedDepth }: Camera): void {
  const planes: Plane[] = frustum.setFromProjectionMatrix(toClip, coordinateSystem, reversedDepth).planes;
  planes.forEach(({ normal, constant }, index) => {
    normal.toArray(out, at + index * PLANE_FLOATS);
    out[at + index * PLANE_FLOATS + 3] = constant;
  });
}

function isWithin(planes: number[], from: number, x: number, y: number, z: number, radius: number): boolean {
  for (let at = from; at < from + FRUSTUM_FLOATS; at += PLANE_FLOATS) {
    if (planes[at] * x + planes[at + 1] * y + planes[at + 2] * z + planes[at + 3] < -radius) return false;
  }
  return true;
}

// Culls a crowd's members for a camera, and chooses each one's level of detail.
import { type Camera, Frustum, Matrix4, type Plane, Vector3 } from "three";
import type { Crowd } from "../../character/crowd/crowd.ts";
import { MEMBER } from "../../protocol/crowd_layout.ts";
import { BOX } from "../../render/frame.ts";
import { MemberPoses } from "../../render/member_poses.ts";
import { Views } from "./views.ts";

/** A member's bin is twice its level of detail, and one more if only its shadow can be seen. */
export const CULLED = 255;

/** Metres by which a shadow's view is widened, since it is a frame old. */
const SHADOW_MARGIN = 1;
const PLANE_FLOATS = 4, FRUSTUM_FLOATS = 6 * PLANE_FLOATS;

const toClip = new Matrix4(), toCamera = new Matrix4(), frustum = new Frustum(), eye = new Vector3();

export class Sorter {
  /** Those of the last update, though a later reply may have come. */
  poses: MemberPoses = new MemberPoses(0);
  bins: Uint8Array = new Uint8Array();
  /** Of what was last drawn to. */
  pixelsHigh = 1080;
  /** How far beyond a member's bounds what it holds may be, in metres. */
  reach = 0;
  readonly crowd: Crowd;
  readonly views: Views = new Views();
  #frame = 0;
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
    if (this.poses.size !== members.length) {
      this.poses = new MemberPoses(members.length);
      this.bins = new Uint8Array(members.length);
    }
    this.#frame = runtime.shown.frame;
    for (let member = 0; member < members.length; member++) {
      this.poses.take(member, members[member].parcel, members[member].slot);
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
    const { poses: { slots, parcels, boxes }, bins, reach, crowd: { drawn } } = this, errors = this.#errors;
    const seen = this.#seen, shadows = this.#shadows;
    const oldest = this.crowd.see(this.views.of(camera, world)), frame = this.#frame;
    clipMatrix(camera, world);
    writePlanes(seen, 0, camera);
    const { x: eyeX, y: eyeY, z: eyeZ } = eye.setFromMatrixPosition(toCamera.invert());
    const lens = camera.projectionMatrix.elements, isFlat = lens[15] === 1;
    const scale = isFlat ? world.getMaxScaleOnAxis() : 1;
    // Metres that the tolerance covers: at a distance of 1, or with a flat lens at any.
    const allowed = 2 * tolerance / (Math.abs(lens[5]) * scale * this.pixelsHigh);

    for (let member = 0; member < slots.length; member++) {
      bins[member] = CULLED;
      if (slots[member] < 0 || frame - parcels[member].frame > oldest[member]) continue;
      const middle = member * BOX.floats + BOX.middle, half = member * BOX.floats + BOX.half;
      const halfX = boxes[half], halfY = boxes[half + 1], halfZ = boxes[half + 2];
      const midX = boxes[middle], midZ = boxes[middle + 2], at = member * MEMBER.length;
      const sine = drawn[at + MEMBER.sine], cosine = drawn[at + MEMBER.cosine];
      const x = drawn[at + MEMBER.x] + cosine * midX + sine * midZ;
      const y = drawn[at + MEMBER.y] + boxes[middle + 1];
      const z = drawn[at + MEMBER.z] + cosine * midZ - sine * midX;
      const radius = Math.sqrt(halfX * halfX + halfY * halfY + halfZ * halfZ) + reach;

      const isSeen = !culls || isWithin(seen, 0, x, y, z, radius);
      // Until a shadow has been drawn, nothing is known of the lights.
      let isNeeded = isSeen || shadows.length === 0;
      for (let view = 0; !isNeeded && view < shadows.length; view += FRUSTUM_FLOATS) {
        isNeeded = isWithin(shadows, view, x, y, z, radius + SHADOW_MARGIN);
      }
      if (!isNeeded) continue;

      const distance = isFlat ? 1 : Math.sqrt((x - eyeX) ** 2 + (y - eyeY) ** 2 + (z - eyeZ) ** 2) - radius;
      const error = allowed * distance / (2 * Math.max(halfX, halfY, halfZ));
      let level = 0;
      while (level + 1 < errors.length && errors[level + 1] <= error) level++;
      bins[member] = 2 * level + (isSeen ? 0 : 1);
    }
    shadows.length = 0;
  }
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

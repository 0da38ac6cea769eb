// VRM's lookAt: the eyes take up what the head has not turned of the gaze.
import { RADIANS } from "../../../math/angles.ts";
import * as v from "../../../math/frame_vectors.ts";
import { ease } from "../../../math/scalars.ts";
import { type Elapsed, Spring } from "../../../math/spring.ts";
import { SLOT_FLOATS } from "../../../protocol/pose_layout.ts";
import { BODY } from "../../../protocol/request_layout.ts";
import { heap } from "../../kernel/arena.ts";
import { type Address, kernel } from "../../kernel/kernel.ts";
import type { Skeleton } from "../../kernel/skeleton.ts";
import type { Eyes, GazeRange } from "../../model/face.ts";
import type { ReadyFace } from "../../model/ready_model.ts";

/** The eyes give up on a target as it passes from the first of these angles to the second, from the way the head faces. */
const GLIMPSED = 90 * RADIANS, HIDDEN = 120 * RADIANS;
/** Seconds. Eyes get there well before the head. */
const RESPONSE = 0.08;

const sight = v.vector();
const left = v.vector(), up = v.vector(), forward = v.vector();
const turn = v.rotation(), nod = v.rotation();

/** Keeps the angle's sign. With no `input`, any gaze at all goes the whole way. */
function mapped(angle: number, { input, output }: GazeRange): number {
  return angle === 0 ? 0 : Math.sign(angle) * Math.min(Math.abs(angle) / input, 1) * output;
}

/** From a node's own space to model space. A `w` of 1 transforms a point, and 0 a direction. */
function transform(
  out: v.Vector,
  { globals }: Skeleton,
  node: number,
  local: ArrayLike<number>,
  w: number,
): v.Vector {
  const { floats } = heap;
  for (let row = 0, at = (globals >> 2) + node * SLOT_FLOATS; row < 3; row++, at += 4) {
    out[row] = floats[at] * local[0] + floats[at + 1] * local[1] + floats[at + 2] * local[2] +
      floats[at + 3] * w;
  }
  return out;
}

export class MovingEyes {
  /** For eyes that move by expressions: the weights of the look presets, in the order of `PROCEDURAL_PRESETS`. */
  readonly looks: Float64Array = new Float64Array(4);
  /** Radians to the left, and down. */
  readonly #yaw = new Spring();
  readonly #pitch = new Spring();

  constructor(
    readonly skeleton: Skeleton,
    readonly eyes: Eyes,
    readonly head: NonNullable<ReadyFace["head"]>,
    /** Left and right, as `Skeleton.createBone` gives them. `undefined` for eyes that move by expressions. */
    readonly bones: readonly (Address | undefined)[] | undefined,
  ) {}

  /** Looks where the body record at `at` asks, once the head has its place. */
  follow(packet: Float64Array, at: number, elapsed: Elapsed): void {
    const { skeleton, head, bones, eyes: { offset, ranges } } = this;
    v.normalize(up, transform(up, skeleton, head.node, head.up, 0));
    v.normalize(forward, transform(forward, skeleton, head.node, head.forward, 0));
    v.cross(left, up, forward);
    transform(sight, skeleton, head.node, offset, 1);
    for (let axis = 0; axis < 3; axis++) sight[axis] = packet[at + BODY.lookAt + axis] - sight[axis];

    const x = v.dot(sight, left), y = v.dot(sight, up), z = v.dot(sight, forward);
    const bearing = Math.atan2(x, z), dip = Math.atan2(-y, Math.sqrt(x * x + z * z));
    const weight = packet[at + BODY.look] * ease((HIDDEN - Math.abs(bearing)) / (HIDDEN - GLIMPSED));
    const yaw = this.#yaw.follow(weight * bearing, RESPONSE, elapsed);
    const pitch = this.#pitch.follow(weight * dip, RESPONSE, elapsed);
    const down = mapped(pitch, pitch > 0 ? ranges.down : ranges.up);
    if (!bones) return this.#express(mapped(yaw, ranges.outer), down);

    v.about(nod, left, down);
    for (let side = 0; side < 2; side++) {
      const bone = bones[side], isOutward = (yaw > 0) === (side === 0);
      if (bone === undefined) continue;
      v.about(turn, up, mapped(yaw, isOutward ? ranges.outer : ranges.inner));
      v.after(turn, turn, nod);
      kernel.turnBoneBy(bone, turn[0], turn[1], turn[2], turn[3]);
    }
  }

  #express(toLeft: number, down: number): void {
    this.looks[0] = Math.max(-down, 0);
    this.looks[1] = Math.max(down, 0);
    this.looks[2] = Math.max(toLeft, 0);
    this.looks[3] = Math.max(-toLeft, 0);
  }
}

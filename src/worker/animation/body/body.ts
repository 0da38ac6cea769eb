import { BODY, PLANE_LENGTH } from "../../../protocol/request_layout.ts";
import { Arena, heap } from "../../kernel/arena.ts";
import { type Address, kernel } from "../../kernel/kernel.ts";
import type { PlaybackState } from "../playback_state.ts";

/** With less of a gait than this in the pose, its phase can be moved unseen. */
const HIDDEN = 0.02;

/** Floats in a `Cue` of kernel/assembly/body/cue.ts, with its two feet and up to a whole vector. */
const CUE_FLOATS = 40;
const CUE = new Arena().allocate(CUE_FLOATS);

/** One instance's procedural body. Its state and its math are in the kernel: see kernel/assembly/body/. */
export class Body {
  readonly #arena = new Arena();
  readonly #state = this.#arena.allocate(kernel.bodyBytes() / 4);
  readonly #plan: Address;

  constructor(plan: Address) {
    this.#plan = plan;
  }

  /** Changes the skeleton's globals as the body record at `at` asks, and tells the stride what the feet have found. */
  adjust(packet: Float64Array, at: number, playback: PlaybackState): void {
    const { stride, graph: { block, footings } } = playback;
    writeCue(packet, at, playback);
    kernel.adjustBody(block, this.#state, this.#plan, CUE);
    stride.share = 1 - packet[at + BODY.matched];
    stride.climb = kernel.climbOf(this.#state);
    const isFree = footings.result.gait < HIDDEN || stride.isSettingOff;
    stride.fallInWith(isFree ? kernel.phaseOfFeet(this.#state, this.#plan, CUE) : stride.phase);
  }

  dispose(): void {
    this.#arena.release();
  }
}

/** In the order of its fields. */
function writeCue(packet: Float64Array, at: number, { motion, stride, graph }: PlaybackState): void {
  const { floats } = heap, footing = graph.footings.result;
  let field = CUE >> 2;
  floats[field++] = motion.x;
  floats[field++] = motion.y;
  floats[field++] = motion.z;
  floats[field++] = 0;
  floats[field++] = motion.turn;
  floats[field++] = motion.seconds;
  field += 2;
  for (let axis = 0; axis < 3; axis++) floats[field++] = packet[at + BODY.lookAt + axis];
  floats[field++] = 0;
  floats[field++] = packet[at + BODY.look];
  floats[field++] = packet[at + BODY.reach];
  floats[field++] = packet[at + BODY.matched];
  floats[field++] = packet[at + BODY.grounded];
  floats[field++] = footing.planted;
  floats[field++] = footing.gait;
  floats[field++] = stride.twist.value;
  floats[field++] = stride.axis.value;
  floats[field++] = stride.scale.value;
  floats[field++] = stride.bound;
  floats[field++] = stride.flight;
  for (let side = 0; side < 2; side++, at += PLANE_LENGTH) {
    for (let part = 0; part < PLANE_LENGTH; part++) floats[field++] = packet[at + BODY.ground + part];
    for (let part = 0; part < PLANE_LENGTH; part++) floats[field++] = packet[at + BODY.walls + part];
    floats[field++] = side === 0 ? footing.left : footing.right;
    floats[field++] = side === 0 ? footing.leftSwing : footing.rightSwing;
  }
}

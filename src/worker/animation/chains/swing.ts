import { mat4 } from "gl-matrix";
import { createMatrix } from "../../../math/matrix.ts";
import { writeRows } from "../../../protocol/pose_layout.ts";
import { CHAINS } from "../../../protocol/request_layout.ts";
import { Arena, heap } from "../../kernel/arena.ts";
import { type Address, kernel } from "../../kernel/kernel.ts";
import type { Motion } from "../motion.ts";
import { type ChainPlan, STEPS_PER_SECOND } from "./chain_plan.ts";

/** Of a longer frame only this much is stepped, at the same speed. */
const LONGEST_SECONDS = 0.25;
/** A joint that goes further in a frame than this speed, in m/s, and these metres more has been put there. */
const TELEPORT = { speed: 60, metres: 0.25 };

const center = createMatrix(), carry = createMatrix();

/** One instance's chains. They step at a fixed rate, and each frame shows as much of the next step as is due. */
export class Swing {
  readonly #arena = new Arena();
  readonly #memories: Address;
  /** The inverse of each center's matrix in the last frame. */
  readonly #fromCenters: mat4[];
  /** How far into a step the last frame ended, from 0 to 1. */
  #phase = 0.0;
  #isNew = true;

  constructor(readonly plan: ChainPlan) {
    this.#memories = this.#arena.allocate(plan.memoryWords);
    this.#fromCenters = plan.centers.map(createMatrix);
  }

  /** Swings the chains of a finished block. `at` is the record's `CHAINS`. */
  apply(block: Address, packet: Float64Array, at: number, motion: Motion): void {
    const { address, reskin } = this.plan, memories = this.#memories;
    const whole = Math.max(motion.seconds + packet[at + CHAINS.seconds], 0);
    const seconds = Math.min(whole, LONGEST_SECONDS), kept = whole > seconds ? seconds / whole : 1;
    this.#leaveBehind(packet, at, motion, kept);
    this.#followCenters();

    const moved = kernel.trackChains(address, memories);
    if (this.#isNew || !(moved < TELEPORT.speed * seconds + TELEPORT.metres)) {
      kernel.holdChains(address, memories, true);
      this.#phase = 0;
      this.#isNew = false;
    } else if (seconds === 0) kernel.holdChains(address, memories, false);

    const steps = seconds * STEPS_PER_SECOND, start = this.#phase;
    let taken = 0;
    while (taken + 1 < start + steps) kernel.stepChains(address, memories, (++taken - start) / steps);
    this.#phase = start + steps - taken;
    if (this.#phase === 0) return;
    kernel.showChains(address, memories, this.#phase);
    reskin.apply(block);
  }

  dispose(): void {
    this.#arena.release();
  }

  /** Writes the matrix that keeps a point where it is in the world, over a `share` of the frame's motion. */
  #leaveBehind(packet: Float64Array, at: number, motion: Motion, share: number): void {
    const { floats } = heap, rows = this.plan.worldCarry >> 2;
    const turn = share * (motion.turn + packet[at + CHAINS.turn]);
    floats[rows] = floats[rows + 10] = Math.cos(turn);
    floats[rows + 8] = Math.sin(turn);
    floats[rows + 2] = -floats[rows + 8];
    floats[rows + 5] = 1;
    floats[rows + 3] = -share * (motion.x + packet[at + CHAINS.ride]);
    floats[rows + 7] = -share * (motion.y + packet[at + CHAINS.ride + 1]);
    floats[rows + 11] = -share * (motion.z + packet[at + CHAINS.ride + 2]);
  }

  #followCenters(): void {
    const { centers, skeleton } = this.plan;
    for (let index = 0; index < centers.length; index++) {
      const inverse = this.#fromCenters[index];
      mat4.multiply(carry, skeleton.readGlobal(center, centers[index].node), inverse);
      writeRows(heap.floats, centers[index].carry >> 2, carry);
      mat4.invert(inverse, center);
    }
  }
}

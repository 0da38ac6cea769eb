import { FOOTFALLS, SLOT_FLOATS } from "../../protocol/pose_layout.ts";
import { BODY, HEADER, PLAYHEAD } from "../../protocol/request_layout.ts";
import { heap } from "../kernel/arena.ts";
import { kernel } from "../kernel/kernel.ts";
import { MATRIX_BYTES } from "../kernel/steps.ts";
import { Body } from "./body/body.ts";
import { evaluate } from "./evaluate.ts";
import { FadeStack } from "./fade_stack.ts";
import { addOffset, type Offset } from "./inertia.ts";
import { Motion } from "./motion.ts";
import { type CompiledGraph, copyInClips } from "./compiled_graph.ts";
import { Spring } from "../../math/spring.ts";
import { Stride } from "./stride.ts";
import { Tape } from "./tape.ts";

/**
 * What one instance of a graph is playing. The instances take turns in one of these, and `InstanceMemory` keeps each
 * between frames. All of it is for show: an instance that has been reset picks up from any request.
 */
export class Playback {
  readonly stacks: FadeStack[];
  readonly parameters: Spring[];
  readonly stride: Stride = new Stride();
  /** In this frame. */
  readonly motion: Motion = new Motion();
  body: Body | null = null;
  offset: Offset | null = null;
  #isNew = true;
  readonly #usesStride: boolean;
  /** An instance that has never been posed. */
  readonly #blank = new Tape();
  /** A view of the graph's block, kept so that copying it out allocates nothing. */
  #block: Float32Array = new Float32Array();

  constructor(readonly graph: CompiledGraph) {
    const { plan, layers, hasBlends } = graph;
    this.stacks = layers.map(() => new FadeStack());
    this.parameters = plan.dampings.map((damping) => new Spring(damping));
    this.#usesStride = hasBlends || plan.procedural;
    this.exchange(this.#blank);
    this.#blank.isWriting = false;
  }

  /** Becomes an instance of which nothing is remembered. */
  reset(): void {
    const { plan, model } = this.graph;
    this.#blank.at = 0;
    this.exchange(this.#blank);
    this.body = plan.procedural && model.anatomy ? new Body(model, model.anatomy) : null;
    this.offset = null;
    this.#isNew = true;
  }

  exchange(tape: Tape): void {
    const { stacks, parameters } = this;
    for (let layer = 0; layer < stacks.length; layer++) stacks[layer].exchange(tape);
    for (let index = 0; index < parameters.length; index++) tape.exchangeSpring(parameters[index]);
    if (this.#usesStride) this.stride.exchange(tape);
  }

  /** Moves on to the record at `at`. */
  advance(packet: Float64Array, at: number): void {
    const { motion, graph: { poses, layers } } = this;
    motion.read(packet, at);
    const playheads = at + HEADER.length;

    let inertialSeconds = 0;
    for (let layer = 0; layer < this.stacks.length; layer++) {
      const entry = this.stacks[layer].enter(packet, playheads + layer * PLAYHEAD.length, motion);
      if (entry && entry.state >= 0) {
        const state = layers[layer].states[entry.state];
        copyInClips(this.graph, state);
        entry.sources.follow(state, this.parameters, null);
      }
      inertialSeconds = Math.max(inertialSeconds, this.stacks[layer].inertialSeconds);
    }
    if (inertialSeconds > 0) this.#measureDifference(poses.before);
    this.#advanceClocks(packet, playheads);
    if (inertialSeconds > 0) this.#beginTransition(inertialSeconds);
    for (let layer = 0; layer < this.stacks.length; layer++) this.stacks[layer].settle();
    this.#isNew = false;
  }

  /** Poses the instance, whose record is at `at`. The block that it gives is good until the next call. */
  pose(packet: Float64Array, at: number): Float32Array {
    const { model: { skeleton }, poses, block, recordLength } = this.graph;
    evaluate(poses.result, this, false);
    if (this.offset) addOffset(poses.result, this.offset, skeleton.layout);
    if (this.body) {
      skeleton.beginBlock(block, poses.result);
      this.body.adjust(packet, at + recordLength - BODY.length, this);
      skeleton.finishBlock(block);
    } else skeleton.writeBlock(block, poses.result);
    return this.#completeBlock();
  }

  /** Adds the bones' globals and the footfalls, as pose_layout.ts has them. */
  #completeBlock(): Float32Array {
    const { model: { skeleton }, block, bones, plan } = this.graph;
    const { slotCount, bones: { length: boneCount } } = plan;
    if (boneCount > 0) {
      kernel.gather(block + (slotCount - boneCount) * MATRIX_BYTES, skeleton.globals, bones, boneCount);
    }
    // A view is empty once the kernel's memory has grown.
    if (this.#block.length === 0) {
      this.#block = heap.floats.subarray(block >> 2, (block >> 2) + slotCount * SLOT_FLOATS);
    }
    if (this.body) this.#block.set(this.body.footfalls, FOOTFALLS);
    return this.#block;
  }

  /** `at` is the record's first playhead. */
  #advanceClocks(packet: Float64Array, at: number): void {
    const { motion } = this, { seconds } = motion;
    for (let layer = 0; layer < this.stacks.length; layer++, at += PLAYHEAD.length) {
      this.stacks[layer].advance(packet, at, motion);
    }
    for (let index = 0; index < this.parameters.length; index++) {
      const parameter = this.parameters[index];
      parameter.target = packet[at++];
      if (this.#isNew) parameter.arrive();
      else parameter.advance(motion);
    }
    if (this.graph.hasBlends) this.#advanceBlends();
    if (this.offset && (this.offset.elapsed += seconds) >= this.offset.duration) {
      this.offset.pool.give(this.offset);
      this.offset = null;
    }
  }

  /** The newest gait on the lowest layer that has one drives the phase that all of them share. */
  #advanceBlends(): void {
    const { motion } = this;
    let isDriven = false;
    for (let layer = 0; layer < this.stacks.length; layer++) {
      const { entries, count } = this.stacks[layer];
      for (let index = count - 1; index >= 0; index--) {
        const entry = entries[index];
        if (entry.state < 0) continue;
        const state = this.graph.layers[layer].states[entry.state];
        if (state.sources.length > 1) {
          entry.sources.follow(state, this.parameters, this.#isNew ? null : motion);
        }
        if (isDriven || !state.hasGait) continue;
        isDriven = true;
        if (state.plan.byDistance) this.stride.followDistance(state, entry, motion);
        else this.stride.followTime(state, entry, motion);
      }
    }
    if (!isDriven) this.stride.relax(motion);
  }

  /** How the pose that would be on screen without this frame's cuts differs from the pose after them. */
  #measureDifference(out: number): void {
    const { model: { skeleton: { layout } }, poses } = this.graph;
    evaluate(out, this, true);
    if (this.offset) addOffset(out, this.offset, layout);
    evaluate(poses.result, this, false);
    kernel.subtractPose(out, poses.result, layout);
  }

  #beginTransition(duration: number): void {
    const { model: { skeleton: { layout }, offsets }, poses } = this.graph;
    this.#measureDifference(poses.after);
    const offset = this.offset ??= offsets.take();
    kernel.copyPose(offset.position, poses.before, layout);
    kernel.copyPose(offset.change, poses.after, layout);
    kernel.subtractPose(offset.change, poses.before, layout);
    offset.elapsed = offset.frameSeconds = this.motion.seconds;
    offset.duration = duration;
  }
}

import { FOOTFALLS, SLOT_FLOATS } from "../../protocol/pose_layout.ts";
import { BODY, HEADER, PLAYHEAD } from "../../protocol/request_layout.ts";
import { heap } from "../kernel/arena.ts";
import { kernel } from "../kernel/kernel.ts";
import { MATRIX_BYTES } from "../kernel/steps.ts";
import { Body } from "./body/body.ts";
import { evaluate, type Playback } from "./evaluate.ts";
import { FadeStack } from "./fade_stack.ts";
import { Footing } from "./footing.ts";
import { addOffset, type Offset } from "./inertia.ts";
import type { Remembered } from "./memory.ts";
import { Motion } from "./motion.ts";
import { packState, type Program } from "./program.ts";
import { Spring } from "./spring.ts";
import { Stride } from "./stride.ts";

/** Of the instance in hand. */
const motion = new Motion();

/**
 * Poses the instances of one program. Its fields are those of the instance in hand, which `Memory` keeps between
 * frames. All of that is for show: an instance that is met anew picks up from any request.
 */
export class Animator implements Playback, Remembered {
  readonly stacks: FadeStack[];
  readonly parameters: Spring[];
  readonly stride: Stride = new Stride();
  readonly footing: Footing = new Footing();
  readonly mostNumbers: number;
  body: Body | null = null;
  offset: Offset | null = null;
  #isNew = true;
  readonly #usesStride: boolean;
  /** What is saved of an instance that has never been posed. */
  readonly #blank: Float64Array;
  /** A view of the program's block, kept so that copying it out allocates nothing. */
  #block: Float32Array = new Float32Array();

  constructor(readonly program: Program) {
    const { graph, layers, hasBlends } = program;
    this.stacks = layers.map(({ states }) =>
      new FadeStack(states.reduce((most, { sources }) => Math.max(most, sources.length), 0))
    );
    this.parameters = graph.dampings.map((damping) => new Spring(damping));
    this.#usesStride = hasBlends || graph.procedural;
    this.mostNumbers = this.stacks.reduce((sum, stack) => sum + stack.mostNumbers, 0) +
      this.parameters.length * Spring.NUMBERS + Stride.NUMBERS;
    this.#blank = new Float64Array(this.mostNumbers);
    this.save(this.#blank, 0);
  }

  /** Takes in hand an instance of which nothing is remembered. */
  meet(): void {
    const { graph, subject } = this.program;
    this.load(this.#blank, 0);
    this.body = graph.procedural && subject.anatomy ? new Body(subject, subject.anatomy) : null;
    this.offset = null;
    this.#isNew = true;
  }

  load(numbers: Float64Array, at: number): number {
    const { stacks, parameters } = this;
    for (let layer = 0; layer < stacks.length; layer++) at = stacks[layer].load(numbers, at);
    for (let index = 0; index < parameters.length; index++) at = parameters[index].load(numbers, at);
    return this.#usesStride ? this.stride.load(numbers, at) : at;
  }

  save(numbers: Float64Array, at: number): number {
    const { stacks, parameters } = this;
    for (let layer = 0; layer < stacks.length; layer++) at = stacks[layer].save(numbers, at);
    for (let index = 0; index < parameters.length; index++) at = parameters[index].save(numbers, at);
    return this.#usesStride ? this.stride.save(numbers, at) : at;
  }

  get needsFooting(): boolean {
    return this.body !== null;
  }

  get isSteady(): boolean {
    if (this.#usesStride || this.offset) return false;
    const { stacks, parameters } = this;
    for (let layer = 0; layer < stacks.length; layer++) if (stacks[layer].count > 1) return false;
    for (let index = 0; index < parameters.length; index++) if (!parameters[index].hasArrived) return false;
    return true;
  }

  staysSteady(last: Float64Array, lastAt: number, packet: Float64Array, at: number): boolean {
    const { stacks, parameters } = this;
    let field = HEADER.length;
    for (let layer = 0; layer < stacks.length; layer++, field += PLAYHEAD.length) {
      if (packet[at + field + PLAYHEAD.serial] !== last[lastAt + field + PLAYHEAD.serial]) return false;
    }
    for (let index = 0; index < parameters.length; index++, field++) {
      if (packet[at + field] !== last[lastAt + field] && parameters[index].response > 0) return false;
    }
    return true;
  }

  assume(packet: Float64Array, at: number): void {
    const { stacks, parameters } = this;
    at += HEADER.length;
    for (let layer = 0; layer < stacks.length; layer++, at += PLAYHEAD.length) {
      stacks[layer].assume(packet, at);
    }
    for (let index = 0; index < parameters.length; index++) {
      parameters[index].target = packet[at++];
      parameters[index].arrive();
    }
    this.offset = null;
  }

  /** Moves the instance in hand on to the record at `at`, a `frame` after the last. */
  advance(packet: Float64Array, at: number, frame: { readonly seconds: number }): void {
    const { poses, layers } = this.program;
    motion.read(packet, at, frame);
    const playheads = at + HEADER.length;

    let inertialSeconds = 0;
    for (let layer = 0; layer < this.stacks.length; layer++) {
      const entry = this.stacks[layer].enter(packet, playheads + layer * PLAYHEAD.length, motion);
      if (entry && entry.state >= 0) {
        const state = layers[layer].states[entry.state];
        packState(this.program, state);
        if (this.program.hasBlends) entry.sources.follow(state, this.parameters, null);
      }
      inertialSeconds = Math.max(inertialSeconds, this.stacks[layer].inertialSeconds);
    }
    if (inertialSeconds > 0) this.#measureDifference(poses.before);
    this.#advanceClocks(packet, playheads);
    if (inertialSeconds > 0) this.#beginTransition(inertialSeconds);
    for (let layer = 0; layer < this.stacks.length; layer++) this.stacks[layer].settle();
    this.#isNew = false;
  }

  /** Poses the instance in hand, whose record is at `at`. The block that it gives is good until the next call. */
  pose(packet: Float64Array, at: number): Float32Array {
    const { subject: { skeleton }, poses, block, recordLength } = this.program;
    evaluate(poses.result, this, false);
    if (this.offset) addOffset(poses.result, this.offset, skeleton.layout);
    if (this.body) {
      skeleton.beginBlock(block, poses.result);
      this.body.adjust(packet, at + recordLength - BODY.length, motion, this);
      skeleton.finishBlock(block);
    } else skeleton.writeBlock(block, poses.result);
    return this.#completeBlock();
  }

  /** Adds the bones' globals and the footfalls, as pose_layout.ts has them. */
  #completeBlock(): Float32Array {
    const { subject: { skeleton }, block, bones, graph } = this.program;
    const { slotCount, bones: { length: boneCount } } = graph;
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
    const { seconds } = motion;
    for (let layer = 0; layer < this.stacks.length; layer++, at += PLAYHEAD.length) {
      this.stacks[layer].advance(packet, at, motion);
    }
    for (let index = 0; index < this.parameters.length; index++) {
      const parameter = this.parameters[index];
      parameter.target = packet[at++];
      if (this.#isNew) parameter.arrive();
      else parameter.advance(motion);
    }
    if (this.program.hasBlends) this.#advanceBlends();
    if (this.offset && (this.offset.elapsed += seconds) >= this.offset.duration) {
      this.offset.pool.give(this.offset);
      this.offset = null;
    }
  }

  /** The newest gait on the lowest layer that has one drives the phase that all of them share. */
  #advanceBlends(): void {
    let isDriven = false;
    for (let layer = 0; layer < this.stacks.length; layer++) {
      const { entries, count } = this.stacks[layer];
      for (let index = count - 1; index >= 0; index--) {
        const entry = entries[index];
        if (entry.state < 0) continue;
        const state = this.program.layers[layer].states[entry.state];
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
    const { subject: { skeleton: { layout } }, poses } = this.program;
    evaluate(out, this, true);
    if (this.offset) addOffset(out, this.offset, layout);
    evaluate(poses.result, this, false);
    kernel.subtractPose(out, poses.result, layout);
  }

  #beginTransition(duration: number): void {
    const { subject: { skeleton: { layout }, offsets }, poses } = this.program;
    this.#measureDifference(poses.after);
    const offset = this.offset ??= offsets.take();
    kernel.copyPose(offset.position, poses.before, layout);
    kernel.copyPose(offset.change, poses.after, layout);
    kernel.subtractPose(offset.change, poses.before, layout);
    offset.elapsed = offset.frameSeconds = motion.seconds;
    offset.duration = duration;
  }
}

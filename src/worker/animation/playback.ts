import { SLOT_FLOATS } from "../../protocol/pose_layout.ts";
import { BODY, chainsAt, HEADER, PLAYHEAD } from "../../protocol/request_layout.ts";
import { heap } from "../kernel/arena.ts";
import { kernel } from "../kernel/kernel.ts";
import { MATRIX_BYTES } from "../kernel/steps.ts";
import { Body } from "./body/body.ts";
import { Swing } from "./chains/swing.ts";
import { evaluate } from "./evaluate.ts";
import { PosedFace } from "./face/posed_face.ts";
import { FadeStack } from "./fade_stack.ts";
import { addOffset, limitChange, type Offset } from "./inertia.ts";
import type { Motion } from "./motion.ts";
import { type CompiledGraph, copyInClips, countGroups } from "./compiled_graph.ts";
import type { PlaybackState } from "./playback_state.ts";
import { Stride } from "./stride.ts";

/** What one instance is playing. All of it is for show: a new one picks up from any request. */
export class Playback implements PlaybackState {
  readonly stacks: FadeStack[];
  readonly parameters: number[];
  readonly stride: Stride;
  readonly body: Body | null;
  readonly #face: PosedFace | null;
  readonly #swing: Swing | null;
  readonly #parameterVelocities: number[];
  offset: Offset | null = null;
  #isNew = true;

  /** `motion` is read afresh for each record, so instances may share one. */
  constructor(readonly graph: CompiledGraph, readonly motion: Motion) {
    const { plan, layers, model } = graph;
    this.stacks = layers.map(() => new FadeStack());
    // As in `BlendWeights`, the -0 has V8 hold them as fractions from the start.
    this.parameters = plan.dampings.map(() => -0);
    this.#parameterVelocities = [...this.parameters];
    this.body = plan.procedural && model.bodyPlan ? new Body(model.bodyPlan) : null;
    this.#face = model.face ? new PosedFace(graph, model.face) : null;
    this.stride = new Stride(this.body !== null);
    this.#swing = plan.chains && model.rigging?.chains ? new Swing(model.rigging.chains) : null;
  }

  dispose(): void {
    this.body?.dispose();
    this.#swing?.dispose();
    this.#endTransition();
  }

  /** Moves on to the record at `at`. */
  advance(packet: Float64Array, at: number): void {
    const { motion, graph: { poses, layers } } = this;
    motion.read(packet, at);
    const playheads = at + HEADER.length;

    let inertialSeconds = 0;
    for (let layer = 0; layer < this.stacks.length; layer++) {
      const stack = this.stacks[layer],
        entry = stack.enter(packet, playheads + layer * PLAYHEAD.length, motion);
      if (!entry) continue;
      inertialSeconds = Math.max(inertialSeconds, stack.inertialSeconds);
      if (entry.state < 0) continue;
      const state = layers[layer].states[entry.state];
      copyInClips(this.graph, layers[layer], state);
      entry.sources.follow(state, this.parameters, null);
    }
    countGroups(this.graph);
    if (inertialSeconds > 0) this.#measureDifference(poses.before);
    this.#advanceClocks(packet, playheads);
    if (inertialSeconds > 0) this.#beginTransition(inertialSeconds);
    for (let layer = 0; layer < this.stacks.length; layer++) {
      if (!this.stacks[layer].isIdle) this.stacks[layer].settle();
    }
    this.#isNew = false;
  }

  /** Poses the instance, whose record is at `at`. The block that it gives is good until the next call. */
  pose(packet: Float64Array, at: number): Float32Array {
    const { model, plan, poses, block, recordLength } = this.graph, { skeleton } = model;
    const coarse = packet[at + HEADER.coarse] === 1 ? this.graph.coarse : null;
    const groups = Math.min(skeleton.layouts.groupCount, (coarse ?? skeleton.layouts).groupCount);
    evaluate(poses.result, this, groups, false);
    if (this.offset) addOffset(poses.result, this.offset, skeleton.layouts.upTo(groups));
    if (this.body) {
      skeleton.beginBlock(block, poses.result);
      this.body.adjust(packet, at + recordLength - BODY.length, this);
      this.#face?.eyes?.follow(packet, at + recordLength - BODY.length, this.motion);
      skeleton.finishBlock(block);
    } else (coarse ?? skeleton).writeBlock(block, poses.result);
    model.rigging?.apply(block, this.#swing, packet, at + chainsAt(plan), this.motion);
    this.#face?.write(packet, at, this.motion);
    return this.#completeBlock();
  }

  /** Adds the bones' globals, as pose_layout.ts has them. */
  #completeBlock(): Float32Array {
    const { graph } = this, { model: { skeleton }, block, bones, plan } = graph;
    const { slotCount, bones: { length: boneCount } } = plan;
    if (boneCount > 0) {
      kernel.gather(block + (slotCount - boneCount) * MATRIX_BYTES, skeleton.globals, bones, boneCount);
    }
    if (graph.blockView.length === 0) {
      graph.blockView = heap.floats.subarray(block >> 2, (block >> 2) + slotCount * SLOT_FLOATS);
    }
    return graph.blockView;
  }

  /** `at` is the record's first playhead. */
  #advanceClocks(packet: Float64Array, at: number): void {
    const { motion } = this, { seconds } = motion;
    for (let layer = 0; layer < this.stacks.length; layer++, at += PLAYHEAD.length) {
      if (!this.stacks[layer].isIdle) this.stacks[layer].advance(packet, at, motion);
    }
    this.#advanceParameters(packet, at);
    if (this.body) this.stride.catchUp(motion);
    if (this.graph.hasBlends) this.#advanceBlends();
    if (this.offset && (this.offset.elapsed += seconds) >= this.offset.duration) this.#endTransition();
  }

  #advanceParameters(packet: Float64Array, at: number): void {
    const { parameters, graph: { dampers } } = this, velocities = this.#parameterVelocities;
    for (let index = 0; index < parameters.length; index++) {
      const damper = dampers[index];
      damper.target = packet[at + index];
      damper.value = parameters[index];
      damper.velocity = velocities[index];
      if (this.#isNew) damper.arrive();
      else damper.advance(this.motion);
      parameters[index] = damper.value;
      velocities[index] = damper.velocity;
    }
  }

  /** The newest gait on the lowest layer that has one drives the phase that all of them share. */
  #advanceBlends(): void {
    const { motion } = this;
    let isDriven = false;
    for (let layer = 0; layer < this.stacks.length; layer++) {
      const { entries, count, isIdle } = this.stacks[layer];
      if (isIdle) continue;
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
    const { model, poses } = this.graph, { whole: layout, groupCount } = model.skeleton.layouts;
    evaluate(out, this, groupCount, true);
    if (this.offset) addOffset(out, this.offset, layout);
    evaluate(poses.result, this, groupCount, false);
    kernel.subtractPose(out, poses.result, layout);
  }

  #endTransition(): void {
    if (this.offset) this.graph.model.offsets.give(this.offset);
    this.offset = null;
  }

  #beginTransition(duration: number): void {
    const { model: { skeleton, offsets }, poses } = this.graph, layout = skeleton.layouts.whole;
    this.#measureDifference(poses.after);
    const offset = this.offset ??= offsets.take();
    kernel.copyPose(offset.position, poses.before, layout);
    kernel.copyPose(offset.change, poses.after, layout);
    kernel.subtractPose(offset.change, poses.before, layout);
    offset.elapsed = offset.frameSeconds = this.motion.seconds;
    offset.duration = duration;
    limitChange(offset, layout);
  }
}

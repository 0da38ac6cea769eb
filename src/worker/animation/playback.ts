import { FOOTFALLS, SLOT_FLOATS } from "../../protocol/pose_layout.ts";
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
import { type CompiledGraph, copyInClips } from "./compiled_graph.ts";
import type { PlaybackState } from "./playback_state.ts";
import { Spring } from "../../math/spring.ts";
import { Stride } from "./stride.ts";

/** What one instance is playing. All of it is for show: a new one picks up from any request. */
export class Playback implements PlaybackState {
  readonly stacks: FadeStack[];
  readonly parameters: Spring[];
  readonly stride: Stride;
  readonly body: Body | null;
  readonly #face: PosedFace | null;
  readonly #swing: Swing | null;
  offset: Offset | null = null;
  #isNew = true;

  /** `motion` is read afresh for each record, so instances may share one. */
  constructor(readonly graph: CompiledGraph, readonly motion: Motion) {
    const { plan, layers, model } = graph;
    this.stacks = layers.map(() => new FadeStack());
    this.parameters = plan.dampings.map((damping) => new Spring(damping));
    this.body = plan.procedural && model.anatomy ? new Body(model, model.anatomy) : null;
    this.#face = model.face ? new PosedFace(graph, model.face) : null;
    this.stride = new Stride(this.body !== null);
    this.#swing = plan.chains && model.rigging?.chains ? new Swing(model.rigging.chains) : null;
  }

  dispose(): void {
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
    const { model, plan, poses, block, recordLength } = this.graph, { skeleton } = model;
    evaluate(poses.result, this, false);
    if (this.offset) addOffset(poses.result, this.offset, skeleton.layout);
    if (this.body) {
      skeleton.beginBlock(block, poses.result);
      this.body.adjust(packet, at + recordLength - BODY.length, this);
      this.#face?.eyes?.follow(packet, at + recordLength - BODY.length, this.motion);
      skeleton.finishBlock(block);
    } else skeleton.writeBlock(block, poses.result);
    model.rigging?.apply(block, this.#swing, packet, at + chainsAt(plan), this.motion);
    this.#face?.write(packet, at, this.motion);
    return this.#completeBlock();
  }

  /** Adds the bones' globals and the footfalls, as pose_layout.ts has them. */
  #completeBlock(): Float32Array {
    const { graph } = this, { model: { skeleton }, block, bones, plan } = graph;
    const { slotCount, bones: { length: boneCount } } = plan;
    if (boneCount > 0) {
      kernel.gather(block + (slotCount - boneCount) * MATRIX_BYTES, skeleton.globals, bones, boneCount);
    }
    if (graph.blockView.length === 0) {
      graph.blockView = heap.floats.subarray(block >> 2, (block >> 2) + slotCount * SLOT_FLOATS);
    }
    if (this.body) graph.blockView.set(this.body.footfalls, FOOTFALLS);
    return graph.blockView;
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
    if (this.body) this.stride.catchUp(motion);
    if (this.graph.hasBlends) this.#advanceBlends();
    if (this.offset && (this.offset.elapsed += seconds) >= this.offset.duration) this.#endTransition();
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

  #endTransition(): void {
    if (this.offset) this.graph.model.offsets.give(this.offset);
    this.offset = null;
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
    limitChange(offset, this.graph.model.skeleton);
  }
}

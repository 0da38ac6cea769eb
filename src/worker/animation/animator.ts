import { FOOTFALLS, PALETTE_START } from "../../protocol/pose_layout.ts";
import { HEADER, PLAYHEAD } from "../../protocol/request_layout.ts";
import { heap } from "../kernel/arena.ts";
import { kernel } from "../kernel/kernel.ts";
import { MATRIX_BYTES } from "../kernel/skeleton.ts";
import { Body } from "./body/body.ts";
import { evaluate, type Playback } from "./evaluate.ts";
import { FadeStack } from "./fade_stack.ts";
import { Footing } from "./footing.ts";
import { addOffset, type Offset } from "./inertia.ts";
import { Motion } from "./motion.ts";
import { packState, type Program } from "./program.ts";
import { Spring } from "./spring.ts";
import { Stride } from "./stride.ts";

/** Both are of the instance in hand. */
const motion = new Motion(), footing = new Footing();

/** What the worker remembers of one instance. All of it is for show: a new one picks up from any request. */
export class Animator implements Playback {
  readonly stacks: FadeStack[];
  readonly parameters: Spring[];
  readonly stride: Stride = new Stride();
  readonly footing: Footing = footing;
  readonly #body: Body | null;
  #offset: Offset | null = null;
  #isNew = true;

  constructor(readonly program: Program) {
    const { blueprint, subject } = program;
    this.stacks = blueprint.layers.map(() => new FadeStack());
    this.parameters = blueprint.dampings.map((damping) => new Spring(damping));
    this.#body = blueprint.procedural && subject.anatomy ? new Body(subject, subject.anatomy) : null;
  }

  /** Answers the record at `at`, a `frame` after the last, by filling the program's block. */
  animate(packet: Float64Array, at: number, frame: { readonly seconds: number }): void {
    const { subject: { skeleton }, poses, block, bones, blueprint, layers } = this.program;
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
    const end = this.#advance(packet, playheads);
    if (inertialSeconds > 0) this.#beginTransition(inertialSeconds);
    for (let layer = 0; layer < this.stacks.length; layer++) this.stacks[layer].settle();

    evaluate(poses.result, this, false);
    if (this.#offset) addOffset(poses.result, this.#offset, skeleton.layout);
    if (this.#body) {
      skeleton.beginGlobals(poses.result);
      this.#body.adjust(packet, end, motion, this);
      skeleton.finishGlobals();
    } else skeleton.computeGlobals(poses.result);

    skeleton.writeBounds(block);
    skeleton.writePalette(block + PALETTE_START * MATRIX_BYTES);
    const boneCount = blueprint.bones.length;
    if (boneCount > 0) {
      kernel.gather(
        block + (blueprint.slotCount - boneCount) * MATRIX_BYTES,
        skeleton.globals,
        bones,
        boneCount,
      );
    }
    if (this.#body) heap.floats.set(this.#body.footfalls, (block >> 2) + FOOTFALLS);
    this.#isNew = false;
  }

  dispose(): void {
    this.program.subject.offsets.give(this.#offset);
    this.#offset = null;
  }

  /** Moves every clock on to this frame, and returns the index after the record's parameters. */
  #advance(packet: Float64Array, at: number): number {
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
    if (this.#offset && (this.#offset.elapsed += seconds) >= this.#offset.duration) this.dispose();
    return at;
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
    if (this.#offset) addOffset(out, this.#offset, layout);
    evaluate(poses.result, this, false);
    kernel.subtractPose(out, poses.result, layout);
  }

  #beginTransition(duration: number): void {
    const { subject: { skeleton: { layout }, offsets }, poses } = this.program;
    this.#measureDifference(poses.after);
    const offset = this.#offset ??= offsets.take();
    kernel.copyPose(offset.position, poses.before, layout);
    kernel.copyPose(offset.change, poses.after, layout);
    kernel.subtractPose(offset.change, poses.before, layout);
    offset.elapsed = offset.frameSeconds = motion.seconds;
    offset.duration = duration;
  }
}

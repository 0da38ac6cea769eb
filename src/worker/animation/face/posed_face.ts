// From the weights that an instance's clips give to the face in its block, as pose_layout.ts has it.
import type { Elapsed } from "../../../math/spring.ts";
import { SLOT_FLOATS } from "../../../protocol/pose_layout.ts";
import { HEADER, UNSET, weightsAt } from "../../../protocol/request_layout.ts";
import { heap } from "../../kernel/arena.ts";
import { faceSlots, PROCEDURAL_PRESETS } from "../../model/face.ts";
import type { ReadyFace } from "../../model/ready_model.ts";
import type { CompiledGraph } from "../compiled_graph.ts";
import { Blink } from "./blink.ts";
import { applyExpressions } from "./expressions.ts";
import { MovingEyes } from "./moving_eyes.ts";

/** A target that is weighted less than this moves nothing that can be seen, and is not drawn. */
const FAINTEST = 1e-5;

export class PosedFace {
  readonly eyes: MovingEyes | null;
  /** Float indices in the heap. */
  readonly #start: number;
  readonly #end: number;
  /** The weights that `eyes.looks` go to, or -1. */
  readonly #looks: number[];
  #blink: Blink | null = null;

  constructor(readonly graph: CompiledGraph, readonly face: ReadyFace) {
    const { block, plan, model } = graph;
    this.#end = (block >> 2) + (plan.slotCount - plan.bones.length) * SLOT_FLOATS;
    this.#start = this.#end - faceSlots(face) * SLOT_FLOATS;
    this.eyes = face.eyes && face.head &&
      new MovingEyes(model.skeleton, face.eyes, face.head, model.eyeBones);
    this.#looks = PROCEDURAL_PRESETS[2].map((look) =>
      face.weights.findIndex(({ node, name }) => node < 0 && name === look)
    );
  }

  /** Call it once the block has its bounds. The instance's record is at `at`. */
  write(packet: Float64Array, at: number, elapsed: Elapsed): void {
    const { face, graph: { model: { skeleton }, result, plan } } = this;
    const { floats } = heap, start = this.#start, count = face.weights.length;
    for (let index = 0; index < count; index++) {
      floats[start + index] = skeleton.readWeight(result, index);
    }
    floats.fill(0, start + count, this.#end);

    if (face.blinks.length > 0) {
      const closed = (this.#blink ??= new Blink(packet[at + HEADER.instance])).advance(elapsed);
      for (const weight of face.blinks) this.#raise(weight, closed);
    }
    for (let look = 0; this.eyes && look < this.#looks.length; look++) {
      this.#raise(this.#looks[look], this.eyes.looks[look]);
    }

    const asked = at + weightsAt(plan), targetCount = count - face.expressions.length;
    this.#hold(packet, asked, targetCount, count);
    applyExpressions(floats, start, face);
    this.#hold(packet, asked, 0, targetCount);
    this.#widenBounds(this.#listTargetsInUse(targetCount));
  }

  #raise(weight: number, least: number): void {
    const at = this.#start + weight;
    if (weight >= 0 && least > 0 && least > heap.floats[at]) heap.floats[at] = least;
  }

  /** Gives the weights from `first` up to `end` whatever the record has set them to. */
  #hold(packet: Float64Array, asked: number, first: number, end: number): void {
    for (let index = first; index < end; index++) {
      if (packet[asked + index] !== UNSET) heap.floats[this.#start + index] = packet[asked + index];
    }
  }

  /** Gives the farthest that they can move a vertex. */
  #listTargetsInUse(targetCount: number): number {
    const { weights, reaches } = this.face, { floats } = heap, lists = this.#start + weights.length;
    let farthest = 0;
    for (let index = 0; index < targetCount;) {
      const first = index;
      let next = first, reach = 0;
      for (; index < targetCount && weights[index].node === weights[first].node; index++) {
        const size = Math.abs(floats[this.#start + index]);
        if (size < FAINTEST) continue;
        floats[lists + next++] = index - first;
        reach += size * reaches[index];
      }
      if (next < index) floats[lists + next] = -1;
      farthest = Math.max(farthest, reach);
    }
    return farthest;
  }

  #widenBounds(margin: number): void {
    const bounds = this.graph.block >> 2;
    for (let axis = 0; axis < 3; axis++) {
      heap.floats[bounds + axis] -= margin;
      heap.floats[bounds + 4 + axis] += margin;
    }
  }
}

import type { Changes } from "../../protocol/messages.ts";
import { FRAME, HEADER } from "../../protocol/request_layout.ts";
import { Animator } from "./animator.ts";
import { Memory } from "./memory.ts";
import { compile } from "./program.ts";
import type { Subject } from "./subject.ts";

/** Every model and instance that the worker holds. */
export class Stage {
  readonly #subjects = new Map<number, Subject>();
  /** By graph. */
  readonly #animators = new Map<number, Animator>();
  readonly #memory = new Memory();
  /** The frame in hand. As an argument, its fraction might be allocated for each instance. */
  readonly #frame = { seconds: 0 };

  add(model: number, subject: Subject): void {
    this.#subjects.set(model, subject);
  }

  change({ graphs = [], droppedGraphs = [], unloaded = [] }: Changes): void {
    for (const id of droppedGraphs) this.#drop(id);
    for (const model of unloaded) this.#unload(model);
    for (const [id, graph] of graphs) {
      this.#animators.set(id, new Animator(compile(this.#subjects.get(graph.model)!, graph)));
    }
  }

  /** Fills `poses` with a block for each of the packet's records. */
  perform(packet: Float64Array, poses: Float32Array): void {
    const memory = this.#memory;
    memory.beginFrame(packet);
    this.#frame.seconds = packet[FRAME.seconds];
    for (let at = FRAME.length, filled = 0; at < packet.length;) {
      const animator = this.#animators.get(packet[at + HEADER.graph] | 0)!;
      const instance = packet[at + HEADER.instance] | 0;
      if (memory.carrySteady(instance, animator, at)) animator.assume(packet, at);
      else {
        if (!memory.recall(instance, animator)) animator.meet();
        animator.advance(packet, at, this.#frame);
        memory.keep(instance, animator, at);
      }
      const block = animator.pose(packet, at);
      poses.set(block, filled);
      filled += block.length;
      at += animator.program.recordLength;
    }
    memory.endFrame();
  }

  #drop(graph: number): void {
    this.#animators.get(graph)?.program.arena.release();
    this.#animators.delete(graph);
  }

  #unload(model: number): void {
    for (const [id, { program }] of this.#animators) {
      if (program.graph.model === model) this.#drop(id);
    }
    this.#subjects.get(model)?.dispose();
    this.#subjects.delete(model);
  }
}

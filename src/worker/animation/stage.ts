import type { FrameRequest } from "../../protocol/messages.ts";
import { SLOT_FLOATS } from "../../protocol/pose_layout.ts";
import { HEADER } from "../../protocol/request_layout.ts";
import { heap } from "../kernel/arena.ts";
import { Animator } from "./animator.ts";
import { compile, type Program } from "./program.ts";
import type { Subject } from "./subject.ts";

interface Troupe {
  program: Program;
  /** A view of the program's block, kept so that copying it out allocates nothing. */
  block: Float32Array;
}

/** Every model and instance that the worker holds. */
export class Stage {
  readonly #subjects = new Map<number, Subject>();
  readonly #troupes = new Map<number, Troupe>();
  readonly #animators = new Map<number, Animator>();

  add(model: number, subject: Subject): void {
    this.#subjects.set(model, subject);
  }

  /** Fills the request's buffer with a block for each of its records. */
  perform(request: FrameRequest): void {
    const { packet, poses, blueprints, removed, unloaded } = request;
    for (const instance of removed) {
      this.#animators.get(instance)?.dispose();
      this.#animators.delete(instance);
    }
    for (const model of unloaded) this.#unload(model);
    for (const [id, blueprint] of blueprints) {
      const program = compile(this.#subjects.get(blueprint.model)!, blueprint);
      this.#troupes.set(id, { program, block: new Float32Array() });
    }

    for (let at = 0, filled = 0; at < packet.length;) {
      const troupe = this.#troupes.get(packet[at + HEADER.blueprint] | 0)!;
      const { program } = troupe;
      const instance = packet[at + HEADER.instance] | 0;
      let animator = this.#animators.get(instance);
      if (!animator) this.#animators.set(instance, animator = new Animator(program));
      animator.animate(packet, at, request);

      // A view is empty once the kernel's memory has grown.
      if (troupe.block.length === 0) {
        const start = program.block >> 2;
        troupe.block = heap.floats.subarray(start, start + program.blueprint.slotCount * SLOT_FLOATS);
      }
      poses.set(troupe.block, filled);
      filled += troupe.block.length;
      at += program.recordLength;
    }
  }

  #unload(model: number): void {
    for (const [id, { program }] of this.#troupes) {
      if (program.blueprint.model === model) this.#troupes.delete(id);
    }
    this.#subjects.get(model)?.dispose();
    this.#subjects.delete(model);
  }
}

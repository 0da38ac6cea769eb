import { BODY, chainsAt, HEADER } from "../../protocol/request_layout.ts";
import { Arena, heap } from "../kernel/arena.ts";
import { type Address, kernel } from "../kernel/kernel.ts";
import { Swing } from "./chains/swing.ts";
import type { CompiledGraph } from "./compiled_graph.ts";
import { PosedFace } from "./face/posed_face.ts";
import { Motion } from "./motion.ts";

/** It is read afresh for each record. */
const motion = new Motion();

/** What is remembered of one instance. Its clocks, fades and body are in the kernel: see kernel/assembly/playback/. */
export class Playback {
  readonly graph: CompiledGraph;
  readonly #arena = new Arena();
  /** A `Playback`, and then a `Body` if its graph has one. */
  readonly #address: Address;
  readonly #face: PosedFace | null;
  readonly #swing: Swing | null;

  constructor(graph: CompiledGraph) {
    const { plan, model } = graph;
    this.graph = graph;
    this.#address = this.#arena.allocate(
      (graph.playbackBytes + (graph.hasBody ? kernel.bodyBytes() : 0)) / 4,
    );
    heap.words[this.#address >> 2] = graph.address;
    this.#face = model.face ? new PosedFace(graph, model.face) : null;
    this.#swing = plan.chains && model.rigging?.chains ? new Swing(model.rigging.chains) : null;
  }

  dispose(): void {
    kernel.forget(this.#address);
    this.#arena.release();
    this.#swing?.dispose();
  }

  /** Moves on to the record at `at`, and gives its block, which is good until the next call. */
  pose(packet: Float64Array, at: number): Float32Array {
    const { graph } = this, { model, plan, result, block } = graph, { skeleton } = model;
    graph.takeRecord(packet, at);
    motion.read(packet, at);
    const coarse = packet[at + HEADER.coarse] === 1 && graph.canBeCoarse ? model.coarse : null;
    const { groupCount } = skeleton.layouts;
    kernel.advance(this.#address, groupCount, Math.min(coarse?.groupCount ?? groupCount, groupCount));

    if (graph.hasBody) {
      const body = graph.recordLength - BODY.length, address = this.#address;
      skeleton.beginBlock(block, result);
      kernel.adjustBody(
        block,
        address + graph.playbackBytes,
        model.bodyPlan!,
        address,
        graph.record + 8 * body,
      );
      this.#face?.eyes?.follow(packet, at + body, motion);
      skeleton.finishBlock(block);
    } else (coarse ?? skeleton).writeBlock(block, result);
    model.rigging?.apply(block, this.#swing, packet, at + chainsAt(plan), motion);
    this.#face?.write(packet, at, motion);
    return graph.completeBlock();
  }
}

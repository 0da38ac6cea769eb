import type { Changes } from "../../protocol/messages.ts";
import { FRAME, HEADER } from "../../protocol/request_layout.ts";
import type { ReadyModel } from "../model/ready_model.ts";
import { compileGraph } from "./compiled_graph.ts";
import { InstanceMemory } from "./instance_memory.ts";
import { Playback } from "./playback.ts";
import { PosableModel } from "./posable_model.ts";

/** Past this, a number's square overflows a pose's floats. */
const LARGEST = 1e18;

/** The posing side of the worker. It holds the models and their graphs, and fills each frame's poses. */
export class FramePoser {
  readonly #models = new Map<number, PosableModel>();
  /** By graph. Its instances take turns in it. */
  readonly #playbacks = new Map<number, Playback>();
  readonly #memory = new InstanceMemory();

  add(id: number, model: ReadyModel): void {
    this.#models.set(id, new PosableModel(model));
  }

  change({ graphs = [], droppedGraphs = [], unloaded = [] }: Changes): void {
    for (const id of droppedGraphs) this.#dropGraph(id);
    for (const id of unloaded) this.#unload(id);
    for (const [id, graph] of graphs) {
      this.#playbacks.set(id, new Playback(compileGraph(this.#models.get(graph.model)!, graph)));
    }
  }

  /** Fills `poses` with a block for each of the packet's records. */
  pose(packet: Float64Array, poses: Float32Array): void {
    zeroUnusableNumbers(packet);
    const memory = this.#memory;
    for (let at = FRAME.length, filled = 0; at < packet.length;) {
      const playback = this.#playbacks.get(packet[at + HEADER.graph] | 0)!;
      const instance = packet[at + HEADER.instance] | 0;
      if (!memory.recall(instance, playback)) playback.reset();
      playback.advance(packet, at);
      memory.keep(instance, playback);
      const block = playback.pose(packet, at);
      poses.set(block, filled);
      filled += block.length;
      at += playback.graph.recordLength;
    }
    memory.endFrame();
  }

  #dropGraph(id: number): void {
    this.#playbacks.get(id)?.graph.arena.release();
    this.#playbacks.delete(id);
  }

  #unload(id: number): void {
    const model = this.#models.get(id);
    if (!model) return;
    for (const [graph, playback] of this.#playbacks) {
      if (playback.graph.model === model) this.#dropGraph(graph);
    }
    this.#memory.forgetModel(model);
    model.dispose();
    this.#models.delete(id);
  }
}

/** One NaN in a spring, a phase or a foot's lock would stay there for good, so none gets that far. */
function zeroUnusableNumbers(packet: Float64Array): void {
  for (let at = 0; at < packet.length; at++) if (!(Math.abs(packet[at]) < LARGEST)) packet[at] = 0;
}

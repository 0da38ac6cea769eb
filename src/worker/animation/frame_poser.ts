import type { Changes } from "../../protocol/messages.ts";
import { FRAME, HEADER } from "../../protocol/request_layout.ts";
import type { ReadyModel } from "../model/ready_model.ts";
import { CompiledGraph } from "./compiled_graph.ts";
import { Playback } from "./playback.ts";
import { PosableModel } from "./posable_model.ts";

/** The posing side of the worker. It holds the models and their graphs, and fills each frame's poses. */
export class FramePoser {
  readonly #models = new Map<number, PosableModel>();
  readonly #graphs = new Map<number, CompiledGraph>();
  /** By instance. */
  readonly #playbacks = new Map<number, Playback>();

  add(id: number, model: ReadyModel): void {
    this.#models.set(id, new PosableModel(model));
  }

  change({ graphs = [], droppedGraphs = [], unloaded = [], tuned }: Changes): void {
    if (tuned) this.#models.get(tuned[0])?.rigging?.chains?.tune(tuned[1]);
    const ofUnloaded = unloaded.flatMap((model) =>
      [...this.#graphs].filter(([, { plan }]) => plan.model === model).map(([id]) => id)
    );
    this.#dropGraphs([...droppedGraphs, ...ofUnloaded]);
    for (const id of unloaded) {
      this.#models.get(id)?.dispose();
      this.#models.delete(id);
    }
    for (const [id, graph] of graphs) {
      this.#graphs.set(id, new CompiledGraph(this.#models.get(graph.model)!, graph));
    }
  }

  /** Fills `poses` with a block for each of the packet's records. */
  pose(packet: Float64Array, poses: Float32Array): void {
    const records = FRAME.length + packet[FRAME.goneCount];
    for (let at: number = FRAME.length; at < records; at++) this.#forget(packet[at] | 0);
    for (let at = records, filled = 0; at < packet.length;) {
      const playback = this.#playbackOf(packet[at + HEADER.instance] | 0, packet[at + HEADER.graph] | 0);
      const block = playback.pose(packet, at);
      poses.set(block, filled);
      filled += block.length;
      at += playback.graph.recordLength;
    }
  }

  #playbackOf(instance: number, graph: number): Playback {
    let playback = this.#playbacks.get(instance);
    if (!playback) {
      this.#playbacks.set(instance, playback = new Playback(this.#graphs.get(graph)!));
    }
    return playback;
  }

  #dropGraphs(ids: number[]): void {
    if (ids.length === 0) return;
    const dropped = new Set(ids.map((id) => this.#graphs.get(id)));
    for (const [instance, { graph }] of this.#playbacks) if (dropped.has(graph)) this.#forget(instance);
    for (const graph of dropped) graph?.arena.release();
    for (const id of ids) this.#graphs.delete(id);
  }

  #forget(instance: number): void {
    this.#playbacks.get(instance)?.dispose();
    this.#playbacks.delete(instance);
  }
}

import type { Graph } from "../protocol/graph.ts";
import type { IndexedGraph } from "../protocol/indexed_graph.ts";
import type { Model } from "../protocol/model.ts";
import { recordLength } from "../protocol/request_layout.ts";
import { graphOfClips, indexGraph, type SpawnOptions } from "./index_graph.ts";
import { createTrack, type Track } from "./playhead.ts";

/** What the instances that were spawned with one model and the same options share. */
export class SharedGraph {
  /** The worker's key for it. */
  id: number;
  indexed: IndexedGraph;
  readonly tracks: Track[];
  readonly parameterNames: string[];
  readonly initialParameters: number[];
  /** By node: its slot in an instance's block, or -1. */
  readonly boneSlots: Int32Array;
  readonly recordLength: number;
  readonly slotCount: number;
  instanceCount = 0;
  isSent = false;
  readonly #options: SpawnOptions;

  /** It throws if the graph names something that the model lacks. */
  constructor(id: number, readonly model: Model, options: SpawnOptions) {
    this.id = id;
    this.#options = { ...options, bones: options.bones?.slice() };
    const graph = this.#declared;
    const { bones, slotCount } = this.indexed = indexGraph(model, graph, options);
    this.recordLength = recordLength(this.indexed);
    this.slotCount = slotCount;
    this.tracks = graph.layers.map((layer) => createTrack(model, layer));
    this.parameterNames = Object.keys(graph.parameters ?? {});
    this.initialParameters = Object.values(graph.parameters ?? {}).map(({ initial = 0 }) => initial);
    this.boneSlots = new Int32Array(model.nodeNames.length).fill(-1);
    bones.forEach((node, index) => this.boneSlots[node] = slotCount - bones.length + index);
  }

  serves(model: Model, { graph, bones, procedural, chains = true }: SpawnOptions): boolean {
    const own = this.#options;
    return model === this.model && graph === own.graph && !procedural === !own.procedural &&
      chains === (own.chains ?? true) && bones?.join("\n") === own.bones?.join("\n");
  }

  /** Indexes it again under a new key, after its model has gained clips. */
  renew(id: number): void {
    const graph = this.#declared;
    this.id = id;
    this.isSent = false;
    this.indexed = indexGraph(this.model, graph, this.#options);
    graph.layers.forEach((layer, index) => Object.assign(this.tracks[index], createTrack(this.model, layer)));
  }

  get #declared(): Graph {
    return withEveryClip(this.#options.graph ?? graphOfClips(this.model), this.model);
  }
}

/** Spells out the states that a layer's `everyClip` stands for. */
function withEveryClip(graph: Graph, { clips }: Model): Graph {
  const layers = graph.layers.map((layer) => {
    if (!layer.everyClip) return layer;
    const states = clips.map(({ name }) => [name, { ...layer.everyClip, clip: name }]);
    return { ...layer, states: { ...Object.fromEntries(states), ...layer.states } };
  });
  return { ...graph, layers };
}

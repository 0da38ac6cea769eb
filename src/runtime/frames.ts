// The runtime's work in each frame: its instances' clocks, the request for their poses, and the reply.
import { requireSeconds } from "../math/finite.ts";
import type { Model } from "../protocol/model.ts";
import { poseFloats } from "../protocol/pose_layout.ts";
import { createPoses, FRAME, packetOf, recordLength } from "../protocol/request_layout.ts";
import type { Connection } from "./connection.ts";
import type { SpawnOptions } from "./index_graph.ts";
import { Instance, type Shown } from "./instance.ts";
import { SharedGraph } from "./shared_graph.ts";

export interface FrameStats {
  /** Of the last reply. */
  workerMs: number;
  bytes: number;
  kernelBytes: number;
  /** Updates that found the last request still unanswered. */
  latePoses: number;
}

export class Frames {
  readonly shown: Shown = { poses: createPoses(FRAME.length, 0), serial: 0 };
  readonly #connection: Pick<Connection, "poll" | "send" | "change">;
  /** The poses that are not being shown. They are detached while a request is out. */
  #spare: Float32Array = new Float32Array();
  /** In rising order of id, which the worker relies on. */
  readonly #instances = new Set<Instance>();
  readonly #graphs = new Set<SharedGraph>();
  #hasUnsentGraphs = false;
  #nextId = 0;
  #packetLength: number = FRAME.length;
  #slotCount = 0;
  #unsentSeconds = 0;
  readonly #waiting: (() => void)[] = [];
  #isAsking = false;
  #latePoses = 0;

  constructor(connection: Pick<Connection, "poll" | "send" | "change">) {
    this.#connection = connection;
  }

  get stats(): FrameStats {
    const packet = packetOf(this.shown.poses);
    return {
      workerMs: packet[FRAME.workerMs],
      bytes: packet.buffer.byteLength,
      kernelBytes: packet[FRAME.kernelBytes],
      latePoses: this.#latePoses,
    };
  }

  spawn(model: Model, options: SpawnOptions): Instance {
    const instance = new Instance(this.#nextId++, this.#share(model, options), this.shown);
    this.#instances.add(instance);
    this.#count(instance, 1);
    return instance;
  }

  remove(instance: Instance): void {
    if (!this.#instances.delete(instance)) return;
    this.#count(instance, -1);
    instance.forgetPose();
  }

  removeAll(model: Model): void {
    for (const instance of this.#instances) if (instance.model === model) this.remove(instance);
  }

  reset(instance: Instance): void {
    instance.id = this.#nextId++;
    if (this.#instances.delete(instance)) this.#instances.add(instance);
  }

  /** Moves a model's instances over to the worker's new copy of it. */
  renew(model: Model): void {
    for (const graph of this.#graphs) if (graph.model === model) graph.renew(this.#nextId++);
    this.#hasUnsentGraphs = true;
    for (const instance of [...this.#instances].filter((instance) => instance.model === model)) {
      for (const playhead of instance.layers) playhead.renew();
      this.reset(instance);
    }
  }

  update(seconds: number): boolean {
    requireSeconds(seconds);
    const errors: unknown[] = [];
    this.#unsentSeconds += seconds;
    for (const { layers } of this.#instances) {
      for (let layer = 0; layer < layers.length; layer++) layers[layer].advance(seconds, errors);
    }
    const isFree = this.#connection.poll();
    if (isFree) this.#send();
    else this.#latePoses++;
    if (errors.length > 0) {
      throw errors.length > 1 ? new AggregateError(errors, String(errors[0])) : errors[0];
    }
    return isFree;
  }

  settled(): Promise<void> {
    return this.#isAsking ? new Promise((resolve) => this.#waiting.push(resolve)) : Promise.resolve();
  }

  receive(poses: Float32Array): void {
    this.#spare = this.shown.poses;
    this.shown.poses = poses;
    this.shown.serial++;
    this.stopWaiting();
  }

  /** The worker is a new one, which knows no graphs and will answer no request that is out. */
  restart(): void {
    for (const graph of this.#graphs) graph.isSent = false;
    this.#hasUnsentGraphs = true;
    this.stopWaiting();
  }

  stopWaiting(): void {
    this.#isAsking = false;
    while (this.#waiting.length > 0) this.#waiting.shift()!();
  }

  #share(model: Model, options: SpawnOptions): SharedGraph {
    for (const graph of this.#graphs) if (graph.serves(model, options)) return graph;
    const graph = new SharedGraph(this.#nextId++, model, options);
    this.#graphs.add(graph);
    this.#hasUnsentGraphs = true;
    return graph;
  }

  /** A graph lasts only as long as its instances, since a caller may make a new one for each. */
  #count({ graph }: Instance, change: number): void {
    this.#packetLength += change * recordLength(graph.indexed);
    this.#slotCount += change * graph.indexed.slotCount;
    graph.instanceCount += change;
    if (graph.instanceCount > 0) return;
    this.#graphs.delete(graph);
    if (graph.isSent) this.#connection.change({ droppedGraphs: [graph.id] });
  }

  #send(): void {
    if (this.#hasUnsentGraphs) this.#sendGraphs();
    const floats = poseFloats(this.#slotCount);
    let poses = this.#spare;
    if (poses.length !== floats || poses.byteOffset !== this.#packetLength * Float64Array.BYTES_PER_ELEMENT) {
      poses = createPoses(this.#packetLength, floats);
    }
    const packet = packetOf(poses);
    packet[FRAME.seconds] = this.#unsentSeconds;
    let at: number = FRAME.length, slot = 0;
    for (const instance of this.#instances) {
      at = instance.pack(packet, at, slot);
      slot += instance.graph.indexed.slotCount;
    }
    this.#isAsking = true;
    this.#connection.send(poses);
    this.#unsentSeconds = 0;
  }

  #sendGraphs(): void {
    const unsent = [...this.#graphs].filter(({ isSent }) => !isSent);
    for (const graph of unsent) graph.isSent = true;
    this.#hasUnsentGraphs = false;
    this.#connection.change({ graphs: unsent.map(({ id, indexed }) => [id, indexed]) });
  }
}

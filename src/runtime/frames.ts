// The runtime's work in each frame: its instances' clocks, the request for their poses, and the reply.
import { requireSeconds } from "../math/finite.ts";
import type { Model } from "../protocol/model.ts";
import { FRAME, LONGEST_PERIOD, packetOf } from "../protocol/request_layout.ts";
import type { Connection } from "./connection.ts";
import { DueList } from "./due_list.ts";
import type { SpawnOptions } from "./index_graph.ts";
import { Instance } from "./instance.ts";
import { Parcels, type Shown } from "./parcels.ts";
import { SharedGraph } from "./shared_graph.ts";

export interface FrameStats {
  /** Of the last reply. */
  workerMs: number;
  bytes: number;
  /** The instances that it posed. */
  posed: number;
  kernelBytes: number;
  /** Updates that found the last request still unanswered. */
  latePoses: number;
}

const NO_IDS: readonly number[] = [];

export class Frames {
  readonly #parcels = new Parcels();
  readonly shown: Shown = this.#parcels;
  readonly #connection: Pick<Connection, "poll" | "send" | "change">;
  readonly #instances = new Set<Instance>();
  readonly #graphs = new Set<SharedGraph>();
  #hasUnsentGraphs = false;
  #nextId = 0;
  #nextGraphId = 0;
  /** By the log of their period. */
  readonly #due = Array.from({ length: Math.log2(LONGEST_PERIOD) + 1 }, (_, log) => new DueList(2 ** log));
  /** Ids that the worker is to forget. */
  readonly #gone: number[] = [];
  #hasTimePassed = false;
  #askedCount = 0;
  #posedCount = 0;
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
      bytes: this.#parcels.latest.reduce((sum, { poses }) => sum + poses.byteOffset + poses.byteLength, 0),
      posed: this.#posedCount,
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
    this.#forget(instance);
    instance.forgetPose();
  }

  removeAll(model: Model): void {
    for (const instance of this.#instances) if (instance.model === model) this.remove(instance);
  }

  reset(instance: Instance): void {
    this.#forget(instance);
    instance.id = this.#nextId++;
  }

  /** Moves a model's instances over to the worker's new copy of it. */
  renew(model: Model): void {
    for (const graph of this.#graphs) if (graph.model === model) graph.renew(this.#nextGraphId++);
    this.#hasUnsentGraphs = true;
    for (const instance of this.#instances) {
      if (instance.model !== model) continue;
      for (const playhead of instance.layers) playhead.renew();
      this.reset(instance);
    }
  }

  update(seconds: number): boolean {
    requireSeconds(seconds);
    const errors: unknown[] = [];
    this.#hasTimePassed ||= seconds > 0;
    for (const instance of this.#instances) instance.advance(seconds, errors);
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

  receive(reply: readonly Float32Array[]): void {
    this.#parcels.receive(reply);
    this.#posedCount = this.#askedCount;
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
    const graph = new SharedGraph(this.#nextGraphId++, model, options);
    this.#graphs.add(graph);
    this.#hasUnsentGraphs = true;
    return graph;
  }

  /** A graph lasts only as long as its instances, since a caller may make a new one for each. */
  #count({ graph }: Instance, change: number): void {
    graph.instanceCount += change;
    if (graph.instanceCount > 0) return;
    this.#graphs.delete(graph);
    if (graph.isSent) this.#connection.change({ droppedGraphs: [graph.id] });
  }

  #forget(instance: Instance): void {
    if (instance.isSent) this.#gone.push(instance.id);
    instance.isSent = false;
  }

  #send(): void {
    if (this.#hasUnsentGraphs) this.#sendGraphs();
    const parcels = this.#parcels, due = this.#due, serial = parcels.serial + 1;
    for (const instance of this.#instances) {
      if (instance.isDue(serial)) due[31 - Math.clz32(instance.period)].add(instance);
    }
    parcels.begin(this.#hasTimePassed);
    this.#askedCount = 0;
    for (const list of due) {
      this.#askedCount += list.count;
      if (list.period === 1) list.pack(parcels, this.#gone);
      else if (list.count > 0) list.pack(parcels, NO_IDS);
    }
    this.#gone.length = 0;
    this.#hasTimePassed = false;
    this.#isAsking = true;
    this.#connection.send(parcels.asked.map(({ poses }) => poses));
  }

  #sendGraphs(): void {
    const unsent = [...this.#graphs].filter(({ isSent }) => !isSent);
    for (const graph of unsent) graph.isSent = true;
    this.#hasUnsentGraphs = false;
    this.#connection.change({ graphs: unsent.map(({ id, indexed }) => [id, indexed]) });
  }
}

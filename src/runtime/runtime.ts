// The main thread's client for the worker.
import type { SpawnOptions } from "./index_graph.ts";
import { Connection, modelsIn, type Progress } from "./connection.ts";
import { decodeImages } from "./decode_images.ts";
import { DEFAULT_LIBRARY } from "./default_library.ts";
import { host } from "./host.ts";
import { Instance, type Shown } from "./instance.ts";
import { type HeroPaths, locate, locateAll, locateHero } from "./locate.ts";
import { requireSimd } from "./require_simd.ts";
import type { LoadedComposite, LoadedHero, LoadedLevel, Loads, WorkerPort } from "../protocol/messages.ts";
import type { ClipInfo, Model } from "../protocol/model.ts";
import { startOnThisThread } from "./same_thread.ts";
import { SharedGraph } from "./shared_graph.ts";
import { poseFloats } from "../protocol/pose_layout.ts";
import { createPoses, FRAME, packetOf, recordLength } from "../protocol/request_layout.ts";
import type { FileTable, Stamps } from "../protocol/source.ts";
import { requireSeconds } from "../math/finite.ts";

export interface RuntimeOptions {
  /**
   * Starts a module worker on "footwork/worker", and is called again if that worker dies. By default the library
   * starts its own.
   */
  worker?: () => Worker;
  /**
   * Loads and poses on the calling thread, with no worker, so that the poses are there when `update` returns. It is
   * for servers and tools: an import then holds the thread up.
   */
  sameThread?: boolean;
  /** Called if no worker can be kept running. By default the error is reported as an uncaught one. */
  onError?: (error: Error) => void;
  /**
   * Called if a worker has been replaced and a model's file can no longer be read. The model has been unloaded, and
   * the others play on. By default the error is logged.
   */
  onModelLost?: (model: Model, error: Error) => void;
}

/** A test's stand-in for a worker needs only a part of one. */
type PortOptions = Omit<RuntimeOptions, "worker"> & { worker?: () => WorkerPort };

export interface LoadOptions {
  /** Where to find each path. Without it, paths are URLs, or on a server paths on the disk too. */
  files?: FileTable;
  /** @internal Of `files`. With them, the worker keeps a hero's parsed files until he is unloaded. */
  stamps?: Stamps;
  onProgress?: Progress;
  /** Adds simpler versions of each mesh, which "footwork/draw" uses for far instances. */
  simplify?: boolean;
}

export interface RuntimeStats {
  /** Of the last reply. */
  workerMs: number;
  bytes: number;
  kernelBytes: number;
  /** Updates that found the last request still unanswered. */
  latePoses: number;
  restarts: number;
}

/**
 * Loads models and poses their instances, in a worker. Nothing here waits for it.
 *
 * @example
 * ```ts ignore
 * const runtime = new Runtime();
 * const hero = runtime.spawn(await runtime.load("hero.glb"));
 * hero.play("Run");
 * // Each frame: draw with hero.skinMatrices(), then
 * runtime.update(seconds);
 * ```
 */
export class Runtime {
  /** @internal Whether a request is answered within `update`. */
  readonly sameThread: boolean;
  readonly #connection: Connection;
  readonly #shown: Shown = { poses: createPoses(FRAME.length, 0), serial: 0 };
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
  #lastAddition: Promise<unknown> = Promise.resolve();

  /** Starts the worker. It throws where there are no workers, or no WebAssembly SIMD. */
  constructor(options?: RuntimeOptions);
  /** @internal */
  constructor(options: PortOptions);
  constructor(options: PortOptions = {}) {
    const { sameThread = false, onError = reportUncaught } = options;
    if (sameThread && options.worker) throw new Error("Expected either `worker` or `sameThread`, found both");
    const { worker = sameThread ? () => startOnThisThread(host.importHandler()) : host.startWorker } =
      options;
    this.sameThread = sameThread;
    const { onModelLost = (_model, error) => console.error(error) } = options;
    requireSimd();
    this.#connection = new Connection(worker, {
      frame: (poses) => this.#receive(poses),
      restarted: () => {
        for (const graph of this.#graphs) graph.isSent = false;
        this.#hasUnsentGraphs = true;
        this.#stopWaiting();
      },
      lost: (model, error) => {
        this.unload(model);
        // What it throws must not keep the other models waiting.
        queueMicrotask(() => onModelLost(model, error));
      },
      failed: (error) => {
        this.#stopWaiting();
        onError(error);
      },
    });
  }

  /** Loads a .glb or .gltf as it is. It rejects with the file's name and the cause. */
  load(path: string | URL, options: LoadOptions = {}): Promise<Model> {
    return this.#load("model", locate(path, options), options);
  }

  /** Loads a character at human size and facing +Z, with its bones, roles and sockets found. */
  loadHero(source: HeroPaths, options: LoadOptions = {}): Promise<LoadedHero> {
    const files = options.files && source.library === DEFAULT_LIBRARY
      ? { ...options.files, [DEFAULT_LIBRARY]: DEFAULT_LIBRARY }
      : options.files;
    return this.#load("hero", locateHero(source, options), { ...options, files });
  }

  /** Loads a static model, with its triangles ready for collision. */
  loadLevel(path: string | URL, options: LoadOptions = {}): Promise<LoadedLevel> {
    return this.#load("level", locate(path, options), options);
  }

  /** Loads a .cvo and the models of its parts, for a `Composite`. */
  loadComposite(path: string | URL, options: LoadOptions = {}): Promise<LoadedComposite> {
    return this.#load("composite", locate(path, options), options);
  }

  /** @internal Makes a hero or a composite of dropped files, by their contents. */
  loadDrop(source: Loads["drop"]["source"], options: LoadOptions): Promise<Loads["drop"]["result"]> {
    const present = { ...source.present, files: locateAll(source.present.files)! };
    return this.#load("drop", { ...source, present }, options);
  }

  /** @internal Makes another engine's meshes ready for collision. */
  buildSolids(solids: Loads["solids"]["source"]): Promise<Loads["solids"]["result"]> {
    return this.#load("solids", solids, {});
  }

  /**
   * Adds the clips of other files to a model, and resolves to them. Its instances and characters can play them from
   * then on. A hero's are retargeted, and fill no role; any other model's go to the nodes that have the same names.
   */
  addClips(model: Model, paths: readonly (string | URL)[], options: LoadOptions = {}): Promise<ClipInfo[]> {
    const added = paths.map((path) => ({ path: locate(path, options), files: locateAll(options.files) }));
    // One at a time, since each builds on the last.
    const result = this.#lastAddition.then(async () => {
      this.#requireLoaded(model);
      const { id, clips } = model;
      await this.#connection.addClips(model, added, options.onProgress, () => this.#renew(model, id));
      return model.clips.filter(({ name }) => !clips.some((clip) => clip.name === name));
    });
    this.#lastAddition = result.catch(() => {});
    return result;
  }

  /** Frees a model, and removes its instances. */
  unload(model: Model): void {
    for (const instance of this.#instances) if (instance.model === model) this.remove(instance);
    this.#connection.unload(model.id);
  }

  /** Adds an instance. It throws if the graph names something that the model lacks. */
  spawn(model: Model, options: SpawnOptions = {}): Instance {
    this.#requireLoaded(model);
    const instance = new Instance(this.#nextId++, this.#share(model, options), this.#shown);
    this.#instances.add(instance);
    this.#count(instance, 1);
    return instance;
  }

  /** Stops posing an instance, for good. */
  remove(instance: Instance): void {
    if (!this.#instances.delete(instance)) return;
    this.#count(instance, -1);
    instance.forgetPose();
  }

  /** @internal Makes the worker forget an instance's fades and planted feet, as after a teleport. */
  reset(instance: Instance): void {
    instance.id = this.#nextId++;
    if (this.#instances.delete(instance)) this.#instances.add(instance);
  }

  /**
   * Moves every playhead on by `seconds`, and asks for the poses at that time. If the last request is still out,
   * it returns false, and the time goes with the next. What an `onEvent` throws is thrown once the frame is done.
   */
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

  /** Resolves once no request is out. A game never needs it; a tool that must see each pose does. */
  settled(): Promise<void> {
    return this.#isAsking ? new Promise((resolve) => this.#waiting.push(resolve)) : Promise.resolve();
  }

  /** @internal Gives the worker the settings that a model's chains have now. */
  tuneChains({ id, rigging }: Model): void {
    if (rigging) this.#connection.change({ tuned: [id, rigging.chains] });
  }

  /** @internal The latest reply, whole. */
  get shown(): Readonly<Shown> {
    return this.#shown;
  }

  /** @internal */
  get stats(): RuntimeStats {
    const packet = packetOf(this.#shown.poses);
    return {
      workerMs: packet[FRAME.workerMs],
      bytes: packet.buffer.byteLength,
      kernelBytes: packet[FRAME.kernelBytes],
      latePoses: this.#latePoses,
      restarts: this.#connection.restarts,
    };
  }

  /** Ends the worker. */
  dispose(): void {
    this.#connection.close(new Error("The runtime has been disposed"));
    this.#stopWaiting();
  }

  async #load<Kind extends keyof Loads>(
    kind: Kind,
    source: Loads[Kind]["source"],
    { files, stamps, simplify, onProgress }: LoadOptions,
  ): Promise<Loads[Kind]["result"]> {
    const load = { kind, source, files: locateAll(files), stamps, simplify };
    const result = await this.#connection.load<Kind>(load, onProgress);
    await Promise.all(modelsIn(result).map(decodeImages));
    return result;
  }

  /** Moves a model's instances over to the worker's new copy of it, and frees the old. */
  #renew(model: Model, oldId: number): void {
    for (const graph of this.#graphs) if (graph.model === model) graph.renew(this.#nextId++);
    this.#hasUnsentGraphs = true;
    for (const instance of [...this.#instances].filter((instance) => instance.model === model)) {
      for (const playhead of instance.layers) playhead.renew();
      this.reset(instance);
    }
    this.#connection.unload(oldId);
  }

  #requireLoaded({ id, file }: Model): void {
    if (this.#connection.has(id)) return;
    throw new Error(`${file}: this model has been unloaded, or was loaded by another Runtime`);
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

  #receive(poses: Float32Array): void {
    this.#spare = this.#shown.poses;
    this.#shown.poses = poses;
    this.#shown.serial++;
    this.#stopWaiting();
  }

  #stopWaiting(): void {
    this.#isAsking = false;
    while (this.#waiting.length > 0) this.#waiting.shift()!();
  }
}

/** As `reportError` does, which Node lacks. */
function reportUncaught(error: Error): void {
  queueMicrotask(() => {
    throw error;
  });
}

// The main thread's client for its workers.
import type { SpawnOptions } from "./index_graph.ts";
import { Connection } from "./connection.ts";
import { DEFAULT_LIBRARY } from "./default_library.ts";
import { Frames, type FrameStats } from "./frames.ts";
import { host } from "./host.ts";
import type { Progress } from "./importer.ts";
import { Loader } from "./loader.ts";
import type { Instance } from "./instance.ts";
import type { Shown } from "./parcels.ts";
import { type HeroPaths, locate, locateAll, locateHero } from "./locate.ts";
import { requireSimd } from "./require_simd.ts";
import type { LoadedComposite, LoadedHero, LoadedLevel, Loads, WorkerPort } from "../protocol/messages.ts";
import type { ClipInfo, Model } from "../protocol/model.ts";
import { startOnThisThread } from "./same_thread.ts";
import type { FileTable, Stamps } from "../protocol/source.ts";

export interface RuntimeOptions {
  /**
   * Starts a module worker on "footwork/worker". It is called for the one that poses, again if that dies, and for one
   * that imports while there are loads. By default the library starts its own.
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
   * Called if the pose worker cannot take a model in, as when memory has run out. The model has been unloaded, and
   * the others play on. By default the error is logged.
   */
  onModelLost?: (model: Model, error: Error) => void;
}

/** A test's stand-in for a worker needs only a part of one. */
type PortOptions = Omit<RuntimeOptions, "worker"> & { worker?: () => WorkerPort };

export interface LoadOptions {
  /** Where to find each path. Without it, paths are URLs, or on a server paths on the disk too. */
  files?: FileTable;
  /** @internal Of `files`. With them, a hero's parsed files are kept until he is unloaded. */
  stamps?: Stamps;
  onProgress?: Progress;
  /** Adds simpler versions of each mesh, which "footwork/draw" uses for far instances. */
  simplify?: boolean;
}

export interface RuntimeStats extends FrameStats {
  restarts: number;
}

/**
 * Loads models and poses their instances, each in a worker of its own. Nothing here waits for either.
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
  readonly #loader: Loader;
  readonly #frames: Frames;
  #lastAddition: Promise<unknown> = Promise.resolve();

  /** Starts the pose worker. It throws where there are no workers, or no WebAssembly SIMD. */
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
      frame: (poses) => this.#frames.receive(poses),
      restarted: () => this.#frames.restart(),
      lost: (id, cause) => {
        const model = this.#loader.get(id);
        if (!model) return;
        this.unload(model);
        onModelLost(model, new Error(`${model.file}: cannot be posed: ${cause}`));
      },
      failed: (error) => {
        this.#frames.stopWaiting();
        onError(error);
      },
    });
    this.#loader = new Loader(this.#connection);
    this.#frames = new Frames(this.#connection);
  }

  /** Loads a model as it is. It rejects with the file's name and the cause. */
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
      const { clips } = model;
      await this.#loader.addClips(model, added, options.onProgress, () => this.#frames.renew(model));
      return model.clips.filter(({ name }) => !clips.some((clip) => clip.name === name));
    });
    this.#lastAddition = result.catch(() => {});
    return result;
  }

  /** Frees a model, and removes its instances. */
  unload(model: Model): void {
    this.#frames.removeAll(model);
    this.#loader.unload(model.id);
  }

  /** Adds an instance. It throws if the graph names something that the model lacks. */
  spawn(model: Model, options: SpawnOptions = {}): Instance {
    this.#requireLoaded(model);
    return this.#frames.spawn(model, options);
  }

  /** Stops posing an instance, for good. */
  remove(instance: Instance): void {
    this.#frames.remove(instance);
  }

  /** @internal Makes the worker forget an instance's fades and planted feet, as after a teleport. */
  reset(instance: Instance): void {
    this.#frames.reset(instance);
  }

  /**
   * Moves every playhead on by `seconds`, and asks for the poses at that time. If the last request is still out,
   * it returns false, and the time goes with the next. What an `onEvent` throws is thrown once the frame is done.
   */
  update(seconds: number): boolean {
    return this.#frames.update(seconds);
  }

  /** Resolves once no request is out. A game never needs it; a tool that must see each pose does. */
  settled(): Promise<void> {
    return this.#frames.settled();
  }

  /** @internal Gives the worker the settings that a model's chains have now. */
  tuneChains({ id, rigging }: Model): void {
    if (rigging) this.#connection.change({ tuned: [id, rigging.chains] });
  }

  /** @internal Every instance's latest pose. */
  get shown(): Shown {
    return this.#frames.shown;
  }

  /** @internal */
  get stats(): RuntimeStats {
    return { ...this.#frames.stats, restarts: this.#connection.restarts };
  }

  /** Ends the workers. */
  dispose(): void {
    this.#connection.close(new Error("The runtime has been disposed"));
    this.#frames.stopWaiting();
  }

  async #load<Kind extends keyof Loads>(
    kind: Kind,
    source: Loads[Kind]["source"],
    { files, stamps, simplify, onProgress }: LoadOptions,
  ): Promise<Loads[Kind]["result"]> {
    return await this.#loader.load<Kind>(
      { kind, source, files: locateAll(files), stamps, simplify },
      onProgress,
    );
  }

  #requireLoaded({ id, file }: Model): void {
    if (this.#loader.get(id)) return;
    throw new Error(`${file}: this model has been unloaded, or was loaded by another Runtime`);
  }
}

/** As `reportError` does, which Node lacks. */
function reportUncaught(error: Error): void {
  queueMicrotask(() => {
    throw error;
  });
}

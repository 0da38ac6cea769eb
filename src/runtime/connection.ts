// Keeps a worker alive. If it dies or goes silent, another is started and given the same models.
import {
  type Changes,
  frameMessage,
  IDS_PER_LOAD,
  isFrame,
  type LoadRequest,
  type Loads,
  parcelsIn,
  type Reply,
  type WorkerPort,
} from "../protocol/messages.ts";
import type { Model } from "../protocol/model.ts";
import { Watchdog } from "./watchdog.ts";

export type Progress = (loadedBytes: number, totalBytes: number) => void;

export interface ConnectionListeners {
  frame(reply: Float32Array[]): void;
  /** The worker's memory, and any request on its way, are gone. */
  restarted(): void;
  /** A new worker could not be given this model again. It is to be unloaded. */
  lost(model: Model, error: Error): void;
  /** No worker can be kept running. */
  failed(error: Error): void;
}

type Result = Loads[keyof Loads]["result"];

interface Pending {
  request: LoadRequest;
  resolve(result: Result): void;
  reject(error: Error): void;
  progress?: Progress;
  /** What becomes of it when its worker is replaced. A load gets a second try only after silence. */
  kind: "first" | "retry" | "restore";
}

/** Workers in a row that may die without answering a frame. */
const MOST_RESTARTS = 3;

/** Counted over every runtime, so that one never takes another's model for its own. */
let loadCount = 0;

export class Connection {
  restarts = 0;
  #worker: WorkerPort;
  readonly #pending = new Map<number, Pending>();
  /** By id: each live model, and the request that gave it. */
  readonly #origins = new Map<number, { model: Model; request: LoadRequest }>();
  readonly #watchdog = new Watchdog({
    ping: () => this.#worker.postMessage({ type: "ping" }, []),
    silent: () => this.#restart("it stopped answering", true),
  });
  #inFlight = false;
  #restoring = 0;
  #fruitlessRestarts = 0;
  #failure: Error | null = null;

  constructor(readonly createWorker: () => WorkerPort, readonly on: ConnectionListeners) {
    this.#worker = this.#start();
  }

  /** Whether a frame may be sent. Call it each frame: it is also what notices a silent worker. */
  poll(): boolean {
    if (this.#inFlight) this.#watchdog.frameIsLate();
    return !this.#inFlight && this.#restoring === 0 && !this.#failure;
  }

  change(changes: Omit<Changes, "type">): void {
    if (!this.#failure) this.#worker.postMessage({ type: "changes", ...changes }, []);
  }

  send(parcels: Float32Array[]): void {
    this.#inFlight = true;
    this.#worker.postMessage(...frameMessage(parcels));
  }

  async load<Kind extends keyof Loads>(
    load: { kind: Kind; source: Loads[Kind]["source"] } & Pick<LoadRequest, "files" | "stamps" | "simplify">,
    progress?: Progress,
  ): Promise<Loads[Kind]["result"]> {
    const request = { ...load, type: "load", id: loadCount++ * IDS_PER_LOAD } as LoadRequest;
    const result = await this.#request(request, "first", progress);
    for (const model of modelsIn(result)) this.#origins.set(model.id, { model, request });
    return result as Loads[Kind]["result"];
  }

  /**
   * Loads a model again with more files of clips, and gives it its new id and clips. `changed` is called at that
   * moment, before any frame, and is to unload the old id.
   */
  async addClips(
    model: Model,
    added: NonNullable<LoadRequest["addedClips"]>,
    progress: Progress | undefined,
    changed: () => void,
  ): Promise<void> {
    const { request: origin } = this.#origins.get(model.id)!;
    if (model.id !== origin.id || (origin.kind !== "model" && origin.kind !== "hero")) {
      throw new Error(`${model.file}: clips can be added only to the model of a load or a loadHero`);
    }
    const id = loadCount++ * IDS_PER_LOAD, addedClips = [...origin.addedClips ?? [], ...added];
    const request = { ...origin, id, addedClips, restore: [id] };
    const [again] = modelsIn(await this.#request(request, "first", progress));
    if (!this.has(model.id) || !hasSameNodes(model, again)) {
      this.change({ unloaded: [id] });
      throw new Error(`${model.file}: it was unloaded, or its file changed, before its clips could be added`);
    }
    Object.assign(model, {
      id,
      clips: again.clips,
      warnings: [...new Set([...model.warnings, ...again.warnings])],
    });
    this.#origins.set(id, { model, request });
    changed();
  }

  has(model: number): boolean {
    return this.#origins.has(model);
  }

  unload(model: number): void {
    if (this.#origins.delete(model)) this.change({ unloaded: [model] });
  }

  close(error: Error): void {
    this.#failure ??= error;
    for (const pending of this.#stop()) refuse(pending, error.message);
  }

  #start(): WorkerPort {
    const worker = this.createWorker();
    worker.onmessage = ({ data }) => this.#receive(data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.#restart(event.message || "its script could not be loaded", false);
    };
    this.#watchdog.meet();
    return worker;
  }

  /** Ends the worker, and gives the callers' loads that it had not finished. */
  #stop(): Pending[] {
    const unfinished = [...this.#pending.values()].filter(({ kind }) => kind !== "restore");
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#pending.clear();
    this.#inFlight = this.#watchdog.isLoading = false;
    return unfinished;
  }

  #request(request: LoadRequest, kind: Pending["kind"], progress?: Progress): Promise<Result> {
    if (this.#failure) return Promise.reject(this.#failure);
    return new Promise((resolve, reject) => this.#post({ request, kind, resolve, reject, progress }));
  }

  #post(pending: Pending): void {
    this.#worker.postMessage(pending.request, []);
    this.#pending.set(pending.request.id, pending);
    this.#watchdog.isLoading = true;
  }

  #receive(reply: Reply): void {
    this.#watchdog.heard();
    if (isFrame(reply)) {
      this.#inFlight = false;
      this.#fruitlessRestarts = 0;
      return this.on.frame(parcelsIn(reply));
    }
    if (reply.type === "ping") return;
    const pending = this.#pending.get(reply.id);
    if (!pending) return;
    if (reply.type === "progress") return pending.progress?.(reply.loadedBytes, reply.totalBytes);
    this.#pending.delete(reply.id);
    this.#watchdog.isLoading = this.#pending.size > 0;
    if (reply.type === "loaded") pending.resolve(reply.result);
    else pending.reject(new Error(reply.message));
  }

  #restart(cause: string, wasSilent: boolean): void {
    const reason = `The animation worker failed: ${cause}`;
    if (++this.#fruitlessRestarts > MOST_RESTARTS) {
      const error = new Error(reason);
      this.close(error);
      return this.on.failed(error);
    }
    const unfinished = this.#stop();
    this.restarts++;
    this.#worker = this.#start();
    this.on.restarted();

    const requests = new Set([...this.#origins.values()].map(({ request }) => request));
    this.#restoring = requests.size;
    for (const request of requests) void this.#restore(request);
    for (const pending of unfinished) {
      if (wasSilent && pending.kind === "first") this.#post({ ...pending, kind: "retry" });
      else refuse(pending, reason);
    }
  }

  /** Gives the new worker the models of one load. Those that cannot be had again cost the others nothing. */
  async #restore(origin: LoadRequest): Promise<void> {
    const wanted = [...this.#origins.values()].filter(({ request }) => request === origin).map(({ model }) =>
      model
    );
    const restore = wanted.map(({ id }) => id);
    const found = await this.#request({ ...origin, restore }, "restore").then(
      modelsIn,
      (error: Error) => error,
    );
    for (const model of wanted) {
      const again = found instanceof Error ? undefined : found.find(({ id }) => id === model.id);
      if (!this.has(model.id)) this.change({ unloaded: [model.id] });
      else if (!again || !hasSameNodes(model, again) || again.clips.length !== model.clips.length) {
        this.on.lost(
          model,
          found instanceof Error ? found : new Error(`${model.file}: it has changed since it was loaded`),
        );
      }
    }
    this.#restoring--;
  }
}

/** The models that a load gave, in the order of their ids. */
export function modelsIn(result: Result): Model[] {
  if ("models" in result) return result.models;
  if ("nodeNames" in result) return [result];
  if (!("model" in result)) return [];
  return "sword" in result && result.sword ? [result.model, result.sword.model] : [result.model];
}

function hasSameNodes(a: Model, b: Model): boolean {
  return a.paletteSize === b.paletteSize && a.nodeNames.join("\n") === b.nodeNames.join("\n");
}

function refuse({ request: { source }, reject }: Pending, reason: string): void {
  reject(new Error(`${typeof source === "string" ? source : source.paths[0]}: ${reason}`));
}

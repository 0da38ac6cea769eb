// Keeps a worker alive. If it dies or goes silent, another is started and given the same models.
import {
  type Changes,
  IDS_PER_LOAD,
  type LoadRequest,
  type Loads,
  type Reply,
  type WorkerPort,
} from "../protocol/messages.ts";

export type Progress = (loadedBytes: number, totalBytes: number) => void;

export interface ConnectionListeners {
  frame(reply: Float32Array): void;
  /** The worker's memory, and any request on its way, are gone. */
  restarted(): void;
  /** No worker can be kept running. */
  failed(error: Error): void;
}

interface Pending {
  request: LoadRequest;
  resolve(result: unknown): void;
  reject(error: Error): void;
  progress?: Progress;
}

/** Workers in a row that may die without answering a frame. */
const MOST_RESTARTS = 3;
/** A worker is taken for dead once a reply is this late, and this many frames have asked after it. */
const SILENT_MS = 3000, SILENT_FRAMES = 5;

/** Counted over every runtime, so that one never takes another's model for its own. */
let loadCount = 0;

export class Connection {
  restarts = 0;
  #worker: WorkerPort;
  readonly #pending = new Map<number, Pending>();
  /** The request that gave each live model. */
  readonly #origins = new Map<number, LoadRequest>();
  #inFlight = false;
  #restoring = 0;
  #lateSince = 0;
  #framesWaited = 0;
  #fruitlessRestarts = 0;
  #failure: Error | null = null;

  constructor(readonly createWorker: () => WorkerPort, readonly on: ConnectionListeners) {
    this.#worker = this.#start();
  }

  /** Whether a frame may be sent. Call it each frame: it is also what notices a silent worker. */
  poll(): boolean {
    if (this.#inFlight) this.#wait();
    return !this.#inFlight && this.#restoring === 0 && !this.#failure;
  }

  change(changes: Omit<Changes, "type">): void {
    if (!this.#failure) this.#worker.postMessage({ type: "changes", ...changes }, []);
  }

  send(poses: Float32Array): void {
    this.#inFlight = true;
    this.#framesWaited = 0;
    this.#worker.postMessage(poses, [poses.buffer]);
  }

  async load<Kind extends keyof Loads>(
    load: { kind: Kind; source: Loads[Kind]["source"] } & Pick<LoadRequest, "files" | "simplify">,
    modelsOf: (result: Loads[Kind]["result"]) => { id: number }[],
    progress?: Progress,
  ): Promise<Loads[Kind]["result"]> {
    const request = { ...load, type: "load", id: loadCount++ * IDS_PER_LOAD } as LoadRequest;
    const result = await this.#request(request, progress) as Loads[Kind]["result"];
    for (const { id } of modelsOf(result)) this.#origins.set(id, request);
    return result;
  }

  has(model: number): boolean {
    return this.#origins.has(model);
  }

  unload(model: number): void {
    if (this.#origins.delete(model)) this.change({ unloaded: [model] });
  }

  close(error: Error): void {
    this.#failure ??= error;
    this.#inFlight = false;
    this.#stop(error.message);
  }

  /** Only a late frame reads the clock, which is a slow call. A worker that is loading is busy, and not silent. */
  #wait(): void {
    const now = performance.now();
    if (this.#framesWaited++ === 0 || this.#pending.size > 0) this.#lateSince = now;
    if (this.#framesWaited >= SILENT_FRAMES && now - this.#lateSince > SILENT_MS) {
      this.#restart("it stopped answering");
    }
  }

  #start(): WorkerPort {
    const worker = this.createWorker();
    worker.onmessage = ({ data }) => this.#receive(data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.#restart(event.message || "its script could not be loaded");
    };
    return worker;
  }

  #stop(reason: string): void {
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    for (const { request: { source, restore }, reject } of this.#pending.values()) {
      if (!restore) reject(new Error(`${typeof source === "string" ? source : source.paths[0]}: ${reason}`));
    }
    this.#pending.clear();
  }

  #request(request: LoadRequest, progress?: Progress): Promise<unknown> {
    if (this.#failure) return Promise.reject(this.#failure);
    return new Promise((resolve, reject) => {
      this.#worker.postMessage(request, []);
      this.#pending.set(request.id, { request, resolve, reject, progress });
    });
  }

  #receive(reply: Reply): void {
    if (reply instanceof Float32Array) {
      this.#inFlight = false;
      this.#fruitlessRestarts = 0;
      return this.on.frame(reply);
    }
    const pending = this.#pending.get(reply.id)!;
    if (reply.type === "progress") return pending.progress?.(reply.loadedBytes, reply.totalBytes);
    this.#pending.delete(reply.id);
    if (reply.type === "loaded") pending.resolve(reply.result);
    else pending.reject(new Error(reply.message));
  }

  #restart(cause: string): void {
    const reason = `The animation worker failed: ${cause}`;
    if (++this.#fruitlessRestarts > MOST_RESTARTS) return this.#fail(new Error(reason));
    this.#stop(reason);
    this.restarts++;
    this.#inFlight = false;
    this.#worker = this.#start();
    this.on.restarted();

    const requests = new Set(this.#origins.values());
    this.#restoring = requests.size;
    for (const request of requests) {
      const restore = [...this.#origins].filter(([, origin]) => origin === request).map(([model]) => model);
      this.#request({ ...request, restore }).then(() => this.#restoring--, (error) => this.#fail(error));
    }
  }

  #fail(error: Error): void {
    this.close(error);
    this.on.failed(error);
  }
}

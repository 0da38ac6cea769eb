// Keeps a pose worker alive. If it dies or goes silent, another is started and given the same models.
import {
  type Changes,
  frameMessage,
  isFrame,
  parcelsIn,
  type Reply,
  type WorkerPort,
} from "../protocol/messages.ts";
import { Importer } from "./importer.ts";
import { Relay } from "./relay.ts";
import { FrameWatchdog } from "./watchdog.ts";
import { attach, detach, failure } from "./worker_port.ts";

export interface ConnectionListeners {
  frame(reply: Float32Array[]): void;
  /** The worker's memory, and any request on its way, are gone. */
  restarted(): void;
  /** The worker could not take this model in. It is to be unloaded. */
  lost(model: number, cause: string): void;
  /** No worker can be kept running. */
  failed(error: Error): void;
}

/** Workers in a row that may die without answering a frame. */
const MOST_RESTARTS = 3;

export class Connection {
  restarts = 0;
  readonly importer: Importer = new Importer(() => this.#createImportWorker());
  #worker: WorkerPort;
  /** The importer's way to the pose worker, if `createWorker` has only that one to give. */
  #shared: Relay | null = null;
  /** By id: each live model, as the importer made it ready. */
  readonly #models = new Map<number, ArrayBuffer>();
  readonly #watchdog = new FrameWatchdog();
  #inFlight = false;
  #fruitlessRestarts = 0;
  #isClosed = false;

  constructor(readonly createWorker: () => WorkerPort, readonly on: ConnectionListeners) {
    this.#worker = this.#start();
  }

  /** Whether a frame may be sent. Call it each frame: it is also what notices a silent worker. */
  poll(): boolean {
    if (this.#inFlight && !(this.#shared && this.importer.isBusy) && this.#watchdog.givesUp()) {
      this.#restart("it stopped answering");
    }
    return !this.#inFlight && !this.#isClosed;
  }

  change(changes: Omit<Changes, "type">): void {
    if (!this.#isClosed) this.#worker.postMessage({ type: "changes", ...changes }, []);
  }

  send(parcels: Float32Array[]): void {
    this.#inFlight = true;
    this.#worker.postMessage(...frameMessage(parcels));
  }

  /** Gives a ready model to this worker, and to any that takes its place. */
  add(model: number, ready: ArrayBuffer): void {
    this.#models.set(model, ready);
    this.change({ models: new Map([[model, ready]]) });
  }

  unload(model: number): void {
    if (this.#models.delete(model)) this.change({ unloaded: [model] });
  }

  close(error: Error): void {
    this.#isClosed = true;
    this.#models.clear();
    this.importer.close(error);
    this.#stop();
  }

  #start(): WorkerPort {
    const worker = attach(
      this.createWorker(),
      (reply) => this.#receive(reply),
      (cause) => this.#restart(cause),
    );
    this.#watchdog.meet();
    // Even if there are none, since it is what sends the worker for the code that poses. A relay holds the
    // message until its worker has started, so it must not be the map that later models are added to.
    worker.postMessage({ type: "changes", models: new Map(this.#models) }, []);
    return worker;
  }

  #stop(): void {
    detach(this.#worker);
    this.#inFlight = false;
  }

  #createImportWorker(): WorkerPort {
    const worker = this.createWorker();
    if (worker !== this.#worker) return worker;
    return this.#shared = new Relay(() =>
      Promise.resolve({ postMessage: worker.postMessage.bind(worker), terminate(): void {} })
    );
  }

  #receive(reply: Reply): void {
    this.#watchdog.heard();
    if (isFrame(reply)) {
      this.#inFlight = false;
      this.#fruitlessRestarts = 0;
      this.on.frame(parcelsIn(reply));
    } else if (reply.type === "lost") this.on.lost(reply.id, reply.message);
    else this.#shared?.reply(reply);
  }

  #restart(cause: string): void {
    if (++this.#fruitlessRestarts > MOST_RESTARTS) {
      const error = new Error(failure(cause));
      this.close(error);
      return this.on.failed(error);
    }
    this.#stop();
    this.#shared?.fail(cause);
    this.#shared = null;
    this.restarts++;
    this.#worker = this.#start();
    this.on.restarted();
  }
}

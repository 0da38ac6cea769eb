// The import worker. It is started for a load and ended when it is idle, and its faults cost only its loads.
import { isFrame, type Loaded, type LoadRequest, type Reply, type WorkerPort } from "../protocol/messages.ts";
import { LoadWatchdog } from "./watchdog.ts";
import { attach, detach, failure } from "./worker_port.ts";

export type Progress = (loadedBytes: number, totalBytes: number) => void;

interface Pending {
  request: LoadRequest;
  resolve(loaded: Loaded): void;
  reject(error: Error): void;
  progress?: Progress;
  /** A load gets a second try after silence, and none after a crash. */
  isRetry?: boolean;
}

export class Importer {
  #worker: WorkerPort | null = null;
  readonly #pending = new Map<number, Pending>();
  readonly #watchdog = new LoadWatchdog({
    ping: () => this.#worker!.postMessage({ type: "ping" }, []),
    silent: () => this.#retry(),
  });
  #failure: Error | null = null;

  constructor(readonly createWorker: () => WorkerPort) {}

  get isBusy(): boolean {
    return this.#pending.size > 0;
  }

  load(request: LoadRequest, progress?: Progress): Promise<Loaded> {
    if (this.#failure) return Promise.reject(this.#failure);
    return new Promise((resolve, reject) => this.#post({ request, resolve, reject, progress }));
  }

  close(error: Error): void {
    this.#failure ??= error;
    this.#refuseAll(error.message);
  }

  #post(pending: Pending): void {
    try {
      this.#worker ??= attach(
        this.createWorker(),
        (reply) => this.#receive(reply),
        (cause) => this.#refuseAll(failure(cause)),
      );
      this.#worker.postMessage(pending.request, []);
    } catch (error) {
      return refuse(pending, error instanceof Error ? error.message : String(error));
    }
    this.#pending.set(pending.request.id, pending);
    this.#watchdog.isLoading = true;
  }

  #receive(reply: Reply): void {
    this.#watchdog.heard();
    if (isFrame(reply) || reply.type === "ping" || reply.type === "lost") return;
    if (reply.type === "idle") {
      if (!this.isBusy) this.#stop();
      return;
    }
    const pending = this.#pending.get(reply.id);
    if (!pending) return;
    if (reply.type === "progress") return pending.progress?.(reply.loadedBytes, reply.totalBytes);
    this.#pending.delete(reply.id);
    this.#watchdog.isLoading = this.isBusy;
    if (reply.type === "loaded") pending.resolve(reply);
    else pending.reject(new Error(reply.message));
  }

  #retry(): void {
    for (const pending of this.#stop()) {
      if (pending.isRetry) refuse(pending, failure("it stopped answering"));
      else this.#post({ ...pending, isRetry: true });
    }
  }

  #refuseAll(reason: string): void {
    for (const pending of this.#stop()) refuse(pending, reason);
  }

  /** Ends the worker, and gives the loads that it had not finished. */
  #stop(): Pending[] {
    const unfinished = [...this.#pending.values()];
    if (this.#worker) detach(this.#worker);
    this.#worker = null;
    this.#pending.clear();
    this.#watchdog.isLoading = false;
    return unfinished;
  }
}

function refuse({ request: { source }, reject }: Pending, reason: string): void {
  reject(new Error(`${typeof source === "string" ? source : source.paths[0]}: ${reason}`));
}

// Runs in the page, before its own scripts. It can stop the page's frames, and then give them one at a time.

export interface PageClock {
  /** Resolves once the page is waiting for a frame. */
  stop(): Promise<void>;
  /** Gives the page `count` frames of `seconds` each, and waits for the worker's poses after each. */
  run(count: number, seconds: number): Promise<void>;
}

/** Playwright sends this function as text, so it can use nothing from outside itself. */
export function installPageClock(): void {
  const requestFrame = requestAnimationFrame.bind(globalThis);
  const waiting: FrameRequestCallback[] = [];
  let onWaiting: (() => void) | undefined;
  let now = 0;
  globalThis.requestAnimationFrame = (callback) => {
    if (!onWaiting) return requestFrame((time) => callback(now = time));
    onWaiting();
    return waiting.push(callback);
  };

  let answered: Promise<unknown> | undefined;
  globalThis.Worker = class extends Worker {
    override postMessage(message: unknown, transfer?: Transferable[] | StructuredSerializeOptions): void {
      answered = new Promise((resolve) => this.addEventListener("message", resolve, { once: true }));
      super.postMessage(message, transfer as Transferable[]);
    }
  };

  const pageClock: PageClock = {
    stop: () => new Promise((resolve) => onWaiting = resolve),
    async run(count, seconds): Promise<void> {
      for (let frame = 0; frame < count; frame++) {
        now += seconds * 1000;
        for (const callback of waiting.splice(0)) callback(now);
        await answered;
      }
    },
  };
  Object.assign(globalThis, { pageClock });
}

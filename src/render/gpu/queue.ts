// Some calls block until the GPU has done every frame that is queued, which in software can take seconds.
import { nextTask } from "./owned.ts";

/** A GPU that takes longer than a frame over its queue has fallen behind. */
const BEHIND_MS = 1000 / 60;

export class Queue {
  #drains = 0;

  constructor(readonly gl: WebGL2RenderingContext) {}

  /** Whether frames should be left undrawn for now. */
  get isDraining(): boolean {
    return this.#drains > 0;
  }

  /** Waits between tasks for the queue to run dry, for as long as `isWanted` says, and keeps it dry for `work`. */
  async drain(isWanted: () => boolean, work?: () => Promise<void>): Promise<void> {
    this.#drains++;
    try {
      await this.#finish(isWanted);
      await work?.();
    } finally {
      this.#drains--;
    }
  }

  /** Waits until a call would not block for long. Frames are left undrawn only if the GPU has fallen behind. */
  async catchUp(isWanted: () => boolean): Promise<void> {
    const until = performance.now() + BEHIND_MS;
    if (!await this.#finish(() => isWanted() && performance.now() < until)) await this.drain(isWanted);
  }

  /** Whether the GPU does what is queued now while that `isWanted`. */
  async #finish(isWanted: () => boolean): Promise<boolean> {
    const { gl } = this;
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    try {
      for (await nextTask(); isWanted(); await nextTask()) {
        if (gl.getSyncParameter(fence!, gl.SYNC_STATUS) === gl.SIGNALED) return true;
      }
      return false;
    } finally {
      gl.deleteSync(fence);
    }
  }
}

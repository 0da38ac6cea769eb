// Some calls block until the GPU has done every frame that is queued, which in software can take seconds.
import { nextTask } from "./owned.ts";

export class Queue {
  #drains = 0;

  constructor(readonly gl: WebGL2RenderingContext) {}

  /** Whether frames should be left undrawn for now. */
  get isDraining(): boolean {
    return this.#drains > 0;
  }

  /** Waits between tasks for the queue to run dry, for as long as `isWanted` says, and keeps it dry for `work`. */
  async drain(isWanted: () => boolean, work?: () => Promise<void>): Promise<void> {
    const { gl } = this;
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    this.#drains++;
    try {
      do await nextTask(); while (isWanted() && gl.getSyncParameter(fence!, gl.SYNC_STATUS) !== gl.SIGNALED);
      await work?.();
    } finally {
      this.#drains--;
      gl.deleteSync(fence);
    }
  }
}

// Times each frame's work on the GPU, where the browser allows it. Results come a few frames late, and none is waited for.
import { FRAMES_KEPT } from "./frame_log.ts";

/** The part of EXT_disjoint_timer_query_webgl2 that is used. */
interface TimerExtension {
  readonly TIME_ELAPSED_EXT: GLenum;
  readonly GPU_DISJOINT_EXT: GLenum;
}

/** While so many frames are unanswered, no more are timed. */
const MOST_PENDING = 8;

export class GpuTimer {
  /** In milliseconds, oldest first. */
  readonly times: number[] = [];
  /** `undefined` until it is asked for, which it must be again once a lost context is restored. */
  #extension: TimerExtension | null | undefined;
  /** Oldest first. */
  readonly #pending: WebGLQuery[] = [];
  #isTiming = false;
  readonly #forget = (): void => {
    this.#extension = undefined;
    this.#pending.length = 0;
    this.#isTiming = false;
  };

  constructor(readonly gl: WebGL2RenderingContext) {
    gl.canvas.addEventListener("webglcontextlost", this.#forget);
  }

  get isAvailable(): boolean {
    return !!this.#extension;
  }

  begin(): void {
    const { gl } = this;
    if (gl.isContextLost()) return;
    if (this.#extension === undefined) this.#extension = gl.getExtension("EXT_disjoint_timer_query_webgl2");
    if (!this.#extension) return;
    this.#collect(this.#extension);
    if (this.#pending.length >= MOST_PENDING) return;
    const query = gl.createQuery();
    gl.beginQuery(this.#extension.TIME_ELAPSED_EXT, query);
    this.#pending.push(query);
    this.#isTiming = true;
  }

  end(): void {
    if (this.#isTiming) this.gl.endQuery(this.#extension!.TIME_ELAPSED_EXT);
    this.#isTiming = false;
  }

  dispose(): void {
    this.end();
    this.#drop(Infinity);
    this.gl.canvas.removeEventListener("webglcontextlost", this.#forget);
  }

  #collect({ GPU_DISJOINT_EXT }: TimerExtension): void {
    const { gl, times } = this, results: number[] = [];
    for (const query of this.#pending) {
      if (!gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE)) break;
      results.push(gl.getQueryParameter(query, gl.QUERY_RESULT) / 1e6);
    }
    // The GPU's clock has jumped since the last look, which may have spoiled any query that was out.
    if (gl.getParameter(GPU_DISJOINT_EXT)) return this.#drop(Infinity);
    this.#drop(results.length);
    times.splice(0, times.push(...results) - FRAMES_KEPT);
  }

  #drop(count: number): void {
    for (const query of this.#pending.splice(0, count)) this.gl.deleteQuery(query);
  }
}

import { assert, assertEquals } from "@std/assert";
import { FRAMES_KEPT } from "../../../src/devtools/profiler/frame_log.ts";
import { GpuTimer } from "../../../src/devtools/profiler/gpu_timer.ts";

interface Query {
  nanoseconds?: number;
}

/** A context whose queries are answered when a test says so. It throws at what WebGL would refuse or wait for. */
class FakeGl {
  readonly QUERY_RESULT_AVAILABLE = 1;
  readonly canvas = new EventTarget();
  readonly queries = new Set<Query>();
  hasExtension = true;
  isDisjoint = false;
  isLost = false;
  #isEnabled = false;
  #isTiming = false;

  isContextLost = () => this.isLost;
  deleteQuery = (query: Query) => assert(this.queries.delete(query));

  getExtension(): object | null {
    this.#isEnabled = this.hasExtension;
    return this.hasExtension ? {} : null;
  }

  createQuery(): Query {
    return [...this.queries.add({})].at(-1)!;
  }

  beginQuery(): void {
    assert(this.#isEnabled && !this.#isTiming);
    this.#isTiming = true;
  }

  endQuery(): void {
    assert(this.#isTiming);
    this.#isTiming = false;
  }

  getQueryParameter(query: Query, name: number): boolean | number {
    const isAnswered = query.nanoseconds !== undefined;
    assert(this.queries.has(query) && (isAnswered || name === this.QUERY_RESULT_AVAILABLE));
    return name === this.QUERY_RESULT_AVAILABLE ? isAnswered : query.nanoseconds!;
  }

  getParameter(): boolean {
    const { isDisjoint } = this;
    this.isDisjoint = false;
    return isDisjoint;
  }

  answer(ms: number): void {
    for (const query of this.queries) query.nanoseconds ??= ms * 1e6;
  }

  lose(): void {
    this.isLost = true;
    this.#isEnabled = this.#isTiming = false;
    this.queries.clear();
    this.canvas.dispatchEvent(new Event("webglcontextlost"));
  }
}

function start(): { gl: FakeGl; timer: GpuTimer; play(frames: number): void } {
  const gl = new FakeGl(), timer = new GpuTimer(gl as unknown as WebGL2RenderingContext);
  function play(frames: number): void {
    for (; frames > 0; frames--) {
      timer.begin();
      timer.end();
    }
  }
  return { gl, timer, play };
}

Deno.test("GPU times are taken as they come, with few queries out, and the last of them are kept", () => {
  const { gl, timer, play } = start();
  play(100);
  assertEquals([timer.times, gl.queries.size], [[], 8]);
  gl.answer(2.5);
  play(1);
  assertEquals(timer.times, Array(8).fill(2.5));
  for (let frame = 0; frame < FRAMES_KEPT; frame++) {
    gl.answer(4);
    play(1);
  }
  assertEquals(timer.times, Array(FRAMES_KEPT).fill(4));
  timer.dispose();
  assertEquals(gl.queries.size, 0);
});

Deno.test("Every GPU time that was out when the clock jumped is dropped", () => {
  const { gl, timer, play } = start();
  play(2);
  gl.isDisjoint = true;
  gl.queries.values().next().value!.nanoseconds = 9e9;
  play(1);
  gl.answer(3);
  play(1);
  assertEquals(timer.times, [3]);
});

Deno.test("GPU timing goes on after a lost context, and does nothing without the extension", () => {
  const { gl, timer, play } = start();
  play(2);
  timer.begin();
  gl.lose();
  timer.end();
  play(2);
  gl.isLost = false;
  play(1);
  gl.answer(3);
  play(1);
  assertEquals([timer.times, timer.isAvailable], [[3], true]);

  const without = start();
  without.gl.hasExtension = false;
  without.play(3);
  assertEquals([without.gl.queries.size, without.timer.isAvailable], [0, false]);
});

// Compiles each variant of a shader once, when it is first needed or ahead of that.
import * as twgl from "twgl.js";
import { SAMPLER_NAMES, type ShaderSource, UNIFORM_BLOCKS } from "../shaders/bindings.ts";
import { COMMON } from "../shaders/common.ts";

export interface Variant {
  readonly source: ShaderSource;
  /** The names that are defined when it is compiled. */
  readonly features: readonly string[];
}

export interface Program {
  readonly handle: WebGLProgram;
  readonly drawUniform: WebGLUniformLocation | null;
}

export class Programs {
  readonly #gl: WebGL2RenderingContext;
  readonly #linked = new Map<string, Program>();
  #isDisposed = false;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
  }

  get count(): number {
    return this.#linked.size;
  }

  /** Waits for the compiler if `prepare` has not already done so. */
  get(variant: Variant): Program {
    const key = keyOf(variant);
    const known = this.#linked.get(key);
    if (known) return known;
    let log = "";
    const handle = twgl.createProgram(this.#gl, stagesOf(variant), (message: string) => log += message);
    if (!handle) throw new Error(`The shader "${key}" did not compile: ${log}`);
    return this.#adopt(key, handle);
  }

  /** Compiles off the main thread, where the browser can. */
  async prepare(variant: Variant): Promise<void> {
    const key = keyOf(variant);
    if (this.#linked.has(key)) return;
    // A failure is left for `get` to report.
    const handle = await twgl.createProgramAsync(this.#gl, stagesOf(variant), () => {}).catch(() => null);
    if (!handle) return;
    if (this.#isDisposed || this.#linked.has(key)) this.#delete(handle);
    else this.#adopt(key, handle);
  }

  dispose(): void {
    this.#isDisposed = true;
    for (const { handle } of this.#linked.values()) this.#delete(handle);
    this.#linked.clear();
  }

  #adopt(key: string, handle: WebGLProgram): Program {
    const gl = this.#gl;
    gl.useProgram(handle);
    UNIFORM_BLOCKS.forEach((name, binding) => {
      const index = gl.getUniformBlockIndex(handle, name);
      if (index !== gl.INVALID_INDEX) gl.uniformBlockBinding(handle, index, binding);
    });
    SAMPLER_NAMES.forEach((name, unit) => gl.uniform1i(gl.getUniformLocation(handle, name), unit));
    const program = { handle, drawUniform: gl.getUniformLocation(handle, "u_draw") };
    this.#linked.set(key, program);
    return program;
  }

  #delete(handle: WebGLProgram): void {
    for (const shader of this.#gl.getAttachedShaders(handle) ?? []) this.#gl.deleteShader(shader);
    this.#gl.deleteProgram(handle);
  }
}

export function keyOf({ source, features }: Variant): string {
  return `${source.name} ${features.join(" ")}`;
}

function stagesOf({ source, features }: Variant): string[] {
  const preamble = `#version 300 es\n${features.map((name) => `#define ${name}\n`).join("")}${COMMON}`;
  return [preamble + source.vertex, preamble + source.fragment];
}

// Compiles each variant of a shader once, when it is first needed or ahead of that.
import { SAMPLER_NAMES, type ShaderSource, UNIFORM_BLOCKS } from "../shaders/bindings.ts";
import { COMMON } from "../shaders/common.ts";
import { nextTask, type Owned } from "./owned.ts";
import type { Queue } from "./queue.ts";

export interface Variant {
  readonly source: ShaderSource;
  /** The names that are defined when it is compiled. */
  readonly features: readonly string[];
}

export interface Program {
  readonly handle: WebGLProgram;
  readonly drawUniform: WebGLUniformLocation | null;
  readonly morphsUniform: WebGLUniformLocation | null;
  /** What `drawUniform` holds. */
  paletteSlot: number;
  map: number;
}

interface Build {
  readonly handle: WebGLProgram;
  readonly shaders: readonly WebGLShader[];
  program?: Program;
}

// twgl's own builder cannot be hurried when a frame needs the program, and throws where no caller can catch it
// if the context is lost while it waits.
export class Programs {
  readonly #owned: Owned;
  readonly #queue: Queue;
  readonly #parallel: KHR_parallel_shader_compile | null;
  readonly #builds = new Map<string, Build>();

  constructor(owned: Owned, queue: Queue) {
    this.#owned = owned;
    this.#queue = queue;
    this.#parallel = owned.gl.getExtension("KHR_parallel_shader_compile");
  }

  /** Sets the compiler to work, without waiting for it. */
  #start(variant: Variant): Build {
    const owned = this.#owned, { gl } = owned;
    const key = keyOf(variant);
    const known = this.#builds.get(key);
    if (known) return known;
    const { source, features } = variant;
    const preamble = `#version 300 es\n${features.map((name) => `#define ${name}\n`).join("")}${COMMON}`;
    const handle = owned.add("programs", gl.createProgram());
    const compile = (type: GLenum, text: string): WebGLShader => {
      const shader = gl.createShader(type)!;
      gl.shaderSource(shader, preamble + text);
      gl.compileShader(shader);
      gl.attachShader(handle, shader);
      // It lasts as long as it is attached, and so goes with the program.
      gl.deleteShader(shader);
      return shader;
    };
    const shaders = [compile(gl.VERTEX_SHADER, source.vertex), compile(gl.FRAGMENT_SHADER, source.fragment)];
    gl.linkProgram(handle);
    this.#builds.set(key, { handle, shaders });
    return this.#builds.get(key)!;
  }

  /** Blocks until the compiler is done, unless `prepare` has already waited for it. */
  get(variant: Variant): Program {
    const build = this.#start(variant);
    return build.program ??= this.#finish(build, keyOf(variant));
  }

  /** Waits for the compiler between tasks, for as long as `isWanted` says. */
  async prepare(variants: readonly Variant[], isWanted: () => boolean): Promise<void> {
    const { gl } = this.#owned;
    const parallel = this.#parallel;
    const unfinished = variants.filter((variant) => !this.#start(variant).program);
    if (unfinished.length === 0) return;
    const isCompiled = (variant: Variant): boolean =>
      !parallel || gl.getProgramParameter(this.#start(variant).handle, parallel.COMPLETION_STATUS_KHR);
    const finishAll = async (): Promise<void> => {
      while (unfinished.length > 0) {
        await nextTask();
        if (!isWanted()) return;
        if (isCompiled(unfinished[0])) this.get(unfinished.shift()!);
      }
    };
    gl.flush();
    // Without parallel compiling, asking about a program blocks.
    await (parallel ? finishAll() : this.#queue.drain(isWanted, finishAll));
  }

  #finish({ handle, shaders }: Build, key: string): Program {
    const { gl } = this.#owned;
    if (!gl.getProgramParameter(handle, gl.LINK_STATUS) && !gl.isContextLost()) {
      const log = [gl.getProgramInfoLog(handle), ...shaders.map((shader) => gl.getShaderInfoLog(shader))];
      throw new Error(`The shader "${key}" did not compile: ${log.join("\n")}`);
    }
    gl.useProgram(handle);
    UNIFORM_BLOCKS.forEach((name, binding) => {
      const index = gl.getUniformBlockIndex(handle, name);
      if (index !== gl.INVALID_INDEX) gl.uniformBlockBinding(handle, index, binding);
    });
    SAMPLER_NAMES.forEach((name, unit) => gl.uniform1i(gl.getUniformLocation(handle, name), unit));
    const [drawUniform, morphsUniform] = ["u_draw", "u_morphs"].map((name) =>
      gl.getUniformLocation(handle, name)
    );
    return { handle, drawUniform, morphsUniform, paletteSlot: 0, map: 0 };
  }
}

export function keyOf({ source, features }: Variant): string {
  return `${source.name} ${features.join(" ")}`;
}

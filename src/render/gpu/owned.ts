// Keeps account of GL objects, so that whatever made them can delete them all at once.

const DELETERS = {
  buffers: "deleteBuffer",
  textures: "deleteTexture",
  vertexArrays: "deleteVertexArray",
  samplers: "deleteSampler",
  framebuffers: "deleteFramebuffer",
  renderbuffers: "deleteRenderbuffer",
  programs: "deleteProgram",
} as const;

type Kind = keyof typeof DELETERS;

/** How many GL objects of each kind are alive. */
export type ObjectCounts = Record<Kind, number>;

/**
 * Work that can be spread over frames. It yields the number of bytes that each step sent to the GPU, or "asks" before
 * a step that blocks for the GPU's answer.
 */
export type Steps<Result> = Generator<number | "asks", Result>;

/** The most that one step sends. */
export const SLICE_BYTES = 256 * 1024;

export function nextTask(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}

export function noObjects(): ObjectCounts {
  return {
    buffers: 0,
    textures: 0,
    vertexArrays: 0,
    samplers: 0,
    framebuffers: 0,
    renderbuffers: 0,
    programs: 0,
  };
}

export class Owned {
  readonly #objects: [Kind, object][] = [];

  constructor(readonly gl: WebGL2RenderingContext, readonly counts: ObjectCounts) {}

  /** Another owner, with its own lifetime, that adds to the same counts. */
  another(): Owned {
    return new Owned(this.gl, this.counts);
  }

  add<Handle extends object>(kind: Kind, handle: Handle): Handle {
    this.#objects.push([kind, handle]);
    this.counts[kind]++;
    return handle;
  }

  deleteAll(): void {
    for (const [kind, handle] of this.#objects.splice(0)) {
      this.gl[DELETERS[kind]](handle);
      this.counts[kind]--;
    }
  }
}

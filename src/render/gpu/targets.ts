// What passes draw into: a shadow map, or the canvas by way of a multisampled buffer.
import * as twgl from "twgl.js";
import type { Owned } from "./owned.ts";

export class ShadowMap {
  #framebuffer: WebGLFramebuffer | null = null;
  #size = 0;

  /** The map stays bound to texture unit `unit`. */
  constructor(readonly owned: Owned, readonly unit: number) {}

  /** Makes it the target, `size` texels across, and clears it. */
  begin(size: number): void {
    const { gl } = this.owned;
    if (size !== this.#size) this.#allocate(size);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
    gl.viewport(0, 0, size, size);
    gl.clear(gl.DEPTH_BUFFER_BIT);
  }

  #allocate(size: number): void {
    const { owned, owned: { gl } } = this;
    owned.deleteAll();
    gl.activeTexture(gl.TEXTURE0 + this.unit);
    const depth = {
      attachmentPoint: gl.DEPTH_ATTACHMENT,
      internalFormat: gl.DEPTH_COMPONENT16,
      compareMode: gl.COMPARE_REF_TO_TEXTURE,
    };
    const { framebuffer, attachments } = twgl.createFramebufferInfo(gl, [depth], size, size);
    owned.add("textures", attachments[0]);
    this.#framebuffer = owned.add("framebuffers", framebuffer);
    this.#size = size;
  }
}

/** The canvas's own anti-aliasing cannot be turned on and off, so the samples are kept here. */
export class Screen {
  readonly #maxSamples: number;
  #framebuffer: WebGLFramebuffer | null = null;
  #width = 0;
  #height = 0;
  #samples = 0;

  constructor(readonly owned: Owned) {
    this.#maxSamples = owned.gl.getParameter(owned.gl.MAX_SAMPLES);
  }

  begin(samples: number): void {
    const { gl } = this.owned;
    const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
    if (width !== this.#width || height !== this.#height || samples !== this.#samples) {
      this.#allocate(width, height, samples);
    }
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
    gl.viewport(0, 0, width, height);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  }

  /** Resolves the samples to the canvas. */
  end(): void {
    if (!this.#framebuffer) return;
    const { gl } = this.owned;
    const width = this.#width, height = this.#height;
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
  }

  #allocate(width: number, height: number, wanted: number): void {
    const { owned, owned: { gl } } = this;
    owned.deleteAll();
    this.#framebuffer = null;
    this.#width = width;
    this.#height = height;
    this.#samples = wanted;
    const samples = Math.min(wanted, this.#maxSamples);
    if (samples < 2) return;
    // A resolve needs the canvas's own format, which has no alpha.
    const formats = [{ format: gl.RGB8, samples }, { format: gl.DEPTH_COMPONENT24, samples }];
    const { framebuffer, attachments } = twgl.createFramebufferInfo(gl, formats, width, height);
    for (const attachment of attachments) owned.add("renderbuffers", attachment);
    this.#framebuffer = owned.add("framebuffers", framebuffer);
  }
}

// The ways that models' textures are wrapped and filtered. Filtering follows the quality.
import * as twgl from "twgl.js";
import type { TextureUse } from "../../protocol/appearance.ts";
import type { Owned } from "./owned.ts";

const ANISOTROPY = 8;

export class Samplers {
  readonly #owned: Owned;
  readonly #samplers = new Map<string, WebGLSampler>();
  readonly #anisotropic: EXT_texture_filter_anisotropic | null;
  #isRich = false;

  constructor(owned: Owned) {
    this.#owned = owned;
    this.#anisotropic = owned.gl.getExtension("EXT_texture_filter_anisotropic");
  }

  get({ wrapS, wrapT, magFilter }: TextureUse): WebGLSampler {
    const { gl } = this.#owned;
    const key = `${wrapS} ${wrapT} ${magFilter}`;
    let sampler = this.#samplers.get(key);
    if (sampler) return sampler;
    sampler = this.#owned.add("samplers", gl.createSampler());
    twgl.setSamplerParameters(gl, sampler, { wrapS, wrapT, mag: magFilter });
    this.#samplers.set(key, sampler);
    this.#filter(sampler, key);
    return sampler;
  }

  setRich(isRich: boolean): void {
    if (isRich === this.#isRich) return;
    this.#isRich = isRich;
    this.#samplers.forEach((sampler, key) => this.#filter(sampler, key));
  }

  #filter(sampler: WebGLSampler, key: string): void {
    const { gl } = this.#owned;
    const min = this.#isRich ? gl.LINEAR_MIPMAP_LINEAR : gl.LINEAR_MIPMAP_NEAREST;
    gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, min);
    // Anisotropic filtering would blur pixel art, which asks for the nearest texel.
    if (!this.#anisotropic || key.endsWith(` ${gl.NEAREST}`)) return;
    gl.samplerParameterf(
      sampler,
      this.#anisotropic.TEXTURE_MAX_ANISOTROPY_EXT,
      this.#isRich ? ANISOTROPY : 1,
    );
  }
}

// The uniforms that hold for a whole frame, laid out as the `Scene` block in shaders/common.ts has them.
import * as twgl from "twgl.js";
import type { ReadonlyVec3 } from "gl-matrix";
import { EFFECT_FLOATS, type Pool } from "../effects.ts";
import type { Frame } from "../frame.ts";
import { MAX_LIGHTS } from "../quality.ts";
import { UNIFORM_BLOCKS } from "../shaders/bindings.ts";
import type { ShadowPlan } from "../shadow_plan.ts";
import { seesSphere, type View } from "../view.ts";
import type { Owned } from "./owned.ts";

/** Float offsets into the block. */
const AT = {
  toClip: 0,
  toMovingShadow: 16,
  toSceneryShadow: 32,
  toSun: 48,
  right: 52,
  up: 56,
  forward: 60,
  origin: 64,
  shadowTexels: 68,
  lights: 72,
} as const;

export class SceneBlock {
  readonly #gl: WebGL2RenderingContext;
  readonly #floats = new Float32Array(AT.lights + MAX_LIGHTS * EFFECT_FLOATS.lights);
  readonly #buffer: WebGLBuffer;

  constructor(owned: Owned) {
    const gl = this.#gl = owned.gl;
    this.#buffer = twgl.createBufferFromTypedArray(gl, this.#floats, gl.UNIFORM_BUFFER, gl.DYNAMIC_DRAW);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, UNIFORM_BLOCKS.indexOf("Scene"), owned.add("buffers", this.#buffer));
  }

  upload(frame: Frame, view: View, shadows: ShadowPlan, maxLights: number, pageHeight: number): void {
    const gl = this.#gl, floats = this.#floats;
    const { moving, scenery } = shadows;
    floats.set(view.toClip, AT.toClip);
    floats.set(moving.toClip, AT.toMovingShadow);
    floats.set(scenery.toClip, AT.toSceneryShadow);
    this.#write(AT.toSun, shadows.toSun, frame.time);
    this.#write(AT.right, view.right, view.slopeX);
    this.#write(AT.up, view.up, view.slopeY);
    this.#write(
      AT.forward,
      view.forward,
      frame.effects ? this.#writeLights(frame.effects.lights, view, maxLights) : 0,
    );
    this.#write(AT.origin, view.origin, pageHeight);
    floats[AT.shadowTexels] = 1 / moving.size;
    floats[AT.shadowTexels + 1] = 1 / scenery.size;
    floats[AT.shadowTexels + 2] = 2 * moving.reach / moving.size;
    floats[AT.shadowTexels + 3] = 2 * scenery.reach / scenery.size;
    gl.bindBuffer(gl.UNIFORM_BUFFER, this.#buffer);
    gl.bufferSubData(gl.UNIFORM_BUFFER, 0, floats);
  }

  #write(at: number, xyz: ReadonlyVec3, w: number): void {
    this.#floats.set(xyz, at);
    this.#floats[at + 3] = w;
  }

  /** Writes the first lights that reach the view, and says how many. */
  #writeLights({ data, count, floats }: Pool, view: View, maxLights: number): number {
    const out = this.#floats;
    let written = 0;
    for (let from = 0; from < count * floats && written < maxLights; from += floats) {
      const to = AT.lights + written * floats;
      for (let i = 0; i < floats; i++) out[to + i] = data[from + i] - (i < 3 ? view.origin[i] : 0);
      const radius = out[to + 3];
      if (radius > 0 && seesSphere(view, out[to], out[to + 1], out[to + 2], radius)) written++;
    }
    return written;
  }
}

// Draws the sky wherever nothing else has been drawn.
import * as twgl from "twgl.js";
import { cloudDensities, CLOUDS_SIZE } from "../clouds.ts";
import { UNIT } from "../shaders/bindings.ts";
import { SKY } from "../shaders/sky.ts";
import type { Tally } from "./mesh_pass.ts";
import type { Owned } from "./owned.ts";
import type { Programs } from "./programs.ts";

export function createSkyPass(owned: Owned, programs: Programs, tally: Tally): () => void {
  const { gl } = owned;
  gl.activeTexture(gl.TEXTURE0 + UNIT.clouds);
  const clouds = {
    src: cloudDensities(),
    width: CLOUDS_SIZE,
    internalFormat: gl.R8,
    minMag: gl.LINEAR,
    auto: false,
  };
  owned.add("textures", twgl.createTexture(gl, clouds));
  const { handle } = programs.get({ source: SKY, features: [] });
  return () => {
    gl.useProgram(handle);
    gl.bindVertexArray(null);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    tally.drawCalls++;
    tally.triangles++;
  };
}

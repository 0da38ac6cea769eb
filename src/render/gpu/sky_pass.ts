// Draws the sky wherever nothing else has been drawn.
import * as twgl from "twgl.js";
import { cloudDensities, CLOUDS_SIZE } from "../clouds.ts";
import { UNIT } from "../shaders/bindings.ts";
import { SKY, SKY_HALF_VERTICES } from "../shaders/sky.ts";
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
  const halves = [["ABOVE"], []].map((features) => programs.get({ source: SKY, features }));
  return () => {
    gl.bindVertexArray(null);
    for (const { handle } of halves) {
      gl.useProgram(handle);
      gl.drawArrays(gl.TRIANGLES, 0, SKY_HALF_VERTICES);
      tally.drawCalls++;
      tally.triangles += SKY_HALF_VERTICES / 3;
    }
  };
}

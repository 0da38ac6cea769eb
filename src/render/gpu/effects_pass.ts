// Draws a frame's ribbons, sprites and lines, in one call each.
import { EFFECT_FLOATS, type Effects, type Pool } from "../effects.ts";
import type { ShaderSource } from "../shaders/bindings.ts";
import { LINE, RIBBON, SPRITE } from "../shaders/effects.ts";
import type { Tally } from "./mesh_pass.ts";
import type { Owned } from "./owned.ts";
import type { Programs } from "./programs.ts";

const VEC4_BYTES = 16;

/** The pass expects premultiplied blending, and no writes to depth. */
export function createEffectsPass(
  owned: Owned,
  programs: Programs,
  tally: Tally,
): (effects: Effects) => void {
  const { gl } = owned;

  const quadDrawer = (source: ShaderSource, floats: number): (pool: Pool) => void => {
    const vertexArray = owned.add("vertexArrays", gl.createVertexArray());
    const buffer = owned.add("buffers", gl.createBuffer());
    gl.bindVertexArray(vertexArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    const fields = floats / 4;
    for (let field = 0; field < fields; field++) {
      gl.enableVertexAttribArray(field);
      gl.vertexAttribPointer(field, 4, gl.FLOAT, false, fields * VEC4_BYTES, field * VEC4_BYTES);
      gl.vertexAttribDivisor(field, 1);
    }
    // Now, so that the first spark of a fight does not wait for the compiler.
    const { handle } = programs.get({ source, features: [] });
    return ({ data, count }) => {
      if (count === 0) return;
      gl.useProgram(handle);
      gl.bindVertexArray(vertexArray);
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      gl.bufferData(gl.ARRAY_BUFFER, data, gl.STREAM_DRAW, 0, count * floats);
      gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, count);
      tally.drawCalls++;
      tally.triangles += 2 * count;
    };
  };
  const drawRibbons = quadDrawer(RIBBON, EFFECT_FLOATS.ribbons);
  const drawSprites = quadDrawer(SPRITE, EFFECT_FLOATS.sprites);
  const drawLines = quadDrawer(LINE, EFFECT_FLOATS.lines);

  return ({ ribbons, sprites, lines }) => {
    drawRibbons(ribbons);
    drawSprites(sprites);
    if (lines.count === 0) return;
    gl.disable(gl.DEPTH_TEST);
    drawLines(lines);
    gl.enable(gl.DEPTH_TEST);
  };
}

// The float texture from which every mesh reads its matrices.
import * as twgl from "twgl.js";
import type { Frame } from "../frame.ts";
import { PoseUploads, TEXTURE_WIDTH } from "../pose_uploads.ts";
import { UNIT } from "../shaders/bindings.ts";
import type { Owned } from "./owned.ts";

/** Gives a function that sends those of a frame's poses that are not already there. */
export function createPoseTexture(owned: Owned, warn: (message: string) => void): (frame: Frame) => void {
  const { gl } = owned;
  const format = { width: TEXTURE_WIDTH, internalFormat: gl.RGBA32F };
  gl.activeTexture(gl.TEXTURE0 + UNIT.poses);
  const texture = twgl.createTexture(gl, { ...format, height: 1, minMag: gl.NEAREST, auto: false });
  owned.add("textures", texture);
  const uploads = new PoseUploads({
    mostRows: gl.getParameter(gl.MAX_TEXTURE_SIZE) ?? Infinity,
    resize(height): void {
      gl.activeTexture(gl.TEXTURE0 + UNIT.poses);
      twgl.setEmptyTexture(gl, texture, { ...format, height });
    },
    upload(poses, firstRow, width, rows): void {
      gl.activeTexture(gl.TEXTURE0 + UNIT.poses);
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, firstRow, width, rows, gl.RGBA, gl.FLOAT, poses);
    },
    warn,
  });
  return ({ poses }) => uploads.send(poses.parcels);
}

// The float texture from which every mesh reads its matrices.
import * as twgl from "twgl.js";
import { SLOT_FLOATS, SLOTS_PER_ROW } from "../../protocol/pose_layout.ts";
import type { Frame } from "../frame.ts";
import { UNIT } from "../shaders/bindings.ts";
import type { Owned } from "./owned.ts";

const ROW_FLOATS = SLOTS_PER_ROW * SLOT_FLOATS;
const WIDTH = ROW_FLOATS / 4;

/** Gives a function that sends a frame's poses, unless they are already there. */
export function createPoseTexture(owned: Owned): (frame: Frame) => void {
  const { gl } = owned;
  const format = { width: WIDTH, internalFormat: gl.RGBA32F };
  let height = 1;
  let serial: number | null = null;
  gl.activeTexture(gl.TEXTURE0 + UNIT.poses);
  const texture = twgl.createTexture(gl, { ...format, height, minMag: gl.NEAREST, auto: false });
  owned.add("textures", texture);

  return ({ poses, poseSerial }) => {
    const rows = Math.ceil(poses.length / ROW_FLOATS);
    if (poseSerial === serial || rows === 0) return;
    serial = poseSerial;
    gl.activeTexture(gl.TEXTURE0 + UNIT.poses);
    if (rows > height) twgl.setEmptyTexture(gl, texture, { ...format, height: height = rows });
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, poses.length / 4 / rows, rows, gl.RGBA, gl.FLOAT, poses);
  };
}

import type { Vec3 } from "../../math/vector.ts";
import type { ViewAngles } from "../view.ts";

/** What every camera offers. */
export interface Camera {
  readonly position: Vec3;
  /** From world space to the camera's, column-major. */
  readonly view: number[];
}

/** A camera with no roll. */
export interface AimedCamera extends Camera {
  readonly angles: ViewAngles;
}

export function createAimedCamera(): AimedCamera {
  const camera: AimedCamera = {
    position: [0, 0, 0],
    view: new Array(16).fill(0),
    angles: { yaw: 0, pitch: 0 },
  };
  updateViewMatrix(camera);
  return camera;
}

/** The axes come from the angles, and not from a target and an up vector, so looking straight down is no special case. */
export function updateViewMatrix({ position, view, angles }: AimedCamera): void {
  const sinYaw = Math.sin(angles.yaw), cosYaw = Math.cos(angles.yaw);
  const sinPitch = Math.sin(angles.pitch), cosPitch = Math.cos(angles.pitch);
  setRow(view, 0, -cosYaw, 0, sinYaw, position);
  setRow(view, 1, -sinYaw * sinPitch, cosPitch, -cosYaw * sinPitch, position);
  setRow(view, 2, -sinYaw * cosPitch, -sinPitch, -cosYaw * cosPitch, position);
  view[15] = 1;
}

function setRow(view: number[], row: number, x: number, y: number, z: number, eye: Vec3): void {
  view[row] = x;
  view[row + 4] = y;
  view[row + 8] = z;
  view[row + 12] = -(x * eye[0] + y * eye[1] + z * eye[2]);
}

// Moving a loaded hero's socket at once, to just where loading him with that override would put it.
import { mat4 } from "gl-matrix";
import { RADIANS } from "../math/angles.ts";
import type { LoadedHero } from "../mod.ts";
import type { SocketOverride } from "../protocol/hero_file.ts";
import { createMatrix } from "../math/matrix.ts";

export const SOCKETS = ["back", "hand"] as const;

export type SocketName = typeof SOCKETS[number];

export type Nudge = Pick<SocketOverride, "position" | "rotation">;

/** Replaces the socket's nudge, in what is drawn and in the hero's file. The worker does not hear of it. */
export function nudgeSocket({ model, heroFile }: LoadedHero, name: SocketName, nudge: Nudge): void {
  const { offset } = model.hero.sockets![name];
  const { bone, ...old } = heroFile.sockets?.[name] ?? {};
  mat4.multiply(offset, offset, mat4.invert(createMatrix(), matrixOf(old))!);
  mat4.multiply(offset, offset, matrixOf(nudge));

  const override: SocketOverride = {
    ...bone && { bone },
    ...nudge.position?.some(Boolean) && { position: nudge.position },
    ...nudge.rotation?.some(Boolean) && { rotation: nudge.rotation },
  };
  heroFile.sockets = { ...heroFile.sockets, [name]: override };
  if (Object.keys(override).length === 0) delete heroFile.sockets[name];
}

function matrixOf({ position = [0, 0, 0], rotation: [x, y, z] = [0, 0, 0] }: Nudge): mat4 {
  const matrix = mat4.fromTranslation(createMatrix(), position);
  mat4.rotateZ(matrix, matrix, z * RADIANS);
  mat4.rotateY(matrix, matrix, y * RADIANS);
  return mat4.rotateX(matrix, matrix, x * RADIANS);
}

// How much room posed models take. The worker's own bounds are for culling, and too loose to frame a model by.
import { mat4, type ReadonlyMat4, vec3 } from "gl-matrix";
import type { Vec3 } from "../../math/vector.ts";
import type { Instance } from "../../mod.ts";
import { PALETTE_START, readSlot } from "../../protocol/pose_layout.ts";

/** A posed model, and where it is drawn. */
export interface Rig {
  instance: Instance;
  world: ReadonlyMat4;
}

export interface Bounds {
  min: Vec3;
  max: Vec3;
}

/** About how many vertices are looked at, however many there are. */
const SAMPLES = 2000;

const matrix = mat4.create();
const point: Vec3 = [0, 0, 0];

/** In world space. Without a mesh, it is a box of a hero's size. */
export function boundsOf(poses: Float32Array, rigs: readonly Rig[]): Bounds {
  const meshes = rigs.flatMap((rig) => {
    const { parts, geometries } = rig.instance.model.appearance;
    return parts.map((part) => ({ ...rig, ...part, ...geometries[part.geometry] }));
  });
  const stride = Math.ceil(meshes.reduce((sum, { positions }) => sum + positions.length / 3, 0) / SAMPLES);
  const min: Vec3 = [Infinity, Infinity, Infinity], max: Vec3 = [-Infinity, -Infinity, -Infinity];
  for (const { instance, world, paletteIndex, skinned, skinning, positions } of meshes) {
    for (let vertex = 0; vertex * 3 < positions.length; vertex += stride) {
      const heaviestJoint = skinned && skinning ? skinning.joints[vertex * 4] : 0;
      readSlot(matrix, poses, instance.slot + PALETTE_START + paletteIndex + heaviestJoint);
      vec3.set(point, positions[vertex * 3], positions[vertex * 3 + 1], positions[vertex * 3 + 2]);
      vec3.transformMat4(point, vec3.transformMat4(point, point, matrix), world);
      vec3.min(min, min, point);
      vec3.max(max, max, point);
    }
  }
  const size = vec3.distance(min, max);
  return size > 0 && size < Infinity ? { min, max } : { min: [-0.5, 0, -0.5], max: [0.5, 1.8, 0.5] };
}

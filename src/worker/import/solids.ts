// From another engine's meshes to triangles that are ready for collision.
import { mat4, vec3 } from "gl-matrix";
import { buildBvh, type Bvh, TRIANGLE_FLOATS } from "../../collision/bvh.ts";
import type { Vec3 } from "../../math/vector.ts";
import type { SolidMesh } from "../../protocol/solids.ts";

function triangleCount({ positions, indices }: SolidMesh): number {
  return Math.floor((indices?.length ?? positions.length / 3) / 3);
}

export function buildSolids(meshes: SolidMesh[]): Bvh {
  const total = meshes.reduce((sum, mesh) => sum + triangleCount(mesh) * mesh.matrices.length, 0);
  const triangles = new Float32Array(total * TRIANGLE_FLOATS), point: Vec3 = [0, 0, 0];
  let at = 0;
  for (const mesh of meshes) {
    const { positions, indices } = mesh, corners = 3 * triangleCount(mesh);
    for (const matrix of mesh.matrices) {
      // The winding tells the inside of a solid from the outside, so a mirrored copy's is put right.
      const isMirrored = mat4.determinant(matrix) < 0;
      for (let corner = 0; corner < corners; corner++, at += 3) {
        const wound = isMirrored ? corner + 2 - 2 * (corner % 3) : corner;
        const from = 3 * (indices?.[wound] ?? wound);
        vec3.set(point, positions[from], positions[from + 1], positions[from + 2]);
        triangles.set(vec3.transformMat4(point, point, matrix), at);
      }
    }
  }
  return buildBvh(triangles);
}

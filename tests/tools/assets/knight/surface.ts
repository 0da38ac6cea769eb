// The hero's skinned surface in a pose, for finding what passes through it.
import { vec3 } from "gl-matrix";
import { cross, minus, ORIGIN, plus, scaled, times, type Vec3 } from "../../../../src/math/expressions.ts";
import { carried, type Figure } from "../../../../tools/assets/knight/motion/solve.ts";
import { JOINTS, REST } from "../../../../tools/assets/knight/skeleton.ts";
import { HERO } from "./playback.ts";

export interface Face {
  corners: Vec3[];
  /** The joint that moves its first corner most. */
  joint: string;
}

const PRIMITIVES = HERO.listMeshes()[0].listPrimitives().map((primitive) => {
  const read = (semantic: string, vertex: number): number[] =>
    primitive.getAttribute(semantic)!.getElement(vertex, []);
  const vertices = times(primitive.getAttribute("POSITION")!.getCount(), (vertex) => {
    const [x, y, z] = read("POSITION", vertex);
    const weights = read("WEIGHTS_0", vertex);
    return read("JOINTS_0", vertex)
      .map((index, slot) => ({
        joint: JOINTS[index],
        weight: weights[slot],
        offset: minus([x, y, z], REST[JOINTS[index]]),
      }))
      .filter(({ weight }) => weight > 0);
  });
  return { vertices, indices: primitive.getIndices()!.getArray()! };
});

export function facesOf(figure: Figure): Face[] {
  return PRIMITIVES.flatMap(({ vertices, indices }) => {
    const positions = vertices.map((influences) =>
      influences.reduce(
        (sum, { joint, weight, offset }) => plus(sum, scaled(carried(figure[joint], offset), weight)),
        ORIGIN,
      )
    );
    return times(indices.length / 3, (face) => ({
      corners: [
        positions[indices[3 * face]],
        positions[indices[3 * face + 1]],
        positions[indices[3 * face + 2]],
      ],
      joint: vertices[indices[3 * face]][0].joint,
    }));
  });
}

function pierces(from: Vec3, to: Vec3, [a, b, c]: Vec3[]): boolean {
  const normal = cross(minus(b, a), minus(c, a));
  if (vec3.dot(normal, minus(from, a)) * vec3.dot(normal, minus(to, a)) >= 0) return false;
  const sides = [[a, b], [b, c], [c, a]].map(([p, q]) =>
    vec3.dot(minus(to, from), cross(minus(p, from), minus(q, from))) > 0
  );
  return sides[0] === sides[1] && sides[1] === sides[2];
}

/** The joints whose part of the surface the blade's centre line passes through, with the sword in `socket`. */
export function cutBy(figure: Figure, socket: string, faces: Face[]): string[] {
  const [guard, tip] = [0.12, 1].map((y) => carried(figure[socket], [0, y, 0]));
  return [...new Set(faces.filter(({ corners }) => pierces(guard, tip, corners)).map(({ joint }) => joint))];
}

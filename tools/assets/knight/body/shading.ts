// Bakes ambient occlusion into vertex colours, so that plates and straps stand out even in flat light.
import { type Part, roundColor } from "../../kit/glb.ts";
import { vec3 } from "gl-matrix";
import { cross, minus, scaled, sumOf, unit, type Vec3 } from "../../../../src/math/expressions.ts";
import { mapVertices, type Triangle, type Vertex } from "../../kit/mesh.ts";

/** Metres beyond which a surface casts no shade. It is short, since limbs move. */
const RANGE = 0.14;
const DARKEST = 0.3;
const STRENGTH = 1.5;
/** Steps in the square root of a colour channel. Fewer distinct colours gzip better. */
const COLOR_STEPS = 48;

/** A triangle, treated as a disc. */
interface Occluder {
  centre: Vec3;
  normal: Vec3;
  area: number;
}

function occluder([{ position: a }, { position: b }, { position: c }]: Triangle): Occluder {
  const twiceArea = cross(minus(b, a), minus(c, a));
  return { centre: scaled(sumOf(a, b, c), 1 / 3), normal: unit(twiceArea), area: vec3.length(twiceArea) / 2 };
}

/** About the share of a vertex's sky that is hidden, by the sum of the discs' form factors. */
function occlusion({ position, normal }: Vertex, occluders: Occluder[]): number {
  let hidden = 0;
  for (const { centre, normal: facing, area } of occluders) {
    if (Math.abs(centre[1] - position[1]) > RANGE || Math.abs(centre[0] - position[0]) > RANGE) continue;
    const toward = minus(centre, position);
    const away = vec3.length(toward);
    const cosines = Math.max(0, vec3.dot(normal, toward)) * Math.abs(vec3.dot(facing, toward)) / away ** 2;
    hidden += Math.max(0, 1 - away / RANGE) * area * cosines / (Math.PI * away ** 2 + area);
  }
  return hidden;
}

export function shaded(parts: Part[]): Part[] {
  const occluders = parts.flatMap(({ mesh }) => mesh.map(occluder));
  const known = new Map<string, number>();
  const light = (vertex: Vertex): number => {
    const key = [vertex.position, vertex.normal].join();
    if (!known.has(key)) {
      known.set(key, DARKEST + (1 - DARKEST) * Math.exp(-STRENGTH * occlusion(vertex, occluders)));
    }
    return known.get(key)!;
  };
  return parts.map(({ surface, mesh }) => ({
    surface,
    mesh: mapVertices(
      mesh,
      (vertex) => ({ color: roundColor(scaled(vertex.color, light(vertex)), COLOR_STEPS) }),
    ),
  }));
}

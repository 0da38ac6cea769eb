// A few hundred of a hero's vertices, chosen so that each part and each seam between joints is among them.
import { type mat4, vec3 } from "gl-matrix";
import type { MeshPart } from "../../../../protocol/appearance.ts";
import { best } from "../../../../math/expressions.ts";
import { groupBy } from "../../../group_by.ts";
import type { Clip } from "../../../model/model.ts";
import { AROUND, type FleshPoint, paletteIn, skinVertex, thinned } from "../rig/flesh.ts";
import { type HumanoidRig, measure } from "../rig/rig.ts";
import { SIDES } from "../names.ts";

const MAX_POINTS = 400;
const MAX_SEAMS = 400;
/** Larger meshes are searched for seams in strides. */
const MAX_TRIANGLES = 60_000;

/** Positions are those of the T-pose. */
export interface Sample {
  /** The outermost of each node's vertices. */
  points: FleshPoint[];
  /** Those of the shins and feet, more finely. */
  soles: FleshPoint[];
  /** The ends of one edge for each way in which joints share the mesh. */
  seams: [FleshPoint, FleshPoint][];
}

export function sampleOf(rig: HumanoidRig): Sample {
  const { tree, stance: { flesh, humanoid } } = rig;
  const outermost = (among: FleshPoint[], directions: vec3[]): FleshPoint[] =>
    [...groupBy(among, ({ node }) => node).values()].flatMap((points) => [
      ...new Set(
        directions.map((way) => best(points, ({ position }) => vec3.dot(position, way)) ?? points[0]),
      ),
    ]);
  const onShins = flesh.filter(({ node }) =>
    SIDES.some((side) => tree.holds(humanoid[`${side}LowerLeg`], node))
  );
  return {
    points: thinned(outermost(flesh, AROUND.filter((way) => vec3.length(way) === 1)), MAX_POINTS),
    soles: thinned(outermost(onShins, AROUND.filter(([, y]) => y < 0)), MAX_POINTS),
    seams: thinned(seamsOf(rig), MAX_SEAMS),
  };
}

function seamsOf({ model, stance: { pose } }: HumanoidRig): [FleshPoint, FleshPoint][] {
  const { parts, geometries } = model.appearance;
  const skinned = parts.filter((part) => part.skinned);
  const corners = skinned.reduce((total, part) => total + geometries[part.geometry].indices.length, 0);
  const stride = 3 * Math.ceil(corners / 3 / MAX_TRIANGLES);
  const edges = new Map<string, [MeshPart, number, number]>();
  for (const part of skinned) {
    const { indices, skinning } = geometries[part.geometry];
    const { joints, weights } = skinning!;
    // Influences come strongest first. A faint second one is no part of a seam.
    const blend = (vertex: number): number =>
      joints[4 * vertex] * 0x10000 + joints[4 * vertex + Number(weights[4 * vertex + 1] > 0.15)];
    for (let at = 0; at < indices.length; at += stride) {
      for (let corner = 0; corner < 2; corner++) {
        const [a, b] = [indices[at + corner], indices[at + corner + 1]];
        if (blend(a) !== blend(b)) edges.set(`${part.paletteIndex} ${blend(a)} ${blend(b)}`, [part, a, b]);
      }
    }
  }
  const palette = paletteIn(model, (node) => pose.global(node));
  const standing = (part: MeshPart, vertex: number): FleshPoint => skinVertex(model, palette, part, vertex);
  return [...edges.values()].map(([part, a, b]) => [standing(part, a), standing(part, b)]);
}

/** What `read` makes of a clip's skinned mesh at each of `times`. */
export function measureMesh<Value>(
  rig: HumanoidRig,
  clip: Clip,
  times: Iterable<number>,
  read: (place: (vertex: FleshPoint) => vec3, global: (node: number) => mat4) => Value,
): Value[] {
  return measure(rig, clip, times, (global) => {
    const palette = paletteIn(rig.model, global);
    return read(({ part, vertex }) => skinVertex(rig.model, palette, part, vertex).position, global);
  });
}

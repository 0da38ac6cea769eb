// The surface that a sheathed sword must stay behind, as points in the chest's frame.
import { vec3 } from "gl-matrix";
import { groupBy } from "../../../group_by.ts";
import type { Clip } from "../../../model/model.ts";
import { evenTimes } from "../clips/bake.ts";
import { upperSpine } from "../humanoid/bones.ts";
import { inverse, product, range, transformed } from "../../../../math/expressions.ts";
import { SIDES } from "../names.ts";
import type { FleshPoint } from "../rig/flesh.ts";
import { type HumanoidRig, measure } from "../rig/rig.ts";

/** The grid that the back is measured on has this many cells in the hero's height. */
const CELLS = 60;
const POSES_PER_CLIP = 4;
const MAX_POINTS = 100_000;

type Point = Pick<FleshPoint, "position" | "node">;

/**
 * The rearmost points of the body while it plays `clips`, as if its chest stayed in the T-pose. Limbs swing
 * too far to be kept clear, so only their upper bones count, and only at the start of the first clip.
 */
export function backShape(rig: HumanoidRig, clips: Clip[], withHead: boolean): vec3[] {
  const { tree, stance: { pose, humanoid, flesh } } = rig;
  const cell = rig.height / CELLS;
  const isOn = (parts: string[], node: number): boolean =>
    SIDES.some((side) => parts.some((part) => tree.holds(humanoid[side + part], node)));
  // The spine itself stands in for a mesh that is missing.
  const spine = ["hips", "spine", "head"].map((bone) => ({
    node: humanoid[bone],
    position: pose.position(humanoid[bone]),
  }));
  const byNode = [
    ...groupBy([...surfaceOf(rig, withHead ? flesh : headless(rig), cell), ...spine], ({ node }) => node),
  ]
    .filter(([node]) => !isOn(["LowerArm", "Hand", "LowerLeg", "Foot"], node))
    .map(([node, points]) => ({ node, rear: rearmost(points.map(({ position }) => position), cell) }));
  const trunk = byNode.filter(({ node }) => !isOn(["UpperArm", "UpperLeg"], node));

  const chest = upperSpine(humanoid);
  const posed = clips.flatMap((clip, index) =>
    measure(rig, clip, evenTimes([0, clip.end], POSES_PER_CLIP).slice(0, -1), (global, time) => {
      const unposed = product(pose.global(chest), inverse(global(chest)));
      return (index === 0 && time === 0 ? byNode : trunk).flatMap(({ node, rear }) => {
        const moved = product(unposed, product(global(node), inverse(pose.global(node))));
        return rear.map((point) => transformed(point, moved));
      });
    })
  );
  return rearmost(posed.flat(), cell);
}

/** The ends of long hair may follow the chest, so a mesh that is mostly on the head goes whole. */
function headless({ tree, stance: { humanoid, flesh } }: HumanoidRig): FleshPoint[] {
  return [...groupBy(flesh, ({ part }) => part).values()].flatMap((points) => {
    const below = points.filter(({ node }) => !tree.holds(humanoid.head, node));
    const isHair = below.length < points.length / 2 &&
      below.every(({ node }) => !SIDES.some((side) => tree.holds(humanoid[`${side}LowerArm`], node)));
    return isHair ? [] : below;
  });
}

function rearmost(points: vec3[], cell: number): vec3[] {
  const rear = new Map<number, vec3>();
  for (const point of points) {
    const key = Math.round(point[0] / cell) * 4096 + Math.round(point[1] / cell);
    if (point[2] < (rear.get(key)?.[2] ?? Infinity)) rear.set(key, point);
  }
  return [...rear.values()];
}

/** Vertices, and points across any triangle so large that a blade could pass between its corners. */
function surfaceOf({ model }: HumanoidRig, flesh: FleshPoint[], cell: number): Point[] {
  const surface: Point[] = [...flesh];
  for (const [part, points] of groupBy(flesh, ({ part }) => part)) {
    const { indices } = model.appearance.geometries[part.geometry];
    const byVertex = new Map(points.map((point) => [point.vertex, point]));
    for (let at = 0; at < indices.length && surface.length < MAX_POINTS; at += 3) {
      const [a, b, c] = [0, 1, 2].map((corner) => byVertex.get(indices[at + corner]));
      // A mesh that was thinned has no large triangles.
      if (!a || !b || !c) continue;
      const longest = Math.max(
        ...[[a, b], [b, c], [c, a]].map(([from, to]) => vec3.distance(from.position, to.position)),
      );
      const steps = Math.min(Math.floor(longest / (2 * cell)) + 1, CELLS / 4);
      for (const row of steps > 1 ? range(steps + 1) : []) {
        const [from, to] = [b, c].map(({ position }) => vec3.lerp([], a.position, position, row / steps));
        for (const step of range(row + 1)) {
          const { node } = row < steps / 2 ? a : step < row / 2 ? b : c;
          surface.push({ node, position: vec3.lerp([], from, to, step / (row || 1)) });
        }
      }
    }
  }
  return surface;
}

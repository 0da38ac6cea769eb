// The surface that a sheathed sword must stay behind, as points in the chest's frame.
import { vec3 } from "gl-matrix";
import { groupBy } from "../../../group_by.ts";
import type { Clip } from "../../../model/model.ts";
import { evenTimes } from "../clips/bake.ts";
import { upperSpine } from "../humanoid/bones.ts";
import { extent, inverse, product, range, transformed } from "../../../../math/expressions.ts";
import { SIDES } from "../names.ts";
import type { FleshPoint } from "../rig/flesh.ts";
import { type HumanoidRig, measure } from "../rig/rig.ts";

/** The grid that the back is measured on has this many cells in the hero's height. */
const CELLS = 60;
const POSES_PER_CLIP = 4;
/** What hangs from the head this many heights behind the back, down to the shoulders, is a mane. */
const MANE = 0.08;
const MAX_POINTS = 100_000;

type Point = Pick<FleshPoint, "position" | "node">;

/**
 * The rearmost points of the body while it plays `clips`, as if its chest stayed in the T-pose. Limbs swing
 * too far to be kept clear, so only their upper bones count, and only at the start of the first clip. A sword that
 * rested on a mane would float, so a head that has one is left out.
 */
export function backShape(rig: HumanoidRig, clips: Clip[]): { points: vec3[]; hasMane: boolean } {
  const { tree, stance: { pose, humanoid } } = rig;
  const cell = rig.height / CELLS;
  const isOn = (parts: string[], node: number): boolean =>
    SIDES.some((side) => parts.some((part) => tree.holds(humanoid[side + part], node)));
  // The spine itself stands in for a mesh that is missing.
  const spine = ["hips", "spine", "head"].map((bone) => ({
    node: humanoid[bone],
    position: pose.position(humanoid[bone]),
  }));
  const hasMane = hangsBehind(rig);
  const byNode = [...groupBy([...surfaceOf(rig, cell), ...spine], ({ node }) => node)]
    .filter(([node]) => !isOn(["LowerArm", "Hand", "LowerLeg", "Foot"], node))
    .filter(([node]) => !(hasMane && tree.holds(humanoid.head, node)))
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
  return { points: rearmost(posed.flat(), cell), hasMane };
}

function hangsBehind({ tree, height, stance: { pose, humanoid, flesh } }: HumanoidRig): boolean {
  const [, shoulder] = pose.position(humanoid.rightUpperArm);
  const [, hips] = pose.position(humanoid.hips);
  const low = flesh.filter(({ position: [, y] }) => y > hips && y < shoulder + MANE * height / 2);
  const [head, back] = [true, false].map((isHead) =>
    extent(
      low.filter(({ node }) => tree.holds(humanoid.head, node) === isHead).map(({ position }) => position[2]),
    )[0]
  );
  return head < back - MANE * height;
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
function surfaceOf({ model, stance: { flesh } }: HumanoidRig, cell: number): Point[] {
  const surface: Point[] = [...flesh];
  for (const [part, points] of groupBy(flesh, ({ part }) => part)) {
    const { indices } = model.appearance.geometries[part.geometry];
    // A mesh that was thinned has no large triangles.
    const byVertex = new Map(points.map((point) => [point.vertex, point]));
    if (!indices.every((vertex) => byVertex.has(vertex))) continue;
    for (let at = 0; at < indices.length && surface.length < MAX_POINTS; at += 3) {
      const [a, b, c] = [0, 1, 2].map((corner) => byVertex.get(indices[at + corner])!);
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

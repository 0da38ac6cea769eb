// Taking a baked clip's travel out of it.
import { mat4, vec3 } from "gl-matrix";
import { clamp } from "../../../../math/scalars.ts";
import type { RootMotion } from "../../../../protocol/hero.ts";
import type { Clip } from "../../../model/model.ts";
import { bodyAxes } from "../humanoid/bones.ts";
import { RADIANS, wrapAngle } from "../../../../math/angles.ts";
import {
  about,
  inverse,
  level,
  mean,
  minus,
  positionOf,
  product,
  scaled,
  UP,
} from "../../../../math/expressions.ts";
import { localRotation } from "../rig/pose.ts";
import { measure, type Mover } from "../rig/rig.ts";
import { isConstant, keyTimes, record, withChannels } from "./bake.ts";

/** Less travel than this, as a fraction of the hero's height, is a shift of weight. */
export const MIN_TRAVEL = 0.1;
/** A root bone has no weight to shift. */
const MIN_ROOT_TRAVEL = 0.01;
/** Less turn than this is a change of stance. */
export const MIN_TURN = 50 * RADIANS;
/** A clip played further than this from the origin, as a fraction of the hero's height, is brought to it. */
const MAX_OFFSET = 0.17;

/** The highest node that the clip moves the body by: a root bone if there is one, or else the carrier itself. */
function pivotOf({ tree, carrier }: Mover, baked: Clip): number {
  const moving = new Set(baked.channels.filter((channel) => !isConstant(channel)).map(({ node }) => node));
  return tree.lineage(carrier).find((node) => moving.has(node)) ?? carrier;
}

/** Applies a model-space transform to the whole character at each key. */
function displace(
  rig: Mover,
  baked: Clip,
  transformAt: (key: number) => mat4,
  pivot = pivotOf(rig, baked),
): Clip {
  const { tree, poser } = rig;
  const line = new Set(tree.lineage(pivot));
  // Feet, weapons and IK targets may hang beside the pivot rather than from it.
  const used = tree.nodes.map(() => 0);
  for (const { node } of baked.channels) used[node] = 1;
  for (const node of Object.values(rig.humanoid ?? {})) used[node] = 1;
  const carried = tree.totals(used);
  const beside = [...line].slice(0, -1).flatMap((node) => tree.children[node])
    .filter((node) => !line.has(node) && carried[node] > 0);
  const targets = [pivot, ...beside].flatMap((node) =>
    [{ node, path: "translation" }, { node, path: "rotation" }] as const
  );

  const { channels } = record(baked.name, targets, keyTimes(baked), (time, key) => {
    poser.pose(baked, time);
    const transform = transformAt(key);
    return (node) => {
      const toParent = tree.parent(node) < 0 ? mat4.create() : inverse(poser.global([], tree.parent(node)));
      const local = product(toParent, product(transform, poser.global([], node)));
      const { scale } = poser.local(node);
      return { translation: positionOf(local), rotation: localRotation(local, scale), scale };
    };
  });
  return withChannels(baked, channels);
}

/** Moves the whole character by an offset at each key. */
export function shift(rig: Mover, baked: Clip, offsets: readonly vec3[]): Clip {
  if (offsets.every((offset) => vec3.length(offset) < 1e-5)) return baked;
  return displace(rig, baked, (key) => mat4.fromTranslation([], offsets[key]));
}

/** Turns the whole character about the origin, to his left. */
export function turn(rig: Mover, baked: Clip, radians: number): Clip {
  return displace(rig, baked, () => mat4.fromYRotation([], radians));
}

export function pathOf(rig: Mover, baked: Clip, node = rig.carrier): vec3[] {
  return measure(rig, baked, keyTimes(baked), (global) => positionOf(global(node)));
}

function strayOffset(rig: Mover, position: vec3): vec3 {
  return vec3.length(level(position)) > MAX_OFFSET * rig.height ? level(position) : [0, 0, 0];
}

/** Takes out travel at a steady speed, which leaves the sway. */
export function withoutSteadyTravel(rig: Mover, baked: Clip): Clip {
  const path = pathOf(rig, baked);
  const travel = level(minus(path.at(-1)!, path[0]));
  const travels = vec3.length(travel) > MIN_TRAVEL * rig.height;
  const steady = path.map((_, key) => scaled(travel, travels ? key / (path.length - 1) : 0));
  const stray = strayOffset(rig, mean(path.map((position, key) => minus(position, steady[key]))));
  return shift(rig, baked, steady.map((offset) => scaled(vec3.add([], offset, stray), -1)));
}

/** Moves a clip's travel and turn into a curve for the motor. A clip that ends where it began is left as it is. */
export function extractRootMotion(rig: Mover, baked: Clip): { clip: Clip; motion: RootMotion } {
  const [travel, yaws] = [travelOf(rig, baked), yawsOf(rig, baked)];
  const stray = strayOffset(rig, pathOf(rig, baked)[0]);
  return withoutMotion(rig, baked, travel, yaws, stray);
}

/** As `extractRootMotion`, for a clip that goes out and comes back. The hips' whole path is its travel. */
export function extractTurn(rig: Mover, baked: Clip): { clip: Clip; motion: RootMotion } {
  const path = pathOf(rig, baked).map(level), { yaws } = headingsOf(rig, baked, keyTimes(baked));
  const turns = progressOf(yaws).map((share) => share * yaws.at(-1)!);
  // A root turned one way under hips turned the other would blend into a spin, so the turn is undone where it is made.
  const pivot = pivotOf(rig, {
    ...baked,
    channels: baked.channels.filter(({ path }) => path === "rotation"),
  });
  return withoutMotion(rig, baked, path.map((place) => minus(place, path[0])), turns, path[0], pivot);
}

function withoutMotion(
  rig: Mover,
  baked: Clip,
  travel: vec3[],
  yaws: number[],
  stray: vec3,
  pivot?: number,
): { clip: Clip; motion: RootMotion } {
  const samples = Float32Array.from(travel.flatMap(([x, , z], key) => [x, z, yaws[key]]));
  const still = samples.every((value) => value === 0) && vec3.length(stray) === 0;
  const clip = still ? baked : displace(
    rig,
    baked,
    (key) =>
      inverse(mat4.fromRotationTranslation([], about(UP, yaws[key]), vec3.add([], travel[key], stray))),
    pivot,
  );
  return { clip, motion: { duration: baked.end, samples } };
}

function travelOf(rig: Mover, baked: Clip): vec3[] {
  const from = (path: vec3[]): vec3[] => path.map((position) => level(minus(position, path[0])));
  const body = from(pathOf(rig, baked));
  const net = body.at(-1)!;
  const pivot = pivotOf(rig, baked);
  const root = from(pathOf(rig, baked, pivot));
  const rootLeads = pivot !== rig.carrier && vec3.distance(root.at(-1)!, net) < vec3.length(net) / 2;
  if (rootLeads && vec3.length(net) > MIN_ROOT_TRAVEL * rig.height) return root;
  if (vec3.length(net) < MIN_TRAVEL * rig.height) return body.map(() => [0, 0, 0]);
  // Hips also sway and wind up, which is not travel, and which a longer dodge must not magnify.
  return progressOf(body.map((offset) => vec3.dot(offset, net))).map((share) => scaled(net, share));
}

/** Radians to the left that a humanoid's body faces at each of `times`, and that it has turned by since the first. */
export function headingsOf(rig: Mover, clip: Clip, times: number[]): { headings: number[]; yaws: number[] } {
  const { humanoid } = rig;
  const headings = !humanoid ? times.map(() => 0) : measure(rig, clip, times, (global) => {
    const { left } = bodyAxes(humanoid, (node) => positionOf(global(node)));
    return Math.atan2(-left[2], left[0]);
  });
  let yaw = 0;
  const yaws = headings.map((heading, key) => yaw += wrapAngle(heading - headings[Math.max(key - 1, 0)]));
  return { headings, yaws };
}

function yawsOf(rig: Mover, baked: Clip): number[] {
  const { headings, yaws } = headingsOf(rig, baked, keyTimes(baked)), net = wrapAngle(yaws.at(-1)!);
  // A spin comes back to face the front, and so does a swing that only began side-on.
  const turns = Math.abs(net) > MIN_TURN && Math.abs(headings.at(-1)!) > MIN_TURN;
  return progressOf(yaws).map((share) => turns ? share * net : 0);
}

/** Values that run from zero to their last, as shares of the last that never decrease. */
function progressOf(values: number[]): number[] {
  let reached = 0;
  return values.map((value) => reached = clamp(value / values.at(-1)! || 0, reached, 1));
}

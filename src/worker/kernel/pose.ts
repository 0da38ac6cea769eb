// Reaching into a pose in the kernel's memory, whose layout assembly/lanes.ts gives. Nodes are named by
// their places in it.
import type { Channel } from "../model/model.ts";
import { heap } from "./arena.ts";
import type { Address } from "./kernel.ts";

export const LANES = 4;
export const GROUP_FLOATS = 10 * LANES;
/** The word that includes a lane in a mask. */
export const EVERY_BIT = 0xffffffff;

const FIRST_VECTOR = { translation: 0, rotation: 3, scale: 7, weight: 0 } as const;

export type Path = Channel["path"];

export const PATHS: readonly Path[] = ["translation", "rotation", "scale"];

/** What can be keyed at a place. A weight lies where a node's translation has its x. */
export type Keyed = Path | "weight";

export function widthOf(path: Keyed): number {
  return path === "rotation" ? 4 : path === "weight" ? 1 : 3;
}

/** A face's weights have groups of their own after the nodes', so they are sampled, blended and masked as nodes are. */
export function weightPlace(nodeCount: number, weight: number): number {
  return Math.ceil(nodeCount / LANES) * LANES + weight;
}

/** Floats from the start of a pose to a value's first component. Its others follow, `LANES` apart. */
export function poseIndex(place: number, path: Keyed): number {
  return (place >> 2) * GROUP_FLOATS + FIRST_VECTOR[path] * LANES + (place & 3);
}

/** The `poseIndex` of the first lane in the same group. */
export function batchIndex(place: number, path: Keyed): number {
  return poseIndex(place - place % LANES, path);
}

/** Writes a value into a pose that is not in the kernel's memory. */
export function setLocal(pose: Float32Array, place: number, path: Path, value: ArrayLike<number>): void {
  const at = poseIndex(place, path);
  for (let axis = widthOf(path) - 1; axis >= 0; axis--) pose[at + axis * LANES] = value[axis];
}

/** A pose that adds nothing to another: no turn, and zero for all else. */
export function zeroPose(groupCount: number): Float32Array {
  const pose = new Float32Array(groupCount * GROUP_FLOATS);
  for (let place = 0; place < groupCount * LANES; place++) pose[poseIndex(place, "rotation") + 3 * LANES] = 1;
  return pose;
}

export function readLocal(out: Float64Array, pose: Address, place: number, path: Path): Float64Array {
  const at = (pose >> 2) + poseIndex(place, path);
  for (let axis = widthOf(path) - 1; axis >= 0; axis--) out[axis] = heap.floats[at + axis * LANES];
  return out;
}

// A frame's request is a packet for each of its parcels: a `FRAME`, the ids of instances that are gone, and then one
// record for each instance that is due.
//
// A record says all that its instance should show, so a worker that has just started can answer it.
// It is a header, then one playhead for each layer, then the parameters, then what each of its face's weights has
// been set to, then `CHAINS` if it swings any, then a body if it is procedural.
import type { IndexedGraph } from "./indexed_graph.ts";

export const FRAME = {
  /** How many ids follow. */
  goneCount: 0,
  /** The worker fills in these two, in the first packet. */
  workerMs: 1,
  /** The kernel's memory in use. */
  kernelBytes: 2,
  length: 3,
} as const;

export const HEADER = {
  instance: 0,
  graph: 1,
  /** Metres x y z that it has moved over its ground since its last record, in its present model space. */
  move: 2,
  /** Radians that it has turned to its left. */
  turn: 5,
  /** 1 if it is so small on screen that its fingers and the like may ride rigidly on their parents, or else 0. */
  coarse: 6,
  /** Since its last record. */
  seconds: 7,
  length: 8,
} as const;

export const PLAYHEAD = {
  /** -1 for none. */
  state: 0,
  /** Changes whenever a state is entered. */
  serial: 1,
  /** Seconds from the clip's first key, not wrapped. */
  time: 2,
  /** Clip seconds a second, so that a state can go on playing while it fades out. */
  rate: 3,
  loop: 4,
  fadeSeconds: 5,
  inertial: 6,
  length: 7,
} as const;

/** What chains feel beyond the header's motion and seconds. */
export const CHAINS = {
  /** Metres x y z that its ground has carried it, in its present model space, and radians turned with it. */
  ride: 0,
  turn: 3,
  seconds: 4,
  length: 5,
} as const;

/** In model space. */
export const BODY = {
  grounded: 0,
  /** Under the left foot and then the right, a plane: its height at the origin, and its slopes along x and z. */
  ground: 1,
  /** From 0 to 1: how far the head turns to `lookAt`. */
  look: 7,
  lookAt: 8,
  /** From 0 to 1: how far the right hand is taken to the back socket. */
  reach: 11,
  /** From 0 to 1: how much of the pose is a clip that was made for this very motion, such as a stop. */
  matched: 12,
  /** For the left foot and then the right, a wall: its level normal's x and z, or zeros, and the origin's distance from it. */
  walls: 13,
  length: 19,
} as const;

/** The most requests from one of an instance's records to the next. */
export const LONGEST_PERIOD = 16;

export const PLANE_LENGTH = 3;

/** In place of a weight that is left to the clips. */
export const UNSET = -1e9;

/** Where a record's weights are, from its start. */
export function weightsAt({ layers, dampings }: IndexedGraph): number {
  return HEADER.length + layers.length * PLAYHEAD.length + dampings.length;
}

export function chainsAt(graph: IndexedGraph): number {
  return weightsAt(graph) + graph.weightCount;
}

export function recordLength(graph: IndexedGraph): number {
  return chainsAt(graph) + (graph.chains ? CHAINS.length : 0) + (graph.procedural ? BODY.length : 0);
}

export function parcelBytes(packetLength: number, floats: number): number {
  return packetLength * Float64Array.BYTES_PER_ELEMENT + floats * Float32Array.BYTES_PER_ELEMENT;
}

/**
 * Makes the poses that a frame is to fill. They are its whole message, both ways, with the packet before them in
 * the same buffer: posting and reading an object with two buffers costs the main thread as much as the rules do.
 */
export function createPoses(
  packetLength: number,
  floats: number,
  buffer: ArrayBufferLike = new ArrayBuffer(parcelBytes(packetLength, floats)),
): Float32Array {
  return new Float32Array(buffer, parcelBytes(packetLength, 0), floats);
}

export function packetOf({ buffer, byteOffset }: Float32Array): Float64Array {
  return new Float64Array(buffer, 0, byteOffset / Float64Array.BYTES_PER_ELEMENT);
}

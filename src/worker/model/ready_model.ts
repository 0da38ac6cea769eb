// What an import hands to the posing side. It is plain data, so it can be posted to another thread, and nothing in it
// is left to measure or lay out.
import type { Rigging } from "../../protocol/chains.ts";
import type { HeroInfo, Humanoid } from "../../protocol/hero.ts";
import type { Face, Weight } from "./face.ts";
import type { Gait } from "./gait.ts";
import type { Hierarchy } from "./hierarchy.ts";
import type { ModelNode, Palette } from "./model.ts";

export interface ReadyModel {
  skeleton: PackedSkeleton;
  /** In the order of the model's clips. */
  clips: ReadyClip[];
  /** `null` unless it is a humanoid hero. */
  anatomy: Anatomy | null;
  sockets: HeroInfo["sockets"];
  face?: ReadyFace;
  rigging?: Rigging;
}

export interface ReadyFace extends Face {
  /** By weight: the bone that carries what it moves most, or -1. A mask that covers that bone covers the weight. */
  carriers: number[];
  /** By target: the farthest that it moves a vertex, in model space. */
  reaches: number[];
  /** The weights that close a hero's eyes. */
  blinks: number[];
  /** For a humanoid with `eyes`: its head, and the way that it faces at rest, in the head's own space. */
  head: { node: number; up: number[]; forward: number[] } | null;
}

export interface ReadyClip {
  original: PackedClip;
  /** Without its steady travel or its turn. The same object as `original` if it has neither. */
  inPlace: PackedClip;
  gait: Gait;
}

export interface PackedSkeleton {
  nodes: readonly ModelNode[];
  palette: Palette;
  hierarchy: Hierarchy;
  /** By node: where it is in a pose. */
  places: Uint32Array;
  /** By node: 1 if a coarse pose leaves it at rest. The others that move have the first `coarseCount` places. */
  isFine: Uint8Array;
  coarseCount: number;
  /** By node: the most that one of its units is in model space, in any clip. */
  scales: number[];
  /** They follow the nodes in a pose, as `weightPlace` in kernel/pose.ts says. */
  weights: readonly Weight[];
  /** The rest pose, laid out as kernel/assembly/lanes.ts has it. */
  rest: Float32Array;
}

/** A clip as kernel/assembly/sample.ts reads it. Indices count floats from the start of a pose. */
export interface PackedClip {
  /** The times of its first and last keys. */
  start: number;
  end: number;
  /** What it holds still, away from the rest pose. */
  held: { indices: Uint32Array; values: Float32Array };
  /** Each distinct list of key times. */
  timelines: Float32Array[];
  bundles: PackedBundle[];
}

/** The fields of a `Bundle` in kernel/assembly/sample.ts. */
export interface PackedBundle {
  timeline: number;
  interpolation: number;
  width: number;
  targets: Uint32Array;
  lanes: Uint32Array;
  keys: Float32Array;
}

export interface Anatomy {
  humanoid: Humanoid;
  /** Left, then right. */
  legs: [Leg, Leg];
  /** Metres from hip to ankle, with the knee straight. */
  legLength: number;
}

export interface Leg {
  hip: number;
  knee: number;
  ankle: number;
  /** The ankle again, on a rig without toes. */
  toe: number;
  /** Metres above the ground when the foot is flat on it. */
  toeHeight: number;
  ankleHeight: number;
  /** The axis that the knee bends about, in the thigh's own space. */
  hinge: Float64Array;
}

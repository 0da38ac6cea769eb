// A model's morph targets and expressions. Each has a weight, which clips key as they do a node.
import { changeAt, SLOT_FLOATS } from "../../protocol/pose_layout.ts";

export interface Weight {
  readonly name: string;
  /** The node whose mesh has this target, or -1 for an expression. */
  readonly node: number;
  readonly nodeName: string;
  /** Where no clip keys it. */
  readonly rest: number;
}

/** The presets that another expression can override, in the order of `Expression.overrides`. */
export const PROCEDURAL_PRESETS = [
  ["aa", "ih", "ou", "ee", "oh"],
  ["blink", "blinkLeft", "blinkRight"],
  ["lookUp", "lookDown", "lookLeft", "lookRight"],
];

export interface Expression {
  /** Its weight counts as 1 above a half, and otherwise as 0. */
  readonly isBinary: boolean;
  /** The row of `PROCEDURAL_PRESETS` that it is in, or -1. */
  readonly group: number;
  /** What it does to each of those rows while it shows. */
  readonly overrides: readonly ("none" | "block" | "blend")[];
  /** At full weight, it adds each `amount` to the float `at` in the face, as pose_layout.ts has that. */
  readonly binds: readonly { readonly at: number; readonly amount: number }[];
}

/** A gaze of `input` radians or more turns an eye by `output` radians, or gives an expression that weight. */
export interface GazeRange {
  readonly input: number;
  readonly output: number;
}

export interface Eyes {
  /** Left, then right. `null` where they move by expressions. */
  readonly bones: readonly (number | undefined)[] | null;
  /** The point between them, in the head's own space. */
  readonly offset: readonly number[];
  readonly ranges: Readonly<Record<"inner" | "outer" | "up" | "down", GazeRange>>;
}

export interface Face {
  /** Each morphing node's targets in turn, and then one for each of `expressions`. */
  readonly weights: readonly Weight[];
  readonly expressions: readonly Expression[];
  /** How many materials the expressions change. */
  readonly changeCount: number;
  readonly eyes: Eyes | null;
}

/** The slots that a face takes in an instance's block. */
export function faceSlots(face: Face | undefined): number {
  return face ? Math.ceil(changeAt(face.weights.length, face.changeCount) / SLOT_FLOATS) : 0;
}

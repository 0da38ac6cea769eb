import type { mat4 } from "gl-matrix";
import type { Humanoid } from "../../../../protocol/hero.ts";
import type { Poser } from "../../../kernel/poser.ts";
import type { Clip, Model } from "../../../model/model.ts";
import type { Stance } from "./stance.ts";
import type { Tree } from "./tree.ts";

/** Enough of a rig to follow its travel. Dispose of its poser. */
export interface Mover {
  tree: Tree;
  poser: Poser;
  humanoid: Humanoid | null;
  /** The node whose travel is the character's: the hips, or whatever carries the whole mesh. */
  carrier: number;
  height: number;
}

/** A model in hero space, with what has been measured of it. */
export interface Rig extends Mover {
  /** The file's nodes, then a root above them, then any bones that a humanoid lacked. */
  model: Model;
  /** `null` if it is not a humanoid. */
  stance: Stance | null;
  /** Whether a hero file turned it. Its clips then face as that says. */
  isTurned: boolean;
  /** The nodes that are no longer drawn. */
  hidden: number[];
  /** The nodes that have other parents than in their file. */
  rehung: Set<number>;
  /** What was hidden or made up to mend it. */
  warnings: string[];
}

export type HumanoidRig = Rig & { stance: Stance };

export const isHumanoid = (rig: Rig): rig is HumanoidRig => rig.stance !== null;

/** Reads the model-space matrices of one pose. */
export type Globals = (node: number) => mat4;

/** What `read` makes of a clip's pose at each of `times`. */
export function measure<Value>(
  { poser }: Mover,
  clip: Clip,
  times: Iterable<number>,
  read: (global: Globals, time: number) => Value,
): Value[] {
  return Array.from(times, (time) => {
    poser.pose(clip, time);
    return read((node) => poser.global([], node), time);
  });
}

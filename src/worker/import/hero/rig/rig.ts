import type { mat4 } from "gl-matrix";
import type { Humanoid } from "../../../../protocol/hero.ts";
import { Poser } from "../../../kernel/poser.ts";
import type { Clip, Model, ModelNode } from "../../../model/model.ts";
import { findHumanoid } from "../humanoid/find_humanoid.ts";
import { addMissingBones } from "../humanoid/missing_bones.ts";
import { ADDED } from "../names.ts";
import { nodesNamed, type Overrides } from "../overrides.ts";
import { figureOf } from "./figure.ts";
import { heldProps } from "./held_props.ts";
import { placementOf } from "./placement.ts";
import type { Transform } from "./pose.ts";
import { type Stance, stanceOf } from "./stance.ts";
import { Tree } from "./tree.ts";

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
  /** The nodes whose meshes were dropped. */
  hidden: number[];
}

export type HumanoidRig = Rig & { stance: Stance };

export const isHumanoid = (rig: Rig): rig is HumanoidRig => rig.stance !== null;

export function rigOf(file: Model, overrides: Overrides): Rig {
  const root = file.nodes.length;
  const whole = figureOf(file);
  const given = Object.entries(overrides.bones ?? {}).map(([bone, name]): [string, number] => {
    const named = nodesNamed(file, name, overrides, `bones.${bone}`);
    return [bone, named.find((node) => whole.isJoint[node]) ?? named[0]];
  });
  const found = findHumanoid(whole, { ...file.declaredHumanoid, ...Object.fromEntries(given) });
  const hidden = overrides.hide?.flatMap((name) => nodesNamed(file, name, overrides, "hide")) ??
    (found ? heldProps(whole, found) : []);
  const { humanoid, added } = found ? addMissingBones(whole, found, root + 1) : { humanoid: null, added: [] };

  const dropped = new Set(hidden);
  const appearance = {
    ...file.appearance,
    parts: file.appearance.parts.filter(({ node }) => !dropped.has(node)),
  };
  const below = file.nodes.map((node) => node.parent < 0 ? { ...node, parent: root } : node);
  const under = (transform: Transform): Model => {
    const nodes = [...below, rootNode(transform), ...added];
    return { ...file, nodes, appearance, sceneRoots: [root] };
  };
  const unplaced = under({ translation: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] });
  const figure = figureOf(unplaced);
  const placement = placementOf(unplaced, figure, humanoid, overrides);
  const model = under(placement.root);
  const tree = new Tree(model.nodes);
  const holder = tree.commonAncestor(figure.flesh.map(({ node }) => node));
  return {
    model,
    tree,
    humanoid,
    carrier: humanoid?.hips ?? (holder < 0 ? root : holder),
    height: placement.height,
    stance: humanoid && stanceOf(model, tree, figure, humanoid, placement.root.scale[0]),
    hidden,
    poser: new Poser(model),
  };
}

function rootNode({ translation, rotation, scale }: Transform): ModelNode {
  return {
    name: `${ADDED}root`,
    parent: -1,
    translation: [...translation],
    rotation: [...rotation],
    scale: [...scale],
  };
}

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

import type { mat4 } from "gl-matrix";
import type { Humanoid } from "../../../../protocol/hero.ts";
import { Poser } from "../../../kernel/poser.ts";
import type { Clip, Model, ModelNode } from "../../../model/model.ts";
import { findHumanoid } from "../humanoid/find_humanoid.ts";
import { addMissingBones } from "../humanoid/missing_bones.ts";
import { withOneSkeleton } from "../mend/copies.ts";
import { hide } from "../mend/hide.ts";
import { mendBody, type Mended } from "../mend/mend_body.ts";
import { withRestScale } from "../mend/rest_scale.ts";
import { ADDED } from "../names.ts";
import { nodesNamed, type Overrides } from "../overrides.ts";
import { figureOf } from "./figure.ts";
import { placementOf } from "./placement.ts";
import { restingIn } from "./pose.ts";
import { type Stance, stanceOf } from "./stance.ts";
import { Tree } from "./tree.ts";

const ROOT: ModelNode = {
  name: `${ADDED}root`,
  parent: -1,
  translation: [0, 0, 0],
  rotation: [0, 0, 0, 1],
  scale: [1, 1, 1],
};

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
export interface Rig extends Mover, Pick<Mended, "hidden" | "rehung" | "warnings"> {
  /** The file's nodes, then a root above them, then any bones that a humanoid lacked. */
  model: Model;
  /** `null` if it is not a humanoid. */
  stance: Stance | null;
  /** Whether a hero file turned it. Its clips then face as that says. */
  isTurned: boolean;
}

export type HumanoidRig = Rig & { stance: Stance };

export const isHumanoid = (rig: Rig): rig is HumanoidRig => rig.stance !== null;

export function rigOf(source: Model, overrides: Overrides): Rig {
  const file = withOneSkeleton(withRestScale(source));
  const root = file.nodes.length;
  const whole = figureOf(file);
  const given = Object.entries(overrides.bones ?? {}).map(([bone, name]): [string, number] => {
    const named = nodesNamed(file, name, overrides, `bones.${bone}`);
    return [bone, named.find((node) => whole.isJoint[node]) ?? named[0]];
  });
  const found = findHumanoid(whole, { ...file.declaredHumanoid, ...Object.fromEntries(given) });
  const { humanoid, added } = found ? addMissingBones(whole, found, root + 1) : { humanoid: null, added: [] };

  const below = file.nodes.map((node) => node.parent < 0 ? { ...node, parent: root } : node);
  const rooted: Model = { ...file, nodes: [...below, ROOT, ...added], sceneRoots: [root] };
  const toHide = overrides.hide?.flatMap((name) => {
    // A joint is hidden only where no mesh has its name.
    const named = nodesNamed(file, name, overrides, "hide");
    const meshes = named.filter((node) => file.appearance.parts.some((part) => part.node === node));
    return meshes.length > 0 ? meshes : named;
  });
  const { model: unplaced, figure, ...mended } = humanoid
    ? mendBody(rooted, humanoid, toHide)
    : asCreature(rooted, toHide);

  const placement = placementOf(unplaced, figure, humanoid, overrides);
  const model = { ...unplaced, nodes: unplaced.nodes.with(root, restingIn(ROOT, placement.root)) };
  const tree = new Tree(model.nodes);
  const holder = tree.commonAncestor(figure.flesh.map(({ node }) => node));
  return {
    ...mended,
    model,
    tree,
    humanoid,
    carrier: humanoid?.hips ?? (holder < 0 ? root : holder),
    height: placement.height,
    stance: humanoid && stanceOf(model, tree, figure, humanoid, placement.root.scale[0]),
    isTurned: Boolean(overrides.turn),
    poser: new Poser(model),
  };
}

function asCreature(file: Model, hidden: number[] = []): Mended {
  const model = hide(file, hidden);
  const warnings = ["no humanoid skeleton was found, so it plays with its own clips and borrows none"];
  return { model, figure: figureOf(model), hidden, rehung: new Set(), warnings };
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

// From a model as its file has it to a rig: mended, measured and placed.
import { Poser } from "../../../kernel/poser.ts";
import type { Model, ModelNode } from "../../../model/model.ts";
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
import type { Rig } from "./rig.ts";
import { stanceOf } from "./stance.ts";
import { Tree } from "./tree.ts";

const ROOT: ModelNode = {
  name: `${ADDED}root`,
  parent: -1,
  translation: [0, 0, 0],
  rotation: [0, 0, 0, 1],
  scale: [1, 1, 1],
};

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

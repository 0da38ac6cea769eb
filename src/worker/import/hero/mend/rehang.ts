// Giving nodes other parents, without changing what a model's clips show. Blends, masks, planted feet and the turn
// of the head all work down the tree, so a part follows the body in them only if it hangs from it.
import { type mat4, vec3 } from "gl-matrix";
import type { Humanoid } from "../../../../protocol/hero.ts";
import { inverse, product } from "../../../../math/expressions.ts";
import { Poser } from "../../../kernel/poser.ts";
import type { Clip, Model } from "../../../model/model.ts";
import { FINE_RATE, frameTimes, isConstant, recordOver } from "../clips/bake.ts";
import { boneAbove, BONES } from "../humanoid/bones.ts";
import type { Figure } from "../rig/figure.ts";
import { inverseBind } from "../rig/flesh.ts";
import { restingIn, transformOf } from "../rig/pose.ts";
import { Tree } from "../rig/tree.ts";

export interface Hanging {
  node: number;
  parent: number;
  /** Where it rests, in the new parent's space. */
  local: mat4;
  /** Whether it simply follows its new parent in a clip that does not move it. A foot stays where it is. */
  follows: boolean;
}

/** What it takes for each of a humanoid's bones to hang from the one above it. */
export function boneHangings({ tree, globals }: Figure, humanoid: Humanoid): Hanging[] {
  const bones = new Set(Object.values(humanoid));
  const carriers = tree.nearest((node) => bones.has(node));
  const topmost = tree.lineage(humanoid.hips).find((node) => bones.has(node))!;
  return BONES.filter((bone) => bone in humanoid).flatMap((bone) => {
    const node = humanoid[bone];
    const above: number | undefined = humanoid[boneAbove(humanoid, bone)!];
    if (carriers[tree.parent(node)] === above) return [];
    const parent = above ?? tree.parent(topmost);
    return { node, parent, local: product(inverse(globals[parent]), globals[node]), follows: false };
  });
}

export function rehungNodes({ nodes }: Pick<Model, "nodes">, hangings: readonly Hanging[]): Model["nodes"] {
  const rehung = [...nodes];
  for (const { node, parent, local } of hangings) {
    rehung[node] = { ...restingIn(nodes[node], transformOf(local)), parent };
  }
  return rehung;
}

export function rehang(model: Model, hangings: readonly Hanging[]): Model {
  if (hangings.length === 0) return model;
  const tree = new Tree(model.nodes);
  const poser = new Poser(model);
  try {
    const clips = model.clips.map((clip) => {
      poser.releaseClips();
      return rehangClip(clip, hangings, tree, poser);
    });
    return { ...model, nodes: rehungNodes(model, hangings), clips };
  } finally {
    poser.dispose();
  }
}

/** Hands what each node moves of the mesh to its new parent, and leaves the node where it is. */
export function withWeightsMoved(model: Model, moves: readonly Hanging[]): Model {
  if (moves.length === 0) return model;
  const { palette: old } = model;
  const palette = {
    nodes: old.nodes.slice(),
    inverseBinds: old.inverseBinds.slice(),
    reaches: old.reaches.slice(),
  };
  old.nodes.forEach((node, entry) => {
    const move = moves.find((move) => move.node === node);
    if (!move || old.reaches[entry] < 0) return;
    const { translation, scale } = transformOf(move.local);
    palette.nodes[entry] = move.parent;
    palette.inverseBinds.set([...product(move.local, inverseBind(model, entry))], 16 * entry);
    palette.reaches[entry] = vec3.length(translation) +
      old.reaches[entry] * Math.max(...[...scale].map(Math.abs));
  });
  return { ...model, palette };
}

function rehangClip(clip: Clip, hangings: readonly Hanging[], tree: Tree, poser: Poser): Clip {
  if (clip.channels.length === 0) return clip;
  const moving = new Set(clip.channels.filter((channel) => !isConstant(channel)).map(({ node }) => node));
  const movers = tree.nearest((node) => moving.has(node));
  const isMoved = ({ node, parent }: Hanging): boolean =>
    movers[node] !== undefined && !tree.holds(movers[node], parent);
  const parents = new Map(
    hangings.filter((hanging) => !hanging.follows || isMoved(hanging)).map((
      { node, parent },
    ) => [node, parent]),
  );
  const rehung = new Set(hangings.map(({ node }) => node));
  const kept = clip.channels.filter(({ node }) => !rehung.has(node));
  if (parents.size === 0) return { ...clip, channels: kept };

  const added = recordOver([...parents.keys()], frameTimes(clip, undefined, FINE_RATE), (time) => {
    poser.pose(clip, time);
    return (node) =>
      transformOf(product(inverse(poser.global([], parents.get(node)!)), poser.global([], node)));
  });
  return { ...clip, channels: [...kept, ...added] };
}

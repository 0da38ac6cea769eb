import type { Humanoid, RootMotion } from "../../../../protocol/hero.ts";
import { Poser } from "../../../kernel/poser.ts";
import type { Clip, Model } from "../../../model/model.ts";
import { extent, level, minus } from "../../../../math/expressions.ts";
import { fleshOf } from "../rig/flesh.ts";
import { Pose } from "../rig/pose.ts";
import type { Mover } from "../rig/rig.ts";
import { Tree } from "../rig/tree.ts";
import { bake } from "./bake.ts";
import { extractRootMotion, pathOf, withoutSteadyTravel } from "./travel.ts";

/** Any model's clip from time 0 and without its steady travel or its turn, and what was taken out, in the model's units. */
export function inPlace(
  model: Model,
  clip: Clip,
  humanoid: Humanoid | null,
): { clip: Clip; motion: RootMotion } {
  const tree = new Tree(model.nodes);
  const rest = new Pose(tree);
  const flesh = fleshOf(model, (node) => rest.global(node));
  const body = humanoid?.hips ?? tree.commonAncestor(flesh.map(({ node }) => node));
  const [low, high] = extent(flesh.map(({ position }) => position[1]));
  const mover: Mover = {
    tree,
    carrier: Math.max(body, 0),
    humanoid,
    height: high - low || 1,
    poser: new Poser(model),
  };
  try {
    const baked = bake(mover, clip);
    const turned = extractRootMotion(mover, baked);
    if (turned.motion.samples.at(-1) !== 0) return turned;
    const still = withoutSteadyTravel(mover, baked);
    const [before, after] = [pathOf(mover, baked), pathOf(mover, still)];
    const taken = before.map((position, key) => level(minus(position, after[key])));
    const samples = taken.map((offset) => minus(offset, taken[0])).flatMap(([x, , z]) => [x, z, 0]);
    return { clip: still, motion: { duration: baked.end, samples: Float32Array.from(samples) } };
  } finally {
    mover.poser.dispose();
  }
}

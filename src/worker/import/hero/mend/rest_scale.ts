import { best, range, sum } from "../../../../math/expressions.ts";
import type { Model } from "../../../model/model.ts";
import { keyOf } from "../clips/bake.ts";
import { jointsOf } from "../rig/figure.ts";
import { Tree } from "../rig/tree.ts";

const NO_SIZE = 1e-9;

const thinnest = (scale: Iterable<number>): number => Math.min(...[...scale].map(Math.abs));

/**
 * A body that is scaled to nothing at rest, as one that was saved on the first frame of its entrance is, takes
 * the size that its clips give it. A smaller part that is scaled to nothing was hidden on purpose.
 */
export function withRestScale(model: Model): Model {
  if (model.nodes.every(({ scale }) => thinnest(scale) > NO_SIZE)) return model;
  const joints = jointsOf(model).map(Number);
  const [held, all] = [new Tree(model.nodes).totals(joints), sum(joints)];
  const nodes = model.nodes.map((node, index) => {
    if (thinnest(node.scale) > NO_SIZE || held[index] <= all / 2) return node;
    const ends = model.clips.flatMap(({ channels }) => channels)
      .filter(({ node, path, interpolation }) =>
        node === index && path === "scale" && interpolation !== "CUBICSPLINE"
      )
      .flatMap((channel) => range(2).map((end) => keyOf(channel, end * (channel.times.length - 1))));
    const scale = best(ends, (scale) => thinnest(scale) > NO_SIZE ? thinnest(scale) : -Infinity);
    return { ...node, scale: [...scale ?? [1, 1, 1]] };
  });
  return { ...model, nodes };
}

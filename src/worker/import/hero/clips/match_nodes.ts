import { groupBy } from "../../../group_by.ts";
import type { Model } from "../../../model/model.ts";
import { ADDED, parseBoneName } from "../names.ts";
import { jointsOf } from "../rig/figure.ts";

/** Target nodes by source node, one to one: those of the same name, and then those of the same key. */
export function matchNodes(source: Model, target: Model): Map<number, number> {
  const candidates = (model: Model): number[] => {
    const { nodes, appearance } = model;
    const meshes = new Set(appearance.parts.map(({ node }) => node));
    const isJoint = jointsOf(model);
    // A bone matters more than a mesh or an idle copy of the same name.
    const rank = (node: number): number => Number(meshes.has(node)) - Number(isJoint[node]);
    return [...nodes.keys()].filter((node) => nodes[node].name && !nodes[node].name.startsWith(ADDED))
      .sort((a, b) => rank(a) - rank(b));
  };
  const matches = new Map<number, number>();
  for (const keyOf of [(name: string) => name, (name: string) => parseBoneName(name).key]) {
    const taken = new Set(matches.values());
    const free = groupBy(
      candidates(target).filter((node) => !taken.has(node)),
      (node) => keyOf(target.nodes[node].name),
    );
    for (const node of candidates(source).filter((node) => !matches.has(node))) {
      const match = free.get(keyOf(source.nodes[node].name))?.shift();
      if (match !== undefined) matches.set(node, match);
    }
  }
  return matches;
}

// Arms and legs from a skeleton's shape alone: two pairs of matching chains, one of which carries the other.
import { vec3 } from "gl-matrix";
import type { Humanoid } from "../../../../protocol/hero.ts";
import { best, mean, middle, minus, range, unit } from "../../../../math/expressions.ts";
import { type Side, SIDES } from "../names.ts";
import type { Figure } from "../rig/figure.ts";
import { ARM, LEG, sided } from "./bones.ts";
import { armJoints, legJoints } from "./limb_joints.ts";

/** Two chains are a pair if the shorter is at least this much of the longer. */
const MIN_LIKENESS = 0.8;
/** How far a joint may be from the mirror image of its twin, as a share of its chain. */
const MAX_ASYMMETRY = 0.2;
/** Hair and skirts can make hundreds of pairs; limbs are among the longest. */
const MAX_PAIRS = 24;
const MAX_SIBLINGS = 16;
/** No limb has more joints, from its root to a fingertip. */
const MAX_CHAIN = 16;

interface Pair {
  chains: [number[], number[]];
  length: number;
  /** How much of the mesh they move. */
  mass: number;
}

/** Left and right may be the wrong way round. Empty if nothing looks like two arms and two legs. */
export function limbsByShape(figure: Figure): Humanoid {
  const at = figure.positions;
  const base = ({ chains: [a, b] }: Pair): vec3 => middle(at[a[0]], at[b[0]]);
  const tip = ({ chains: [a, b] }: Pair): vec3 => middle(at[a.at(-1)!], at[b.at(-1)!]);
  const span = ({ chains: [a, b] }: Pair): vec3 => unit(minus(at[a[1]], at[b[1]]));

  const pairs = matchingChains(figure);
  const body = best(pairs.flatMap((legs) => pairs.map((arms) => ({ legs, arms }))), ({ legs, arms }) => {
    const nested = legs.chains.some(([leg]) =>
      arms.chains.some(([arm]) => figure.tree.holds(leg, arm) || figure.tree.holds(arm, leg))
    );
    const drop = vec3.dot(minus(base(legs), tip(legs)), unit(minus(base(arms), base(legs))));
    if (nested || drop <= 0 || Math.abs(vec3.dot(span(legs), span(arms))) < 0.7) return -Infinity;
    return drop * arms.length * Math.min(legs.mass, arms.mass) ** 0.25;
  });
  if (!body) return {};

  const { legs, arms } = body;
  const up = unit(minus(base(arms), base(legs)));
  const armChains = vec3.dot(span(legs), span(arms)) > 0 ? arms.chains : arms.chains.toReversed();
  const found: Humanoid = {};
  const name = (side: Side, parts: string[], nodes: number[]): void =>
    sided(side, parts).slice(0, nodes.length).forEach((bone, index) => found[bone] = nodes[index]);
  SIDES.forEach((side, index) => {
    name(side, ARM, armJoints(figure, armChains[index]));
    name(side, LEG, legJoints(figure, legs.chains[index], up));
  });
  for (const side of SIDES) {
    const foot = found[`${side}Foot`] ??
      looseFoot(figure, found[`${side}UpperLeg`], found[`${side}LowerLeg`]);
    if (foot !== undefined) found[`${side}Foot`] = foot;
  }
  return found;
}

function matchingChains({ tree, positions, mass }: Figure): Pair[] {
  const carried = tree.totals(mass);
  // For each node, the longest way down through nodes that move the mesh.
  const length = mass.map(() => 0);
  const next: (number | undefined)[] = [];
  const branches = tree.children.map((children) => children.filter((child) => carried[child] > 0));
  for (const node of tree.order.toReversed()) {
    const through = (child: number): number =>
      length[child] + vec3.distance(positions[node], positions[child]);
    next[node] = best(branches[node], through);
    if (next[node] !== undefined) length[node] = through(next[node]);
  }
  function chainFrom(top: number): number[] {
    const chain = [top];
    for (let node = next[top]; node !== undefined && chain.length < MAX_CHAIN; node = next[node]) {
      chain.push(node);
    }
    return chain;
  }

  const roots = tree.order.filter((node) => tree.parent(node) < 0 && carried[node] > 0);
  return [roots, ...branches].flatMap((siblings) => {
    const longest = siblings.filter((node) => length[node] > 0).sort((a, b) => length[b] - length[a])
      .slice(0, MAX_SIBLINGS);
    return longest.flatMap((a, index) =>
      longest.slice(index + 1).filter((b) => length[b] >= MIN_LIKENESS * length[a]).map((b): Pair => ({
        chains: [chainFrom(a), chainFrom(b)],
        length: length[b] * (length[b] / length[a]) ** 4,
        mass: Math.min(carried[a], carried[b]),
      }))
    );
  }).filter((pair) => isMirrored(pair, positions)).sort((a, b) => b.length - a.length).slice(0, MAX_PAIRS);
}

/** Whether one plane has each joint of a chain as far to one side as its twin is to the other. */
function isMirrored({ chains, length }: Pair, positions: vec3[]): boolean {
  const twins = range(Math.min(chains[0].length, chains[1].length, 4))
    .map((joint) => chains.map((chain) => positions[chain[joint]]));
  const normal = unit(mean(twins.map(([a, b]) => minus(a, b))));
  const plane = mean(twins.flat());
  return twins.every(([a, b]) => {
    const reflection = vec3.scaleAndAdd([], a, normal, -2 * vec3.dot(minus(a, plane), normal));
    return vec3.distance(reflection, b) < MAX_ASYMMETRY * length;
  });
}

/** A foot that hangs from the root: it moves the mesh, and lies about where the shin would end. */
function looseFoot({ tree, positions, mass }: Figure, thigh: number, shin: number): number | undefined {
  const bone = minus(positions[shin], positions[thigh]);
  const ankle = vec3.add([], positions[shin], bone);
  return best(tree.order, (node) => {
    const gap = vec3.distance(positions[node], ankle);
    return mass[node] > 0 && !tree.holds(node, shin) && gap < 0.6 * vec3.length(bone) ? -gap : -Infinity;
  });
}

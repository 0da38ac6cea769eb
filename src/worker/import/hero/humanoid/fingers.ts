import { vec3 } from "gl-matrix";
import type { Humanoid } from "../../../../protocol/hero.ts";
import { best } from "../../../../math/expressions.ts";
import { type BoneName, parseBoneName, type Side } from "../names.ts";
import type { Figure } from "../rig/figure.ts";
import { fingerBones, FINGERS } from "./bones.ts";

/** In the order of `FINGERS`. */
const SPELLINGS = [/thumb/, /index/, /mid|^fingers$/, /ring/, /pinky|little/];

/** The finger bones below a hand: by name, or else by where they lie. */
export function findFingers(figure: Figure, side: Side, hand: number): Humanoid {
  const named = chainsByName(figure, hand);
  const chains = named.some((chain) => chain.length > 0) ? named : chainsByShape(figure, hand);
  return Object.fromEntries(
    chains.flatMap((chain, finger) =>
      chain.slice(0, 3).map((node, joint) => [fingerBones(side, FINGERS[finger])[joint], node])
    ),
  );
}

function chainsByName({ tree, isJoint }: Figure, hand: number): number[][] {
  const below = tree.subtree(hand).slice(1).filter((node) => isJoint[node]);
  const names = new Map(below.map((node) => [node, parseBoneName(tree.nodes[node].name)]));
  return SPELLINGS.map((spelling, finger) => {
    // Only the thumb's metacarpal is a VRM bone.
    const skipped = ({ part, words }: BoneName): boolean =>
      words.includes("end") || (finger > 0 && /carpal|palm|^middlehand$/.test(part));
    const chain = below.filter((node) => spelling.test(names.get(node)!.part) && !skipped(names.get(node)!));
    return chain.filter((node, index) => index === 0 || tree.holds(chain[index - 1], node));
  });
}

/** Only for a hand of five chains: the thumb bends nearest the wrist, and the rest lie in order from it. */
function chainsByShape({ tree, positions, mass }: Figure, hand: number): number[][] {
  const carried = tree.totals(mass);
  const chains = tree.children[hand].map((top) => tree.subtree(top).filter((node) => carried[node] > 0))
    .filter((chain) => chain.length >= 2);
  if (chains.length !== FINGERS.length) return [];
  const gap = (a: number, b: number): number => vec3.distance(positions[a], positions[b]);
  const thumb = best(chains, (chain) => -gap(chain.at(-1)!, hand))!;
  const fingers = chains.filter((chain) => chain !== thumb).map((chain) => chain.slice(-3));
  return [thumb, ...fingers.sort((a, b) => gap(a[0], thumb.at(-1)!) - gap(b[0], thumb.at(-1)!))];
}

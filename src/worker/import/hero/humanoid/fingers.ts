import { vec3 } from "gl-matrix";
import type { Humanoid } from "../../../../protocol/hero.ts";
import { best } from "../../../../math/expressions.ts";
import { type BoneName, isHelper, type Side } from "../names.ts";
import type { Figure } from "../rig/figure.ts";
import { fingerBones, FINGERS } from "./bones.ts";

/** In the order of `FINGERS`. */
const SPELLINGS = [/thumb/, /index/, /mid|^fingers$/, /ring/, /pinky|little/];

/** A hand's finger bones: by name, or else by where they lie. */
export function findFingers(figure: Figure, side: Side, limbs: Humanoid): Humanoid {
  const hand = limbs[`${side}Hand`];
  const chains = [chainsBelow(figure, hand), chainsBeside(figure, side, hand, limbs[`${side}LowerArm`])]
    .find((chains) => chains.some((chain) => chain.length > 0)) ?? chainsByShape(figure, hand);
  return Object.fromEntries(
    chains.flatMap((chain, finger) =>
      chain.slice(0, 3).map((node, joint) => [fingerBones(side, FINGERS[finger])[joint], node])
    ),
  );
}

/** Those of `nodes` that are named for each finger. */
function byFinger({ names }: Figure, nodes: number[]): number[][] {
  return SPELLINGS.map((spelling, finger) => {
    // Only the thumb's metacarpal is a VRM bone.
    const skipped = ({ part, words }: BoneName): boolean =>
      words.includes("end") || (finger > 0 && /carpal|palm|^middlehand$/.test(part));
    const named = nodes.filter((node) => spelling.test(names[node].part) && !skipped(names[node]));
    const plain = named.filter((node) => !isHelper(names[node]));
    return plain.length > 0 ? plain : named;
  });
}

function chainsBelow(figure: Figure, hand: number): number[][] {
  const { tree, isJoint } = figure;
  return byFinger(figure, tree.subtree(hand).slice(1).filter((node) => isJoint[node]))
    .map((chain) => chain.filter((node, index) => index === 0 || tree.holds(chain[index - 1], node)));
}

/** Fingers that do not hang from their hand are near it, and their numbers put them in order. */
function chainsBeside(figure: Figure, side: Side, hand: number, elbow: number): number[][] {
  const { tree, names, positions, isJoint } = figure;
  const fromWrist = (node: number): number => vec3.distance(positions[node], positions[hand]);
  const near = tree.order.filter((node) =>
    isJoint[node] && names[node].side === side && !tree.holds(node, hand) &&
    fromWrist(node) < fromWrist(elbow)
  );
  return byFinger(figure, near)
    .map((chain) => chain.sort((a, b) => names[a].key.localeCompare(names[b].key, "en", { numeric: true })));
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

// The bones between the limbs. Rigs disagree on what "hips", "spine" and "chest" mean, so shape decides.
import type { Humanoid } from "../../../../protocol/hero.ts";
import { best } from "../../../../math/expressions.ts";
import { isHelper, type Side } from "../names.ts";
import type { Figure } from "../rig/figure.ts";
import { SPINE } from "./bones.ts";
import { findHead } from "./head.ts";
import { type Torso, torsoOf } from "./torso.ts";

/** How far the hips may be from the thighs, in torso lengths, and how far before a nearer joint is preferred. */
const MAX_HIPS_DISTANCE = 0.5;
const USUAL_HIPS_DISTANCE = 0.35;
/** Joints that are nearer in height than this share of the torso are one bone of the spine. */
const MIN_VERTEBRA = 0.03;

const TRUNK_WORD = /spine|chest|abdomen|torso|waist|hips?$|pelvis|neck/;

/** The hips, and the joints from there up to the head, which is not among them. */
interface Column {
  hips: number;
  joints: number[];
}

/** The hips, spine, neck, head and shoulders of a figure whose `limbs` are known. */
export function findTrunk(figure: Figure, limbs: Humanoid): Humanoid {
  const { tree, names, positions, isWeighted } = figure;
  const torso = torsoOf(figure, limbs);
  const height = (node: number): number => torso.height(positions[node]);
  const head = limbs.head ?? findHead(figure, limbs, torso);

  // The tree's own line to the head may be made of controls, beside the joints that move the mesh.
  const bendsMesh = (column?: Column): boolean =>
    !!column?.joints.some((node) => isWeighted[node] && height(node) < 0.95);
  const inTree = columnInTree(figure, limbs, torso, head);
  const byPlace = bendsMesh(inTree) ? undefined : columnByPlace(figure, limbs, torso, head);
  const isAstray = !inTree || torso.fromPelvis(inTree.hips) > MAX_HIPS_DISTANCE;
  const isNamed = byPlace?.joints.some((node) => TRUNK_WORD.test(names[node].part));
  const column = byPlace && (isAstray || (isNamed && bendsMesh(byPlace))) ? byPlace : inTree;
  if (!column) return {};

  const { hips, joints } = column;
  const armsFork = tree.commonAncestor([limbs.leftUpperArm, limbs.rightUpperArm]);
  const aboveArms = (node: number): boolean =>
    joints.includes(armsFork) ? !tree.holds(node, armsFork) : height(node) > 1;
  const neck = joints.find((node) => names[node].part.includes("neck") || aboveArms(node));
  const back = neck === undefined ? joints : joints.slice(0, joints.indexOf(neck));
  const spine = back.length > 3 ? [back[0], back[back.length >> 1], back.at(-1)!] : back;

  const found: Record<string, number | undefined> = {
    hips,
    neck,
    head,
    leftShoulder: findShoulder(figure, limbs, torso, "left"),
    rightShoulder: findShoulder(figure, limbs, torso, "right"),
  };
  spine.forEach((node, index) => found[SPINE[index]] = node);
  return Object.fromEntries(Object.entries(found).filter(([, node]) => node !== undefined)) as Humanoid;
}

function columnInTree(figure: Figure, limbs: Humanoid, torso: Torso, head?: number): Column | undefined {
  const { tree, names, positions, isWeighted } = figure;
  const height = (node: number): number => torso.height(positions[node]);
  const top = head ?? tree.commonAncestor([limbs.leftUpperArm, limbs.rightUpperArm]);
  const line = tree.lineage(top);
  const thighs = [limbs.leftUpperLeg, limbs.rightUpperLeg];
  const [fork, pelvis] = [tree.commonAncestor([...thighs, top]), tree.commonAncestor(thighs)];
  const isWithin = (node: number, distance: number): boolean =>
    node >= 0 && torso.fromPelvis(node) < distance;
  // Biped hangs the thighs from the spine, and MikuMikuDance the spine from a point below the pelvis.
  const isNearer = (node: number): boolean =>
    isWeighted[node] && /hip|pelvis/.test(names[node].part) &&
    torso.fromPelvis(node) < torso.fromPelvis(fork);
  const hips = limbs.hips ?? [
    fork >= 0 && isNearer(tree.parent(fork)) && isWithin(tree.parent(fork), USUAL_HIPS_DISTANCE) &&
    tree.parent(fork),
    isWithin(fork, USUAL_HIPS_DISTANCE) && fork,
    isWithin(pelvis, USUAL_HIPS_DISTANCE) && isWeighted[pelvis] && pelvis,
    isWithin(fork, MAX_HIPS_DISTANCE * (isWeighted[fork] ? 1.5 : 1)) && fork,
  ].find((node) => node !== false) ?? best(line, (node) => -torso.fromPelvis(node));
  if (hips === undefined) return undefined;
  return {
    hips,
    joints: line.filter((node) => node !== head && !tree.holds(node, hips) && height(node) > height(hips)),
  };
}

/** The joints that move the mesh along the body's middle, whatever they hang from. */
function columnByPlace(figure: Figure, limbs: Humanoid, torso: Torso, head?: number): Column | undefined {
  const { tree, names, positions, isJoint, isWeighted } = figure;
  const height = (node: number): number => torso.height(positions[node]);
  const top = head === undefined ? 1 : height(head);
  const central = tree.order.filter((node) =>
    isJoint[node] && isWeighted[node] && torso.isCentral(node) && height(node) < top
  );
  const named = central.filter((node) => TRUNK_WORD.test(names[node].part));
  const line = (named.length > 1 ? named : central).sort((a, b) => height(a) - height(b));
  const near = line.filter((node) => torso.fromPelvis(node) < MAX_HIPS_DISTANCE);
  const hips = limbs.hips ?? near.find((node) => /hip|pelvis/.test(names[node].part)) ??
    best(near, (node) => -torso.fromPelvis(node));
  if (hips === undefined) return undefined;
  const joints: number[] = [];
  for (const node of line) if (height(node) > height(joints.at(-1) ?? hips) + MIN_VERTEBRA) joints.push(node);
  return { hips, joints };
}

function findShoulder(figure: Figure, limbs: Humanoid, torso: Torso, side: Side): number | undefined {
  const { tree, names, positions, isJoint, isBound, isWeighted } = figure;
  const [arm, other] = [limbs[`${side}UpperArm`], limbs[side === "left" ? "rightUpperArm" : "leftUpperArm"]];
  const own = tree.lineage(arm).slice(0, -1).filter((node) =>
    !tree.holds(node, other) && torso.height(positions[node]) > 0.5
  );
  const named = own.filter((node) => /shoulder|clavicle|collar/.test(names[node].part));
  const beside = (): number | undefined =>
    tree.order.find((node) =>
      isJoint[node] && isWeighted[node] && names[node].side && names[node].side === names[arm].side &&
      /^(shoulder|clavicle|collar(bone)?)$/.test(names[node].part) && !tree.holds(arm, node)
    );
  // A control with no bind matrix may rest anywhere.
  const isPlaced = (node: number): boolean => isBound[node] || !isBound[arm] || !isHelper(names[node]);
  return named.find((node) => isWeighted[node]) ?? named.find((node) => !isHelper(names[node])) ?? beside() ??
    [...named, ...own].find(isPlaced);
}

import type { Humanoid } from "../../../../protocol/hero.ts";
import { best, extent } from "../../../../math/expressions.ts";
import type { Figure } from "../rig/figure.ts";
import type { Torso } from "./torso.ts";

/** The joint that turns the skull, and not an ear, a flap or a control of the same name. */
export function findHead(figure: Figure, limbs: Humanoid, torso: Torso): number | undefined {
  const { tree, names, positions, isJoint, isWeighted, mass } = figure;
  const arms = [limbs.leftUpperArm, limbs.rightUpperArm];
  const height = (node: number): number => torso.height(positions[node]);
  const carried = tree.totals(mass);
  const onTop = tree.order.filter((node) =>
    isJoint[node] && height(node) > 0.95 &&
    !arms.some((arm) => tree.holds(arm, node) || tree.holds(node, arm))
  );
  const named = onTop.filter((node) => !names[node].side && names[node].words.at(-1) === "head");
  // Rigify numbers its spine on up through the neck to the head.
  const spine = onTop.filter((node) =>
    isWeighted[node] && names[node].part === "spine" && height(node) > 1.1
  );
  const chest = tree.commonAncestor(arms);
  return named.find((node) => isWeighted[node] && carried[node] > 0) ?? best(spine, height) ??
    named.find((node) => carried[node] > 0) ??
    named.find((node) => tree.holds(chest, node) && torso.fromPelvis(chest) < 1.5 && height(chest) > 0.5) ??
    headByShape(figure, onTop.filter((node) => carried[node] > 0 && torso.isCentral(node)), torso);
}

/** The head moves more of the mesh than the neck or any lock of hair. With no mesh, it follows the neck. */
function headByShape(
  { tree, positions, mass, flesh }: Figure,
  joints: number[],
  torso: Torso,
): number | undefined {
  const carried = tree.totals(mass);
  const neck = best(joints, (node) => carried[node]);
  const above = joints.filter((node) => tree.holds(neck!, node));
  if (flesh.length === 0) return above[1] ?? neck;
  const skull = best(above, (node) => mass[node] * (node === neck ? 0.25 : 1));
  if (skull === undefined || !above.includes(tree.parent(skull))) return skull;
  // A head turns about its base, so a joint in the upper part of a skull is only its end.
  const [low, high] = extent(
    flesh.filter(({ node }) => tree.holds(skull, node)).map(({ position }) => torso.height(position)),
  );
  return torso.height(positions[skull]) > low + 0.7 * (high - low) ? tree.parent(skull) : skull;
}

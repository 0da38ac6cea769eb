// The bones between the limbs. Rigs disagree on what "hips", "spine" and "chest" mean, so shape decides.
import { vec3 } from "gl-matrix";
import type { Humanoid } from "../../../../protocol/hero.ts";
import { across, best, minus } from "../../../../math/expressions.ts";
import { parseBoneName, SIDES } from "../names.ts";
import type { Figure } from "../rig/figure.ts";
import { between, bodyAxes, SPINE } from "./bones.ts";

/** How far the hips may be from the thighs, and the head from the body's axis, in torso lengths. */
const MAX_HIPS_DISTANCE = 0.5;
const MAX_HEAD_LEAN = 0.6;

/** The hips, spine, neck, head and shoulders of a figure whose `limbs` are known. */
export function findTrunk(figure: Figure, limbs: Humanoid): Humanoid {
  const { tree, positions } = figure;
  const at = (node: number): vec3 => positions[node];
  const [pelvis, shoulders] = [between(limbs, "UpperLeg", at), between(limbs, "UpperArm", at)];
  const torso = vec3.distance(pelvis, shoulders);
  const { up } = bodyAxes(limbs, at);
  /** 0 at the thighs and 1 at the shoulders. */
  const height = (node: number): number => vec3.dot(minus(at(node), pelvis), up) / torso;
  const part = (node: number): string => parseBoneName(tree.nodes[node].name).part;

  const head = limbs.head ?? findHead(figure, limbs, (node) => {
    const lean = vec3.length(across(minus(at(node), shoulders), up)) / torso;
    return height(node) > 0.95 && lean < MAX_HEAD_LEAN;
  });
  const armsFork = tree.commonAncestor([limbs.leftUpperArm, limbs.rightUpperArm]);
  const top = head ?? armsFork;
  const line = tree.lineage(top);
  const offset = (node: number): number => vec3.distance(at(node), pelvis) / torso;
  const legsFork = tree.commonAncestor([limbs.leftUpperLeg, limbs.rightUpperLeg, top]);
  const hips = limbs.hips ??
    (legsFork >= 0 && offset(legsFork) < MAX_HIPS_DISTANCE ? legsFork : best(line, (node) => -offset(node)));
  if (hips === undefined) return {};

  const column = line.slice(line.indexOf(hips) + 1).filter((node) =>
    node !== head && height(node) > height(hips)
  );
  const aboveArms = (node: number): boolean =>
    column.includes(armsFork) ? !tree.holds(node, armsFork) : height(node) > 1;
  const neck = column.find((node) => part(node).includes("neck") || aboveArms(node));
  const back = neck === undefined ? column : column.slice(0, column.indexOf(neck));
  const spine = back.length > 3 ? [back[0], back[back.length >> 1], back.at(-1)!] : back;

  const found: Record<string, number | undefined> = { hips, neck, head };
  spine.forEach((node, index) => found[SPINE[index]] = node);
  for (const side of SIDES) {
    const [arm, other] = [
      limbs[`${side}UpperArm`],
      limbs[side === "left" ? "rightUpperArm" : "leftUpperArm"],
    ];
    const own = tree.lineage(arm).slice(0, -1).filter((node) =>
      !tree.holds(node, other) && height(node) > 0.5
    );
    found[`${side}Shoulder`] = own.find((node) => /shoulder|clavicle|collar/.test(part(node))) ?? own[0];
  }
  return Object.fromEntries(Object.entries(found).filter(([, node]) => node !== undefined)) as Humanoid;
}

function findHead(figure: Figure, limbs: Humanoid, onTop: (node: number) => boolean): number | undefined {
  const { tree, isJoint, mass, flesh } = figure;
  const arms = [limbs.leftUpperArm, limbs.rightUpperArm];
  const carried = tree.totals(mass);
  const candidates = tree.order.filter((node) =>
    isJoint[node] && carried[node] > 0 && onTop(node) &&
    !arms.some((arm) => tree.holds(arm, node) || tree.holds(node, arm))
  );
  const named = candidates.find((node) => {
    const { side, words } = parseBoneName(tree.nodes[node].name);
    return !side && words.at(-1) === "head";
  });
  if (named !== undefined) return named;
  // The head moves more of the mesh than the neck or any lock of hair. With no mesh, it follows the neck.
  const neck = best(candidates, (node) => carried[node]);
  const above = candidates.filter((node) => tree.holds(neck!, node));
  if (flesh.length === 0) return above[1] ?? neck;
  return best(above, (node) => mass[node] * (node === neck ? 0.25 : 1));
}

import { vec3 } from "gl-matrix";
import { groupBy } from "../../../group_by.ts";
import type { Humanoid } from "../../../../protocol/hero.ts";
import { extent } from "../../../../math/expressions.ts";
import { type Side, SIDES, words } from "../names.ts";
import type { Figure } from "./figure.ts";
import type { FleshPoint } from "./flesh.ts";
import { ARM, bodyAxes, type Positions, sided } from "../humanoid/bones.ts";

/** No hand reaches this far from its wrist, as a fraction of the body's height. */
export const MAX_HAND_REACH = 0.18;

/** In lengths of the upper arm. */
const MAX_FOREARM = 1.8;

const PROP_WORD =
  /^(\w*sword|\w*shield|\w*axe|(cross|long)?bow|weapon|blade|dagger|knife|spear|staff|wand|mace|hammer|club|gun|pistol|rifle)s?$/;

/** How far from its wrist a hand may reach, in the file's units. */
export function handReach({ tree, positions, flesh }: Figure, humanoid: Humanoid): number {
  const { up } = bodyAxes(humanoid, (node) => positions[node]);
  const onBody = flesh.filter(({ node }) => tree.holds(humanoid.hips, node));
  const [low, high] = extent(onBody.map(({ position }) => vec3.dot(position, up)));
  return MAX_HAND_REACH * (high - low);
}

/** The meshes that a rig holds in its hands, and the joints of any that are part of a larger mesh. */
export function heldProps(figure: Figure, humanoid: Humanoid): number[] {
  const { tree, positions, flesh, isJoint } = figure;
  const reach = handReach(figure, humanoid);
  const isProp = (prop: number, points: FleshPoint[]): boolean =>
    SIDES.some((side) => {
      const [forearm, hand] = [humanoid[`${side}LowerArm`], humanoid[`${side}Hand`]];
      const allOn = (bone: number): boolean => points.every(({ node }) => tree.holds(bone, node));
      const name = words(tree.nodes[prop].name);
      const named = name.some((word) => PROP_WORD.test(word));
      const reaches = points.some(({ position }) => vec3.distance(position, positions[hand]) > reach);
      return allOn(hand) ? named || reaches : named && allOn(forearm);
    });
  const meshes = [...groupBy(flesh, ({ part }) => part.node)].filter(([mesh, points]) => isProp(mesh, points))
    .map(([mesh]) => mesh);

  // A weapon has one joint and follows it alone, where a long finger has several or blends into its hand.
  const bones = new Set(Object.values(humanoid));
  const skinned = groupBy(
    flesh.filter(({ part }) => part.skinned && !meshes.includes(part.node)),
    ({ node }) => node,
  );
  const isAlone = (joint: number): boolean =>
    !tree.subtree(joint).some((node) => bones.has(node) || (node !== joint && skinned.has(node))) &&
    (bones.has(tree.parent(joint)) || !skinned.has(tree.parent(joint)));
  const hasHand = (joint: number): boolean =>
    SIDES.some((side) => {
      const hand = humanoid[`${side}Hand`];
      return tree.holds(humanoid[`${side}LowerArm`], joint) &&
        tree.subtree(hand).some((node) => node !== joint && skinned.has(node));
    });
  const joints = [...skinned].filter(([joint, points]) =>
    isJoint[joint] && isProp(joint, points) && points.every(({ weight }) => weight > 0.95) &&
    isAlone(joint) &&
    hasHand(joint)
  ).map(([joint]) => joint);
  const hands = SIDES.filter((side) => endsInFist(humanoid, side, (node) => positions[node]))
    .map((side) => humanoid[`${side}Hand`]).filter((hand) =>
      skinned.has(hand) && isProp(hand, skinned.get(hand)!)
    );
  return [...meshes, ...joints, ...hands];
}

/** Whether a forearm is so long that it has the hand in it too. The next joint is then for what the hand holds. */
export function endsInFist(humanoid: Humanoid, side: Side, at: Positions): boolean {
  const [shoulder, elbow, wrist] = sided(side, ARM).map((bone) => at(humanoid[bone]));
  return vec3.distance(elbow, wrist) > MAX_FOREARM * vec3.distance(shoulder, elbow);
}

import { vec3 } from "gl-matrix";
import { groupBy } from "../../../group_by.ts";
import type { Humanoid } from "../../../../protocol/hero.ts";
import { extent } from "../../../../math/expressions.ts";
import { SIDES, words } from "../names.ts";
import type { Figure } from "./figure.ts";
import { bodyAxes } from "../humanoid/bones.ts";

/** No hand reaches this far from its wrist, as a fraction of the body's height. */
const MAX_HAND_REACH = 0.18;

const PROP_WORD =
  /^(\w*sword|\w*shield|\w*axe|(cross|long)?bow|weapon|blade|dagger|knife|spear|staff|wand|mace|hammer|club|gun|pistol|rifle)s?$/;

/** The mesh nodes that a rig holds in its hands, which would be in the way of our sword. */
export function heldProps({ tree, positions, flesh }: Figure, humanoid: Humanoid): number[] {
  const { up } = bodyAxes(humanoid, (node) => positions[node]);
  const [low, high] = extent(flesh.map(({ position }) => vec3.dot(position, up)));
  const meshes = groupBy(flesh, ({ part }) => part.node);
  return [...meshes].filter(([mesh, points]) =>
    SIDES.some((side) => {
      const [forearm, hand] = [humanoid[`${side}LowerArm`], humanoid[`${side}Hand`]];
      const allOn = (bone?: number): boolean =>
        bone !== undefined && points.every(({ node }) => tree.holds(bone, node));
      const named = words(tree.nodes[mesh].name).some((word) => PROP_WORD.test(word));
      if (!allOn(hand)) return named && allOn(forearm);
      return named ||
        points.some(({ position }) =>
          vec3.distance(position, positions[hand]) > MAX_HAND_REACH * (high - low)
        );
    })
  ).map(([mesh]) => mesh);
}

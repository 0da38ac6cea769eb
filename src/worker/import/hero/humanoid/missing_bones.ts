import { vec3 } from "gl-matrix";
import type { Humanoid } from "../../../../protocol/hero.ts";
import type { ModelNode } from "../../../model/model.ts";
import { best, inverse, minus, NO_TURN, plus, transformed } from "../../../../math/expressions.ts";
import { ADDED, SIDES } from "../names.ts";
import type { Figure } from "../rig/figure.ts";
import { between, boneAbove } from "./bones.ts";

/**
 * Gives every humanoid a spine, a head, hands and feet, so that nothing else need ask. The new nodes move no
 * mesh, and are numbered from `firstIndex`.
 */
export function addMissingBones(
  { tree, positions, globals }: Figure,
  found: Humanoid,
  firstIndex: number,
): { humanoid: Humanoid; added: ModelNode[] } {
  const humanoid = { ...found };
  const added: ModelNode[] = [];
  function add(bone: string, position: vec3): void {
    if (bone in found) return;
    const parent = found[boneAbove(found, bone)!];
    const translation = [...transformed(position, inverse(globals[parent]))];
    humanoid[bone] = firstIndex + added.length;
    added.push({ name: ADDED + bone, parent, translation, rotation: [...NO_TURN], scale: [1, 1, 1] });
  }
  /** Where the lower bone's end marker is, or else as far again as the upper bone is long. */
  function limbEnd(upper: number, lower: number): vec3 {
    const guess = plus(positions[lower], minus(positions[lower], positions[upper]));
    const leeway = vec3.distance(positions[lower], guess) / 2;
    const markers = tree.children[lower].map((node) => positions[node]);
    return best(
      markers.filter((at) => vec3.distance(at, guess) < leeway),
      (at) => -vec3.distance(at, guess),
    ) ?? guess;
  }

  const shoulders = between(found, "UpperArm", (node) => positions[node]);
  add("spine", vec3.lerp([], positions[found.hips], shoulders, 0.25));
  add("head", vec3.lerp([], positions[found.hips], shoulders, 1.3));
  for (const side of SIDES) {
    add(`${side}Hand`, limbEnd(found[`${side}UpperArm`], found[`${side}LowerArm`]));
    add(`${side}Foot`, limbEnd(found[`${side}UpperLeg`], found[`${side}LowerLeg`]));
  }
  return { humanoid, added };
}

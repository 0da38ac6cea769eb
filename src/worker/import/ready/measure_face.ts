// What posing needs to know of a face, once the model has its final skeleton.
import { mat3, mat4, vec3 } from "gl-matrix";
import type { MeshPart, MorphTarget } from "../../../protocol/appearance.ts";
import type { HeroInfo } from "../../../protocol/hero.ts";
import type { Poser } from "../../kernel/poser.ts";
import type { Face } from "../../model/face.ts";
import type { Model } from "../../model/model.ts";
import type { ReadyFace } from "../../model/ready_model.ts";
import { findBlinks } from "./blinks.ts";

export function measureFace(poser: Poser, model: Model, face: Face, hero: HeroInfo | null): ReadyFace {
  const head = hero?.humanoid?.head ?? model.declaredHumanoid?.head ?? -1;
  const carriers = face.weights.map(({ node }) => node < 0 ? head : node);
  const reaches = face.weights.map(() => 0);
  for (const part of model.appearance.parts) {
    model.appearance.geometries[part.geometry].morphs?.forEach((target, index) => {
      const weight = part.firstWeight! + index;
      const { reach, carrier } = farthestMove(model, poser.packedSkeleton.scales, part, target);
      if (reach > reaches[weight]) [reaches[weight], carriers[weight]] = [reach, carrier];
    });
  }
  return {
    ...face,
    carriers,
    reaches,
    blinks: hero ? findBlinks(face.weights) : [],
    head: face.eyes && hero?.humanoid ? headAtRest(poser, head) : null,
  };
}

/** `scales` are by node: the most that one of its units is in model space. */
function farthestMove(
  { appearance, palette }: Model,
  scales: number[],
  part: MeshPart,
  { vertices, positions }: MorphTarget,
): { reach: number; carrier: number } {
  const skinning = part.skinned ? appearance.geometries[part.geometry].skinning : null;
  const m = palette.inverseBinds;
  let reach = 0, carrier = -1;
  vertices.forEach((vertex, at) => {
    const x = positions[3 * at], y = positions[3 * at + 1], z = positions[3 * at + 2];
    let moved = 0;
    for (let influence = 4 * vertex; influence < 4 * vertex + (skinning ? 4 : 1); influence++) {
      const entry = part.paletteIndex + (skinning?.joints[influence] ?? 0);
      let squared = 0;
      for (let row = 16 * entry; row < 16 * entry + 3; row++) {
        squared += (m[row] * x + m[row + 4] * y + m[row + 8] * z) ** 2;
      }
      moved += Math.sqrt(squared) * scales[palette.nodes[entry]] * (skinning?.weights[influence] ?? 1);
    }
    if (!(moved > reach)) return;
    reach = moved;
    carrier = palette.nodes[part.paletteIndex + (skinning?.joints[4 * vertex] ?? 0)];
  });
  return { reach, carrier };
}

function headAtRest(poser: Poser, node: number): ReadyFace["head"] {
  poser.pose(null, 0);
  const toHead = mat3.invert([], mat3.fromMat4([], poser.global(mat4.create(), node)));
  const inHead = (direction: vec3): number[] => [...vec3.transformMat3([], direction, toHead!)];
  return toHead && { node, up: inHead([0, 1, 0]), forward: inHead([0, 0, 1]) };
}

// The scene's models as glTF nodes.
import type { vec3 } from "gl-matrix";
import { extent } from "../../../math/expressions.ts";
import type { GltfWriter } from "../gltf/writer.ts";
import { ADDED } from "../hero/names.ts";
import type { Transform } from "../hero/rig/pose.ts";
import { restTransforms, type Take } from "./bake.ts";
import type { Scene } from "./scene.ts";
import { inheritsPlainly, nodeTransform, ownScales, undoneScale } from "./transforms.ts";

/** A scale whose factors differ by less than this share of it can be undone after any turn. */
const EVEN_SCALE = 1e-3;

export interface Layout {
  /** Each model's node. */
  nodes: number[];
  /**
   * By model, a node below it that undoes its scale for the children that do not inherit plainly. Only an uneven
   * scale needs one: a turned child cannot undo that itself.
   */
  unscalers: Map<number, number>;
}

function isUneven(scale: vec3): boolean {
  const [least, most] = extent([...scale]);
  return most - least > EVEN_SCALE * Math.abs(most);
}

export function writeNodes(writer: GltfWriter, scene: Scene, takes: Take[]): Layout {
  const { models } = scene;
  const rest = restTransforms(scene);
  const undoing = [...new Set(models.filter((model) => !inheritsPlainly(model)).map(({ parent }) => parent))];
  const uneven = new Set<number>();
  for (
    const { locals } of undoing.length > 0 ? [{ locals: rest }, ...takes.flatMap(({ frames }) => frames)] : []
  ) {
    const scales = ownScales(models, locals);
    for (const model of undoing) if (isUneven(scales[model])) uneven.add(model);
  }

  const layout: Layout = { nodes: [], unscalers: new Map() };
  models.forEach((model, index) => {
    const unscaler = inheritsPlainly(model) ? undefined : layout.unscalers.get(model.parent);
    const node = writer.node({ name: model.name }, unscaler ?? layout.nodes[model.parent] ?? -1);
    layout.nodes.push(node);
    if (uneven.has(index)) layout.unscalers.set(index, writer.node({ name: `${ADDED}unscale` }, node));
  });
  nodeTransforms(scene, layout, rest).forEach(({ translation, rotation, scale }, node) => {
    Object.assign(writer.json.nodes[node], { translation, rotation, scale });
  });
  return layout;
}

/** Every node's transform, when the models have these `locals`. */
export function nodeTransforms(scene: Scene, { nodes, unscalers }: Layout, locals: Transform[]): Transform[] {
  const scales = ownScales(scene.models, locals);
  const transforms: Transform[] = [];
  scene.models.forEach(({ parent }, index) => {
    transforms[nodes[index]] = nodeTransform(scene, index, locals[index], scales, unscalers.has(parent));
    const unscaler = unscalers.get(index);
    if (unscaler === undefined) return;
    transforms[unscaler] = {
      translation: [0, 0, 0],
      rotation: [0, 0, 0, 1],
      scale: undoneScale(scales[index]),
    };
  });
  return transforms;
}

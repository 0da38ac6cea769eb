// Which meshes a file does not mean to be seen.
import { getChildren } from "@babylonjs/loaders/FBX/interpreter/connections.js";
import { resolveNumberProperty } from "@babylonjs/loaders/FBX/interpreter/propertyTemplates.js";
import { type FbxModel, kindOf, type Scene } from "./scene.ts";

/** Unity's names for simpler copies of a mesh. */
const SIMPLER_COPY = /(?<=_LOD)[1-9]\d*$/i;

/** The models whose meshes are hidden, or are simpler copies of another. It is never all of them. */
export function hiddenMeshes({ models, objects }: Scene): Set<number> {
  const names = new Set(models.map(({ name }) => name));
  const isOn = ({ node }: FbxModel, name: string): boolean =>
    resolveNumberProperty(node, undefined, name, 1) > 0;
  const hiddenItself = models.map((model, index) =>
    !isOn(model, "Visibility") || !isOn(model, "Show") ||
    (SIMPLER_COPY.test(model.name) && names.has(model.name.replace(SIMPLER_COPY, "0"))) ||
    // A group's first child is its finest level.
    (model.parent >= 0 && kindOf(models[model.parent].node) === "LodGroup" && index > model.parent + 1)
  );
  const hiddenAbove: boolean[] = [];
  models.forEach((model, index) => {
    hiddenAbove[index] = hiddenItself[index] ||
      (model.parent >= 0 && hiddenAbove[model.parent] && isOn(model, "Visibility Inheritance"));
  });

  // Blender's meshes hang from their armature, and stay in view when that is hidden.
  const meshes = [...models.keys()].filter((index) =>
    getChildren(objects, models[index].id, "Geometry").length
  );
  const choices = [hiddenAbove, hiddenItself].map((isHidden) => meshes.filter((index) => isHidden[index]));
  return new Set(choices.find((hidden) => hidden.length < meshes.length));
}

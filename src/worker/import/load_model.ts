import { FileError } from "../../protocol/file_error.ts";
import { Budget } from "./budget.ts";
import type { Files, Model } from "../model/model.ts";
import { readRigging } from "./chains/read_rigging.ts";
import { readAccessors } from "./gltf/accessors.ts";
import { readBufferViews } from "./gltf/buffer_views.ts";
import { readClips } from "./gltf/clips.ts";
import { checkExtent } from "./gltf/extent.ts";
import { readMaterial, textureSlotsOf, whiteMaterial } from "./gltf/materials.ts";
import { readTargetWeights } from "./gltf/morphs.ts";
import { readNodes } from "./gltf/nodes.ts";
import { readParts } from "./gltf/parts.ts";
import { label, Report } from "./gltf/report.ts";
import { uriReader } from "./gltf/resources.ts";
import { checkJson } from "./gltf/schema.ts";
import { readTextures } from "./gltf/textures.ts";
import { readDeclaredHumanoid, usesVrm, withVrmAnimationSkin } from "./gltf/vrm.ts";
import type { ModelSource } from "./model_source.ts";
import { openModel } from "./open_model.ts";
import { outlineModels } from "./outline.ts";
import { baseName } from "./paths.ts";

/**
 * Reads a glTF, VRM, FBX or BVH file and its sidecars, or the richest such file in a ZIP. Any fault in them is a `FileError`.
 *
 * ```ts
 * const model = await loadModel(memoryFiles({ "hero.glb": bytes }), "hero.glb");
 * ```
 */
export function loadModel(files: Files, path: string): Promise<Model> {
  return loadModelWithin(new Budget(files, path), path);
}

/** As `loadModel`, for a model that shares the limits with other files. */
export async function loadModelWithin(budget: Budget, path: string): Promise<Model> {
  const contents = await budget.listArchive(path);
  return contents ? loadRichest(budget, path, contents) : loadFile(budget, path);
}

async function loadRichest(budget: Budget, archive: string, contents: string[]): Promise<Model> {
  const [richest, ...others] = await outlineModels(budget.files, contents.toSorted());
  if (!richest) throw new FileError(archive, "there is no glTF, VRM, FBX or BVH file in this ZIP archive");
  const model = await loadFile(budget, richest.path);
  if (others.length === 0) return model;
  const choice = `of the ${others.length + 1} models in ${baseName(archive)}, only ${
    baseName(model.file)
  } is used`;
  return { ...model, warnings: [...model.warnings, choice] };
}

async function loadFile(budget: Budget, path: string): Promise<Model> {
  const report = new Report(path, budget);
  return finishModel(await openModel(budget, report), budget, report);
}

/** The rest of `loadModel`, for a file that has been opened. */
export async function finishModel(source: ModelSource, budget: Budget, report: Report): Promise<Model> {
  const { json, binary, hidden } = source;
  const checked = withVrmAnimationSkin(checkJson(json, report), report);
  const vrm = usesVrm(json) ? await import("./vrm/read_vrm.ts") : null;
  const gltf = vrm?.withToonMaterials(checked, json, report) ?? checked;
  const tree = readNodes(gltf, report);

  const readUri = uriReader(budget, report);
  const views = await readBufferViews(gltf, binary, readUri, report);
  const accessors = await readAccessors(gltf, views, report);
  const weights = readTargetWeights(gltf, tree, report);
  const { geometries, parts, palette, skins } = readParts(gltf, tree, weights, accessors, report);
  const clips = readClips(gltf, weights, accessors, report);
  checkExtent(tree, clips, palette, report);

  const drawn = new Set(parts.map((part) => part.material));
  const slots = [...drawn].flatMap((index) => textureSlotsOf(gltf.materials[index])).map(([, slot]) => slot);
  const textures = await readTextures(gltf, slots, views, readUri, report);
  const materials = gltf.materials.map((material, index) =>
    readMaterial(
      material,
      textures,
      (warning) => report.warn(`${label("material", index, material.name)}: ${warning}`),
    )
  );
  if (drawn.has(materials.length)) materials.push(whiteMaterial());

  const model: Model = {
    file: report.file,
    nodes: tree.nodes,
    sceneRoots: tree.sceneRoots,
    palette,
    skins,
    clips,
    appearance: { geometries, materials, images: textures.images, parts },
    ...weights.length > 0 && { face: { weights, expressions: [], changeCount: 0, eyes: null } },
    declaredHumanoid: readDeclaredHumanoid(gltf),
    rigging: readRigging(json, gltf, tree.nodes, report),
    ...hidden && { hidden },
    warnings: [],
  };
  return { ...vrm?.withVrmFace(model, gltf, json, report) ?? model, warnings: report.list() };
}

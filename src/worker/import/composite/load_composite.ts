import type { CompositeInfo, CompositePart } from "../../../protocol/composite.ts";
import { FileError } from "../../../protocol/file_error.ts";
import { Budget } from "../budget.ts";
import { loadModelWithin } from "../load_model.ts";
import { bytesPerVertex } from "../gltf/vertices.ts";
import { LimitError } from "../limits.ts";
import type { Files, Model } from "../../model/model.ts";
import { pathBeside } from "../paths.ts";
import { Warnings } from "../warnings.ts";
import { type PartSpec, readCvo } from "./cvo.ts";
import { dress, type Dressing, findDressing, type PartSource } from "./dressing.ts";
import { type Refuse, refuseIn } from "./line_error.ts";
import { findClip, findParents, findPoint, sortParts } from "./links.ts";
import { findModel } from "./part_files.ts";

/** Roughly, a material or a mesh part. */
const BYTES_PER_RECORD = 1024;

export interface Composite {
  info: CompositeInfo;
  /** One for each pairing of a model file with textures. */
  models: Model[];
}

/**
 * Reads a .cvo file, and the models and textures that it names. Any fault in them is a `FileError`.
 *
 * ```ts
 * const { info, models } = await loadComposite(diskFiles, "assets/robot.cvo");
 * const hull = models[info.parts[findPart(info.parts, "Hull")].model];
 * ```
 */
export async function loadComposite(files: Files, path: string): Promise<Composite> {
  const budget = new Budget(files, path);
  const bytes = await budget.read(path);
  if (!bytes) throw new FileError(path, "no such file");

  const refuse = refuseIn(path);
  const warnings = new Warnings();
  const specs = readCvo(bytes, path, warnings);
  const parents = findParents(specs, refuse);
  const parentsFirst = sortParts(specs, parents, refuse);
  const sources = await loadSources(budget, path, specs, refuse);

  const models: Model[] = [];
  const places = new Map<string, number>();
  const parts: CompositePart[] = [];
  for (const [index, source] of sources.entries()) {
    const { spec, model, modelName } = source;
    const parent = sources[parents[index]];
    const link = spec.link &&
      { parent: parents[index], node: findPoint(spec.link, parent.model, parent.modelName, refuse) };
    const dressing = await findDressing(budget, path, source, warnings);
    const key = JSON.stringify([
      model.file,
      dressing.images.map(([role, { path }]) => [role, path]),
      dressing.backScroll,
    ]);
    if (!places.has(key)) {
      budget.reserve(bytesToDraw(model, dressing));
      places.set(key, models.push(dress(model, dressing)) - 1);
    }
    for (const warning of model.warnings) warnings.warn(`${modelName}: ${warning}`);
    parts.push({
      name: spec.name,
      id: spec.id,
      modelName,
      model: places.get(key)!,
      clip: findClip(spec, model, refuse),
      link,
    });
  }
  return { info: { file: path, parts, parentsFirst, warnings: warnings.list() }, models };
}

/** Loads each model file once, several at a time. Of several faults, the first in the file is reported. */
async function loadSources(
  budget: Budget,
  path: string,
  specs: PartSpec[],
  refuse: Refuse,
): Promise<PartSource[]> {
  const loads = new Map<string, Promise<Model>>();
  const results = await Promise.allSettled(specs.map(async (spec): Promise<PartSource> => {
    const modelName = await findModel(budget, path, spec.model, refuse);
    const modelPath = pathBeside(path, modelName);
    if (!loads.has(modelPath)) loads.set(modelPath, loadModelWithin(budget, modelPath));
    try {
      return { spec, modelName, model: await loads.get(modelPath)! };
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      refuse(
        spec.model.line,
        error instanceof LimitError && error.file === path ? error.reason : `${modelName}: ${error.reason}`,
      );
    }
  }));
  return results.map((result) => {
    if (result.status === "rejected") throw result.reason;
    return result.value;
  });
}

/** Each dressed model is sent to the renderer with its own copy of the geometry. */
function bytesToDraw({ appearance }: Model, { images }: Dressing): number {
  const sizes = [
    ...appearance.geometries.map((geometry) =>
      geometry.positions.length / 3 * bytesPerVertex(geometry) + geometry.indices.byteLength
    ),
    ...images.map(([, image]) => image.decodedBytes),
    (appearance.materials.length + appearance.parts.length) * BYTES_PER_RECORD,
  ];
  return sizes.reduce((sum, bytes) => sum + bytes, 0);
}

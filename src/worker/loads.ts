// Each kind of load: imports its files, and gives plain data for the posing side and for the main thread.
import type { HeroInfo } from "../protocol/hero.ts";
import type { LoadRequest, Loads } from "../protocol/messages.ts";
import type { Model as SentModel } from "../protocol/model.ts";
import { withAddedClips } from "./import/added_clips.ts";
import { loadComposite } from "./import/composite/load_composite.ts";
import { copyAppearance } from "./import/copy_appearance.ts";
import { sortDroppedFiles } from "./import/dropped_files.ts";
import { loadModel } from "./import/load_model.ts";
import { loadHero } from "./import/hero/load_hero.ts";
import { buildLevel } from "./import/level.ts";
import { makeReady } from "./import/ready/make_ready.ts";
import { withSimplifiedMeshes } from "./import/simplify.ts";
import { buildSolids } from "./import/solids.ts";
import { faceSlots } from "./model/face.ts";
import type { Files, Model } from "./model/model.ts";
import type { ReadyModel } from "./model/ready_model.ts";
import type { FileTable } from "../protocol/source.ts";

const NO_APPEARANCE = { geometries: [], materials: [], images: [], parts: [] };

export interface Imported {
  /** For the posing side, by id. */
  models: [id: number, model: ReadyModel][];
  /** For the main thread. */
  result: Loads[keyof Loads]["result"];
  transfer: Transferable[];
}

export async function runLoad(request: LoadRequest, open: (table?: FileTable) => Files): Promise<Imported> {
  const files = open(request.files);
  const models: Imported["models"] = [];
  const transfer: Transferable[] = [];
  let nextId = request.id;

  async function publish<Hero extends HeroInfo | null>(
    model: Model,
    hero: Hero,
  ): Promise<SentModel & { hero: Hero }> {
    const id = nextId++;
    const drawn = request.restore
      ? { appearance: NO_APPEARANCE }
      : request.simplify
      ? await withSimplifiedMeshes(model)
      : model;
    const copied = copyAppearance(drawn);
    for (const item of copied.transfer) transfer.push(item);
    const { ready, clips } = makeReady(model, hero);
    if (request.restore?.includes(id) ?? true) models.push([id, ready]);
    return { ...describe(model), id, clips, hero, warnings: model.warnings, appearance: copied.appearance };
  }

  const added = (): Promise<Model[]> =>
    Promise.all((request.addedClips ?? []).map(({ path, files }) => loadModel(open(files), path)));

  async function run(): Promise<Loads[keyof Loads]["result"]> {
    switch (request.kind) {
      case "model":
        return publish(withAddedClips(await loadModel(files, request.source), await added()), null);
      case "hero": {
        const { model, info, sword, heroFile } = await loadHero(files, request.source, await added());
        return {
          model: await publish(model, info),
          sword: sword && { model: await publish(sword.model, null), info: sword.info },
          heroFile,
        };
      }
      case "level": {
        const model = await loadModel(files, request.source);
        const level = buildLevel(model);
        transfer.push(level.bvh.triangles.buffer, level.bvh.bounds.buffer, level.bvh.links.buffer);
        return { model: await publish(model, null), level };
      }
      case "composite": {
        const { models, info } = await loadComposite(files, request.source);
        return { models: await Promise.all(models.map((model) => publish(model, null))), info };
      }
      case "solids": {
        const bvh = buildSolids(request.source.meshes);
        transfer.push(bvh.triangles.buffer, bvh.bounds.buffer, bvh.links.buffer);
        return bvh;
      }
      case "drop":
        return sortDroppedFiles(files, request.source.paths);
    }
  }

  return { result: await run(), models, transfer };
}

function describe(
  { file, nodes, palette, skins, face, rigging }: Model,
): Omit<SentModel, "id" | "clips" | "hero" | "warnings" | "appearance"> {
  const weights = face?.weights ?? [];
  return {
    file,
    nodeNames: nodes.map(({ name }) => name),
    nodeParents: nodes.map(({ parent }) => parent),
    joints: skins.flatMap(({ first, count }) => [...palette.nodes.subarray(first, first + count)]),
    skins,
    rigging,
    paletteSize: palette.nodes.length + faceSlots(face),
    morphTargets: [...new Set(weights.filter(({ node }) => node >= 0).map(({ name }) => name))],
    expressions: weights.filter(({ node }) => node < 0).map(({ name }) => name),
    weightNames: weights.map(({ name }) => name),
  };
}

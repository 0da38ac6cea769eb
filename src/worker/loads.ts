// Each kind of load: imports its files, and gives plain data for the posing side and for the main thread.
import type { HeroInfo } from "../protocol/hero.ts";
import type { LoadRequest, Loads } from "../protocol/messages.ts";
import type { Model as SentModel } from "../protocol/model.ts";
import { withAddedClips } from "./import/added_clips.ts";
import { type Composite, loadComposite } from "./import/composite/load_composite.ts";
import { copyAppearance, transcodeCopy } from "./import/copy_appearance.ts";
import { KeptModels } from "./import/kept_models.ts";
import { ModelFiles } from "./import/model_files.ts";
import { loadModel } from "./import/load_model.ts";
import { type LoadedHero, loadHero } from "./import/hero/load_hero.ts";
import { buildLevel } from "./import/level.ts";
import { makeReady } from "./import/ready/make_ready.ts";
import { withSimplifiedMeshes } from "./import/simplify.ts";
import { buildSolids } from "./import/solids.ts";
import { faceSlots } from "./model/face.ts";
import type { Files, Model } from "./model/model.ts";
import type { ReadyModel } from "./model/ready_model.ts";
import type { FileTable, KeptFile } from "../protocol/source.ts";

const NO_APPEARANCE = { geometries: [], materials: [], images: [], parts: [] };

export interface Imported {
  /** For the posing side, by id. */
  models: [id: number, model: ReadyModel][];
  /** For the main thread. */
  result: Loads[keyof Loads]["result"];
  kept: KeptFile[];
  transfer: Transferable[];
}

export async function runLoad(
  request: LoadRequest,
  open: (table?: FileTable) => Files,
): Promise<Imported> {
  const files = open(request.files);
  const models: Imported["models"] = [];
  const transfer: Transferable[] = [];
  const kept = new KeptModels(request.kept), toKeep: KeptFile[] = [];
  let nextId = request.id;

  async function publish<Hero extends HeroInfo | null>(
    model: Model,
    hero: Hero,
  ): Promise<SentModel & { hero: Hero }> {
    const id = nextId++;
    const drawn = request.addedClips
      ? { appearance: NO_APPEARANCE }
      : request.simplify
      ? await withSimplifiedMeshes(model)
      : model;
    const copied = copyAppearance(drawn);
    const warnings = [...model.warnings, ...await transcodeCopy(copied)];
    for (const item of copied.transfer) transfer.push(item);
    const { ready, clips } = makeReady(model, hero);
    models.push([id, ready]);
    return { ...describe(model), id, clips, hero, warnings, appearance: copied.appearance };
  }

  const added = (): Promise<Model[]> =>
    Promise.all((request.addedClips ?? []).map(({ path, files }) => loadModel(open(files), path)));

  async function publishHero(hero: LoadedHero, from: ModelFiles): Promise<Loads["hero"]["result"]> {
    const { model, info, sword, heroFile } = hero;
    const published = {
      model: await publish(model, info),
      sword: sword && { model: await publish(sword.model, null), info: sword.info },
      heroFile,
    };
    if (request.stamps) toKeep.push(...[...from.parsed.values()].map((file) => kept.keep(file)));
    return published;
  }

  async function publishComposite({ models, info }: Composite): Promise<Loads["composite"]["result"]> {
    return { models: await Promise.all(models.map((model) => publish(model, null))), info };
  }

  async function run(): Promise<Loads[keyof Loads]["result"]> {
    switch (request.kind) {
      case "model":
        return publish(withAddedClips(await loadModel(files, request.source), await added()), null);
      case "hero": {
        const from = new ModelFiles(files, request.stamps, kept);
        return publishHero(await loadHero(from, request.source, await added()), from);
      }
      case "level": {
        const model = await loadModel(files, request.source);
        const level = buildLevel(model);
        transfer.push(level.bvh.triangles.buffer, level.bvh.bounds.buffer, level.bvh.links.buffer);
        return { model: await publish(model, null), level };
      }
      case "composite":
        return publishComposite(await loadComposite(files, request.source));
      case "drop": {
        const { loadDrop } = await import("./import/load_drop.ts");
        const { present } = request.source;
        const drop = await loadDrop(
          request.source,
          new ModelFiles(files, request.stamps, kept),
          new ModelFiles(open(present.files), present.stamps, kept),
        );
        return "hero" in drop
          ? { ...await publishHero(drop.hero, drop.files), outcome: drop.outcome }
          : { ...await publishComposite(drop.composite), file: drop.file, unused: drop.unused };
      }
      case "solids": {
        const bvh = buildSolids(request.source.meshes);
        transfer.push(bvh.triangles.buffer, bvh.bounds.buffer, bvh.links.buffer);
        return bvh;
      }
    }
  }

  return { result: await run(), models, kept: toKeep, transfer };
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

// Each kind of load: imports its files, puts the models on the stage, and describes them for the main thread.
import { type HeroInfo, type Role, roleClipName } from "../protocol/hero.ts";
import type { LoadRequest, Loads } from "../protocol/messages.ts";
import type { Model as SentModel } from "../protocol/model.ts";
import type { Stage } from "./animation/stage.ts";
import { Subject } from "./animation/subject.ts";
import { withAddedClips } from "./import/added_clips.ts";
import { loadComposite } from "./import/composite/load_composite.ts";
import { copyAppearance } from "./import/copy_appearance.ts";
import { sortDroppedFiles } from "./import/dropped_files.ts";
import { loadModel } from "./import/load_model.ts";
import { loadHero } from "./import/hero/load_hero.ts";
import { buildLevel } from "./import/level.ts";
import type { Files, Model } from "./model/model.ts";
import { withSimplifiedMeshes } from "./import/simplify.ts";

const GAIT_ROLES: Role[] = ["walk", "run", "sprint", "walkBack", "strafeLeft", "strafeRight", "swordRun"];
const NO_APPEARANCE = { geometries: [], materials: [], images: [], parts: [] };

export async function runLoad(
  request: LoadRequest,
  files: Files,
  stage: Stage,
): Promise<{ result: Loads[keyof Loads]["result"]; transfer: Transferable[] }> {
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
    // Only a hero's meshes are measured again, when a clip is put in place.
    const subject = new Subject({
      ...model,
      appearance: hero ? { ...model.appearance, images: [] } : NO_APPEARANCE,
    }, hero);
    const sent = { ...describe(subject), id, hero, warnings: model.warnings, appearance: copied.appearance };
    if (request.restore?.includes(id) === false) subject.dispose();
    else stage.add(id, subject);
    return sent;
  }

  const added = (): Promise<Model[]> =>
    Promise.all((request.addedClips ?? []).map((path) => loadModel(files, path)));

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
      case "drop":
        return sortDroppedFiles(files, request.source.paths);
    }
  }

  return { result: await run(), transfer };
}

function describe(subject: Subject): Omit<SentModel, "id" | "hero" | "warnings" | "appearance"> {
  const { file, nodes, palette, skins, clips } = subject.model;
  const gaitNames = subject.anatomy ? GAIT_ROLES.map(roleClipName) : [];
  return {
    file,
    nodeNames: nodes.map(({ name }) => name),
    nodeParents: nodes.map(({ parent }) => parent),
    joints: skins.flatMap(({ first, count }) => [...palette.nodes.subarray(first, first + count)]),
    skins,
    paletteSize: palette.nodes.length,
    clips: clips.map((clip) => {
      const gait = gaitNames.includes(clip.name) ? subject.gaitOf(clip) : null;
      return {
        name: clip.name,
        duration: clip.end - clip.start,
        speed: gait?.length ? gait.length / gait.period : 0,
        rootMotion: null,
        cut: null,
      };
    }),
  };
}

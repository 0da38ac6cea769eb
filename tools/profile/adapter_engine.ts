// The scene drawn by three.js, and animated through "footwork/three" as any page would.
import { Color } from "three";
import { heroSource, type Sources } from "../../src/game/content.ts";
import { LIVERIES } from "../../src/game/crowd/livery.ts";
import { ACTIVITY, PLACE } from "../../src/game/crowd/walkers.ts";
import { slashClips } from "../../src/game/crowd/wanderers.ts";
import type { Model } from "../../src/protocol/model.ts";
import { type CharacterObject, Footwork, type FootworkModel } from "../../src/three/mod.ts";
import type { Surface } from "../../src/three/surface.ts";
import { cutMeshes } from "./cut_meshes.ts";
import { type Engine, FRAME_SECONDS, HERO_TURN, nextFrame, type Staging, TRIANGLES } from "./script.ts";
import { setStage } from "./three_stage.ts";

export async function stageAdapter(staging: Staging): Promise<Engine> {
  const footwork = new Footwork({ worker: () => new Worker("worker.js", { type: "module" }) });
  const model = await load(footwork, staging.sources, false), { hero: { model: body, sword } } = model;
  if (staging.cut) await cut(body, model.surfaces, TRIANGLES.character);
  if (staging.cut && sword) await cut(sword.model, model.swordSurfaces, TRIANGLES.sword);
  const { scene, floor, camera, walkers, render, drawn } = await setStage(staging, body.hero.moveset);
  await footwork.setColliders(floor);

  function enter(model: FootworkModel): CharacterObject {
    const hero = footwork.character(model, { armed: true });
    hero.intent = { move: [0, 1], look: [HERO_TURN, 0] };
    scene.add(hero.add(camera));
    return hero;
  }

  let hero = enter(model);
  const army = walkers.count > 0 ? footwork.crowd(model, walkers.count) : null;
  if (army) scene.add(army);
  const members = Array.from({ length: walkers.count }, (_, index) => army!.member(index));
  for (const member of members) {
    member.setColor(new Color().fromArray(LIVERIES[member.index % LIVERIES.length]));
  }
  const slashes = slashClips(body.hero.roles), shown = new Uint8Array(members.length).fill(ACTIVITY.stand);
  const position = new Float64Array(3);

  function direct(): void {
    walkers.advance(FRAME_SECONDS, hero.character.rules.position);
    const { planned, activities } = walkers;
    for (const member of members) {
      const at = member.index * PLACE.length, activity = activities[member.index];
      for (let axis = 0; axis < 3; axis++) position[axis] = planned[at + PLACE.x + axis];
      member.follow(position, Math.atan2(planned[at + PLACE.sine], planned[at + PLACE.cosine]));
      if (activity === shown[member.index]) continue;
      shown[member.index] = activity;
      if (activity >= ACTIVITY.slash) member.play(slashes[activity - ACTIVITY.slash]);
      else member.stop();
    }
  }

  return {
    frame(): void {
      if (army) direct();
      footwork.update(FRAME_SECONDS);
      render();
    },
    counts(): ReturnType<Engine["counts"]> {
      const { posed, latePoses } = footwork.runtime.stats;
      return { ...drawn(), posed, latePoses, joints: body.joints.length };
    },
    prepareLoad: (other) =>
      Promise.resolve(async () => {
        // As by default. It is also what keeps the knight from being found among those already loaded.
        const loaded = await load(footwork, other, true);
        hero.dispose();
        hero = enter(loaded);
        do await nextFrame(); while (!hero.character.instance.isPosed);
        await nextFrame();
      }),
  };
}

function load(footwork: Footwork, sources: Sources, simplify: boolean): Promise<FootworkModel> {
  const { paths: [path, ...clips], library, sword, defaultSword } = heroSource(sources);
  return footwork.load(path, {
    clips,
    library,
    sword: sword ?? defaultSword,
    files: sources.files,
    simplify,
  });
}

async function cut({ appearance }: Model, surfaces: Surface[], triangles: number): Promise<void> {
  await cutMeshes(appearance, triangles);
  appearance.parts.forEach(({ geometry }, part) => {
    surfaces[part].geometry.setIndex([...appearance.geometries[geometry].indices]);
  });
}

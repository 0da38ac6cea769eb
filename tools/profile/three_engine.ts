// The scene in three.js: the hero as a SkinnedMesh with an AnimationMixer, and the crowd's own steering.
import * as THREE from "three";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import type { Vec3 } from "../../src/math/vector.ts";
import { RADIANS } from "../../src/math/angles.ts";
import { TUNINGS } from "../../src/character/tuning.ts";
import { heroSource, type Sources } from "../../src/game/content.ts";
import { ACTIVITY, MOTION, PLACE } from "../../src/game/crowd/walkers.ts";
import { loadHero } from "../../src/worker/import/hero/load_hero.ts";
import { type Engine, FRAME_SECONDS, HERO_TURN, nextFrame, type Staging } from "./script.ts";
import { loadThreeHero, spawnPuppet, type ThreeHero } from "./three_hero.ts";
import { Mix, USE } from "./three_mix.ts";
import { filesOf, setStage, type ThreeStage } from "./three_stage.ts";

/** What shows the walkers, each in the pose of its mix. */
export interface ThreeCrowd {
  update(): void;
  /** The members that were posed in the last frame. */
  posed: number;
}

export type CreateCrowd = (stage: ThreeStage, hero: ThreeHero, mixes: readonly Mix[]) => ThreeCrowd;

const { runSpeed, startSeconds } = TUNINGS.default;

/** Each member is a copy of the hero, whose mixer runs in every frame. */
const plainCrowd: CreateCrowd = ({ scene, walkers }, hero, mixes) => {
  const members = mixes.map(() => spawnPuppet(hero));
  for (const { root } of members) scene.add(root);
  return {
    posed: members.length,
    update(): void {
      const { places } = walkers;
      members.forEach((member, index) => {
        const at = index * PLACE.length;
        member.root.position.fromArray(places, at + PLACE.x);
        member.root.rotation.y = Math.atan2(places[at + PLACE.sine], places[at + PLACE.cosine]);
        member.pose(mixes[index]);
      });
    },
  };
};

export async function stageThree(staging: Staging, createCrowd = plainCrowd): Promise<Engine> {
  const model = await loadThreeHero(staging), { loaded, repertoire: { durations } } = model;
  const stage = await setStage(staging, loaded.info.moveset), { scene, camera, walkers } = stage;
  const hero = spawnPuppet(model), heroMix = new Mix(durations);
  const mixes = Array.from({ length: walkers.count }, (_, member) => new Mix(durations, member / 7));
  const crowd = createCrowd(stage, model, mixes);
  const mount = new THREE.Group().add(hero.root, camera);
  scene.add(mount);
  const position: Vec3 = [0, 0, 0];
  let heroSpeed = 0;

  return {
    frame(): void {
      heroSpeed = Math.min(heroSpeed + runSpeed * FRAME_SECONDS / startSeconds, runSpeed);
      mount.rotateY(-HERO_TURN * RADIANS).translateZ(heroSpeed * FRAME_SECONDS);
      heroMix.advance(FRAME_SECONDS, heroSpeed, null);
      hero.pose(heroMix);
      if (walkers.count > 0) walkers.advance(FRAME_SECONDS, mount.position.toArray(position));
      const { motions, activities } = walkers;
      for (let member = 0; member < mixes.length; member++) {
        const slash = activities[member] - ACTIVITY.slash,
          speed = motions[member * MOTION.length + MOTION.speed];
        mixes[member].advance(FRAME_SECONDS, speed, slash < 0 ? null : USE.slash + slash);
      }
      crowd.update();
      stage.render();
    },
    counts(): ReturnType<Engine["counts"]> {
      const joints = loaded.model.skins.reduce((sum, { count }) => sum + count, 0);
      return { ...stage.drawn(), posed: crowd.posed + 1, latePoses: 0, joints };
    },
    async prepareLoad(other): Promise<() => Promise<void>> {
      const source = heroSource(other);
      const { model, clips = [], sword = source.defaultSword! } =
        (await loadHero(filesOf(other), source)).heroFile;
      return async () => {
        const loader = createLoader(other);
        const [body, blade] = await Promise.all(
          [model, sword, ...clips].map((path) => loader.loadAsync(path)),
        );
        body.scene.add(blade.scene).traverse((object) => {
          object.castShadow = object.receiveShadow = true;
          object.frustumCulled = false;
        });
        mount.remove(hero.root).add(body.scene);
        await nextFrame();
      };
    },
  };
}

/** The page knows a model's files by their paths, and the server has them at other URLs. */
function createLoader({ files }: Sources): GLTFLoader {
  const manager = new THREE.LoadingManager().setURLModifier((url) => {
    if (/^(blob|data):/.test(url)) return url;
    return String(files![decodeURIComponent(new URL(url, location.origin).pathname.slice(1))] ?? url);
  });
  return new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder)
    .setDRACOLoader(new DRACOLoader().setDecoderPath("draco/"));
}

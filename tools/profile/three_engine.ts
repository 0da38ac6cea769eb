// The scene in three.js: a SkinnedMesh and an AnimationMixer for each character, and the crowd's own steering.
import * as THREE from "three";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import type { Vec3 } from "../../src/math/vector.ts";
import { RADIANS } from "../../src/math/angles.ts";
import { TUNINGS } from "../../src/character/tuning.ts";
import { heroSource, type Sources } from "../../src/game/content.ts";
import { ACTIVITY, MOTION, PLACE } from "../../src/game/crowd/walkers.ts";
import { type LoadedHero, loadHero } from "../../src/worker/import/hero/load_hero.ts";
import { cutMeshes } from "./cut_meshes.ts";
import { type Engine, FRAME_SECONDS, HERO_TURN, nextFrame, type Staging, TRIANGLES } from "./script.ts";
import { Mix, USE } from "./three_mix.ts";
import { copyModel, toThreeModel } from "./three_model.ts";
import { createRepertoire, Puppet } from "./three_puppet.ts";
import { filesOf, setStage } from "./three_stage.ts";

const { runSpeed } = TUNINGS.default;

export async function stageThree(staging: Staging): Promise<Engine> {
  const { sources, crowd, cut } = staging;
  const loaded = await loadHero(filesOf(sources), heroSource(sources));
  const createPuppet = await puppetMaker(loaded, cut);
  const { scene, camera, walkers, render, drawn } = await setStage(staging, loaded.info.moveset);
  const hero = createPuppet();
  const members = Array.from({ length: walkers.count }, createPuppet);
  for (const { root } of members) scene.add(root);
  const mount = new THREE.Group().add(hero.root, camera);
  scene.add(mount);
  const [heroMix, ...mixes] = [hero, ...members].map(({ repertoire }) => new Mix(repertoire.durations));
  const position: Vec3 = [0, 0, 0];

  return {
    frame(): void {
      mount.rotateY(-HERO_TURN * RADIANS).translateZ(runSpeed * FRAME_SECONDS);
      heroMix.advance(FRAME_SECONDS, runSpeed, null);
      hero.pose(heroMix);
      if (crowd > 0) walkers.advance(FRAME_SECONDS, mount.position.toArray(position));
      const { places, motions, activities } = walkers;
      members.forEach((member, index) => {
        const at = index * PLACE.length;
        member.root.position.fromArray(places, at + PLACE.x);
        member.root.rotation.y = Math.atan2(places[at + PLACE.sine], places[at + PLACE.cosine]);
        const slash = activities[index] < ACTIVITY.slash
          ? null
          : USE.slash + activities[index] - ACTIVITY.slash;
        mixes[index].advance(FRAME_SECONDS, motions[index * MOTION.length + MOTION.speed], slash);
        member.pose(mixes[index]);
      });
      render();
    },
    counts(): ReturnType<Engine["counts"]> {
      const joints = loaded.model.skins.reduce((sum, { count }) => sum + count, 0);
      return { ...drawn(), latePoses: 0, joints };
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

async function puppetMaker(hero: LoadedHero, cut: boolean): Promise<() => Puppet> {
  const { model, info, sword } = hero;
  if (cut) await cutMeshes(model.appearance, TRIANGLES.character);
  if (cut && sword) await cutMeshes(sword.model.appearance, TRIANGLES.sword);
  const body = await toThreeModel(model);
  const blade = sword && await toThreeModel(sword.model);
  const repertoire = createRepertoire(hero);

  return () => {
    const { root, nodes } = copyModel(body);
    const puppet = new Puppet(root, repertoire);
    if (!blade || !info.sockets) return puppet;
    const { node, offset } = info.sockets.hand;
    const held = copyModel(blade).root;
    held.applyMatrix4(
      new THREE.Matrix4().fromArray(offset).multiply(new THREE.Matrix4().fromArray(sword.info.grip)),
    );
    nodes[node].add(held);
    return puppet;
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

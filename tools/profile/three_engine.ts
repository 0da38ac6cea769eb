// The scene in three.js: a SkinnedMesh and an AnimationMixer for each character, and the crowd's own steering.
import * as THREE from "three";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import type { Vec3 } from "../../src/math/vector.ts";
import { createWorld } from "../../src/collision/world.ts";
import { RADIANS } from "../../src/math/angles.ts";
import { TUNINGS } from "../../src/character/tuning.ts";
import { heroSource, type Sources } from "../../src/game/content.ts";
import { CROWD_SEED, slashClips } from "../../src/game/crowd/wanderers.ts";
import { crowdClips } from "../../src/character/crowd/graph.ts";
import { OpenGround } from "../../src/game/crowd/ground.ts";
import { ACTIVITY, cellsWanted, MOTION, PLACE, Walkers } from "../../src/game/crowd/walkers.ts";
import { seededRandom } from "../../src/math/random.ts";
import { DEFAULT_SUN } from "../../src/render/frame.ts";
import { loadModel } from "../../src/worker/import/load_model.ts";
import { type LoadedHero, loadHero } from "../../src/worker/import/hero/load_hero.ts";
import { buildLevel } from "../../src/worker/import/level.ts";
import type { Files } from "../../src/worker/model/model.ts";
import { openFiles } from "../../src/worker/import/open_files.ts";
import { cutMeshes } from "./cut_meshes.ts";
import {
  CANVAS,
  type Engine,
  FRAME_SECONDS,
  HERO_TURN,
  nextFrame,
  SHADOW,
  type Staging,
  TRIANGLES,
} from "./script.ts";
import { copyModel, toThreeClip, toThreeModel } from "./three_model.ts";
import { Puppet, type Use } from "./three_puppet.ts";

const { runSpeed, camera: rig } = TUNINGS.default;
/** Metres, in the hero's space. */
const EYE = [0, 2.4, -4.5] as const, FOCUS_HEIGHT = 1.5;
const SUN_DISTANCE = 100;

export async function stageThree({ canvas, sources, crowd, cut }: Staging): Promise<Engine> {
  const loaded = await loadHero(filesOf(sources), heroSource(sources));
  const createPuppet = await puppetMaker(loaded, cut);
  const scenery = await loadModel(filesOf(sources), sources.level!);
  const { bvh, spawn } = buildLevel(scenery);
  const ground = new OpenGround(spawn.position);
  ground.extend(createWorld(bvh), cellsWanted(crowd));
  const walkers = new Walkers(ground, loaded.info.moveset.slashes, seededRandom(CROWD_SEED));
  walkers.resize(crowd);

  const renderer = new THREE.WebGLRenderer({ canvas, powerPreference: "high-performance" });
  renderer.setSize(CANVAS.width, CANVAS.height);
  renderer.shadowMap.enabled = true;
  const floor = copyModel(await toThreeModel(scenery)).root;
  // Footwork keeps the shadows of scenery from frame to frame.
  floor.traverse((object) => object.castShadow = false);
  const scene = createLitScene().add(floor);
  const hero = createPuppet();
  const members = Array.from({ length: walkers.count }, createPuppet);
  for (const { root } of [hero, ...members]) scene.add(root);
  const camera = new THREE.PerspectiveCamera(
    rig.fieldOfView,
    CANVAS.width / CANVAS.height,
    rig.near,
    rig.far,
  );
  camera.position.set(...EYE);
  camera.lookAt(0, FOCUS_HEIGHT, 0);
  const mount = new THREE.Group().add(hero.root, camera);
  scene.add(mount);
  const position: Vec3 = [0, 0, 0];

  return {
    frame(): void {
      mount.rotateY(-HERO_TURN * RADIANS).translateZ(runSpeed * FRAME_SECONDS);
      hero.update(FRAME_SECONDS, ACTIVITY.run, runSpeed);
      if (crowd > 0) walkers.advance(FRAME_SECONDS, mount.position.toArray(position));
      const { places, motions, activities } = walkers;
      members.forEach((member, index) => {
        const at = index * PLACE.length;
        member.root.position.fromArray(places, at + PLACE.x);
        member.root.rotation.y = Math.atan2(places[at + PLACE.sine], places[at + PLACE.cosine]);
        member.update(FRAME_SECONDS, activities[index], motions[index * MOTION.length + MOTION.speed]);
      });
      renderer.render(scene, camera);
    },
    counts(): ReturnType<Engine["counts"]> {
      const { calls, triangles } = renderer.info.render;
      const joints = loaded.model.skins.reduce((sum, { count }) => sum + count, 0);
      return { drawCalls: calls, triangles, latePoses: 0, joints };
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

function filesOf({ files }: Sources): Files {
  return openFiles(files, () => {});
}

async function puppetMaker({ model, info, sword }: LoadedHero, cut: boolean): Promise<() => Puppet> {
  if (cut) await cutMeshes(model.appearance, TRIANGLES.character);
  if (cut && sword) await cutMeshes(sword.model.appearance, TRIANGLES.sword);
  const body = await toThreeModel(model);
  const blade = sword && await toThreeModel(sword.model);
  const [slash, slash2] = slashClips(info.roles);
  const clips = Object.fromEntries(
    Object.entries({ ...crowdClips(info.roles), slash, slash2 })
      .map(([use, name]) => [use, toThreeClip(model.clips.find((clip) => clip.name === name)!)]),
  ) as Record<Use, THREE.AnimationClip>;

  return () => {
    const { root, nodes } = copyModel(body);
    const puppet = new Puppet(root, clips);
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

function createLitScene(): THREE.Scene {
  const sun = new THREE.DirectionalLight(0xffffff, 2.5);
  sun.position.fromArray(DEFAULT_SUN).multiplyScalar(SUN_DISTANCE);
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(SHADOW.size);
  const { reach } = SHADOW;
  Object.assign(sun.shadow.camera, { left: -reach, right: reach, bottom: -reach, top: reach });
  const scene = new THREE.Scene().add(sun, new THREE.HemisphereLight(0xbfd4ff, 0x665544));
  scene.background = new THREE.Color(0x9eb2d1);
  return scene;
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

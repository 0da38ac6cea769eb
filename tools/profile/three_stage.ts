// What is the same whatever animates three.js's characters: the renderer, the floor, the camera and the crowd's steering.
import * as THREE from "three";
import { createWorld } from "../../src/collision/world.ts";
import { TUNINGS } from "../../src/character/tuning.ts";
import type { Sources } from "../../src/game/content.ts";
import { OpenGround } from "../../src/game/crowd/ground.ts";
import { cellsWanted, Walkers } from "../../src/game/crowd/walkers.ts";
import { CROWD_SEED } from "../../src/game/crowd/wanderers.ts";
import { RADIANS } from "../../src/math/angles.ts";
import { seededRandom } from "../../src/math/random.ts";
import type { Moveset } from "../../src/protocol/hero.ts";
import { DEFAULT_SUN } from "../../src/render/frame.ts";
import { SHADOW_LEAD } from "../../src/render/shadow_plan.ts";
import { buildLevel } from "../../src/worker/import/level.ts";
import { loadModel } from "../../src/worker/import/load_model.ts";
import { openFiles } from "../../src/worker/import/open_files.ts";
import type { Files } from "../../src/worker/model/model.ts";
import { CANVAS, type Counts, SHADOW, type Staging } from "./script.ts";
import { copyModel, toThreeModel } from "./three_model.ts";

export interface ThreeStage {
  renderer: THREE.WebGLRenderer;
  scene: THREE.Scene;
  floor: THREE.Object3D;
  /** Behind the origin of whatever it is added to. */
  camera: THREE.Camera;
  walkers: Walkers;
  render(): void;
  drawn(): Pick<Counts, "drawCalls" | "triangles">;
}

const { fieldOfView, near, far, mountHeight, distance, pitch } = TUNINGS.default.camera;
const SUN_DISTANCE = 100;

export function filesOf({ files }: Sources): Files {
  return openFiles(files, () => {});
}

export async function setStage(
  { canvas, sources, crowd }: Staging,
  { slashes }: Moveset,
): Promise<ThreeStage> {
  const scenery = await loadModel(filesOf(sources), sources.level!);
  const { bvh, spawn } = buildLevel(scenery);
  const ground = new OpenGround(spawn.position);
  ground.extend(createWorld(bvh), cellsWanted(crowd));
  const walkers = new Walkers(ground, slashes, seededRandom(CROWD_SEED));
  walkers.resize(crowd);

  const renderer = new THREE.WebGLRenderer({ canvas, powerPreference: "high-performance" });
  renderer.setSize(CANVAS.width, CANVAS.height);
  renderer.shadowMap.enabled = true;
  const floor = copyModel(await toThreeModel(scenery)).root;
  // Footwork keeps the shadows of scenery from frame to frame.
  floor.traverse((object) => object.castShadow = false);
  const sun = createSun();
  const scene = new THREE.Scene().add(floor, sun, sun.target, new THREE.HemisphereLight(0xbfd4ff, 0x665544));
  scene.background = new THREE.Color(0x9eb2d1);
  const camera = new THREE.PerspectiveCamera(fieldOfView, CANVAS.width / CANVAS.height, near, far);
  camera.position.y = mountHeight;
  camera.rotateY(Math.PI).rotateX(pitch * RADIANS).translateZ(distance);
  return {
    renderer,
    scene,
    floor,
    camera,
    walkers,
    render(): void {
      // As Footwork's does, the shadow map lies ahead of the hero.
      camera.parent!.localToWorld(sun.target.position.set(0, 0, SHADOW_LEAD * SHADOW.reach));
      sun.position.fromArray(DEFAULT_SUN).multiplyScalar(SUN_DISTANCE).add(sun.target.position);
      renderer.render(scene, camera);
    },
    drawn: () => ({ drawCalls: renderer.info.render.calls, triangles: renderer.info.render.triangles }),
  };
}

function createSun(): THREE.DirectionalLight {
  const sun = new THREE.DirectionalLight(0xffffff, 2.5);
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(SHADOW.size);
  const { reach } = SHADOW;
  Object.assign(sun.shadow.camera, { left: -reach, right: reach, bottom: -reach, top: reach });
  return sun;
}

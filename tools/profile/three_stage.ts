// What is the same whatever animates three.js's characters: the renderer, the floor, the camera and the crowd's steering.
import * as THREE from "three";
import { createWorld } from "../../src/collision/world.ts";
import { TUNINGS } from "../../src/character/tuning.ts";
import type { Sources } from "../../src/game/content.ts";
import { OpenGround } from "../../src/game/crowd/ground.ts";
import { cellsWanted, Walkers } from "../../src/game/crowd/walkers.ts";
import { CROWD_SEED } from "../../src/game/crowd/wanderers.ts";
import { seededRandom } from "../../src/math/random.ts";
import type { Moveset } from "../../src/protocol/hero.ts";
import { DEFAULT_SUN } from "../../src/render/frame.ts";
import { buildLevel } from "../../src/worker/import/level.ts";
import { loadModel } from "../../src/worker/import/load_model.ts";
import { openFiles } from "../../src/worker/import/open_files.ts";
import type { Files } from "../../src/worker/model/model.ts";
import { CANVAS, type Counts, SHADOW, type Staging } from "./script.ts";
import { copyModel, toThreeModel } from "./three_model.ts";

export interface ThreeStage {
  scene: THREE.Scene;
  floor: THREE.Object3D;
  /** Behind the origin of whatever it is added to. */
  camera: THREE.Camera;
  walkers: Walkers;
  render(): void;
  drawn(): Pick<Counts, "drawCalls" | "triangles">;
}

const { fieldOfView, near, far } = TUNINGS.default.camera;
/** Metres, in the hero's space. */
const EYE = [0, 2.4, -4.5] as const, FOCUS_HEIGHT = 1.5;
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
  const scene = createLitScene().add(floor);
  const camera = new THREE.PerspectiveCamera(fieldOfView, CANVAS.width / CANVAS.height, near, far);
  camera.position.set(...EYE);
  camera.lookAt(0, FOCUS_HEIGHT, 0);
  return {
    scene,
    floor,
    camera,
    walkers,
    render: () => renderer.render(scene, camera),
    drawn: () => ({ drawCalls: renderer.info.render.calls, triangles: renderer.info.render.triangles }),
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

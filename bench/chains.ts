// What chains add to a frame, beside three-vrm's update of the same chains on a character who runs in a circle.
// @ts-types="@types/three"
import { AnimationMixer } from "three";
import { timedRuntime } from "./handler_runtime.ts";
import { type Contender, race } from "./timing.ts";
import { loadWithThreeVrm } from "./vrm_side.ts";

const COUNT = 50;
const ROUNDS = 15;
/** A real display's frames never line up with the chains' steps, so each takes a whole step and a part of one. */
const FRAME_SECONDS = 1 / 59.94;
/** Metres and radians in a frame. */
const STRIDE = 4 * FRAME_SECONDS, TURN = 2 * FRAME_SECONDS;

export interface ChainTimings {
  joints: number;
  footworkUs: number;
  threeUs: number;
}

/** `clip` is the run, by index, if the model has one. It gives `null` for a model that has no chains. */
export async function measureChains(path: string, clip?: number): Promise<ChainTimings | null> {
  const first = await loadWithThreeVrm(path);
  if (first.joints.length === 0) return null;
  const ms = await race({
    swinging: await ours(path, clip, true),
    still: await ours(path, clip, false),
    three: await theirs(path, clip),
  }, ROUNDS);
  return {
    joints: first.joints.length,
    footworkUs: 1000 * (ms.swinging - ms.still) / COUNT,
    threeUs: 1000 * ms.three / COUNT,
  };
}

async function ours(path: string, clip: number | undefined, chains: boolean): Promise<Contender> {
  const { runtime, frame } = timedRuntime();
  const model = await runtime.load(path);
  const instances = Array.from({ length: COUNT }, (_, index) => {
    const instance = runtime.spawn(model, { bones: [], chains });
    if (clip !== undefined) instance.play(model.clips[clip].name, { time: index * FRAME_SECONDS });
    return instance;
  });
  return () => {
    for (const instance of instances) instance.move(0, 0, STRIDE, TURN);
    return frame(FRAME_SECONDS);
  };
}

/** Only three-vrm's own update is timed: not the mixer, nor the matrices that three.js then computes to draw it. */
async function theirs(path: string, clip: number | undefined): Promise<Contender> {
  const characters = await Promise.all(Array.from({ length: COUNT }, async (_, index) => {
    const character = await loadWithThreeVrm(path), mixer = new AnimationMixer(character.scene);
    if (clip !== undefined) mixer.clipAction(character.animations[clip]).play().time = index * FRAME_SECONDS;
    return { ...character, mixer };
  }));
  return () => {
    let ms = 0;
    for (const { scene, mixer, update } of characters) {
      mixer.update(FRAME_SECONDS);
      scene.rotateY(TURN).translateZ(STRIDE).updateMatrixWorld();
      const started = performance.now();
      update(FRAME_SECONDS);
      ms += performance.now() - started;
    }
    return ms;
  };
}

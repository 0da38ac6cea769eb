// One character in three.js: an AnimationMixer that plays what a crowd member's graph does.
import * as THREE from "three";
import { FADE_SECONDS, GAIT_SPEEDS } from "../../src/character/crowd/graph.ts";

export type Use = "stand" | "walk" | "run" | "slash" | "slash2";

/** By a walker's activity: the state that shows it. */
const STATES = ["roam", "roam", "roam", "slash", "slash2"] as const;

const { clamp, inverseLerp } = THREE.MathUtils;

export class Puppet {
  readonly #mixer: THREE.AnimationMixer;
  readonly #actions: Record<Use, THREE.AnimationAction>;
  #state: typeof STATES[number] = "roam";
  /** How much of the pose each slash has. The gaits share the rest. */
  readonly #slashes = { slash: 0, slash2: 0 };

  /** Each use needs a clip object of its own, since a mixer has one action for each. */
  constructor(readonly root: THREE.Object3D, clips: Record<Use, THREE.AnimationClip>) {
    const mixer = this.#mixer = new THREE.AnimationMixer(root);
    const once = (clip: THREE.AnimationClip): THREE.AnimationAction =>
      Object.assign(mixer.clipAction(clip), { loop: THREE.LoopOnce, clampWhenFinished: true });
    this.#actions = {
      stand: mixer.clipAction(clips.stand),
      walk: mixer.clipAction(clips.walk),
      run: mixer.clipAction(clips.run),
      slash: once(clips.slash),
      slash2: once(clips.slash2),
    };
  }

  update(seconds: number, activity: number, speed: number): void {
    const state = STATES[activity], slashes = this.#slashes, fade = seconds / FADE_SECONDS;
    if (state !== this.#state && state !== "roam") this.#actions[state].reset();
    this.#state = state;
    slashes.slash = clamp(slashes.slash + (state === "slash" ? fade : -fade), 0, 1);
    slashes.slash2 = clamp(slashes.slash2 + (state === "slash2" ? fade : -fade), 0, 1);

    const roaming = Math.max(1 - slashes.slash - slashes.slash2, 0);
    const moving = Math.min(speed / GAIT_SPEEDS.walk, 1);
    const running = clamp(inverseLerp(GAIT_SPEEDS.fastestWalk, GAIT_SPEEDS.run, speed), 0, 1);
    this.#weigh("stand", roaming * (1 - moving));
    this.#weigh("walk", roaming * (moving - running));
    this.#weigh("run", roaming * running);
    this.#weigh("slash", slashes.slash);
    this.#weigh("slash2", slashes.slash2);
    this.#mixer.update(seconds);
  }

  /** An action with no weight is disabled, so that three.js does not sample it. */
  #weigh(use: Use, weight: number): void {
    const action = this.#actions[use];
    action.weight = weight;
    if (weight > 0 && !action.isScheduled()) action.play();
    action.enabled = weight > 0;
  }
}

// The view of both armies that a siege opens on, and the way down from it to the hero's.
import { createFreeCamera } from "../../mod.ts";
import { CameraGlide, type Viewpoint } from "../camera_glide.ts";
import type { Layout } from "./field.ts";

/** Seconds aloft, and how much slower than a camera's usual glide the way down is, unless the player is waiting. */
const ALOFT_SECONDS = 3.5, LEISURE = 0.28;
/** Metres a second. */
const DRIFT = 1.6;

/** From over the left shoulder of the hero's army, toward the gate. */
function aloft({ fronts: [ours, theirs], wingPitch, linePitch }: Layout, seconds: number): Viewpoint {
  const [x, y, z] = [1.25 * wingPitch + 4, 6 + 0.3 * wingPitch, ours - 1.7 * linePitch - 6 + DRIFT * seconds];
  const [toX, toZ] = [0.15 * wingPitch - x, (ours + 3 * theirs) / 4 - z];
  const angles = { yaw: Math.atan2(toX, toZ), pitch: -Math.atan2(y, Math.hypot(toX, toZ)) };
  return createFreeCamera({ position: [x, y, z], view: [], angles });
}

export class Opening {
  /** `null` once it is over. */
  camera: Viewpoint | null;
  #seconds = 0;
  #glide: CameraGlide | null = null;

  constructor(readonly layout: Layout) {
    this.camera = aloft(layout, 0);
  }

  /** `isHurried` once the player has moved the hero. */
  advance(seconds: number, goal: Viewpoint, isHurried: boolean): void {
    if (!this.camera) return;
    this.#seconds += seconds;
    if (isHurried || this.#seconds > ALOFT_SECONDS) this.#glide ??= new CameraGlide(this.camera);
    this.#glide?.advance(goal, isHurried ? seconds : LEISURE * seconds);
    if (!this.#glide) this.camera = aloft(this.layout, this.#seconds);
    else this.camera = this.#glide.share < 1 ? this.#glide.camera : null;
  }
}

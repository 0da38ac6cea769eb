// The soldiers as they are seen: a crowd that goes where the rules put it, and does what they say.
import type { ReadonlyVec3 } from "gl-matrix";
import type { Vec3 } from "../../math/vector.ts";
import { Crowd, type LoadedHero, type Runtime } from "../../mod.ts";
import type { Scene } from "../../render/scene.ts";
import { ENEMY_COLOR } from "../quest/actor.ts";
import { Drill } from "./drill.ts";
import { Duellists } from "./duellists.ts";
import { DUTY, PLACE, type Soldiers, TICK_SECONDS } from "./soldiers.ts";

/** By side, in linear RGB. Ours are paler than the hero, so that he can be found among them. */
export const ARMY_COLORS: readonly ReadonlyVec3[] = [[0.06, 0.4, 0.85], ENEMY_COLOR];
/** The fallen lie for so many seconds, and then sink at this speed, to this depth. */
const LYING_SECONDS = 30, SINKING_SPEED = 0.15, BURIED = 0.6;

const position: Vec3 = [0, 0, 0], facing: Vec3 = [0, 0, 0];

export class ArmyView {
  readonly crowd: Crowd;
  readonly duellists: Duellists;
  readonly #drill: Drill;
  /** By soldier: the tick of the move that he was last shown to begin. */
  readonly #shownSince: Int32Array;
  /** By soldier: 1 while the crowd does not draw him. */
  readonly #hidden: Uint8Array;
  /** Those whose fall is still playing. */
  readonly #falling = new Set<number>();

  constructor(runtime: Runtime, hero: LoadedHero, readonly soldiers: Soldiers) {
    const { count } = soldiers;
    this.crowd = new Crowd(runtime, hero, count, { upperBody: true });
    this.#drill = new Drill(hero.model, soldiers);
    this.#shownSince = new Int32Array(count);
    this.#hidden = new Uint8Array(count);
    this.duellists = new Duellists(runtime, hero, soldiers, this.#hidden);
    for (let soldier = 0; soldier < count; soldier++) {
      this.crowd.setColor(soldier, ARMY_COLORS[soldiers.sideOf(soldier)]);
    }
  }

  /** Asks for the next frame, which is `seconds` off. The armies are `share` of the way through their tick. */
  animate(seconds: number, share: number, focus: ReadonlyVec3): void {
    const { soldiers, crowd, duellists } = this, { duties, since } = soldiers;
    duellists.choose(focus);
    for (let soldier = 0; soldier < soldiers.count; soldier++) {
      const duty = duties[soldier];
      const lain = duty === DUTY.fallen ? (soldiers.now + share - since[soldier]) * TICK_SECONDS : 0;
      const depth = Math.max(lain - LYING_SECONDS, 0) * SINKING_SPEED;
      if (duty === DUTY.gone || depth > BURIED) {
        this.#hidden[soldier] = 1;
        continue;
      }
      if (this.#shownSince[soldier] !== since[soldier]) this.#begin(soldier);
      position[0] = soldiers.between(soldier, PLACE.x, share);
      position[1] = -depth;
      position[2] = soldiers.between(soldier, PLACE.z, share);
      facing[0] = soldiers.between(soldier, PLACE.sine, share);
      facing[2] = soldiers.between(soldier, PLACE.cosine, share);
      crowd.follow(soldier, position, facing);
      duellists.of(soldier)?.follow(seconds, position, Math.atan2(facing[0], facing[2]));
    }
    this.#layToRest(seconds);
    crowd.update(seconds);
  }

  draw(scene: Scene): void {
    scene.addCrowd(this.crowd, this.#hidden);
    this.duellists.draw(scene, ARMY_COLORS);
  }

  dispose(): void {
    this.crowd.dispose();
    this.duellists.dispose();
  }

  /** A duellist and the member that he stands in for play the same clips, so that either can take over. */
  #begin(soldier: number): void {
    const { crowd, soldiers } = this,
      duellist = this.duellists.of(soldier),
      action = this.#drill.actionOf(soldier);
    this.#shownSince[soldier] = soldiers.since[soldier];
    if (soldiers.duties[soldier] === DUTY.fallen) {
      crowd.stop(soldier);
      this.#falling.add(soldier);
    }
    if (action) {
      crowd.play(soldier, action.clip, action);
      duellist?.play(action.clip, action);
    } else if (crowd.action(soldier) === this.#drill.guard) {
      crowd.stop(soldier);
      duellist?.stop();
    }
  }

  /** Holds a fall on its last frame, just before he would get up again. */
  #layToRest(seconds: number): void {
    const { soldiers } = this, { fall } = this.#drill;
    for (const soldier of this.#falling) {
      if ((soldiers.now + 2 - soldiers.since[soldier]) * TICK_SECONDS + seconds < fall.seconds) continue;
      this.crowd.play(soldier, fall.clip, { time: 0.999 * fall.seconds, speed: 0 });
      this.duellists.release(soldier);
      this.#falling.delete(soldier);
    }
  }
}

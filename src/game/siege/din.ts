// What is seen and heard of the armies' own fighting: sparks, dust, steel, and a roar that grows with it.
import type { ReadonlyVec3 } from "gl-matrix";
import { seededRandom } from "../../math/random.ts";
import type { Effects } from "../../render/effects.ts";
import type { PlaySound } from "../effects/feedback.ts";
import { type Burst, BURSTS, Particles } from "../effects/particles.ts";
import type { Battle } from "./battle.ts";
import { HERO, MOVE, PLACE, ticks } from "./soldiers.ts";

const CLASH: Burst = { ...BURSTS.sparks, count: 4, speed: 4, seconds: 0.3 };
const DUST: Burst = { ...BURSTS.step, count: 1, seconds: 1.6, radius: [0.25, 0.9], opacity: 0.2 };
/** Metres: within which sparks are seen, and steel is heard, and is at its loudest. */
const SEEN = 28, HEARD = 16, LOUDEST = 3;
/** Each swell of the roar overlaps the next. */
const ROAR_TICKS = ticks(0.5);
/** So many soldiers are looked at in a tick, and raise dust if they are running. */
const DUST_SAMPLES = 10;

/** From 0 to 1, for so many who are fighting, and so many on the move. */
export function roarVolume(engaged: number, moving: number): number {
  return Math.min(Math.sqrt((engaged + moving / 8) / 300), 1);
}

export class Din {
  readonly #particles = new Particles();
  readonly #random = seededRandom(3);
  #heard = 0;

  constructor(readonly battle: Battle, readonly play: PlaySound) {}

  /** Call it after each step. It takes in a tick only once. */
  listen(listener: ReadonlyVec3): void {
    const { soldiers, blows, engaged } = this.battle, { now, speeds, places } = soldiers;
    if (this.#heard === now) return;
    this.#heard = now;
    let nearest = HEARD;
    for (const { kind, soldier } of blows) {
      const x = soldiers.x(soldier), z = soldiers.z(soldier), at = soldier * PLACE.length;
      const metres = Math.hypot(x - listener[0], z - listener[2]);
      if (metres > SEEN || kind === "atHero") continue;
      nearest = Math.min(nearest, metres);
      const blade = [x + 0.5 * places[at + PLACE.sine], 1.35, z + 0.5 * places[at + PLACE.cosine]];
      this.#particles.emit(
        kind === "guarded" ? CLASH : BURSTS.wound,
        kind === "guarded" ? blade : [x, 1.2, z],
      );
    }
    if (nearest < HEARD) this.play("clash", 0.5 * Math.min(LOUDEST / nearest, 1));
    for (let sample = 0; sample < DUST_SAMPLES; sample++) {
      const soldier = Math.floor(this.#random() * soldiers.count);
      if (speeds[soldier] > 2.5) this.#particles.emit(DUST, [soldiers.x(soldier), 0.2, soldiers.z(soldier)]);
    }
    this.#warn();
    if (now % ROAR_TICKS !== 0) return;
    this.play("roar", roarVolume(engaged, speeds.reduce((moving, speed) => moving + Number(speed > 0), 0)));
  }

  draw(effects: Effects, seconds: number): void {
    this.#particles.draw(effects, seconds);
  }

  /** A glint over one who has raised his sword against the hero. */
  #warn(): void {
    const { soldiers } = this.battle, { foes, moves, since, now } = soldiers;
    for (let soldier = foes.indexOf(HERO); soldier >= 0; soldier = foes.indexOf(HERO, soldier + 1)) {
      if (moves[soldier] !== MOVE.hew || since[soldier] !== now) continue;
      this.#particles.emit(BURSTS.tell, [soldiers.x(soldier), 2, soldiers.z(soldier)]);
      this.play("draw", 0.6);
    }
  }
}

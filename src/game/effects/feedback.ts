// What is seen and heard of the game's events. None of it touches the rules.
import { type ReadonlyVec3, vec3 } from "gl-matrix";
import { horizontalLength, type Vec3 } from "../../math/vector.ts";
import { isBladeActive, isSwordInHand, slashTiming } from "../../character/rules/weapon.ts";
import { above, type QuestEvent } from "../quest/actor.ts";
import type { Quest } from "../quest/state.ts";
import { addLight, type Effects } from "../../render/effects.ts";
import type { Game } from "../game.ts";
import type { Scene } from "../../render/scene.ts";
import { type Burst, BURSTS, Particles } from "./particles.ts";
import { Trail } from "./trail.ts";

export type Noise = "step" | "land" | "swing" | "draw" | "hit" | "hurt" | "windUp" | "beacon" | "victory";
export type PlaySound = (noise: Noise, volume: number) => void;

const REACTIONS: Record<QuestEvent["kind"], { bursts: Burst[]; noise?: Noise; volume?: number }> = {
  hit: { bursts: [BURSTS.sparks, BURSTS.glint], noise: "hit" },
  hurt: { bursts: [BURSTS.wound], noise: "hurt" },
  notice: { bursts: [BURSTS.alarm] },
  windUp: { bursts: [], noise: "windUp" },
  slam: { bursts: [BURSTS.thud], noise: "land" },
  footstep: { bursts: [BURSTS.step], noise: "step", volume: 0.6 },
  destroyed: { bursts: [BURSTS.wreck, BURSTS.smoke], noise: "hurt", volume: 0.7 },
  beacon: { bursts: [BURSTS.embers], noise: "beacon" },
  door: { bursts: [BURSTS.thud], noise: "windUp" },
  victory: { bursts: [BURSTS.embers], noise: "victory" },
  death: { bursts: [BURSTS.thud] },
};

/** Metres: sounds are at full volume within the first, and events beyond the second are left out. */
const NEAR = 5, FAR = 30;
const HURT_FLASH = 0.5, HURT_FLASH_SECONDS = 0.4;
/** A lit beacon's light: metres above it, its reach, and its brightness. */
const GLOW_HEIGHT = 2.5, GLOW_RADIUS = 12, GLOW_STRENGTH = 1.8;
/** Metres a second above which steps raise dust, and at which they are loudest. */
const DUSTY_SPEED = 3, LOUD_SPEED = 6.5;
/** Seconds to each side of a slash's active window in which the blade leaves a trail. */
const TRAIL_MARGIN = 0.04;

const point: Vec3 = [0, 0, 0];

export class Feedback {
  /** From 0 to 1: how far the hero is washed to white. */
  heroFlash = 0;
  readonly #particles = new Particles();
  readonly #trail = new Trail();
  readonly #footfalls = [0, 0];
  readonly #was = { grounded: true, armed: false, cutting: false };

  constructor(readonly game: Game, readonly play: PlaySound) {}

  /** Call it once a frame, after the game has been drawn into `scene`. */
  draw({ effects }: Scene): void {
    const { quest, elapsed, time } = this.game;
    this.heroFlash = Math.max(this.heroFlash - elapsed / HURT_FLASH_SECONDS, 0);
    if (quest) this.#followQuest(effects, quest);
    this.#followFeet();
    this.#followSword();
    this.#particles.draw(effects, elapsed);
    this.#trail.draw(effects, time);
  }

  #followQuest(effects: Effects, { events, actors }: Quest): void {
    const { questView, character } = this.game;
    for (const event of events.splice(0)) this.#react(event.kind, questView!.locate(point, event));

    const distance = ({ body }: { body: { position: Vec3 } }): number =>
      vec3.distance(body.position, character.position);
    const glowing = actors.filter(({ glow }) => glow > 0).sort((a, b) => distance(a) - distance(b));
    for (const { body, color, glow } of glowing) {
      const position = above(body.position, GLOW_HEIGHT);
      addLight(effects, {
        position,
        radius: GLOW_RADIUS,
        color: vec3.scale(point, color, glow * GLOW_STRENGTH),
      });
    }
  }

  #react(kind: QuestEvent["kind"], position: ReadonlyVec3): void {
    const distance = vec3.distance(position, this.game.character.position);
    if (distance > FAR) return;
    const { bursts, noise, volume = 1 } = REACTIONS[kind];
    for (const burst of bursts) this.#particles.emit(burst, position);
    if (noise) this.play(noise, volume * Math.min(NEAR / distance, 1));
    if (kind === "hurt") this.heroFlash = HURT_FLASH;
  }

  #followFeet(): void {
    const { hero, character: { velocity, motor } } = this.game;
    const speed = horizontalLength(velocity);
    const bones = hero.hero.model.hero.humanoid;
    for (const side of [0, 1] as const) {
      const count = hero.instance.footfalls(side);
      const hasLanded = count > this.#footfalls[side];
      this.#footfalls[side] = count;
      if (!hasLanded || !bones) continue;
      this.play("step", 0.35 + 0.65 * Math.min(speed / LOUD_SPEED, 1));
      const foot = side === 0 ? bones.leftFoot : bones.rightFoot;
      if (speed > DUSTY_SPEED) this.#particles.emit(BURSTS.step, hero.nodePosition(point, foot));
    }
    if (motor.grounded && !this.#was.grounded) {
      this.play("land", 1);
      this.#particles.emit(BURSTS.thud, hero.placement.position);
    }
    this.#was.grounded = motor.grounded;
  }

  #followSword(): void {
    const { hero, character, time } = this.game;
    const armed = isSwordInHand(character), cutting = isBladeActive(character);
    if (armed !== this.#was.armed) this.play("draw", 1);
    if (cutting && !this.#was.cutting) this.play("swing", 1);
    this.#was.armed = armed;
    this.#was.cutting = cutting;

    const active = slashTiming(character)?.active;
    const { seconds } = character.weapon;
    if (active && hero.hasSword && seconds > active[0] - TRAIL_MARGIN && seconds < active[1] + TRAIL_MARGIN) {
      this.#trail.extend(hero.grip, hero.hero.sword!.info.reach, time);
    }
  }
}

// What is seen and heard of the game's events. None of it touches the rules.
import { type ReadonlyVec3, vec3 } from "gl-matrix";
import { horizontalLength, type Vec3 } from "../../math/vector.ts";
import { above, type Actor, type QuestEvent } from "../quest/actor.ts";
import type { Quest } from "../quest/state.ts";
import { RING_RADIUS } from "../quest/ring.ts";
import { addLight, addSprite, type Effects } from "../../render/effects.ts";
import { type Burst, BURSTS, Particles } from "./particles.ts";
import { Trail } from "./trail.ts";
import type { Character, CharacterEvent, StepClock } from "../../mod.ts";
import type { QuestView } from "../quest_view.ts";

export type Noise =
  | "step"
  | "land"
  | "swing"
  | "draw"
  | "hit"
  | "clash"
  | "parry"
  | "hurt"
  | "windUp"
  | "beacon"
  | "victory"
  | "roar";
export type PlaySound = (noise: Noise, volume: number) => void;

const REACTIONS: Record<QuestEvent["kind"], { bursts: Burst[]; noise?: Noise; volume?: number }> = {
  hit: { bursts: [BURSTS.sparks, BURSTS.glint], noise: "hit" },
  hurt: { bursts: [BURSTS.wound], noise: "hurt" },
  clash: { bursts: [BURSTS.sparks], noise: "clash" },
  parry: { bursts: [BURSTS.parry, BURSTS.glint], noise: "parry" },
  guardBroken: { bursts: [BURSTS.parry], noise: "hit" },
  tell: { bursts: [BURSTS.tell], noise: "draw", volume: 0.7 },
  heavyTell: { bursts: [BURSTS.heavyTell, BURSTS.alarm], noise: "windUp" },
  slain: { bursts: [BURSTS.thud], noise: "hurt", volume: 0.7 },
  rage: { bursts: [BURSTS.rage], noise: "beacon" },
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

const ENEMY_TRAIL: ReadonlyVec3 = [3, 0.5, 0.25];
const RING = { flames: 96, height: 0.3, radius: 0.15, color: [3, 0.55, 0.06] } as const;

const point: Vec3 = [0, 0, 0];

export class Feedback {
  /** From 0 to 1: how far the hero is washed to white. */
  heroFlash = 0;
  readonly #particles = new Particles();
  readonly #trail = new Trail();
  #hero: Character;
  #enemies: { character: Character; trail: Trail }[] = [];

  constructor(
    hero: Character,
    readonly quest: Quest | null,
    readonly questView: QuestView | null,
    readonly play: PlaySound,
  ) {
    this.#hero = hero;
    this.follow(hero);
  }

  /** Listens to a hero, in place of the last. */
  follow(hero: Character): void {
    this.#hero = hero;
    hero.onEvent = (event) => this.#hear(event);
  }

  followEnemies(characters: readonly Character[]): void {
    this.#enemies = characters.map((character) => ({ character, trail: new Trail(ENEMY_TRAIL) }));
    for (const character of characters) {
      character.onEvent = ({ type }) => type === "bladeStart" && this.play("swing", 0.8);
    }
  }

  /** Call it once a frame, after the quest has been drawn. */
  draw(effects: Effects, { elapsed, time }: StepClock): void {
    this.heroFlash = Math.max(this.heroFlash - elapsed / HURT_FLASH_SECONDS, 0);
    if (this.quest) this.#followQuest(effects, this.quest);
    if (this.quest?.isRingClosed) drawRing(effects, this.quest.base.core.position, time);
    this.#particles.draw(effects, elapsed);
    drawTrail(effects, this.#hero, this.#trail, time);
    for (const { character, trail } of this.#enemies) drawTrail(effects, character, trail, time);
  }

  #hear(event: CharacterEvent): void {
    if (event.type === "footfall") {
      const speed = horizontalLength(this.#hero.rules.velocity);
      this.play("step", 0.35 + 0.65 * Math.min(speed / LOUD_SPEED, 1));
      if (speed > DUSTY_SPEED) this.#particles.emit(BURSTS.step, event.position);
    } else if (event.type === "land") {
      this.play("land", 1);
      this.#particles.emit(BURSTS.thud, this.#hero.position);
    } else if (event.type === "draw" || event.type === "sheathe") this.play("draw", 1);
    else if (event.type === "bladeStart") this.play("swing", 1);
  }

  #followQuest(effects: Effects, { events, actors }: Quest): void {
    for (const event of events.splice(0)) this.react(event.kind, this.questView!.locate(point, event));

    const distance = ({ place }: Actor): number => vec3.distance(place.position, this.#hero.position);
    const glowing = actors.filter(({ glow }) => glow > 0).sort((a, b) => distance(a) - distance(b));
    for (const { place, color, glow } of glowing) {
      const position = above(place.position, GLOW_HEIGHT);
      addLight(effects, {
        position,
        radius: GLOW_RADIUS,
        color: vec3.scale(point, color, glow * GLOW_STRENGTH),
      });
    }
  }

  /** Shows and sounds something that has happened. */
  react(kind: QuestEvent["kind"], position: ReadonlyVec3): void {
    const distance = vec3.distance(position, this.#hero.position);
    if (distance > FAR) return;
    const { bursts, noise, volume = 1 } = REACTIONS[kind];
    for (const burst of bursts) this.#particles.emit(burst, position);
    if (noise) this.play(noise, volume * Math.min(NEAR / distance, 1));
    if (kind === "hurt") this.heroFlash = HURT_FLASH;
  }
}

function drawTrail(effects: Effects, character: Character, trail: Trail, time: number): void {
  const { rules: { slash, secondsToCut, weapon: { seconds } }, hero } = character;
  const sword = slash && secondsToCut < TRAIL_MARGIN && seconds < slash.active[1] + TRAIL_MARGIN &&
    character.sword;
  if (sword) trail.extend(sword.grip, hero.sword!.info.reach, time);
  trail.draw(effects, time);
}

function drawRing(effects: Effects, [x, y, z]: ReadonlyVec3, time: number): void {
  for (let flame = 0; flame < RING.flames; flame++) {
    const angle = 2 * Math.PI * flame / RING.flames;
    const height = RING.height * (1 + 0.45 * Math.sin(9 * time + flame * flame));
    addSprite(effects, {
      position: [x + RING_RADIUS * Math.sin(angle), y + height, z + RING_RADIUS * Math.cos(angle)],
      radius: RING.radius,
      color: RING.color,
      opacity: 0.7,
      additive: true,
      stretch: [0, height, 0],
    });
  }
}

// One frame: steps the rules, asks the worker, and says what to draw. The page and `replay` share it.
import { type CollisionWorld, createWorld } from "../collision/world.ts";
import { roomForShoulder } from "../character/camera/lens.ts";
import { createSpringArm, type SpringArm, updateSpringArm } from "../character/camera/spring_arm.ts";
import { type Character, createCharacter } from "../character/rules/character.ts";
import { drawnView, stepCharacter } from "../character/rules/step.ts";
import { isSwordInHand } from "../character/rules/weapon.ts";
import { advanceClock, createClock } from "../character/clock.ts";
import type { IntentSource } from "../character/intent.ts";
import { levelDistance } from "./quest/geometry.ts";
import { createQuest } from "./quest/quest.ts";
import type { Quest } from "./quest/state.ts";
import { stepQuest } from "./quest/step.ts";
import type { Tuning } from "../character/tuning.ts";
import type { Pair, ViewAngles } from "../character/view.ts";
import type { Instance, LoadedHero, Runtime } from "../mod.ts";
import { createMatrix } from "../math/matrix.ts";
import type { Setting } from "./content.ts";
import { HeroView } from "../character/animation/hero_view.ts";
import { QuestView } from "./quest_view.ts";
import type { Scene } from "../render/scene.ts";

const ORIGIN = createMatrix();
const NO_LOOK: Pair = [0, 0];
/** The camera swings fully aside for an enemy within these metres. With none, a jump or a door is easier to aim at. */
const DUEL_RANGE = 7, WARY_SHOULDER = 0.4;
const view: ViewAngles = { yaw: 0, pitch: 0 };

/**
 * A frame is `step`, `aim`, `ask` and `draw`, in that order. Each frame is drawn at the very time that the one
 * before asked the worker for, so an uneven frame rate cannot put the pose and the position out of step.
 */
export class Game {
  readonly world: CollisionWorld;
  readonly character: Character;
  readonly quest: Quest | null;
  readonly questView: QuestView | null;
  readonly camera: SpringArm;
  hero: HeroView;
  /** Seconds, at the frame being drawn. */
  time = 0;
  /** Seconds from the frame before to this one. */
  elapsed = 0;
  /** The screen's width over its height. */
  aspect = 16 / 9;
  readonly #clock = createClock(Infinity);
  readonly #scenery: Instance;
  #promised = 0;
  #teleports: number;

  constructor(readonly runtime: Runtime, readonly setting: Setting, hero: LoadedHero, tuning: Tuning) {
    const { bvh, spawn, markers } = setting.level;
    this.world = createWorld(bvh);
    this.character = createCharacter(this.world, { tuning, spawn, moveset: hero.model.hero.moveset });
    this.quest = setting.quest && createQuest(markers, this.character, this.world);
    this.questView = setting.quest && new QuestView(runtime, this.quest!.actors, setting.quest);
    this.camera = createSpringArm(tuning.camera);
    this.hero = new HeroView(runtime, hero, this.character);
    this.#scenery = runtime.spawn(setting.model, { bones: [] });
    this.#teleports = this.character.teleports;
  }

  /** A blow holds everything still for a moment. */
  get isHeld(): boolean {
    return (this.quest?.hitStop ?? 0) > 0;
  }

  /** Runs the rules up to the time that was last asked for. */
  step(input: IntentSource): void {
    this.elapsed = this.#promised;
    this.time += this.elapsed;
    this.#promised = 0;
    for (let steps = advanceClock(this.#clock, this.elapsed); steps > 0; steps--) {
      if (this.quest) stepQuest(this.quest, input.next());
      else stepCharacter(this.character, input.next(), this.world);
      this.hero.follow();
    }
    this.hero.place(this.time, this.#fraction);
  }

  /** Places the camera. `look` is the degrees by which the player has turned it and the rules have not yet. */
  aim(look: Pair = NO_LOOK): void {
    this.camera.snaps ||= this.#teleports !== this.character.teleports;
    this.#teleports = this.character.teleports;
    this.camera.wantedShoulder = this.#shoulder * roomForShoulder(this.camera.rig, this.aspect);
    drawnView(view, this.character, this.#fraction, look);
    updateSpringArm(this.camera, this.world, this.hero.placement.position, view, this.elapsed);
  }

  /** Asks for the poses of the next frame, which is to be `seconds` after this one. */
  ask(seconds: number): void {
    this.#promised = seconds;
    const animated = this.isHeld ? 0 : seconds;
    this.hero.ask(this.world, this.time, this.#fraction, animated, this.quest?.gaze ?? null);
    this.questView?.ask(this.#fraction);
    if (this.runtime.update(animated)) this.hero.sent();
  }

  draw(scene: Scene, heroFlash = 0): void {
    scene.addScenery(this.#scenery, ORIGIN);
    this.hero.draw(scene, heroFlash);
    this.questView?.draw(scene, this.#fraction);
  }

  /** Plays on with another model. */
  changeHero(hero: LoadedHero): void {
    const changed = new HeroView(this.runtime, hero, this.character);
    this.hero.dispose();
    this.hero = changed;
    this.character.moveset = hero.model.hero.moveset;
  }

  dispose(): void {
    this.hero.dispose();
    this.questView?.dispose();
    this.runtime.remove(this.#scenery);
  }

  get #shoulder(): number {
    if (!isSwordInHand(this.character)) return 0;
    const enemy = this.quest?.gaze;
    return enemy && levelDistance(enemy, this.character.position) < DUEL_RANGE ? 1 : WARY_SHOULDER;
  }

  get #fraction(): number {
    return this.isHeld ? 1 : this.#clock.fraction;
  }
}

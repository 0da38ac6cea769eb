// One frame of the game, from top to bottom: `advance`, and then `draw`. The page and `replay` share it.
import { createMatrix } from "../math/matrix.ts";
import {
  type CameraInput,
  Character,
  type CollisionWorld,
  createWorld,
  FollowCamera,
  type Instance,
  type IntentSource,
  type LoadedHero,
  type Runtime,
  StepClock,
  type Tuning,
} from "../mod.ts";
import { NO_FACTION, type Scene } from "../render/scene.ts";
import type { Viewpoint } from "./camera_glide.ts";
import type { Setting } from "./content.ts";
import type { Wanderers } from "./crowd/wanderers.ts";
import { Feedback, type PlaySound } from "./effects/feedback.ts";
import { createQuest } from "./quest/quest.ts";
import type { Quest, QuestStatus } from "./quest/state.ts";
import { stepQuest } from "./quest/step.ts";
import { levelDistance } from "./quest/geometry.ts";
import { SwordsmenView } from "./swordsmen_view.ts";
import { QuestView } from "./quest_view.ts";

export interface GameOptions {
  runtime: Runtime;
  setting: Setting;
  hero: LoadedHero;
  tuning: Tuning;
  isEasy?: boolean;
  /** They outlast a game, and gather again for the next. */
  wanderers?: Wanderers;
  playSound?: PlaySound;
  /** The hero starts with his sword drawn. */
  armed?: boolean;
  /** Soldiers on each side of a siege. */
  armySize?: number;
}

/** Metres. No enemy notices the hero, or can be locked on to, from further off. */
const ENCOUNTER_RANGE = 15;

const ORIGIN = createMatrix();

export class Game {
  readonly runtime: Runtime;
  readonly setting: Setting;
  readonly world: CollisionWorld;
  /** The page cuts long frames short itself, and a replay's may be as long as it likes. */
  readonly clock: StepClock = new StepClock(Infinity);
  readonly quest: Quest | null;
  readonly questView: QuestView | null;
  readonly camera: FollowCamera;
  hero: Character;
  swordsmen: SwordsmenView | null = null;
  protected readonly wanderers: Wanderers | undefined;
  protected readonly feedback: Feedback;
  readonly #scenery: Instance;

  constructor(
    { runtime, setting, hero, tuning, isEasy, armed, wanderers, playSound = () => {} }: GameOptions,
  ) {
    const { bvh, spawn, markers } = setting.level;
    this.runtime = runtime;
    this.setting = setting;
    this.world = createWorld(bvh);
    this.hero = new Character(runtime, hero, { world: this.world, ...spawn, tuning, armed });
    this.camera = new FollowCamera(this.hero);
    this.quest = setting.quest &&
      createQuest(markers, this.hero.rules, this.world, { moveset: hero.model.hero.moveset, isEasy });
    this.questView = setting.quest && new QuestView(runtime, this.quest!.actors, setting.quest);
    this.wanderers = wanderers;
    this.feedback = new Feedback(this.hero, this.quest, this.questView, playSound);
    this.#scenery = runtime.spawn(setting.model, { bones: [] });
  }

  /** What the HUD shows, or `null` on a level with no goal. */
  get status(): QuestStatus | null {
    return this.quest?.status ?? null;
  }

  /** Where it is seen from. */
  get viewpoint(): Viewpoint {
    return this.camera;
  }

  /** Brings everything to this frame, and asks the worker for the next, which is to be `seconds` after it. */
  advance(seconds: number, input: IntentSource, cameraInput?: CameraInput): void {
    const { clock, hero, quest } = this;
    this.takeUpSetting();
    for (let steps = clock.tick(seconds); steps > 0 && !this.#isWaiting; steps--) {
      if (quest) stepQuest(quest, input.next());
      else hero.rules.step(input.next());
    }
    if (quest && this.#isWaiting) quest.status.objective = "Loading the enemy…";
    // A blow holds everything still for a moment.
    clock.isHeld = quest !== null && (quest.hitStop > 0 || this.#isWaiting);

    hero.lookAt = quest?.gaze ?? null;
    hero.animate(clock);
    this.swordsmen?.animate(clock);
    this.questView?.animate(clock.fraction);
    // Crowds choose whom to pose by where the camera is now.
    this.camera.update(cameraInput);
    this.wanderers?.animate(this, clock.poseSeconds);
    this.runtime.update(clock.poseSeconds);
  }

  /** Says what to draw, with the poses that the frame before asked for. */
  draw(scene: Scene): void {
    scene.addScenery(this.#scenery, ORIGIN);
    scene.addParts(this.hero.parts, NO_FACTION, this.feedback.heroFlash);
    this.questView?.draw(scene, this.clock.fraction);
    this.swordsmen?.draw(scene);
    this.wanderers?.draw(scene);
    this.feedback.draw(scene.effects, this.clock);
  }

  /** Plays on with another model. */
  changeHero(hero: LoadedHero): void {
    const changed = new Character(this.runtime, hero, this.hero.rules);
    this.hero.dispose();
    this.hero = this.camera.character = changed;
    this.feedback.follow(changed);
    this.takeUpSetting();
  }

  /** Uses whatever the setting has gained. If its swordsman has failed to load, the hero's model stands in. */
  takeUpSetting(): void {
    const { quest, setting: { ways = null, enemy, isComplete } } = this;
    const model = enemy ?? (isComplete ? this.hero.hero : undefined);
    if (!quest) return;
    quest.ways = ways;
    if (!model || model === this.swordsmen?.model) return;
    this.swordsmen?.dispose();
    this.swordsmen = new SwordsmenView(this.runtime, quest, model);
    this.feedback.followEnemies(this.swordsmen.characters);
  }

  /** A fight would go otherwise without all of the setting, so on a slow line the rules wait for it there. */
  get #isWaiting(): boolean {
    const { quest, setting } = this;
    return !setting.isComplete && quest !== null &&
      quest.enemies.some(({ position }) => levelDistance(position, quest.hero.position) < ENCOUNTER_RANGE);
  }

  dispose(): void {
    this.hero.dispose();
    this.swordsmen?.dispose();
    this.questView?.dispose();
    this.runtime.remove(this.#scenery);
  }
}

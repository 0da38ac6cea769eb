import { requireFinite, requireFinites, requireSeconds } from "../math/finite.ts";
import type { Numbers, Vec3 } from "../math/vector.ts";
import type { LoadedHero } from "../protocol/messages.ts";
import type { Model } from "../protocol/model.ts";
import { findBone, findClip } from "../runtime/index_graph.ts";
import type { Instance, Matrix } from "../runtime/instance.ts";
import type { Part } from "../runtime/part.ts";
import type { Runtime } from "../runtime/runtime.ts";
import { heroGraph } from "./animation/graph.ts";
import { PosePipeline } from "./animation/pose_pipeline.ts";
import { type CharacterOptions, CharacterRules } from "./character_rules.ts";
import { StepClock } from "./clock.ts";
import type { CharacterEvent } from "./events.ts";
import { Follower } from "./follow/follower.ts";
import { FrameIntent } from "./frame_intent.ts";
import { Gear, type Prop, type PropOptions, type Sword } from "./gear.ts";
import { type IntentSource, type PartialIntent, STEP_SECONDS } from "./intent.ts";
import { PresentClock } from "./present_clock.ts";
import type { ActionOptions } from "./rules/action.ts";
import type { WeaponState } from "./rules/weapon.ts";
import type { LocomotionState } from "./tuning.ts";

const SIDES = [0, 1] as const, FEET = ["left", "right"] as const;

/**
 * A whole hero: rules, motor, animation, planted feet and sword. In each frame call one of `update`, `follow` and
 * `animate` on each character, then `runtime.update`, and then draw. All that he says of himself is as he is drawn.
 *
 * @example
 * ```ts ignore
 * const player = new Character(runtime, await runtime.loadHero({ paths: ["hero.glb"] }), { world });
 * // Each frame:
 * player.update(seconds, { move: [0, 1], sprint: true });
 * runtime.update(seconds);
 * painter.add(player);
 * ```
 */
export class Character {
  readonly runtime: Runtime;
  readonly hero: LoadedHero;
  readonly instance: Instance;
  /** What decides where he goes. It is at the end of its last step, a little ahead of what is drawn. */
  readonly rules: CharacterRules;
  /** Between the feet, in world space. The array is kept, and changes in each frame. */
  readonly position: Readonly<Vec3>;
  /** From his model space to the world, column-major. */
  readonly world: Matrix;
  /** A point in world space for his head to turn to. */
  lookAt: Numbers | null = null;
  /** Called at the end of `update`, `follow` or `animate`, with each thing that has happened since the last. */
  onEvent: ((event: CharacterEvent) => void) | null = null;
  /** @internal The clock of his latest frame. */
  clock: StepClock;
  readonly #pipeline: PosePipeline;
  readonly #gear: Gear;
  readonly #intent = new FrameIntent();
  readonly #events: CharacterEvent[] = [];
  readonly #footfalls = [0, 0];
  #follower: Follower | null = null;
  /** Placed with the frame's pose, since the next reply may come before it is read. */
  #drawnSword: Sword | null = null;
  #isDisposed = false;

  /** Given another character's `rules` in place of options, he carries on where that one was, in this hero's skin. */
  constructor(runtime: Runtime, hero: LoadedHero, options: CharacterOptions | CharacterRules = {}) {
    const { model } = hero;
    if (!model?.hero) throw new Error("Expected a hero, as runtime.loadHero gives, for a Character");
    const { moveset, humanoid } = model.hero;
    const rules = this.rules = options instanceof CharacterRules
      ? options
      : new CharacterRules(moveset, options);
    this.runtime = runtime;
    this.clock = runtime.sameThread ? new PresentClock() : new StepClock();
    this.hero = hero;
    this.instance = runtime.spawn(model, { graph: heroGraph(model, rules.tuning), procedural: !!humanoid });
    rules.stop();
    rules.record.moveset = moveset;
    rules.onEvent = (event) => this.#events.push(event);
    this.#pipeline = new PosePipeline(runtime, this.instance, rules.record);
    this.#gear = new Gear(runtime, hero, this.#pipeline);
    this.position = this.#pipeline.placement.position;
    this.world = this.#pipeline.world;
  }

  /** Radians to the left of +Z. It is never wrapped. */
  get yaw(): number {
    return this.#pipeline.placement.yaw;
  }

  get grounded(): boolean {
    return this.rules.motor.grounded;
  }

  get state(): LocomotionState {
    return this.rules.locomotion.state;
  }

  get weapon(): WeaponState {
    return this.rules.weapon.state;
  }

  /** The name of the clip that he is playing as an action. */
  get action(): string | null {
    return this.rules.record.action?.clip.name ?? null;
  }

  /** `null` if his hero was loaded without one, and until the first pose has come. */
  get sword(): Sword | null {
    return this.#drawnSword ?? this.#gear.placeSword();
  }

  /** What to draw: himself, his sword and his props. There are none until the first pose has come. */
  get parts(): Part[] {
    return this.#gear.placeAll();
  }

  /**
   * Drives him for a frame: by the player's devices or another source, or by any part of an Intent, whose `look` is
   * then the degrees for the whole frame. A frame counts as 0.1 s at most.
   */
  update(seconds: number, intent: PartialIntent | IntentSource = {}): void {
    this.#requireUsable(seconds);
    const source = "next" in intent ? intent : this.#intent.give(intent);
    source.poll?.(seconds);
    this.#follower?.release();
    this.#follower = null;
    for (let steps = this.clock.tick(seconds); steps > 0; steps--) this.rules.step(source.next());
    this.animate(this.clock);
  }

  /**
   * Animates him for a frame from where something else has put him. Give the latest `position` in every frame,
   * however seldom it changes: he is drawn just far enough behind it to move steadily. Without a `yaw` he faces the
   * way that he goes. `buttons` may draw his sword, slash and dodge.
   */
  follow(seconds: number, position: Numbers, yaw?: number, buttons: PartialIntent = {}): void {
    this.#requireUsable(seconds);
    requireFinites("position", position);
    requireFinite("yaw", yaw ?? 0);
    const { clock, rules } = this;
    const source = this.#intent.give(buttons);
    const steps = clock.tick(seconds);
    if (!this.#follower?.reaches(position)) {
      rules.teleport(position, yaw);
      this.#follower = new Follower(rules.record, clock.time, position);
    }
    this.#follower.give(clock.time + clock.ahead, position, yaw);
    for (let left = steps - 1; left >= 0; left--) {
      // A frame is drawn one step behind the rules, so they are given the path one step early.
      const early = Math.min(STEP_SECONDS, clock.ahead);
      this.#follower.step(
        clock.time - (clock.fraction + left) * STEP_SECONDS + early,
        source.next(),
        rules.cue,
      );
      rules.watcher.look();
    }
    this.animate(clock);
  }

  /** The second half of `update`, for a game that has stepped his `rules` itself, by its own clock. */
  animate(clock: StepClock): void {
    this.#requireUsable(0);
    this.clock = clock;
    if (clock instanceof PresentClock) {
      this.#noteFootfalls();
      this.#pipeline.catchUp(clock, this.lookAt, this.#follower !== null);
    } else {
      this.#pipeline.place(clock);
      this.#drawnSword = this.#gear.placeSword();
      this.#pipeline.ask(clock, this.lookAt, this.#follower !== null);
      this.#noteFootfalls();
    }
    while (this.#events.length > 0) {
      const event = this.#events.shift()!;
      this.onEvent?.(event);
    }
  }

  /** Plays any clip of his model as an action. Returns false, and does nothing, in a dodge, a stagger or death. */
  play(clip: string, options: ActionOptions = {}): boolean {
    const { model } = this.hero;
    if (options.upperBody && !model.hero.humanoid) {
      throw new Error(`${model.file}: upperBody needs a humanoid`);
    }
    return this.rules.play(findClip(model, clip), options);
  }

  /** Ends any action. */
  stop(): void {
    this.rules.stop();
  }

  /** Hangs a model on a bone, which is named as in the file or by its VRM name. */
  carry(model: Model, bone: string | number, options: PropOptions = {}): Prop {
    return this.#gear.carry(model, bone, options);
  }

  /** Writes where a bone is drawn, in world space, to `out`. It is `null` until the first pose has come. */
  bonePosition<Out extends Matrix>(out: Out, bone: string | number): Out | null {
    return this.#pipeline.pose.nodePosition(out, this.world, findBone(this.hero.model, bone));
  }

  /** Puts him somewhere else, at rest, with the view behind him. */
  teleport(position: Numbers, yaw?: number): void {
    this.rules.teleport(position, yaw);
    this.#pipeline.jump();
    this.#drawnSword = null;
  }

  /** Removes him, his sword and his props from the runtime. Their models stay loaded. */
  dispose(): void {
    this.#isDisposed = true;
    this.#gear.dispose();
    this.runtime.remove(this.instance);
  }

  #requireUsable(seconds: number): void {
    if (this.#isDisposed) throw new Error(`${this.hero.model.file}: this Character has been disposed`);
    requireSeconds(seconds);
  }

  #noteFootfalls(): void {
    for (const side of SIDES) {
      const count = this.instance.footfalls(side), foot = FEET[side];
      if (count > this.#footfalls[side]) {
        this.#events.push({
          type: "footfall",
          foot,
          position: this.bonePosition<Vec3>([0, 0, 0], `${foot}Foot`)!,
        });
      }
      this.#footfalls[side] = count;
    }
  }
}

import { vec3 } from "gl-matrix";
import type { CollisionWorld } from "../collision/world.ts";
import { requireFinite, requireFinites } from "../math/finite.ts";
import { copyPlacement, createPlacement, type Placement } from "../math/placement.ts";
import type { Numbers, Vec3 } from "../math/vector.ts";
import type { Moveset, SlashTiming } from "../protocol/hero.ts";
import type { ClipInfo } from "../protocol/model.ts";
import { type Changes, requireKnownFields, withChanges } from "./changes.ts";
import type { CharacterEvent } from "./events.ts";
import { checkIntent, idleIntent, type PartialIntent, PRESSES } from "./intent.ts";
import type { Motor } from "./motor/motor.ts";
import { type GroundQuery, QueriedGround } from "./motor/queried_ground.ts";
import type { BodyShape } from "./motor/shape.ts";
import { solidSurroundings, type Surroundings } from "./motor/surroundings.ts";
import { type ActionOptions, endAction, startAction } from "./rules/action.ts";
import { cut } from "./rules/blade.ts";
import type { Opponent } from "./rules/duel.ts";
import { type BlowOptions, type BlowOutcome, receiveBlow } from "./rules/guard.ts";
import { isInControl, isInvulnerable, kill, knockBack } from "./rules/locomotion.ts";
import type { Machine } from "./rules/machine.ts";
import { type CharacterRecord, createRecord, respawn, teleport } from "./rules/record.ts";
import { type Cue, look, stepCharacter } from "./rules/step.ts";
import { Watcher } from "./rules/watcher.ts";
import {
  type Blow,
  isBladeActive,
  isSwordInHand,
  secondsToCut,
  slashTiming,
  type WeaponState,
} from "./rules/weapon.ts";
import { type LocomotionState, type Tuning, TUNINGS } from "./tuning.ts";
import type { ViewAngles } from "./view.ts";

export interface CharacterOptions {
  /** What he stands on. By default, level ground without end, at the height where he starts. */
  world?: CollisionWorld | GroundQuery;
  /** Where he starts, and returns after falling out of the world. The origin, facing +Z, by default. */
  position?: Numbers;
  yaw?: number;
  /** Whatever is left out is as in `TUNINGS.default`. */
  tuning?: Changes<Tuning>;
  /** Whatever is left out is a human's. */
  shape?: Partial<BodyShape>;
  /** He starts, and respawns, with his sword drawn. */
  armed?: boolean;
}

const pushed: Vec3 = [0, 0, 0];

/**
 * A character's rules, without his animation: they need no model or worker, and the same steps always give the same
 * result. Every `Character` has one. Alone it serves a server, a test, or an enemy that is drawn in another way.
 */
export class CharacterRules {
  /** Between the feet, at the end of the last step. */
  readonly position: Vec3;
  /** In m/s, without what a platform adds. */
  readonly velocity: Vec3;
  /** Where he was one step ago. */
  readonly previous: Placement;
  /** Where he respawns. Write to it for a checkpoint. */
  readonly spawn: Placement;
  /** The way that an Intent's `move` is measured from, and that its `look` turns. */
  readonly view: ViewAngles;
  readonly motor: Motor;
  readonly tuning: Tuning;
  readonly locomotion: Readonly<Machine<LocomotionState>>;
  readonly weapon: Readonly<Machine<WeaponState>>;
  /** @internal */
  readonly record: CharacterRecord;
  /** @internal */
  onEvent: ((event: CharacterEvent) => void) | null = null;
  /** @internal */
  readonly cue: Cue = (name) => this.onEvent?.({ type: "cue", name });
  /** @internal */
  readonly watcher: Watcher;
  /** Between steps, it holds the presses that came during a `hold`. */
  readonly #intent = idleIntent();

  /** `moveset` gives the lengths of his moves, as a hero's `model.hero.moveset` does. */
  constructor(moveset: Moveset, options: CharacterOptions = {}) {
    const { position = [0, 0, 0], yaw = 0, shape, armed } = options;
    const spawn = checkedPlacement(position, yaw);
    const tuning = tuningWith(options.tuning ?? {});
    const surroundings = surroundingsOf(options.world ?? (() => spawn.position[1]));
    const record = this.record = createRecord(surroundings, { tuning, moveset, spawn, shape, armed });
    this.position = record.position;
    this.velocity = record.velocity;
    this.previous = record.previous;
    this.spawn = record.spawn;
    this.view = record.view;
    this.motor = record.motor;
    this.tuning = tuning;
    this.locomotion = record.locomotion;
    this.weapon = record.weapon;
    this.watcher = new Watcher(record, (event) => this.onEvent?.(event));
  }

  /** Radians to the left of +Z. It is never wrapped, so that it can be interpolated. */
  get yaw(): number {
    return this.record.yaw;
  }

  /** False in a dodge, a stagger, death or a whole-body action. */
  get isInControl(): boolean {
    return isInControl(this.record);
  }

  /** True in the part of a dodge in which `knockBack` misses him. */
  get isInvulnerable(): boolean {
    return isInvulnerable(this.record);
  }

  get isSwordInHand(): boolean {
    return isSwordInHand(this.record);
  }

  /** Whether any of the last step was in a slash's active window. `weapon.serial` tells one slash from the next. */
  get isBladeActive(): boolean {
    return isBladeActive(this.record);
  }

  /** The slash that is playing. `weapon.seconds` is the time in it. */
  get slash(): SlashTiming | null {
    return slashTiming(this.record) ?? null;
  }

  /** Which kind of blow is playing. */
  get blow(): Blow | null {
    return this.weapon.state === "slashing" ? this.record.weapon.blow : null;
  }

  /** Until the blow that is playing begins to cut. It is negative after that, and Infinity with no blow. */
  get secondsToCut(): number {
    return secondsToCut(this.record);
  }

  /** The least seconds from the start of a slash to its cut, 0 at first. An enemy's is drawn out, to be read. */
  get windUp(): number {
    return this.record.weapon.windUp;
  }

  set windUp(seconds: number) {
    requireFinite("windUp", seconds);
    this.record.weapon.windUp = seconds;
  }

  get isGuarding(): boolean {
    return this.record.duel.isGuarding;
  }

  /** Whom he may lock on to and lunge at. The list is kept, not copied: take the fallen out of it. */
  get opponents(): readonly Opponent[] {
    return this.record.duel.opponents;
  }

  set opponents(opponents: readonly Opponent[]) {
    for (const { position } of opponents) requireFinites("an opponent's position", position);
    this.record.duel.opponents = opponents;
  }

  /** The opponent that he is locked on to. */
  get target(): Opponent | null {
    return this.record.duel.target;
  }

  /** Where his blade met `target` in the last step, in world space. It meets each once in a blow. */
  cuts(target: Opponent): Vec3 | null {
    return cut(this.record, target);
  }

  /** Settles a blow of `attacker`'s that has met him, and staggers whoever it should. Health is the caller's. */
  receive(attacker: CharacterRules, options: BlowOptions = {}): BlowOutcome {
    requireFinite("stagger", options.stagger ?? 0);
    return receiveBlow(this.record, attacker.record, options);
  }

  /** Runs the rules for `STEP_SECONDS`. Move the world's platforms first. */
  step(intent: PartialIntent = {}): void {
    checkIntent(intent);
    const whole = this.#intent;
    for (let axis = 0; axis < 2; axis++) {
      whole.move[axis] = intent.move?.[axis] ?? 0;
      whole.look[axis] = intent.look?.[axis] ?? 0;
    }
    whole.sprint = intent.sprint ?? false;
    for (const button of PRESSES) whole[button] ||= intent[button] ?? false;
    stepCharacter(this.record, whole, this.cue);
    for (const button of PRESSES) whole[button] = false;
    this.watcher.look();
  }

  /** In place of a step, keeps him still, as in a hit stop. The view turns, and presses wait for the next step. */
  hold(intent: PartialIntent = {}): void {
    const { record } = this;
    look(record.view, record, intent.look?.[0] ?? 0, intent.look?.[1] ?? 0);
    record.viewCarried = 0;
    for (const button of PRESSES) {
      // A release is passed on at once, so that a press after it counts as new.
      if (!intent[button]) record.controls[button].held = false;
      else if (!record.controls[button].held) this.#intent[button] = true;
    }
    copyPlacement(record.previous, record);
    copyPlacement(record.odometer.previous, record.odometer);
  }

  /** Plays one of a model's `clips` as an action. Returns false, and does nothing, in a dodge, a stagger or death. */
  play(clip: ClipInfo, options: ActionOptions = {}): boolean {
    const started = startAction(this.record, clip, options);
    this.watcher.look();
    return started;
  }

  /** Ends any action. */
  stop(): void {
    endAction(this.record);
    this.watcher.look();
  }

  /** Moves him by a level `offset`, as far as the walls allow. It is how characters are kept out of each other. */
  push(offset: Numbers): void {
    requireFinites("offset", offset);
    const { surroundings, motor, odometer, yaw } = this.record;
    vec3.set(pushed, offset[0], 0, offset[2]);
    vec3.scale(pushed, pushed, surroundings.freeFraction(motor, pushed));
    vec3.add(motor.base, motor.base, pushed);
    vec3.add(motor.position, motor.position, pushed);
    odometer.add(pushed, yaw);
  }

  /** Staggers him, and throws him at `velocity`. Returns false, and does nothing, if he is dead or dodging it. */
  knockBack(velocity: Numbers): boolean {
    requireFinites("velocity", velocity);
    return knockBack(this.record, velocity);
  }

  /** He slides to rest, and stays down until `respawn`. */
  kill(): void {
    kill(this.record);
  }

  /** Puts him somewhere else, at rest, with the view behind him. The dead stay dead. */
  teleport(position: Numbers, yaw: number = this.yaw): void {
    teleport(this.record, checkedPlacement(position, yaw));
  }

  /** Starts him afresh at his `spawn`, alive. */
  respawn(): void {
    respawn(this.record);
  }
}

function checkedPlacement(position: Numbers, yaw: number): Placement {
  requireFinites("position", position);
  requireFinite("yaw", yaw);
  return createPlacement(position, yaw);
}

function surroundingsOf(world: CollisionWorld | GroundQuery): Surroundings {
  if (typeof world === "function") return new QueriedGround(world);
  if (world.level && world.platforms) return solidSurroundings(world);
  throw new Error("Expected a world from createWorld(bvh), or a function that gives the ground's height");
}

function tuningWith(changes: Changes<Tuning>): Tuning {
  requireKnownFields("tuning", TUNINGS.default, changes);
  const tuning = withChanges("tuning", TUNINGS.default, changes);
  const { runSpeed, sprintSpeed, gravity, lungeDistance, jump, dodge } = tuning;
  const moves = {
    runSpeed,
    sprintSpeed,
    gravity,
    lungeDistance,
    "jump.speed": jump.speed,
    "dodge.distance": dodge.distance,
  };
  for (const [name, value] of Object.entries(moves)) {
    if (!(value >= 0 && value < Infinity)) {
      throw new Error(`Expected tuning.${name} from 0 up, found ${value}`);
    }
  }
  return tuning;
}

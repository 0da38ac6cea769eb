// Decides, frame by frame, what moves a character: his rules, a place that he is given, or his own object.
import type { Object3D } from "three";
import { Character } from "../character/character.ts";
import type { CharacterOptions } from "../character/character_rules.ts";
import { StepClock } from "../character/clock.ts";
import { FrameIntent } from "../character/frame_intent.ts";
import type { IntentSource, PartialIntent } from "../character/intent.ts";
import { solidSurroundings } from "../character/motor/surroundings.ts";
import type { CollisionWorld } from "../collision/world.ts";
import { requireFinite, requireFinites } from "../math/finite.ts";
import { copyPlacement } from "../math/placement.ts";
import type { Vec3 } from "../math/vector.ts";
import type { FootworkModel } from "./model.ts";
import { Placing } from "./placing.ts";

const NO_INTENT: PartialIntent = {};

export class Driver {
  readonly character: Character;
  readonly placing: Placing;
  /** What he follows. With `null`, his rules move him. */
  #target: { readonly position: Vec3; yaw?: number } | null = null;
  /** Following ticks a clock of its own. */
  #isFollowing = false;
  #source: IntentSource | null = null;
  readonly #frameIntent = new FrameIntent();
  /** With no colliders, the ground is level at the height where he was last put. */
  #groundHeight: number;
  /** Where his object is put before he has been seen is where he starts. */
  #hasStarted = false;
  readonly #object: Object3D;

  constructor(object: Object3D, { runtime, hero }: FootworkModel, options: CharacterOptions) {
    this.#object = object;
    this.#groundHeight = options.position?.[1] ?? 0;
    const { world = () => this.#groundHeight } = options;
    this.character = new Character(runtime, hero, { ...options, world });
    this.placing = new Placing(object);
    this.placing.write(this.character.position, this.character.yaw);
  }

  follow(position: Vec3, yaw?: number): void {
    requireFinites("position", position);
    requireFinite("yaw", yaw ?? 0);
    if (!this.#hasStarted) this.#groundHeight = position[1];
    this.#target = { position: [...position], yaw };
  }

  teleport(position: Vec3, yaw?: number): void {
    requireFinites("position", position);
    this.#target = null;
    this.#groundHeight = position[1];
    this.character.teleport(position, yaw);
    this.placing.write(this.character.position, this.character.yaw);
  }

  /** Gives him colliders that he was made without. */
  enter(world: CollisionWorld): void {
    const { rules } = this.character;
    rules.record.surroundings = solidSurroundings(world);
    this.character.teleport([...rules.position]);
  }

  /** Begins a frame. With no `control`, he follows his object once that has been moved. */
  begin(seconds: number, control: PartialIntent | IntentSource | null): void {
    const { character, placing } = this, { place } = placing;
    if (placing.read()) {
      if (this.#hasStarted && !control) this.#target = place;
      else if (!this.#target || control) this.teleport([...place.position], place.yaw);
      if (!this.#hasStarted) copyPlacement(character.rules.spawn, place);
    }
    this.#hasStarted ||= this.#object.parent !== null && character.instance.isPosed;
    if (control && this.#target === place) this.#target = null;
    if (this.#target) return void (this.#source = null);
    // This gives him back to his motor.
    if (this.#isFollowing) character.update(0);
    this.#isFollowing = false;
    this.#source = control && "next" in control ? control : this.#frameIntent.give(control ?? NO_INTENT);
    this.#source.poll?.(seconds);
  }

  step(): void {
    if (this.#source) this.character.rules.step(this.#source.next());
  }

  /** Ends the frame that `clock` has ticked, and stands his object where he is drawn, unless it is what he follows. */
  finish(clock: StepClock, buttons: PartialIntent | null): void {
    const { character, placing } = this, target = this.#target;
    if (target && !this.#source) {
      if (!this.#isFollowing) character.clock = Object.assign(new StepClock(), { time: clock.time });
      this.#isFollowing = true;
      character.follow(clock.ahead, target.position, target.yaw, buttons ?? NO_INTENT);
    } else character.animate(clock);
    if (this.#target !== placing.place) placing.write(character.position, character.yaw);
  }
}

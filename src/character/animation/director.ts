// Tells a hero's instance what its character is doing: which states, at what times, with what parameters.
import { clamp } from "../../math/scalars.ts";
import { horizontalLength, rotateY, type Vec3 } from "../../math/vector.ts";
import { RADIANS } from "../../math/angles.ts";
import type { Action, CharacterRecord } from "../rules/record.ts";
import { landingClipSeconds } from "../rules/locomotion.ts";
import { secondsFromHandover, weaponClipSeconds } from "../rules/weapon.ts";
import type { Instance } from "../../runtime/instance.ts";
import type { Playhead } from "../../runtime/playhead.ts";
import { Course, STANDING_SPEED } from "./course.ts";
import { BACKING_BAND } from "./gaits.ts";
import { type Ahead, SyncedLayer } from "./synced_layer.ts";
import { Transitions } from "./transitions.ts";

/** In m/s: he runs on through a landing at more than the first, and only bends his knees to a fall of less than the second. */
const RUNNING_LANDING = 2, SOFT_FALL = 5.5;
/** The range of playback speeds for a run that cannot be matched to distance. */
const RUN_RATES = [0.5, 1.6] as const;

const velocity: Vec3 = [0, 0, 0];

export class Director {
  readonly #locomotion: SyncedLayer;
  readonly #legs: SyncedLayer;
  readonly #arms: SyncedLayer;
  readonly #swordArm: SyncedLayer;
  readonly #flinch: SyncedLayer;
  readonly #wholeAction: Playhead;
  readonly #upperAction: Playhead;
  readonly #course = new Course();
  readonly #transitions: Transitions;
  /** How fast he was falling when he was last in the air, until he has landed. */
  #fallSpeed = 0;
  #landing = { serial: -1, isSkipped: false };
  #action: Action | null = null;
  #isBacking = false;

  constructor(readonly instance: Instance) {
    const synced = (layer: string): SyncedLayer => new SyncedLayer(instance.layer(layer));
    this.#locomotion = synced("locomotion");
    this.#legs = synced("legs");
    this.#arms = synced("arms");
    this.#swordArm = synced("swordArm");
    this.#flinch = synced("flinch");
    this.#wholeAction = instance.layer("action");
    this.#upperAction = instance.layer("upperAction");
    this.#transitions = new Transitions(instance, this.#course);
  }

  /** One who is `followed` may be moved any way at all, whatever he faces. */
  direct(character: CharacterRecord, ahead: Ahead, followed: boolean): void {
    const { locomotion, motor, travel } = character, course = this.#course;
    course.update(character, ahead.next - ahead.now, followed);
    rotateY(velocity, travel ? [0, 0, 0] : character.velocity, -character.yaw);
    // The gait that he is making for shows at once, so that he does not pass through a walk or a stand on the way.
    const speed = Math.max(course.speed, horizontalLength(course.goal));
    const isStanding = motor.grounded && speed < STANDING_SPEED;
    const direction = this.#blendDirection(Math.atan2(-velocity[0], velocity[2]) / RADIANS) * RADIANS;
    this.instance.set("speed", speed);
    this.instance.set("right", speed * Math.sin(direction));
    this.instance.set("forward", speed * Math.cos(direction));
    this.instance.set("carry", motor.grounded ? speed : 0);
    this.instance.set("standing", isStanding ? 1 : 0);

    const impact = motor.grounded ? this.#fallSpeed : 0;
    this.#fallSpeed = motor.grounded ? 0 : Math.max(-character.velocity[1], 0);
    this.#directLocomotion(character, speed, ahead, followed);
    const { body } = this.instance;
    if (body && character.tuning.blend.kind === "inertial") {
      this.#transitions.direct(character, ahead, impact);
      body.matched = Number(this.#transitions.isPlaying || this.#locomotion.playhead.state === "land");
    }
    this.#directAction(character.action, ahead);
    this.#directWeapon(character, ahead);
    this.#flinch.enter(
      locomotion.state === "hit" ? character.duel.flinch : null,
      locomotion.state === "hit" ? locomotion.serial : 0,
    );
    const { duel: { flinch, staggerSeconds }, moveset: { hit } } = character;
    if (locomotion.state === "hit") {
      this.#flinch.playhead.speed = flinch === "hit" && staggerSeconds ? hit.duration / staggerSeconds : 1;
    }
  }

  /** Keeps out of the band in which forward and backward strides would cancel, staying on the side that it was. */
  #blendDirection(degrees: number): number {
    const [side, rear] = BACKING_BAND;
    const size = Math.abs(degrees);
    this.#isBacking = size > (this.#isBacking ? side : rear);
    return Math.sign(degrees) * (this.#isBacking ? Math.max(size, rear) : Math.min(size, side));
  }

  #directLocomotion(character: CharacterRecord, speed: number, ahead: Ahead, followed: boolean): void {
    const { locomotion: { state, seconds, serial }, weapon, tuning, moveset } = character;
    const isHumanoid = this.instance.body !== null;
    if (
      state === "idle" || state === "run" || state === "hit" ||
      (state === "land" && this.#skipsLanding(character))
    ) {
      // A blend space comes to rest by itself, with no transition, unless the tuning asks for a crossfade.
      if (state === "idle" && (!isHumanoid || tuning.blend.kind === "crossfade")) {
        return this.#locomotion.enter("idle");
      }
      this.#locomotion.enter(weapon.state === "sheathed" && state !== "hit" && !followed ? "run" : "strafe");
      if (!isHumanoid) this.#locomotion.playhead.speed = clamp(speed / tuning.runSpeed, ...RUN_RATES);
      return;
    }
    this.#locomotion.enter(state, serial);
    if (state === "jump") this.#locomotion.follow((by) => moveset.jumpStart.takeOff + seconds + by, ahead);
    if (state === "land") this.#locomotion.follow((by) => landingClipSeconds(character, by), ahead);
    if (state === "dodge") this.#locomotion.follow((by) => seconds + by, ahead);
  }

  /** A running landing and a soft one need no clip: the body gives at the knees. It is settled as the landing begins. */
  #skipsLanding({ locomotion: { serial }, tuning, timeToGround }: CharacterRecord): boolean {
    if (serial !== this.#landing.serial) {
      const isSoft = this.#fallSpeed + tuning.gravity * timeToGround < SOFT_FALL;
      const runsOn = this.#course.speed > RUNNING_LANDING && !this.#course.isStopping;
      const canGive = this.instance.body !== null && tuning.blend.kind === "inertial";
      this.#landing = { serial, isSkipped: canGive && (isSoft || runsOn) };
    }
    return this.#landing.isSkipped;
  }

  #directAction(action: Action | null, { now }: Ahead): void {
    const playheadOf = ({ isWholeBody }: Action): Playhead =>
      isWholeBody ? this.#wholeAction : this.#upperAction;
    const last = this.#action;
    this.#action = action;
    if (last && action !== last && (!action || action.isWholeBody !== last.isWholeBody)) {
      playheadOf(last).crossfade(null, last.fade);
    }
    if (!action) return;
    const { clip, fade, loop, speed, seconds } = action;
    if (action !== last) playheadOf(action).crossfade(clip.name, fade, { loop, speed });
    playheadOf(action).seek(seconds + now * speed);
  }

  #directWeapon(character: CharacterRecord, ahead: Ahead): void {
    const state = weaponState(character, ahead.next);
    const show = (layer: SyncedLayer, state: string | null): void => {
      const isAction = state !== null && state !== "carry" && state !== "guard";
      layer.enter(state, isAction ? character.weapon.serial : 0);
      if (isAction) layer.follow((by) => weaponClipSeconds(character, by), ahead);
    };
    const isDodging = character.locomotion.state === "dodge";
    show(this.#legs, isDodging ? null : state);
    show(this.#arms, isDodging ? null : state);
    show(this.#swordArm, isDodging && state === "draw" ? state : null);
  }
}

function weaponState(character: CharacterRecord, ahead: number): string | null {
  const { weapon, locomotion } = character;
  if (locomotion.state === "dead") return null;
  switch (weapon.state) {
    case "sheathed":
      return null;
    case "drawing":
      return "draw";
    case "sheathing":
      // A clip with no reach has run out at the handover, and the arm comes down by a transition.
      return weaponClipSeconds(character, ahead) === 0 && secondsFromHandover(character, ahead) < 0
        ? null
        : "draw";
    case "drawn":
      return character.duel.isGuarding ? "guard" : "carry";
    case "slashing":
      if (weapon.blow !== "slash") return weapon.blow;
      return weapon.slash === 0 ? "slash" : "slash2";
  }
}

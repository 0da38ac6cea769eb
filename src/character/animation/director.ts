// Tells a hero's instance what its character is doing: which states, at what times, with what parameters.
import { clamp } from "../../math/scalars.ts";
import { horizontalLength, rotateY, type Vec3 } from "../../math/vector.ts";
import { RADIANS } from "../../math/angles.ts";
import type { Action, CharacterRecord } from "../rules/record.ts";
import { landingClipSeconds } from "../rules/locomotion.ts";
import { secondsFromHandover, weaponClipSeconds } from "../rules/weapon.ts";
import type { Instance } from "../../runtime/instance.ts";
import type { Playhead } from "../../runtime/playhead.ts";
import { BACKING_BAND } from "./gaits.ts";

/** Metres a second below which he counts as standing. */
const STANDING_SPEED = 0.3;
/** The range of playback speeds for a run that cannot be matched to distance. */
const RUN_RATES = [0.5, 1.6] as const;

const velocity: Vec3 = [0, 0, 0];

/** Seconds from the end of the rules' last step: to the frame being drawn, and to the one being asked for. */
export interface Ahead {
  now: number;
  next: number;
}

/** Keeps one layer in step with one of the rules' state machines. */
class SyncedLayer {
  #serial = 0;

  constructor(readonly playhead: Playhead) {}

  /** Enters `state` if it is new, or if `serial` says that it has been entered again. */
  enter(state: string | null, serial = 0): void {
    if (state !== this.playhead.state || serial !== this.#serial) this.playhead.play(state);
    this.#serial = serial;
  }

  /** Has the coming update bring the clip to exactly the time that the rules will have. */
  follow(clipSeconds: (ahead: number) => number, { now, next }: Ahead): void {
    this.playhead.seek(clipSeconds(now));
    if (next > now) this.playhead.speed = (clipSeconds(next) - this.playhead.time) / (next - now);
  }
}

export class Director {
  readonly #locomotion: SyncedLayer;
  readonly #legs: SyncedLayer;
  readonly #arms: SyncedLayer;
  readonly #swordArm: SyncedLayer;
  readonly #flinch: SyncedLayer;
  readonly #wholeAction: Playhead;
  readonly #upperAction: Playhead;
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
  }

  /** One who is `followed` may be moved any way at all, whatever he faces. */
  direct(character: CharacterRecord, ahead: Ahead, followed: boolean): void {
    const { locomotion, motor, travel } = character;
    // Root motion is in the clip already, and must not set the legs running as well.
    rotateY(velocity, travel ? [0, 0, 0] : character.velocity, -character.yaw);
    const speed = horizontalLength(velocity);
    const isStanding = motor.grounded && speed < STANDING_SPEED;
    const direction = this.#blendDirection(Math.atan2(-velocity[0], velocity[2]) / RADIANS) * RADIANS;
    this.instance.set("speed", speed);
    this.instance.set("right", speed * Math.sin(direction));
    this.instance.set("forward", speed * Math.cos(direction));
    this.instance.set("carry", motor.grounded ? speed : 0);
    this.instance.set("standing", isStanding ? 1 : 0);

    this.#directLocomotion(character, speed, ahead, followed);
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
    if (state === "idle" || state === "run" || state === "hit") {
      const isHumanoid = this.instance.body !== null;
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

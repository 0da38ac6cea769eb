import { vec3 } from "gl-matrix";
import { createHit, sweepSphere } from "../../collision/queries.ts";
import { RADIANS } from "../../math/angles.ts";
import { ease } from "../../math/scalars.ts";
import { horizontalLength, type Numbers, type Vec3 } from "../../math/vector.ts";
import type { Character } from "../character.ts";
import { distanceTo, HUMAN } from "../rules/duel.ts";
import { drawnView } from "../rules/step.ts";
import type { CameraRig } from "../tuning.ts";
import type { ViewAngles } from "../view.ts";
import { type AimedCamera, updateViewMatrix } from "./camera.ts";
import { fittedFieldOfView, roomForShoulder } from "./lens.ts";
import { createSpringArm, type SpringArm, updateSpringArm, zoomSpringArm } from "./spring_arm.ts";

/** What a camera takes from the player's devices. */
export interface CameraInput {
  /** Degrees, right and up, that the player has turned and no step has taken yet. The camera shows them at once. */
  readonly pendingLook: Numbers;
  /** Wheel notches since the last call; positive is away from the hero. */
  takeZoom(): number;
}

/** The camera swings fully aside for an enemy within these metres. With none, a jump or a door is easier to aim at. */
const DUEL_RANGE = 7, WARY_SHOULDER = 0.4;
/** Locked on, his target is dead ahead and often within arm's length, so it swings further. */
const LOCKED_SHOULDER = 1.4;
/** Metres above a queried ground, which has no walls to keep the camera out of it. */
const GROUND_CLEARANCE = 0.3;
/** It clears an opponent's head and sides by `margin` metres, and starts to rise `approach` further off. */
const OVER_OPPONENTS = { margin: 0.45, approach: 1.2, radius: 0.19 };

const view: ViewAngles = { yaw: 0, pitch: 0 };
const point: Vec3 = [0, 0, 0];
const ground = createHit();

/**
 * The game's third-person camera. It looks along its character's view, keeps out of his world, and swings over his
 * shoulder while his sword is out, the more so when what he looks at is near.
 *
 * @example
 * ```ts ignore
 * const camera = new FollowCamera(player);
 * // Each frame, after `player.update`:
 * camera.update(input);
 * ```
 */
export class FollowCamera {
  /** Whom it follows. */
  character: Character;
  readonly position: Vec3;
  /** From world space to the camera's, column-major. */
  readonly view: number[];
  readonly angles: ViewAngles;
  readonly rig: CameraRig;
  /** The screen's width over its height. On a narrow screen the lens widens, and the swing is less. */
  aspect: number = 16 / 9;
  readonly #arm: SpringArm;
  #teleports: number;

  /** Whatever `rig` leaves out is as in the character's tuning. */
  constructor(character: Character, rig: Partial<CameraRig> = {}) {
    this.character = character;
    const arm = this.#arm = createSpringArm({ ...character.rules.tuning.camera, ...rig });
    this.position = arm.position;
    this.view = arm.view;
    this.angles = arm.angles;
    this.rig = arm.rig;
    this.#teleports = character.rules.record.teleports;
  }

  /** Vertical, in degrees. */
  get fieldOfView(): number {
    return fittedFieldOfView(this.rig, this.#usableAspect);
  }

  /** Call it once a frame, after the character has been updated. */
  update(input?: CameraInput): void {
    const arm = this.#arm, { rules: { record }, clock, position } = this.character;
    if (input) zoomSpringArm(arm, input.takeZoom());
    arm.snaps ||= this.#teleports !== record.teleports;
    this.#teleports = record.teleports;
    const room = roomForShoulder(this.rig, this.#usableAspect);
    arm.wantedShoulder = this.#shoulder * room;
    drawnView(view, record, clock.fraction, [input?.pendingLook[0] ?? 0, input?.pendingLook[1] ?? 0]);
    updateSpringArm(arm, record.surroundings.solids, position, view, clock.elapsed);
    // The lens follows a lock's further swing, or the two of them would be at the screen's edge.
    arm.angles.yaw += this.rig.shoulder.aside * RADIANS * Math.max(arm.shoulder.value - room, 0);
    updateViewMatrix(arm);
    if (record.surroundings.solids.level.triangles.length === 0) this.#keepAboveGround(arm);
    this.#riseOverOpponents(arm);
  }

  /** Zooms out by notches of the wheel, or in if they are negative. */
  zoom(notches: number): void {
    zoomSpringArm(this.#arm, notches);
  }

  /** A canvas that is not laid out yet has no shape. */
  get #usableAspect(): number {
    return this.aspect > 0 && this.aspect < Infinity ? this.aspect : 1;
  }

  get #shoulder(): number {
    const { rules, lookAt } = this.character;
    if (rules.target) return LOCKED_SHOULDER;
    if (!rules.isSwordInHand) return 0;
    return lookAt && horizontalLength(vec3.subtract(point, lookAt, rules.position)) < DUEL_RANGE
      ? 1
      : WARY_SHOULDER;
  }

  /** The rise depends on where they stand alone, so it is as smooth as they are. It tilts to keep him in view. */
  #riseOverOpponents(camera: AimedCamera): void {
    const { position, angles } = camera, { duel, surroundings } = this.character.rules.record;
    const { margin, approach, radius: ownRadius } = OVER_OPPONENTS;
    let rise = 0;
    for (const opponent of duel.opponents) {
      const { position: [, feet], radius = HUMAN.radius, height = HUMAN.height } = opponent;
      const nearness = ease(1 - (distanceTo(position, opponent) - radius - margin) / approach);
      // One who is on a floor above is not in the way.
      const isLevel = ease(1 + (position[1] - feet) / margin);
      rise = Math.max(rise, nearness * isLevel * (feet + height + margin - position[1]));
    }
    if (rise === 0) return;
    if (sweepSphere(ground, surroundings.solids, position, ownRadius, vec3.set(point, 0, rise, 0))) {
      rise *= ground.fraction;
    }
    position[1] += rise;
    angles.pitch = Math.max(angles.pitch - Math.atan2(rise, this.#arm.length + approach), -Math.PI / 2);
    updateViewMatrix(camera);
  }

  #keepAboveGround(camera: AimedCamera): void {
    const { position } = camera, reach = this.#arm.length;
    vec3.set(point, position[0], position[1] + reach, position[2]);
    if (!this.character.rules.record.surroundings.probe(ground, point, reach + GROUND_CLEARANCE)) return;
    position[1] = ground.point[1] + GROUND_CLEARANCE;
    updateViewMatrix(camera);
  }
}

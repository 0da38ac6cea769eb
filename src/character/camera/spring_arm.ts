import { vec3 } from "gl-matrix";
import { clamp } from "../../math/scalars.ts";
import { Spring } from "../../math/spring.ts";
import { createHit, sweepSphere } from "../../collision/queries.ts";
import type { Numbers, Vec3 } from "../../math/vector.ts";
import type { CollisionWorld } from "../../collision/world.ts";
import { RADIANS } from "../../math/angles.ts";
import { type CameraRig, TUNINGS } from "../tuning.ts";
import { type ViewAngles, viewForward } from "../view.ts";
import { type AimedCamera, createAimedCamera, updateViewMatrix } from "./camera.ts";
import { requireFinite, requireFinites } from "../../math/finite.ts";
import { withChanges } from "../changes.ts";

/** The third-person camera. Lengths are in metres. */
export interface SpringArm extends AimedCamera {
  readonly rig: CameraRig;
  /** The length that the player chose, and the length that it has. */
  zoom: number;
  length: number;
  /** @internal The smoothed height of the hero's feet, and their true height a frame ago. */
  height: Spring;
  /** @internal */
  feetHeight: number;
  /** @internal The least room that it had in this spell of `HOLD_SECONDS` and in the one before, and this spell's age. */
  leastRoom: number;
  /** @internal */
  earlierLeastRoom: number;
  /** @internal */
  spellSeconds: number;
  /** @internal How much of the rig's swing to his shoulder is wanted, and how much it has, from 0 to 1. */
  wantedShoulder: number;
  /** @internal */
  shoulder: Spring;
  /** Set it after a teleport: the next update starts afresh, with no easing. */
  snaps: boolean;
}

/** The arm keeps this far from the level. It fits inside a human's capsule, so the mount is always clear. */
const ARM_RADIUS = 0.27;
/** The line of sight keeps this far from it, which is more than the near plane's corners reach. */
const SIGHT_RADIUS = 0.19;
/** The arm waits this long before it goes back out, so a row of posts or steps does not pump it. */
const HOLD_SECONDS = 0.2;
/** Time constants of going back out and of zooming in. */
const EASE_OUT_SECONDS = 0.25;
const ZOOM_IN_SECONDS = 0.08;
/** The factor by which a notch of the wheel changes the length. */
const ZOOM_NOTCH = 1.12;
/** The height's spring is twice as quick when it is this far behind: soft on stairs, yet able to follow a fall. */
const STIFFENING_GAP = 0.45;
const MAX_HEIGHT_GAP = 1.2;
/** An arm shorter than this starts to rise and tilt down, by these metres and radians at the most. */
const CROWDED_LENGTH = 1.4;
const CROWDED_RISE = 1;
const CROWDED_TILT = Math.PI / 4;
/** How long the swing to the shoulder takes, or back. */
const SHOULDER_SECONDS = 0.8;

const hit = createHit();
const mount: Vec3 = [0, 0, 0];
const pivot: Vec3 = [0, 0, 0];
const forward: Vec3 = [0, 0, 0];
const travel: Vec3 = [0, 0, 0];
const swung: ViewAngles = { yaw: 0, pitch: 0 };

/** An arm with the game's own rig, but for what is given. */
export function createSpringArm(changes: Partial<CameraRig> = {}): SpringArm {
  const rig = withChanges<CameraRig>("rig", TUNINGS.default.camera, changes);
  return {
    ...createAimedCamera(),
    rig,
    zoom: rig.distance,
    length: rig.distance,
    height: new Spring(),
    feetHeight: 0,
    leastRoom: Infinity,
    earlierLeastRoom: Infinity,
    spellSeconds: 0,
    wantedShoulder: 0,
    shoulder: new Spring(),
    snaps: true,
  };
}

/** Zooms out by notches of the wheel, or in if they are negative. */
export function zoomSpringArm(arm: SpringArm, notches: number): void {
  requireFinite("notches", notches);
  arm.zoom = clamp(arm.zoom * ZOOM_NOTCH ** notches, arm.rig.zoomRange[0], arm.rig.zoomRange[1]);
}

/** Places the camera for a frame that took `seconds`, behind a hero who is drawn at `feet`. */
export function updateSpringArm(
  arm: SpringArm,
  world: CollisionWorld,
  feet: Numbers,
  angles: ViewAngles,
  seconds: number,
): void {
  requireFinites("feet", feet);
  requireFinite("the view's yaw", angles.yaw);
  requireFinite("the view's pitch", angles.pitch);
  requireFinite("seconds", seconds);
  swingToShoulder(arm, angles, seconds);
  followHeight(arm, feet[1], seconds);
  vec3.set(mount, feet[0], feet[1] + arm.rig.mountHeight, feet[2]);
  vec3.set(travel, 0, arm.height.value - feet[1], 0);
  vec3.scaleAndAdd(pivot, mount, travel, freeFraction(world, mount, ARM_RADIUS));

  const reach = Math.max(arm.zoom, arm.length);
  vec3.scale(travel, viewForward(forward, swung), -reach);
  const fraction = freeFraction(world, pivot, ARM_RADIUS);
  setLength(arm, fraction < 1 ? reach * fraction : Infinity, seconds);
  vec3.scaleAndAdd(arm.position, pivot, forward, -arm.length);
  riseIfCrowded(arm, world);

  // The pivot trails the hero, so a clear arm does not yet mean that he can be seen.
  vec3.subtract(travel, arm.position, mount);
  const visible = freeFraction(world, mount, SIGHT_RADIUS);
  vec3.scaleAndAdd(arm.position, mount, travel, visible);
  arm.length *= visible;
  arm.snaps = false;
  updateViewMatrix(arm);
}

/**
 * Aims the camera, and the arm in `swung`. The arm turns aside and the view does not, so the hero holds one place
 * on the screen at any length, and the arm that is swept for walls is still the whole way to the camera.
 */
function swingToShoulder(arm: SpringArm, { yaw, pitch }: ViewAngles, seconds: number): void {
  const share = arm.shoulder.follow(arm.wantedShoulder, arm.snaps ? 0 : SHOULDER_SECONDS, { seconds });
  const { aside, above } = arm.rig.shoulder;
  arm.angles.yaw = yaw;
  swung.yaw = yaw + aside * RADIANS * share;
  swung.pitch = arm.angles.pitch = pitch - above * RADIANS * share;
}

/** With a wall at the hero's back the camera goes over his head, where it would otherwise go into it. */
function riseIfCrowded(arm: SpringArm, world: CollisionWorld): void {
  const shortfall = 1 - arm.length / CROWDED_LENGTH;
  if (shortfall <= 0) return;
  const wanted = shortfall * shortfall * (3 - 2 * shortfall);
  vec3.set(travel, 0, wanted * CROWDED_RISE, 0);
  const share = wanted * freeFraction(world, arm.position, ARM_RADIUS);
  arm.position[1] += share * CROWDED_RISE;
  arm.angles.pitch = Math.max(arm.angles.pitch - share * CROWDED_TILT, -Math.PI / 2);
}

function freeFraction(world: CollisionWorld, from: Vec3, radius: number): number {
  return sweepSphere(hit, world, from, radius, travel) ? hit.fraction : 1;
}

/** Exact for feet that move steadily through the frame: seen from them, the spring's target stays a lag behind. */
function followHeight(arm: SpringArm, feetHeight: number, seconds: number): void {
  const { height } = arm;
  const lag = arm.rig.heightLag / (1 + Math.abs(height.value - arm.feetHeight) / STIFFENING_GAP);
  if (arm.snaps || lag === 0) height.follow(feetHeight, 0, { seconds });
  else if (seconds > 0) {
    const feetSpeed = (feetHeight - arm.feetHeight) / seconds;
    height.velocity -= feetSpeed;
    const behind = height.follow(arm.feetHeight - feetSpeed * lag, 2 * lag, { seconds }) - arm.feetHeight;
    height.value = feetHeight + clamp(behind, -MAX_HEIGHT_GAP, MAX_HEIGHT_GAP);
    height.velocity += feetSpeed;
  }
  arm.feetHeight = feetHeight;
}

/** Comes in to `room` at once, and eases toward the zoom as far as the room of late allows. */
function setLength(arm: SpringArm, room: number, seconds: number): void {
  arm.spellSeconds += seconds;
  if (arm.snaps || arm.spellSeconds >= HOLD_SECONDS) {
    arm.earlierLeastRoom = arm.snaps ? Infinity : arm.leastRoom;
    arm.leastRoom = Infinity;
    arm.spellSeconds %= HOLD_SECONDS;
  }
  arm.leastRoom = Math.min(arm.leastRoom, room);
  const target = Math.min(arm.zoom, arm.leastRoom, arm.earlierLeastRoom);
  const kept = arm.snaps
    ? 0
    : Math.exp(-seconds / (target > arm.length ? EASE_OUT_SECONDS : ZOOM_IN_SECONDS));
  arm.length = Math.min(target + (arm.length - target) * kept, room);
}

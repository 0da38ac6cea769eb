// A pose comes back a frame after it is asked for. So each frame places a character by the last reply, and asks for
// the pose that he will have in the next.
import type { mat4 } from "gl-matrix";
import { createMatrix, placementMatrix } from "../../math/matrix.ts";
import {
  copyPlacement,
  createPlacement,
  interpolate,
  type Placement,
  toLocal,
} from "../../math/placement.ts";
import type { Numbers, Vec3 } from "../../math/vector.ts";
import type { Body, Instance } from "../../runtime/instance.ts";
import type { Runtime } from "../../runtime/runtime.ts";
import type { StepClock } from "../clock.ts";
import { STEP_SECONDS } from "../intent.ts";
import type { CharacterRecord } from "../rules/record.ts";
import { isSwordInHand, secondsFromHandover } from "../rules/weapon.ts";
import { Director } from "./director.ts";
import { DrawnPose } from "./drawn_pose.ts";
import { lookAbout } from "./glance.ts";
import { GroundProbe, riseAhead } from "./ground_probe.ts";
import { reportRide } from "./ride.ts";
import { handShare, reachWeight } from "./sword.ts";
import { findWall } from "./wall_probe.ts";

/** What a request assumed, kept until its reply is drawn. */
interface Assumed {
  /** The clock's seconds at which it is to be shown. */
  time: number;
  /** The odometer's height, or NaN in the air. */
  height: number;
  handShare: number;
}

interface Frame extends Pick<StepClock, "time" | "fraction" | "poseSeconds"> {
  /** The latest `fraction` at which his height is known. */
  heightFraction?: number;
}

const [toe, ankle, moved] = Array.from({ length: 3 }, (): Vec3 => [0, 0, 0]);
const [present, predicted] = [createPlacement(), createPlacement()];

export class PosePipeline {
  /** Where he is drawn. */
  readonly placement: Placement = createPlacement();
  readonly world: mat4 = createMatrix();
  readonly pose: DrawnPose;
  readonly #director: Director;
  /** The odometer's reading in the last request. */
  readonly #reported = createPlacement();
  readonly #probes = [new GroundProbe(), new GroundProbe()];
  readonly #next: Assumed = { time: 0, height: NaN, handShare: 0 };
  /** For replies with even and odd serials. */
  readonly #assumed = [{ ...this.#next }, { ...this.#next }];
  #trackedAt = 0;
  #teleports: number;

  constructor(readonly runtime: Runtime, readonly instance: Instance, readonly character: CharacterRecord) {
    this.pose = new DrawnPose(instance);
    this.#director = new Director(instance);
    this.#teleports = character.teleports;
    copyPlacement(this.#reported, character.odometer);
    this.jump();
    instance.onSend = () => Object.assign(this.#assumed[~instance.shown.serial & 1], this.#next);
  }

  /** How far the sword has passed from his back to his hand, in the latest reply. */
  get handShare(): number {
    return this.#assumed[this.instance.shown.serial & 1].handShare;
  }

  /** Draws him where the rules have him now, as after a teleport. */
  jump(): void {
    copyPlacement(this.placement, this.character);
    placementMatrix(this.world, this.placement);
  }

  /** Works out where he is drawn in the clock's present frame. */
  place({ time, fraction }: StepClock): void {
    const { character } = this;
    const assumed = this.#assumed[this.instance.shown.serial & 1];
    placementMatrix(this.world, interpolate(this.placement, character, fraction));
    // A stair cannot be predicted. The pose has his feet and pelvis where they belong for the height that it was
    // told, so that is the height to draw it at.
    const climbed = interpolate(present, character.odometer, fraction).position[1] - assumed.height;
    // A jump shows at once, but not the last drop of a stair that it is made from.
    if (assumed.time === time && (character.motor.grounded ? climbed : climbed < 0)) {
      this.world[13] -= climbed;
    }
    this.pose.take();
  }

  /** For a pose that comes back at once: asks as the frame before would have, for this one, and then places him. */
  catchUp(clock: StepClock, gaze: Numbers | null, followed: boolean): void {
    const { time, fraction, elapsed } = clock;
    const before = {
      time: time - elapsed,
      fraction: fraction - elapsed / STEP_SECONDS,
      poseSeconds: elapsed,
    };
    this.ask({ ...before, heightFraction: fraction }, gaze, followed);
    this.place(clock);
    this.pose.letGo();
  }

  /** Describes the pose for the clock's next frame. Call `place` first. */
  ask(frame: Frame, gaze: Numbers | null, followed: boolean): void {
    const { time, fraction, poseSeconds: seconds, heightFraction = fraction } = frame;
    const { character, instance } = this, { odometer } = character;
    const ahead = { now: (fraction - 1) * STEP_SECONDS, next: (fraction - 1) * STEP_SECONDS + seconds };
    const nextFraction = fraction + seconds / STEP_SECONDS;
    this.#director.direct(character, ahead, followed);

    const height = this.#predictHeight(heightFraction, nextFraction);
    interpolate(predicted, odometer, nextFraction).position[1] = height;
    this.#reportMotion(predicted);
    if (instance.chains) reportRide(instance.chains, character, seconds);

    const { state } = character.weapon;
    const isPassing = state === "drawing" || state === "sheathing";
    const fromHandover = secondsFromHandover(character, ahead.next);
    this.#next.time = time + seconds;
    this.#next.height = character.motor.grounded && instance.body ? height : NaN;
    this.#next.handShare = isPassing
      ? handShare(fromHandover, !!instance.body)
      : Number(isSwordInHand(character));
    if (!instance.body) return;

    interpolate(predicted, character, nextFraction);
    // Platforms are where the last step left them, so heights are measured from where that step left him too.
    predicted.position[1] = character.position[1] + height - odometer.position[1];
    this.#feelGround(instance.body, predicted, time, seconds);
    instance.body.reach = isPassing ? reachWeight(fromHandover) : 0;
    instance.body.look = gaze && character.locomotion.state !== "dodge" ? 1 : 0;
    if (gaze) toLocal(instance.body.lookAt, predicted, gaze);
    else lookAbout(instance.body, character);
  }

  /** The odometer's. Left a frame behind on a slope, he would jump by a frame's climb as he landed or took off. */
  #predictHeight(known: number, next: number): number {
    const { character } = this, { odometer } = character;
    const height = interpolate(present, odometer, known).position[1];
    const isLevel = odometer.position[1] === odometer.previous.position[1];
    if (isLevel || !character.motor.grounded || !this.instance.body) return height;
    const { position } = interpolate(predicted, character, next);
    return height + riseAhead(character.surroundings, interpolate(present, character, known), position);
  }

  #reportMotion(reading: Placement): void {
    const { character, instance } = this;
    toLocal(moved, reading, this.#reported.position);
    if (this.#teleports !== character.teleports) this.runtime.reset(instance);
    else instance.move(-moved[0], -moved[1], -moved[2], reading.yaw - this.#reported.yaw);
    this.#teleports = character.teleports;
    copyPlacement(this.#reported, reading);
  }

  #feelGround(body: Body, next: Placement, time: number, seconds: number): void {
    const { surroundings, motor } = this.character;
    const bones = this.instance.model.hero!.humanoid!;
    const locate = (out: Vec3, node: number): Vec3 =>
      this.pose.nodePosition(out, this.world, node) ?? this.placement.position;
    body.grounded = motor.grounded;
    this.#probes.forEach((probe, side) => {
      const foot = side === 0 ? bones.leftFoot : bones.rightFoot;
      probe.track(
        locate(toe, (side === 0 ? bones.leftToes : bones.rightToes) ?? foot),
        time - this.#trackedAt,
      );
      if (body.grounded) probe.cast(body.ground[side], surroundings, next, locate(ankle, foot), seconds);
      findWall(body.walls[side], this.character, next, toe);
    });
    this.#trackedAt = time;
  }
}

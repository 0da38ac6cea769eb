// The hero as he is seen: asks the worker for his next pose, and draws him and his sword with the last.
import { mat4, type ReadonlyVec3 } from "gl-matrix";
import type { Vec3 } from "../../math/vector.ts";
import type { CollisionWorld } from "../../collision/world.ts";
import {
  copyPlacement,
  createPlacement,
  interpolate,
  type Placement,
  toLocal,
} from "../../math/placement.ts";
import type { Character } from "../rules/character.ts";
import { isSwordInHand, secondsFromHandover } from "../rules/weapon.ts";
import { STEP_SECONDS } from "../intent.ts";
import type { Instance, LoadedHero, Runtime } from "../../mod.ts";
import type { Body } from "../../runtime/instance.ts";
import { SLOT_FLOATS } from "../../protocol/pose_layout.ts";
import { createMatrix, placementMatrix } from "../../math/matrix.ts";
import { NO_FACTION, type Scene } from "../../render/scene.ts";
import { Director } from "./director.ts";
import { heroGraph } from "./graph.ts";
import { GroundProbe } from "./ground_probe.ts";
import { Odometer } from "./odometer.ts";
import { gripMatrix, handShare, reachWeight } from "./sword.ts";

/** What a request assumed, kept until its reply is drawn. */
interface Assumed {
  /** Game seconds at which it is to be shown. */
  time: number;
  /** The odometer's height, or NaN in the air. */
  height: number;
  handShare: number;
}

const [toe, ankle, moved] = Array.from({ length: 3 }, (): Vec3 => [0, 0, 0]);
const [present, predicted] = [createPlacement(), createPlacement()];

export class HeroView {
  readonly instance: Instance;
  /** Where he is drawn. */
  readonly placement: Placement = createPlacement();
  readonly world: mat4 = createMatrix();
  /** From grip space, and from the sword's model space, to the world. */
  readonly grip: mat4 = createMatrix();
  readonly swordWorld: mat4 = createMatrix();
  hasSword = false;
  readonly #sword: Instance | null;
  readonly #director: Director;
  readonly #odometer = new Odometer();
  /** The odometer's reading in the last request. */
  readonly #reported = createPlacement();
  readonly #probes = [new GroundProbe(), new GroundProbe()];
  #next: Assumed = { time: 0, height: NaN, handShare: 0 };
  /** For replies with even and odd serials. */
  readonly #assumed = [{ ...this.#next }, { ...this.#next }];
  /**
   * The poses that are drawn, and where his globals start in them. Between frames the worker's next reply may have
   * come, a frame ahead of these, but they are not sent back until after the next `place`.
   */
  #poses: Float32Array;
  #bonesAt = 0;
  #trackedAt = 0;
  #teleports: number;

  constructor(readonly runtime: Runtime, readonly hero: LoadedHero, readonly character: Character) {
    const { model, sword } = hero;
    const graph = heroGraph(model, character.tuning);
    this.instance = runtime.spawn(model, { graph, procedural: model.hero.humanoid !== null });
    this.#sword = sword && runtime.spawn(sword.model, { bones: [] });
    this.#poses = new Float32Array(model.nodeNames.length * SLOT_FLOATS);
    this.#director = new Director(this.instance);
    this.#teleports = character.teleports;
  }

  /** Call it after each of the character's steps. */
  follow(): void {
    this.#odometer.follow(this.character);
  }

  /** Works out where he and his sword are, `fraction` of the way through the last step. */
  place(time: number, fraction: number): void {
    const { character, hero: { model, sword } } = this;
    const assumed = this.#assumed[this.runtime.shown.serial & 1];
    placementMatrix(this.world, interpolate(this.placement, character, fraction));
    // A stair cannot be predicted. The pose has his feet and pelvis where they belong for the height that it was
    // told, so that is the height to draw it at.
    const climbed = interpolate(present, this.#odometer, fraction).position[1] - assumed.height;
    if (assumed.time === time && character.motor.grounded && climbed) this.world[13] -= climbed;

    const { slot, graph } = this.instance;
    if (slot >= 0) {
      this.#poses = this.runtime.shown.poses;
      this.#bonesAt = (slot + graph.boneSlots[0]) * SLOT_FLOATS;
    }

    const { sockets } = model.hero;
    this.hasSword =
      !!(sword && sockets && gripMatrix(this.grip, this.world, this.instance, sockets, assumed.handShare));
    if (sword) mat4.multiply(this.swordWorld, this.grip, sword.info.grip);
  }

  draw(scene: Scene, flash: number): void {
    scene.add(this.instance, this.world, NO_FACTION, flash);
    if (this.#sword && this.hasSword) scene.add(this.#sword, this.swordWorld);
  }

  /** Where a node is drawn, in world space. */
  nodePosition(out: Vec3, node: number): Vec3 {
    const bones = this.#poses, { world } = this, at = this.#bonesAt + node * SLOT_FLOATS;
    for (let axis = 0; axis < 3; axis++) {
      out[axis] = world[axis] * bones[at + 3] + world[4 + axis] * bones[at + 7] +
        world[8 + axis] * bones[at + 11] + world[12 + axis];
    }
    return out;
  }

  /** Describes the pose to be shown `seconds` after `time`. Call `place` first, and `sent` if the request goes. */
  ask(
    world: CollisionWorld,
    time: number,
    fraction: number,
    seconds: number,
    gaze: ReadonlyVec3 | null,
  ): void {
    const { character, instance } = this;
    const ahead = { now: (fraction - 1) * STEP_SECONDS, next: (fraction - 1) * STEP_SECONDS + seconds };
    const nextFraction = fraction + seconds / STEP_SECONDS;
    this.#director.direct(character, ahead);

    interpolate(predicted, this.#odometer, nextFraction);
    const height = predicted.position[1] = interpolate(present, this.#odometer, fraction).position[1];
    toLocal(moved, predicted, this.#reported.position);
    if (this.#teleports === character.teleports) {
      instance.move(-moved[0], -moved[1], -moved[2], predicted.yaw - this.#reported.yaw);
    } else this.runtime.reset(instance);
    this.#teleports = character.teleports;
    copyPlacement(this.#reported, predicted);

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
    predicted.position[1] = character.position[1] + height - this.#odometer.position[1];
    this.#feelGround(instance.body, world, time, seconds);
    instance.body.reach = isPassing ? reachWeight(fromHandover) : 0;
    instance.body.look = gaze && character.locomotion.state !== "dodge" ? 1 : 0;
    if (gaze) toLocal(instance.body.lookAt, predicted, gaze);
  }

  sent(): void {
    const serial = ~this.runtime.shown.serial & 1, spare = this.#assumed[serial];
    this.#assumed[serial] = this.#next;
    this.#next = spare;
  }

  dispose(): void {
    this.runtime.remove(this.instance);
    if (this.#sword) this.runtime.remove(this.#sword);
  }

  #feelGround(body: Body, world: CollisionWorld, time: number, seconds: number): void {
    const bones = this.hero.model.hero.humanoid!;
    body.grounded = this.character.motor.grounded;
    this.#probes.forEach((probe, side) => {
      const foot = side === 0 ? bones.leftFoot : bones.rightFoot;
      probe.track(
        this.nodePosition(toe, (side === 0 ? bones.leftToes : bones.rightToes) ?? foot),
        time - this.#trackedAt,
      );
      if (body.grounded) {
        probe.cast(body.ground[side], world, predicted, this.nodePosition(ankle, foot), seconds);
      }
    });
    this.#trackedAt = time;
  }
}

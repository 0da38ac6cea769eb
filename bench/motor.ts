// One motor step on the same hills, cut into about 2,000 triangles and into about 200,000.
import { buildBvh } from "../src/collision/bvh.ts";
import { type CollisionWorld, createWorld } from "../src/collision/world.ts";
import { STEP_SECONDS } from "../src/character/intent.ts";
import { createMotor, placeMotor, stepMotor } from "../src/character/motor/motor.ts";
import { TUNINGS } from "../src/character/tuning.ts";
import { median } from "../src/math/expressions.ts";
import { box, placed, type Shape, terrain } from "../tests/support/scenes.ts";

export interface MotorTimings {
  /** The median microseconds of a step, on the small level and on the large. */
  smallUs: number;
  largeUs: number;
  ratio: number;
}

const LEVEL_METRES = 100;
const STEPS_IN_A_ROUND = 2400;
const WARM_UP_ROUNDS = 3;

function hills(x: number, z: number): number {
  return Math.sin(x / 4) * Math.cos(z / 5);
}

/** The area stays the same, so the large level also has a hundred times as many triangles near the capsule. */
function buildWorld(triangles: number): CollisionWorld {
  const blocks: Shape = Array.from({ length: 16 }, (_, index) => {
    const x = (index % 4 - 1.5) * 9, z = (Math.floor(index / 4) - 1.5) * 9;
    return placed(box([-1.5, -2, -1.5], [1.5, index % 2 ? 0.15 : 2, 1.5]), [x, hills(x, z), z], index * 25);
  }).flat();
  const cells = Math.round(Math.sqrt((triangles - blocks.length / 9) / 2));
  return createWorld(buildBvh(new Float32Array(terrain(LEVEL_METRES, cells, hills).concat(blocks))));
}

/** Runs in a widening spiral, over the low blocks and along the tall ones, with a jump now and then. */
function timeRound(world: CollisionWorld): number {
  const { runSpeed, jump, gravity } = TUNINGS.default;
  const motor = createMotor();
  placeMotor(motor, world, [0, 0, 0]);
  const start = performance.now();
  for (let step = 0; step < STEPS_IN_A_ROUND; step++) {
    const yaw = Math.sqrt(step) / 5;
    motor.velocity[0] = Math.sin(yaw) * runSpeed;
    motor.velocity[2] = Math.cos(yaw) * runSpeed;
    if (motor.grounded && step % 600 === 599) motor.velocity[1] = jump.speed;
    stepMotor(motor, world, gravity, STEP_SECONDS);
  }
  return (performance.now() - start) * 1000 / STEPS_IN_A_ROUND;
}

export function measureMotor(rounds = 15): MotorTimings {
  const worlds = [buildWorld(2_000), buildWorld(200_000)];
  const timings = Array.from({ length: WARM_UP_ROUNDS + rounds }, () => worlds.map(timeRound)).slice(
    WARM_UP_ROUNDS,
  );
  const [smallUs, largeUs] = worlds.map((_, level) => median(timings.map((round) => round[level])));
  return { smallUs, largeUs, ratio: largeUs / smallUs };
}

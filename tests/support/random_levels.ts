// Seeded levels and input, for driving the rules through what nobody thought of.
import type { Vec3 } from "../../src/math/vector.ts";
import { type CollisionWorld, createPlatform, movePlatform } from "../../src/collision/world.ts";
import type { Intent } from "../../src/character/intent.ts";
import { seededRandom } from "../../src/math/random.ts";
import { box, bvhOf, placed, ramp, type Shape, stairs, strip, terrain, wall, worldOf } from "./scenes.ts";

/** Gives a number from `low` up to `high`. */
export type Random = (low: number, high: number) => number;

export function seededRange(seed: number): Random {
  const next = seededRandom(seed);
  return (low, high) => low + (high - low) * next();
}

export function randomIntent(random: Random): Intent {
  const chance = (share: number): boolean => random(0, 1) < share;
  return {
    move: chance(0.15) ? [0, 0] : [random(-1, 1), random(-1, 1)],
    look: chance(0.5) ? [0, 0] : [random(-3, 3), random(-1, 1)],
    sprint: chance(0.4),
    jump: chance(0.25),
    draw: chance(0.1),
    attack: chance(0.15),
    dodge: chance(0.1),
  };
}

/** A level is walled in at this distance from the origin, and its floor is nowhere below y = 0. */
export const ARENA_REACH = 7;

export interface RandomLevel {
  world: CollisionWorld;
  /** Moves the platforms to where they are at a time. */
  moveTo(seconds: number): void;
}

export function randomLevel(random: Random, platformCount: number): RandomLevel {
  const spot = (height: number): Vec3 => [random(-6, 6), height, random(-6, 6)];
  const block = (size: number): Shape =>
    box([0, 0, 0], [random(0.05, size), random(0.05, size), random(0.05, size)]);
  const narrowed = (shape: Shape): Shape =>
    shape.map((value, index) =>
      index % 3 === 1 ? value : Math.min(Math.max(value, -1.5), index % 3 ? 3 : 1.5)
    );
  const obstacles: (() => Shape)[] = [
    () => block(3),
    () => block(0.6),
    () => wall([0, 0], [random(0.5, 5), 0], random(0.1, 3)),
    () => narrowed(ramp(random(5, 75), random(0.5, 2))),
    () => narrowed(stairs(random(0.1, 0.45), random(0.15, 0.5), 5)),
    () => strip([[0, random(1, 3)], [random(1, 3), random(1, 3)]], -1, 1),
    () => Array.from({ length: 9 }, () => random(0, 2.5)),
    () => [0, 0, 0, 1, 1, 1, 2, 2, 2, 0, 1, 0, 0, 1, 0, 0, 1, 0],
  ];
  const roughness = Math.max(random(-0.3, 0.6), 0);
  const ground = terrain(2 * ARENA_REACH, 12, () => random(0, roughness));
  const fence = wall([-ARENA_REACH, ARENA_REACH], [ARENA_REACH, ARENA_REACH], 60);
  const world = worldOf(
    ground,
    ...[0, 90, 180, 270].map((degrees) => placed(fence, [0, 0, 0], degrees)),
    ...Array.from(
      { length: 32 },
      (_, index) =>
        placed(obstacles[index % obstacles.length](), spot(Math.max(random(-3, 2), 0)), random(0, 360)),
    ),
  );
  const movers = Array.from({ length: platformCount }, () => {
    const platform = createPlatform(bvhOf(block(3)));
    const [x, , z] = spot(0),
      sway = random(0, 3),
      lift = random(0, 2),
      rate = random(0.3, 1.2),
      turn = random(-1, 1);
    world.platforms.push(platform);
    return (seconds: number): void => {
      const phase = Math.sin(seconds * rate);
      movePlatform(platform, [x + sway * phase, lift * phase, z], turn * seconds);
    };
  });
  const moveTo = (seconds: number): void => movers.forEach((move) => move(seconds));
  moveTo(0);
  return { world, moveTo };
}

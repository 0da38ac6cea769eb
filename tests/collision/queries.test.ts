import { assert, assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import * as fc from "fast-check";
import { vec3 } from "gl-matrix";
import { Line3, Ray, Triangle, Vector3 } from "three";
import {
  castRay,
  createHit,
  findOverlap,
  probeGround,
  sweepCapsule,
  sweepSphere,
} from "../../src/collision/queries.ts";
import type { Vec3 } from "../../src/math/vector.ts";
import { createPlatform } from "../../src/collision/world.ts";
import { type Random, seededRange } from "../support/random_levels.ts";
import { box, bvhOf, floor, terrain, worldOf } from "../support/scenes.ts";

const CAPSULE = { radius: 0.3, height: 1.8 };

function randomPoint(random: Random, reach: number): Vec3 {
  return [random(-reach, reach), random(-reach, reach), random(-reach, reach)];
}

/** Scattered triangles, as the hierarchy takes them and as three.js does. */
function scatter(random: Random): { shape: number[]; triangles: Triangle[] } {
  const corners = Array.from({ length: 40 }, () => {
    const centre = randomPoint(random, 3);
    return [0, 1, 2].map(() =>
      randomPoint(random, 1).map((value, axis) => Math.fround(value + centre[axis]))
    );
  });
  const triangles = corners.map((points) => new Triangle(...points.map((point) => new Vector3(...point))));
  return { shape: corners.flat(2), triangles };
}

/** The gap around the capsule, from points along its axis. */
function clearance(triangles: Triangle[], [x, y, z]: Iterable<number>): number {
  const axis = new Line3(new Vector3(x, y + 0.3, z), new Vector3(x, y + 1.5, z));
  const point = new Vector3(), nearest = new Vector3();
  let least = Infinity;
  for (let sample = 0; sample <= 60; sample++) {
    axis.at(sample / 60, point);
    for (const triangle of triangles) {
      least = Math.min(least, triangle.closestPointToPoint(point, nearest).distanceTo(point));
    }
  }
  return least - CAPSULE.radius;
}

Deno.test("a ray finds the triangle that testing every one with three.js does, from either side", async () => {
  let hits = 0;
  const agrees = (seed: number): void => {
    const random = seededRange(seed), { shape, triangles } = scatter(random), hit = createHit();
    const origin = randomPoint(random, 3), travel = randomPoint(random, 8);
    const ray = new Ray(new Vector3(...origin), new Vector3(...travel).normalize());
    const distances = triangles.map(({ a, b, c }) =>
      ray.intersectTriangle(a, b, c, false, new Vector3())?.distanceTo(ray.origin) ?? Infinity
    );
    const expected = Math.min(...distances) / vec3.length(travel);
    assertEquals(castRay(hit, worldOf(shape), origin, travel), expected <= 1);
    if (expected > 1) return;
    hits++;
    assertAlmostEquals(hit.fraction, expected);
    assertLess(vec3.dot(hit.normal, travel), 0);
    assertEquals(
      hit.fromBehind,
      !triangles[distances.indexOf(Math.min(...distances))].isFrontFacing(ray.direction),
    );
  };
  await fc.assert(fc.property(fc.integer(), agrees), { seed: 1, numRuns: 300 });
  assertGreater(hits, 20);
});

Deno.test("a capsule's overlaps and sweeps agree with distances from three.js", async () => {
  let overlaps = 0, stops = 0;
  const agrees = (seed: number): void => {
    const random = seededRange(seed), { shape, triangles } = scatter(random), hit = createHit();
    const world = worldOf(shape), base = randomPoint(random, 3), travel = randomPoint(random, 4);
    const gap = clearance(triangles, base);
    if (findOverlap(hit, world, CAPSULE, base)) {
      overlaps++;
      return assertAlmostEquals(hit.depth, -gap, hit.depth > 0.2 ? 0.01 : 1e-3);
    }
    assertGreater(gap, -1e-5);
    const blocked = sweepCapsule(hit, world, CAPSULE, base, travel);
    const gapAt = (share: number): number =>
      clearance(triangles, vec3.scaleAndAdd([0, 0, 0], base, travel, share * (blocked ? hit.fraction : 1)));
    for (let share = 0.125; share <= 1; share += 0.125) assertGreater(gapAt(share), -3e-4);
    if (blocked) assertAlmostEquals(gapAt(1), 0, 1e-3);
    stops += Number(blocked);
  };
  await fc.assert(fc.property(fc.integer(), agrees), { seed: 2, numRuns: 100 });
  assertGreater(Math.min(overlaps, stops), 10);
});

Deno.test("no ray slips through a seam or a corner of a mesh", () => {
  const world = worldOf(terrain(8, 16, (x, z) => Math.sin(x * z))), hit = createHit();
  for (let x = -3; x <= 3; x += 0.25) {
    for (let z = -3; z <= 3; z += 0.25) assert(probeGround(hit, world, [x, 5, z], 10), `${x}, ${z}`);
  }
});

Deno.test("a triangle with no area is a line or a point, and one that is not finite is left out", () => {
  const line = [-1, 0, 2, 0, 0, 2, 1, 0, 2], point = [5, 0, 2, 5, 0, 2, 5, 0, 2];
  const world = worldOf(line, ...new Array(50).fill(point), [0, 0, 1, NaN, 1, 1, 1, Infinity, 1]),
    hit = createHit();
  assertEquals(world.level.triangles.length, 51 * 9);
  for (const x of [0.5, 5]) {
    assert(sweepSphere(hit, world, [x, 0, 0], 0.5, [0, 0, 3]));
    assertAlmostEquals(hit.fraction, 0.5);
    assert(!castRay(hit, world, [x, 0, 0], [0, 0, 3]));
  }
});

Deno.test("an empty world holds nothing", () => {
  const world = worldOf(), hit = createHit();
  assert(!probeGround(hit, world, [0, 1, 0], 9) && !findOverlap(hit, world, CAPSULE, [0, 0, 0]));
  assert(Number.isFinite(world.killHeight));
});

Deno.test("a ground probe gives the height, the normal and the platform, wherever that has been turned to", () => {
  const world = worldOf(floor()), hit = createHit();
  const platform = createPlatform(bvhOf(box([-0.5, 0, 0], [0.5, 0.5, 4])), [10, 1, 0], Math.PI / 2);
  world.platforms.push(platform);
  assert(probeGround(hit, world, [13, 3, 0], 5));
  assertEquals([hit.point[1], hit.normal[1], hit.platform], [1.5, 1, platform]);
  assert(probeGround(hit, world, [10, 3, 3], 5));
  assertEquals([hit.point[1], hit.platform], [0, null]);
  assert(castRay(hit, world, [20, 1.2, 0], [-10, 0, 0]));
  assertLess(vec3.distance(hit.point, [14, 1.2, 0]) + vec3.distance(hit.normal, [1, 0, 0]), 1e-9);
});

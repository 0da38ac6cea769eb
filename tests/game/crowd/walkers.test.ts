import { assert, assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import { createHit, findOverlap, probeGround } from "../../../src/collision/queries.ts";
import type { Vec3 } from "../../../src/math/vector.ts";
import { type CollisionWorld, createPlatform } from "../../../src/collision/world.ts";
import { HUMAN_SHAPE } from "../../../src/character/motor/shape.ts";
import { OpenGround } from "../../../src/game/crowd/ground.ts";
import { ACTIVITY, cellsWanted, MOTION, PLACE, Walkers } from "../../../src/game/crowd/walkers.ts";
import { seededRandom } from "../../../src/math/random.ts";
import { MOVESET } from "../../support/driver.ts";
import { box, bvhOf, floor, placed, terrain, wall, worldOf } from "../../support/scenes.ts";

const SPAWN: Vec3 = [0, 0, 0];

function gather(world: CollisionWorld, count: number): Walkers {
  const walkers = new Walkers(new OpenGround(SPAWN), MOVESET.slashes, seededRandom(3));
  walkers.ground.extend(world, cellsWanted(count));
  walkers.resize(count);
  return walkers;
}

function positionsOf({ count, places }: Walkers): Vec3[] {
  return Array.from({ length: count }, (_, member) => {
    const at = member * PLACE.length;
    return [places[at + PLACE.x], places[at + PLACE.y], places[at + PLACE.z]];
  });
}

Deno.test("Walkers stay on the ground and out of walls, ledges and platforms, at any frame rate", () => {
  const world = worldOf(
    terrain(24, 12, (x) => 0.1 * Math.max(x, 0)),
    wall([-12, 6.2], [12, 7.9]),
    placed(box([-1, 0, -1], [1, 3, 1]), [-5, 0, -3], 30),
    box([-9.3, 0, -9.6], [-4.1, 0.3, -6.2]),
  );
  world.platforms.push(createPlatform(bvhOf(box([-1, 0, -1], [1, 3, 1])), [5, 0, -5]));
  const hit = createHit();
  for (const fps of [4, 60]) {
    const walkers = gather(world, 60);
    for (let frame = 0; frame < 20 * fps; frame++) {
      walkers.advance(1 / fps, SPAWN);
      if (frame % (fps / 4) > 0) continue;
      for (const [x, y, z] of positionsOf(walkers)) {
        assert(probeGround(hit, world, [x, y + 1, z], 2), `nothing is under ${x}, ${z}`);
        assertAlmostEquals(y, hit.point[1], 0.04);
        assert(!findOverlap(hit, world, HUMAN_SHAPE, [x, y + 0.1, z]), `${x}, ${z} is in something`);
        assertLess(z, 7.9, "one has passed the wall");
      }
    }
  }
});

Deno.test("Walkers do each thing, go as far as they say they will, and none gets stuck", () => {
  const walkers = gather(worldOf(floor(8)), 30);
  const done = Array.from({ length: 30 }, () => new Set<number>());
  const lateTravel = done.map(() => 0);
  for (let frame = 0; frame < 2400; frame++) {
    const before = positionsOf(walkers), motions = walkers.motions.slice(0, 30 * MOTION.length);
    walkers.advance(1 / 20, SPAWN);
    positionsOf(walkers).forEach(([x, , z], member) => {
      const distance = Math.hypot(x - before[member][0], z - before[member][2]);
      assertAlmostEquals(distance, Math.abs(motions[member * MOTION.length + MOTION.distance]), 1e-9);
      done[member].add(walkers.activities[member]);
      if (frame >= 1800) lateTravel[member] += distance;
    });
  }
  assertEquals(new Set(done.flatMap((each) => [...each])), new Set(Object.values(ACTIVITY)));
  assertGreater(Math.min(...done.map(({ size }) => size)), 2);
  assertGreater(Math.min(...lateTravel), 3);
});

Deno.test("Ground that is probed in small parts is the same, and a crowd that outgrows it spreads evenly", () => {
  const world = worldOf(floor(12), wall([-12, 6.2], [3, 7.9])), ground = new OpenGround(SPAWN);
  let parts = 1;
  while (!ground.extend(world, Infinity, 20)) parts++;
  assertGreater(parts, ground.cells.length / 20);
  const walkers = gather(world, 1000);
  assertEquals(ground.cells, walkers.ground.cells);
  const inner = new Set(ground.cells.slice(0, ground.cells.length / 2));
  const cells = positionsOf(walkers).map((place) => ground.cellAt(Float64Array.from(place), 0));
  assertAlmostEquals(cells.filter((cell) => inner.has(cell)).length, 500, 50);
});

Deno.test("A small floor holds a large crowd, and a level with no open ground holds none", () => {
  assertEquals(gather(worldOf(floor(4)), 5000).count, 5000);
  assertEquals(gather(worldOf(floor(0.4)), 10).count, 0);
  assertEquals(gather(worldOf(floor(50, -30)), 10).count, 0);
});

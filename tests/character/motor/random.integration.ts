import { assert, assertGreater } from "@std/assert";
import * as fc from "fast-check";
import { vec3 } from "gl-matrix";
import { castRay, createHit, findOverlap, sweepSphere } from "../../../src/collision/queries.ts";
import type { Vec3 } from "../../../src/math/vector.ts";
import { isSwordInHand } from "../../../src/character/rules/weapon.ts";
import { createSpringArm, updateSpringArm } from "../../../src/character/camera/spring_arm.ts";
import { stepCharacter } from "../../../src/character/rules/step.ts";
import { STEP_SECONDS } from "../../../src/character/intent.ts";
import { TUNINGS } from "../../../src/character/tuning.ts";
import { drive } from "../../support/driver.ts";
import { ARENA_REACH, randomIntent, randomLevel, seededRange } from "../../support/random_levels.ts";

const LEVELS = 50;
const STEPS_IN_EACH = 2000;

Deno.test("in 100,000 random steps through random levels he is never in geometry, below the floor or NaN", async () => {
  const hit = createHit();
  let groundedSteps = 0, distance = 0;
  const survives = (seed: number, platforms: number, tuningName: "default" | "classic"): void => {
    const random = seededRange(seed), tuning = TUNINGS[tuningName];
    const { world, moveTo } = randomLevel(random, platforms);
    const levelAlone = { ...world, platforms: [] };
    const { hero } = drive(world, { at: [random(-5, 5), 1, random(-5, 5)], tuning });
    const { motor, position, locomotion } = hero;
    let intent = randomIntent(random);
    for (let step = 0; step < STEPS_IN_EACH; step++) {
      if (random(0, 50) < 1) intent = randomIntent(random);
      const before: Vec3 = [...motor.base], teleports = hero.teleports;
      moveTo(step * STEP_SECONDS);
      stepCharacter(hero, intent);

      assert([...position, ...hero.velocity, hero.yaw].every(Number.isFinite), "NaN");
      assert(!findOverlap(hit, world, motor.shape, motor.base) || hit.depth < 1.5e-3, "inside geometry");
      assert(position[1] > -1e-3, "below the floor");
      assert(Math.max(Math.abs(position[0]), Math.abs(position[2])) < ARENA_REACH, "through the fence");
      assert(motor.grounded || !["idle", "run"].includes(locomotion.state), "walking on air");
      if (hero.teleports !== teleports) continue;
      const travel = vec3.subtract([0, 0, 0], motor.base, before);
      before[1] += motor.shape.height / 2;
      assert(!castRay(hit, levelAlone, before, travel), "through a surface");
      groundedSteps += Number(motor.grounded);
      distance += vec3.length(travel);
    }
  };
  const tunings = fc.constantFrom("default", "default", "classic");
  await fc.assert(fc.property(fc.integer(), fc.nat(3), tunings, survives), {
    seed: 3,
    numRuns: LEVELS,
    endOnFailure: true,
  });
  // A hero who was stuck, or always in the air, would pass all of the above.
  assertGreater(groundedSteps, 0.4 * LEVELS * STEPS_IN_EACH);
  assertGreater(distance, 2 * LEVELS * STEPS_IN_EACH * STEP_SECONDS);
});

Deno.test("in random levels the camera is never in geometry, and nothing comes between it and the hero", async () => {
  const hit = createHit();
  const lens = { radius: 0.18, height: 0.36 };
  const staysClear = (seed: number): void => {
    const random = seededRange(seed), rig = TUNINGS.default.camera;
    const { world, moveTo } = randomLevel(random, 2);
    const { hero } = drive(world, { at: [0, 1, 0] });
    const arm = createSpringArm(rig);
    let intent = randomIntent(random);
    for (let step = 0; step < 1000; step++) {
      if (random(0, 50) < 1) intent = randomIntent(random);
      moveTo(step * STEP_SECONDS);
      stepCharacter(hero, intent);
      arm.wantedShoulder = isSwordInHand(hero) ? 1 : 0;
      updateSpringArm(arm, world, hero.position, hero.view, STEP_SECONDS);
      const [x, y, z] = arm.position;
      assert(!findOverlap(hit, world, lens, [x, y - lens.radius, z]), "in geometry");
      const chest = vec3.add([0, 0, 0], hero.position, [0, rig.mountHeight, 0]);
      assert(!sweepSphere(hit, world, chest, 0.1, vec3.subtract([0, 0, 0], arm.position, chest)), "hidden");
    }
  };
  await fc.assert(fc.property(fc.integer(), staysClear), { seed: 5, numRuns: 20, endOnFailure: true });
});

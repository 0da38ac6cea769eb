import { assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import { bvhOf, floor, wall } from "./support/scenes.ts";
import * as footwork from "../src/mod.ts";

Deno.test("a motor and a spring arm work alone, with only the changed settings given", () => {
  const world = footwork.createWorld(bvhOf(floor(), wall([-5, 3], [5, 3])));
  const motor = footwork.createMotor({ radius: 0.5 });
  const arm = footwork.createSpringArm({ distance: 2 });
  footwork.placeMotor(motor, world, new Float32Array(3));
  for (let step = 0; step < 120; step++) {
    motor.velocity[2] = 4;
    footwork.stepMotor(motor, world, 9.8, 1 / 60);
    footwork.updateSpringArm(arm, world, motor.position, { yaw: 0, pitch: 0 }, 1 / 60);
  }
  assertAlmostEquals(motor.position[2], 2.5, 0.02);
  assertAlmostEquals(arm.position[2], 0.5, 0.02);
  assertAlmostEquals(arm.position[1], 1.45, 0.02);
});

Deno.test("a frame of no time leaves a motor on a platform as it was", () => {
  const world = footwork.createWorld(bvhOf(floor(100, -5)), [footwork.createPlatform(bvhOf(floor(2)))]);
  const motor = footwork.createMotor();
  footwork.placeMotor(motor, world, [0, 0, 0]);
  const before = structuredClone(motor);
  footwork.stepMotor(motor, world, 9.8, 0);
  assertEquals(motor, before);
});

Deno.test("a free camera needs no other to start from", () => {
  const camera = footwork.createFreeCamera();
  footwork.updateFreeCamera(camera, { move: [0, 1], rise: 0, look: [0, 0], sprint: false }, 1);
  assertEquals(camera.position, [0, 0, camera.moveSpeed]);
});

Deno.test("a bad number is refused by name, and the motor and cameras go on as they were", () => {
  const platform = footwork.createPlatform(bvhOf(floor(2)), [50, 0, 0]);
  const world = footwork.createWorld(bvhOf(floor()), [platform]);
  const motor = footwork.createMotor(), arm = footwork.createSpringArm(), free = footwork.createFreeCamera();
  const level = { yaw: 0, pitch: 0 },
    flight = { move: [0, 0], rise: 0, look: [0, 0], sprint: false } as const;
  footwork.placeMotor(motor, world, [0, 0, 0]);
  for (const bad of [NaN, Infinity]) {
    motor.velocity[1] = bad;
    const calls = {
      velocity: () => footwork.stepMotor(motor, world, 9.8, 0.1),
      gravity: () => footwork.stepMotor(motor, world, bad, 0.1),
      position: () => footwork.placeMotor(motor, world, [0, bad, 0]),
      yaw: () => footwork.movePlatform(platform, [0, 0, 0], bad),
      feet: () => footwork.updateSpringArm(arm, world, [0, bad, 0], level, 0.1),
      pitch: () => footwork.updateSpringArm(arm, world, [0, 0, 0], { yaw: 0, pitch: bad }, 0.1),
      seconds: () => footwork.updateSpringArm(arm, world, [0, 0, 0], level, bad),
      notches: () => footwork.zoomSpringArm(arm, bad),
      rise: () => footwork.updateFreeCamera(free, { ...flight, rise: bad }, 0.1),
    };
    for (const [name, call] of Object.entries(calls)) assertThrows(call, Error, name);
  }
  assertThrows(() => footwork.createMotor({ radius: NaN }), Error, "shape.radius");
  assertThrows(() => footwork.createSpringArm({ distance: NaN }), Error, "rig.distance");
  motor.velocity[2] = 1;
  footwork.stepMotor(motor, world, 9.8, 0.1);
  footwork.updateSpringArm(arm, world, motor.position, level, 0.1);
  assertAlmostEquals(motor.position[2], 0.1);
  assertAlmostEquals(arm.position[2], -4.1);
  assertEquals([free.position, platform.position], [[0, 0, 0], [50, 0, 0]]);
});

Deno.test("rays and spheres are cast on a world", () => {
  const world = footwork.createWorld(bvhOf(floor(), wall([-5, 3], [5, 3]))), hit = footwork.createHit();
  assertEquals([footwork.castRay(hit, world, [0, 1, 0], [0, 0, 6]), hit.fraction], [true, 0.5]);
  assertEquals(footwork.sweepSphere(hit, world, [0, 1, 0], 0.6, [0, 0, 6]), true);
  assertAlmostEquals(hit.fraction, 0.4, 1e-6);
  assertEquals(footwork.castRay(hit, world, [0, 1, 0], [0, 0, -6]), false);
});

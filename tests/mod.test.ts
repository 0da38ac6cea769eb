import { assertAlmostEquals, assertEquals } from "@std/assert";
import * as footwork from "../src/mod.ts";
import { bvhOf, floor, wall } from "./support/scenes.ts";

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

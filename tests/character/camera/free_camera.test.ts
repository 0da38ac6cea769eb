import { assertAlmostEquals, assertEquals, assertLess } from "@std/assert";
import { vec3 } from "gl-matrix";
import { createAimedCamera } from "../../../src/character/camera/camera.ts";
import {
  createFreeCamera,
  type Flight,
  updateFreeCamera,
} from "../../../src/character/camera/free_camera.ts";
import { createSpringArm, updateSpringArm } from "../../../src/character/camera/spring_arm.ts";
import { TUNINGS } from "../../../src/character/tuning.ts";
import { floor, worldOf } from "../../support/scenes.ts";

const HOVER: Flight = { move: [0, 0], rise: 0, look: [0, 0], sprint: false };

Deno.test("the free camera starts from the present view with no jump", () => {
  const arm = createSpringArm(TUNINGS.classic.camera);
  for (const pitch of [-0.4, -Math.PI / 2]) {
    updateSpringArm(arm, worldOf(floor()), [1, 0, 2], { yaw: 2, pitch }, 0);
    const camera = createFreeCamera(arm);
    updateFreeCamera(camera, HOVER, 1 / 60);
    assertEquals([camera.position, camera.view], [arm.position, arm.view]);
  }
});

Deno.test("it flies along its own forward and side axes, and straight up, at its set speed", () => {
  const camera = createFreeCamera(createAimedCamera(), 3, 2);
  updateFreeCamera(camera, { ...HOVER, look: [20, 15] }, 0);
  assertAlmostEquals(camera.angles.pitch, Math.PI / 6);
  for (const [right, forward] of [[0, 1], [1, 0], [-1, -1]]) {
    const view = [...camera.view], step = 3 / Math.hypot(right, forward);
    updateFreeCamera(camera, { ...HOVER, move: [right, forward] }, 1);
    const seen = vec3.transformMat4([0, 0, 0], camera.position, view);
    assertLess(vec3.distance(seen, [right * step, 0, -forward * step]), 1e-9);
  }
  const [x, y, z] = camera.position;
  updateFreeCamera(camera, { ...HOVER, rise: 1 }, 1);
  assertEquals(camera.position, [x, y + 3, z]);
});

Deno.test("a turning flight ends in the same place at 20 and 240 fps", () => {
  const [slow, fast] = [20, 240].map((fps) => {
    const camera = createFreeCamera(createAimedCamera());
    for (let frame = 0; frame < 2 * fps; frame++) {
      updateFreeCamera(camera, { ...HOVER, move: [0, 1], look: [45 / fps, 10 / fps] }, 1 / fps);
    }
    return camera.position;
  });
  assertLess(vec3.distance(slow, fast), 2e-3);
});

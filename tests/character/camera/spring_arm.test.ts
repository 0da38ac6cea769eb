import { assert, assertAlmostEquals, assertGreater, assertLess } from "@std/assert";
import { vec3 } from "gl-matrix";
import type { Vec3 } from "../../../src/math/vector.ts";
import { RADIANS } from "../../../src/math/angles.ts";
import { fittedFieldOfView, roomForShoulder } from "../../../src/character/camera/lens.ts";
import { createSpringArm, updateSpringArm, zoomSpringArm } from "../../../src/character/camera/spring_arm.ts";
import { drawnView } from "../../../src/character/rules/step.ts";
import { STEP_SECONDS } from "../../../src/character/intent.ts";
import { TUNINGS } from "../../../src/character/tuning.ts";
import { APPROACHES, drive } from "../../support/driver.ts";
import { floor, stairs, wall, worldOf } from "../../support/scenes.ts";

const FLAT = worldOf(floor());
const RIG = TUNINGS.default.camera;
const ORIGIN: Vec3 = [0, 0, 0];
const LEVEL = { yaw: 0, pitch: 0 };

function assertNear(actual: vec3, expected: Vec3): void {
  assertLess(vec3.distance(actual, expected), 1e-6, `${actual} is not ${expected}`);
}

/** Half the spread of evenly timed heights about the line that fits them best. */
function bounceOf(heights: number[]): number {
  const times = heights.map((_, step) => step - (heights.length - 1) / 2);
  const sumOfProducts = (values: number[]): number =>
    values.reduce((sum, value, step) => sum + value * times[step], 0);
  const rise = sumOfProducts(heights) / sumOfProducts(times);
  const errors = heights.map((height, step) => height - rise * times[step]);
  return (Math.max(...errors) - Math.min(...errors)) / 2;
}

Deno.test("the classic camera is exactly 5 m from a mount 1 m up, and looks at it, from straight above too", () => {
  const arm = createSpringArm(TUNINGS.classic.camera);
  for (const [height, degrees] of [5, 30, 90].entries()) {
    const [sin, cos] = [Math.sin(degrees * RADIANS), Math.cos(degrees * RADIANS)];
    updateSpringArm(arm, FLAT, [3, height, 0], { yaw: Math.PI / 2, pitch: -degrees * RADIANS }, 1 / 60);
    assertNear(arm.position, [3 - 5 * cos, height + 1 + 5 * sin, 0]);
    assertNear(vec3.transformMat4([0, 0, 0], [3, height + 1, 0], arm.view), [0, 0, -5]);
    assertNear(vec3.transformMat4([0, 0, 0], [4, height + 1, 2], arm.view), [2, sin, -5 - cos]);
  }
});

Deno.test("the arm comes in at once and eases back out, alike at any frame rate", () => {
  const walled = worldOf(floor(), wall([-9, -1.5], [9, -1.5]));
  const [slow, fast] = [30, 240].map((fps) => {
    const arm = createSpringArm(RIG);
    updateSpringArm(arm, FLAT, ORIGIN, LEVEL, 0);
    updateSpringArm(arm, walled, ORIGIN, LEVEL, 0);
    assertAlmostEquals(arm.position[2], -1.23, 1e-6);
    const lengths = Array.from({ length: 3 * fps }, () => {
      const before = -arm.position[2];
      updateSpringArm(arm, FLAT, ORIGIN, LEVEL, 1 / fps);
      assert(-arm.position[2] >= before && -arm.position[2] - before < 12 / fps);
      return -arm.position[2];
    });
    assertAlmostEquals(lengths.at(-1)!, RIG.distance, 1e-3);
    return lengths[fps - 1];
  });
  assertAlmostEquals(slow, fast, 0.05);
});

Deno.test("with a wall at his back the camera stays out of his head, and keeps it in view", () => {
  for (const distance of [0.3, 0.6, 0.9, 1.2, 1.6]) {
    const arm = createSpringArm(RIG);
    const world = worldOf(floor(), wall([-9, -distance], [9, -distance]));
    updateSpringArm(arm, world, ORIGIN, { yaw: 0, pitch: RIG.pitch * RADIANS }, 0);
    const [, up, behind] = vec3.transformMat4([0, 0, 0], [0, 1.65, 0.1], arm.view);
    assertLess(behind, -0.6);
    assertLess(Math.abs(Math.atan2(up, -behind)), RIG.fieldOfView / 2 * RADIANS);
  }
});

Deno.test("the swing to the shoulder starts softly, is alike at any frame rate, and leaves the view's yaw alone", () => {
  const [slow, fast] = [30, 240].map((fps) => {
    const arm = createSpringArm(RIG);
    updateSpringArm(arm, FLAT, ORIGIN, LEVEL, 0);
    arm.wantedShoulder = 1;
    const rightward = Array.from({ length: 4 * fps }, () => {
      updateSpringArm(arm, FLAT, ORIGIN, LEVEL, 1 / fps);
      assertAlmostEquals(arm.angles.yaw, 0, 0);
      return -arm.position[0];
    });
    assertLess(rightward[0], 0.03);
    assertAlmostEquals(rightward.at(-1)!, RIG.distance * Math.sin(RIG.shoulder.aside * RADIANS), 0.01);
    return rightward[fps / 2 - 1];
  });
  assertAlmostEquals(slow, fast, 1e-6);
});

Deno.test("over the shoulder, the camera stays this side of a wall and he stays on a screen of any shape", () => {
  for (const aspect of [0.45, 0.75, 16 / 9, 2.4]) {
    for (const distance of [0.35, 0.8, 9]) {
      const arm = createSpringArm(RIG);
      arm.wantedShoulder = roomForShoulder(RIG, aspect);
      updateSpringArm(arm, worldOf(floor(), wall([-distance, -9], [-distance, 9])), ORIGIN, LEVEL, 0);
      assertGreater(arm.position[0], 0.25 - distance);
      const [right, , behind] = vec3.transformMat4([0, 0, 0], [0, RIG.mountHeight, 0], arm.view);
      const slopeAcross = Math.tan(fittedFieldOfView(RIG, aspect) * RADIANS / 2) * aspect;
      assertLess(Math.abs(right / behind), 0.7 * slopeAcross, `${aspect}, ${distance}`);
      assertGreater(slopeAcross, 0.38);
    }
  }
});

Deno.test("the classic camera has no shoulder, and one lens", () => {
  const { camera } = TUNINGS.classic;
  const arm = createSpringArm(camera);
  arm.wantedShoulder = roomForShoulder(camera, 0.45);
  updateSpringArm(arm, FLAT, ORIGIN, LEVEL, 0);
  assertNear(arm.position, [0, 1, -5]);
  assertAlmostEquals(fittedFieldOfView(camera, 0.45), 60, 0);
});

Deno.test("the wheel zooms smoothly, within the rig's range", () => {
  const arm = createSpringArm(RIG);
  updateSpringArm(arm, FLAT, ORIGIN, LEVEL, 0);
  for (
    const [notches, expected] of [[2, RIG.distance * 1.12 ** 2], [-99, RIG.zoomRange[0]], [
      99,
      RIG.zoomRange[1],
    ]]
  ) {
    zoomSpringArm(arm, notches);
    updateSpringArm(arm, FLAT, ORIGIN, LEVEL, 1 / 60);
    assertGreater(Math.abs(arm.length - expected), 0.5);
    updateSpringArm(arm, FLAT, ORIGIN, LEVEL, 5);
    assertAlmostEquals(-arm.position[2], expected, 1e-6);
  }
});

Deno.test("on stairs, up or down, the camera keeps within 2 cm of a straight line", () => {
  for (const [riser, tread] of [[0.18, 0.28], [0.35, 0.4]]) {
    const world = worldOf(floor(), stairs(riser, tread, 120));
    for (const { name, degrees, intent } of APPROACHES) {
      for (const turn of [0, 180]) {
        const { hero, play } = drive(world, { at: [0, 60 * riser, 59.5 * tread], degrees: degrees + turn });
        const arm = createSpringArm(RIG);
        const heights: number[] = [];
        play(2.4, intent, () => {
          updateSpringArm(arm, world, hero.position, hero.view, STEP_SECONDS);
          heights.push(arm.position[1]);
        });
        assertLess(bounceOf(heights.slice(-120)), 0.02, `${name}, turned ${turn}°, on ${riser} m steps`);
      }
    }
  }
});

Deno.test("mouse look shows in the same frame, and the step that takes it does not move the view again", () => {
  const { hero, play } = drive(FLAT);
  const arm = createSpringArm(RIG);
  updateSpringArm(arm, FLAT, hero.position, hero.view, 0);
  updateSpringArm(arm, FLAT, hero.position, drawnView({ ...LEVEL }, hero, 0.5, [90, -RIG.pitch]), 1 / 240);
  assertNear(arm.position, [RIG.distance, RIG.mountHeight, 0]);
  play(STEP_SECONDS, { look: [90, -RIG.pitch] });
  updateSpringArm(arm, FLAT, hero.position, drawnView({ ...LEVEL }, hero, 0, [0, 0]), 1 / 240);
  assertNear(arm.position, [RIG.distance, RIG.mountHeight, 0]);
});

import { assertAlmostEquals, assertEquals, assertGreater } from "@std/assert";
import { vec3 } from "gl-matrix";
import { across, minus, unit } from "../../src/math/expressions.ts";
import { vector } from "../../src/math/frame_vectors.ts";
import { seededRandom } from "../../src/math/random.ts";
import { createTwoBones, solveTwoBones } from "../../src/math/two_bones.ts";

const LEG = { upperLength: 0.4, lowerLength: 0.5, pole: vector(0, 0, 1), shortest: 0, longest: Infinity };

Deno.test("two bones keep their lengths, reach a target in range, bend toward the pole and leave the goal alone", () => {
  const random = seededRandom(1);
  const direction = () => vector(...unit([random() - 0.5, random() - 0.5, random() - 0.5]));
  for (let round = 0; round < 200; round++) {
    const distance = 0.11 + 0.78 * random();
    const goal = { ...LEG, target: direction().map((value) => value * distance), pole: direction() };
    const before = [...goal.target, ...goal.pole];
    const { joint, tip } = solveTwoBones(createTwoBones(), Object.freeze(goal));
    assertEquals([...goal.target, ...goal.pole], before);
    assertAlmostEquals(vec3.length(joint), 0.4, 1e-9);
    assertAlmostEquals(vec3.length(minus(tip, joint)), 0.5, 1e-9);
    assertAlmostEquals(vec3.distance(tip, goal.target), 0, 1e-9);
    const line = unit(goal.target);
    assertGreater(vec3.dot(unit(across(joint, line)), unit(across(goal.pole, line))), 1 - 1e-9);
  }
});

Deno.test("a target out of range is pointed at, from as near as the bones and the limits allow", () => {
  const cases = [[3, {}, 0.9], [3, { longest: 0.8 }, 0.8], [0.01, {}, 0.1], [0.01, { shortest: 0.3 }, 0.3], [
    0,
    {},
    0.1,
  ]] as const;
  for (const [depth, limits, reach] of cases) {
    const { joint, tip } = solveTwoBones(createTwoBones(), {
      ...LEG,
      target: vector(0, -depth, 0),
      ...limits,
    });
    assertAlmostEquals(vec3.distance(tip, [0, -reach, 0]), 0, 1e-9);
    assertAlmostEquals(vec3.distance(tip, joint), 0.5, 1e-6);
  }
});

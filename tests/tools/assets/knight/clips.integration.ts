import { assert, assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import { vec3 } from "gl-matrix";
import { RADIANS } from "../../../../src/math/angles.ts";
import {
  after,
  cross,
  LEFT,
  minus,
  plus,
  scaled,
  sumOf,
  turned,
  undone,
  unit,
  UP,
  type Vec3,
} from "../../../../src/math/expressions.ts";
import { carried, type Figure } from "../../../../tools/assets/knight/motion/solve.ts";
import { JOINTS, REST, SIDES, type Transform } from "../../../../tools/assets/knight/skeleton.ts";
import { CLIPS, type Played } from "./playback.ts";
import { cutBy, facesOf } from "./surface.ts";

const GAITS: Record<string, [velocity: Vec3, stepsPerMinute: number]> = {
  Walk: [[0, 0, 1.5], 115],
  Run: [[0, 0, 4.5], 175],
  SwordRun: [[0, 0, 4.5], 175],
  Sprint: [[0, 0, 6.5], 205],
  WalkBack: [[0, 0, -2.5], 165],
  StrafeLeft: [[3.5, 0, 0], 175],
  StrafeRight: [[-3.5, 0, 0], 175],
};
const LEG_LENGTH = vec3.distance(REST.leftUpperLeg, REST.leftLowerLeg) +
  vec3.distance(REST.leftLowerLeg, REST.leftFoot);

function degreesBetween(a: Transform, b: Transform): number {
  return 2 * Math.acos(Math.min(1, Math.abs(after(undone(a.rotation), b.rotation)[3]))) / RADIANS;
}

/** A joint's velocity over the ground from each key to the next. */
function velocities({ frames, step, travel }: Played, joint: string, body: Vec3 = [0, 0, 0]): Vec3[] {
  const at = (key: number): Vec3 => plus(frames[key][joint].position, [0, 0, travel[key]]);
  return frames.slice(1).map((_, key) => plus(scaled(minus(at(key + 1), at(key)), 1 / step), body));
}

/** The horizontal speeds of a toe between the keys at which it is within `height` of the ground. */
function slides(clip: Played, toes: string, height: number, body?: Vec3): number[] {
  const low = (key: number): boolean => clip.frames[key][toes].position[1] < REST.leftToes[1] + height;
  return velocities(clip, toes, body).filter((_, key) => low(key) && low(key + 1)).map(([x, , z]) =>
    Math.hypot(x, z)
  );
}

function assertSamePose(a: Figure, b: Figure, joints: readonly string[], message: string): void {
  for (const joint of joints) {
    assertLess(vec3.distance(a[joint].position, b[joint].position), 1e-3, `${message}: ${joint}`);
    assertLess(degreesBetween(a[joint], b[joint]), 0.1, `${message}: ${joint}`);
  }
}

Deno.test("in each gait, a toe within 1 cm of the ground slides at under 3% of the gait's speed", () => {
  for (const [name, [velocity, stepsPerMinute]] of Object.entries(GAITS)) {
    const clip = CLIPS[name];
    assertAlmostEquals(120 / (clip.step * (clip.frames.length - 1)), stepsPerMinute, 0.01, name);
    for (const side of SIDES) {
      const speeds = slides(clip, `${side}Toes`, 0.01, velocity);
      assertGreater(speeds.length, 5, name);
      assertLess(
        speeds.reduce((sum, speed) => sum + speed) / speeds.length,
        0.03 * vec3.length(velocity),
        `${name}, ${side}`,
      );
    }
  }
});

Deno.test("in each gait, the knees keep some slack and the feet pass clear of each other", () => {
  for (const name of Object.keys(GAITS)) {
    for (const frame of CLIPS[name].frames) {
      for (const side of SIDES) {
        assertLess(
          vec3.distance(frame[`${side}UpperLeg`].position, frame[`${side}Foot`].position),
          0.985 * LEG_LENGTH,
          name,
        );
      }
      assertGreater(vec3.distance(frame.leftFoot.position, frame.rightFoot.position), 0.15, name);
    }
  }
});

Deno.test("a foot on the ground stays put while he stands, draws, lunges, lands or is hit", () => {
  for (const name of ["Idle", "SwordIdle", "Draw", "Slash", "Slash2", "JumpEnd", "HardLanding", "Hit"]) {
    for (const side of SIDES) {
      const speeds = slides(CLIPS[name], `${side}Toes`, 0.001);
      assertGreater(speeds.length, 10, name);
      assertLess(speeds.reduce((sum, speed) => sum + speed * CLIPS[name].step, 0), 0.01, `${name}, ${side}`);
    }
  }
});

Deno.test("a loop's closing key is its first", () => {
  for (const name of [...Object.keys(GAITS), "Idle", "SwordIdle", "Fall"]) {
    assertEquals(CLIPS[name].frames.at(-1), CLIPS[name].frames[0], name);
  }
});

Deno.test("the draw and the slashes start and end in the stances that they join", () => {
  const body = JOINTS.filter((joint) => !/root|plume|Flap|Hem/.test(joint));
  for (const [name, from] of [["Draw", "Idle"], ["Slash", "SwordIdle"], ["Slash2", "SwordIdle"]]) {
    assertSamePose(CLIPS[name].frames[0], CLIPS[from].frames[0], body, `${name}'s start`);
    assertSamePose(CLIPS[name].frames.at(-1)!, CLIPS.SwordIdle.frames[0], body, `${name}'s end`);
  }
});

Deno.test("the drawing hand rests in the back socket around 0.35 s", () => {
  const { frames, step } = CLIPS.Draw;
  const handover = Math.round(0.35 / step);
  for (const frame of frames.slice(handover - 1, handover + 2)) {
    assertSamePose({ grip: frame["socket.hand"] }, { grip: frame["socket.back"] }, ["grip"], "The handover");
  }
});

Deno.test("the slashes cross the front on opposite diagonals, between waist and chest, edge first", () => {
  for (const [name, toward] of [["Slash", 1], ["Slash2", -1]] as const) {
    const grips = CLIPS[name].frames.map((frame) => frame["socket.hand"]);
    const middles = grips.map((grip) => carried(grip, [0, 0.6, 0]));
    const key = middles.findIndex(([x], index) =>
      index > 0 && toward * x > 0 && toward * middles[index - 1][0] <= 0
    );
    const motion = unit(minus(middles[key], middles[key - 1]));
    const [, height, ahead] = middles[key];
    assert(height > 0.95 && height < 1.45 && ahead > 0.9, `${name} crosses at ${middles[key]}`);
    assertLess(motion[1], -0.3, name);
    const across = cross(turned(LEFT, grips[key].rotation), turned(UP, grips[key].rotation));
    assertLess(Math.abs(vec3.dot(motion, across)), 0.25, `${name} is edge on`);
    assertGreater(
      vec3.dot(motion, turned(LEFT, grips[key].rotation)),
      0.7,
      `${name} leads with its true edge`,
    );
  }
});

Deno.test("only the blows, the dodge and the transitions travel", () => {
  const travelling = Object.values(CLIPS).filter(({ travel }) => travel.some(Boolean));
  assertEquals(Object.fromEntries(travelling.map(({ name, travel }) => [name, +travel.at(-1)!.toFixed(2)])), {
    Slash: 0.5,
    Slash2: 0.5,
    Finisher: 0.5,
    Heavy: 0.5,
    Dodge: 3,
    RunStart: 1.4,
    RunStopLeft: 0.7,
    RunStopRight: 0.7,
    PivotLeft: -0.41,
    PivotRight: -0.41,
  });
});

Deno.test("no joint's velocity changes by 7 m/s at a key, and none flips", () => {
  for (const { name, frames, step } of Object.values(CLIPS)) {
    // The ends of his chains are not joints.
    for (const joint of Object.keys(frames[0]).filter((name) => !name.endsWith("End"))) {
      for (let key = 1; key < frames.length - 1; key++) {
        const [before, now, next] = frames.slice(key - 1, key + 2).map((frame) => frame[joint]);
        const where = `${name}, ${joint}, key ${key}`;
        assertLess(
          vec3.length(sumOf(before.position, scaled(now.position, -2), next.position)) / step,
          7,
          where,
        );
        assertLess(degreesBetween(before, now), 45, where);
      }
    }
  }
});

Deno.test("in the roll, the point of the sword does no more than graze the ground", () => {
  for (const [key, frame] of CLIPS.Dodge.frames.entries()) {
    for (const socket of ["socket.back", "socket.hand"]) {
      assertGreater(carried(frame[socket], [0, 1, 0])[1], -0.06, `key ${key}, ${socket}`);
    }
  }
});

Deno.test("the blade passes through no part of him, on his back or in his hand", () => {
  for (const { name, frames } of Object.values(CLIPS)) {
    const stride = name.endsWith("Idle") ? 30 : 3;
    for (let key = 0; key < frames.length; key += stride) {
      const faces = facesOf(frames[key]);
      for (const socket of ["socket.back", "socket.hand"]) {
        assertEquals(cutBy(frames[key], socket, faces), [], `${name}, key ${key}, ${socket}`);
      }
    }
  }
});

Deno.test("he dies lying on the ground", () => {
  const heights = facesOf(CLIPS.Death.frames.at(-1)!).filter(({ joint }) => !/plume|Flap|Hem/.test(joint))
    .map(({ corners }) => corners[0][1]);
  assertAlmostEquals(Math.min(...heights), 0, 0.03);
  assertLess(Math.max(...heights), 0.45);
});

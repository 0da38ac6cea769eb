// A diving forward roll. Between the push and the landing, the poses are as if upright, and `tumble` turns them over.
import { smoothstep } from "../../../../src/math/expressions.ts";
import { arm, type Clip, foot, keyed, leavingFeet, type Pose, type PoseKey } from "../motion/pose.ts";
import { AT_EASE, ON_GUARD, STANDING_FEET } from "./stances.ts";

const DISTANCE = 3;
const SECONDS = 0.7;

const CROUCHED: Pose = {
  ...AT_EASE,
  pelvis: [0, -0.13, 0],
  hips: [18, -5, 0],
  chest: [28, 0, 0],
  head: [12, 0, 0],
  ...arm("left", 20, 70, 22, 20),
  ...arm("right", 20, 70, 26, 10),
  palmUp: 20,
  blade: [90, 80, 0],
  bladeCarried: 0,
};

const PATH: PoseKey[] = [
  [0.09, { travel: 0.34, tumble: 30, pelvis: [0, -0.15, 0] }],
  [0.19, { travel: 0.98, tumble: 100, pelvis: [0, -0.14, 0] }],
  [0.25, { pelvis: [0, -0.35, 0] }],
  [0.3, { travel: 1.68, tumble: 205, pelvis: [0, -0.63, 0] }],
  [0.34, { pelvis: [0, -0.78, 0] }],
  [0.39, { travel: 2.2, tumble: 292, pelvis: [0, -0.79, 0] }],
  [0.49, { travel: 2.7, tumble: 360, pelvis: [0, -0.54, -0.02] }],
];

/** He comes over twisted to one side, which keeps the point of a sheathed sword out of the ground. */
const CURL: PoseKey[] = [
  [0.09, { hips: [28, 0, 0], chest: [50, 0, 0], head: [46, 0, 0] }],
  [0.19, { hips: [16, 0, 0], chest: [66, 0, 0], head: [104, 0, 0] }],
  [0.3, { hips: [8, 0, 0], chest: [58, -20, 14], head: [106, 0, 0] }],
  [0.38, { chest: [46, -36, 26] }],
  [0.49, { hips: [20, -4, 0], chest: [48, 0, 0], head: [34, 0, 0] }],
];

const FEET: PoseKey[] = [
  [0.09, { ...foot("left", [0.13, 0.12, 0.24], 26), ...foot("right", [0.14, 0.04, 0.04], 26) }],
  [0.19, { ...foot("left", [0.13, 0.14, 0.16], 56), ...foot("right", [0.13, 0.07, 0.02], 66) }],
  [0.3, { ...foot("left", [0.13, -0.02, 0.38], 20), ...foot("right", [0.13, -0.06, 0.3], 30) }],
  [0.39, { leftFoot: [0.15, -0.14, 0.26], rightFoot: [-0.17, -0.16, 0.14] }],
  [0.49, STANDING_FEET],
];

/** A drawn sword is held out to the side, along the axis of the roll. */
const ARMS: PoseKey[] = [
  [0.11, { ...arm("left", 96, 56, 22, 30), ...arm("right", 74, 56, 38, -26), palmUp: 62, aim: 0.3 }],
  [0.24, { ...arm("right", 12, 58, 36, -44), palmUp: 70, aim: 1 }],
  [0.4, { aim: 1 }],
  [0.32, { ...arm("left", 54, 100, 28, 30), ...arm("right", 26, 64, 38, -36) }],
  [0.49, { ...arm("left", 54, 60, 30, 20), ...arm("right", 40, 60, 40, -10), palmUp: 50, aim: 0.3 }],
];

const RISEN: Pose = {
  ...ON_GUARD,
  travel: DISTANCE,
  tumble: 360,
  aim: 0,
  blade: CROUCHED.blade,
  ...arm("left", 2, 50, 22, 20),
  ...arm("right", 0, 50, 24, 6),
};

const ROLL = keyed(CROUCHED, [...PATH, ...CURL, ...FEET, ...ARMS, [SECONDS, RISEN]]);

export const DODGE: Clip = {
  name: "Dodge",
  seconds: SECONDS,
  // He turns 1000 degrees a second, and between keys further apart a limb would cut the corner.
  keysPerSecond: 120,
  pose: (seconds) => {
    const pose = ROLL(seconds);
    // The feet come down where he will stop, and he rises over them.
    return leavingFeet(pose, (pose.travel - DISTANCE) * smoothstep(0.32, 0.49, seconds));
  },
};

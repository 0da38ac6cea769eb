// A diving forward roll. Between the push and the landing, the poses are as if upright, and `tumble` turns them over.
import { smoothstep } from "../../kit/math.ts";
import { arm, type Clip, keyed, leavingFeet, type Pose } from "../motion/pose.ts";
import { AT_EASE, ON_GUARD } from "./stances.ts";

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
};

const { leftFoot, rightFoot, leftSole, rightSole } = AT_EASE;

const ROLL = keyed(CROUCHED, [
  [0.09, {
    travel: 0.34,
    tumble: 30,
    pelvis: [0, -0.15, 0],
    hips: [28, 0, 0],
    chest: [50, 0, 0],
    head: [46, 0, 0],
  }],
  [0.09, {
    leftFoot: [0.13, 0.12, 0.24],
    leftSole: [26, 5, 0],
    rightFoot: [-0.14, 0.04, 0.04],
    rightSole: [26, -8, 0],
  }],
  // A drawn sword is held out to the side, along the axis of the roll.
  [0.11, { ...arm("left", 96, 56, 22, 30), ...arm("right", 74, 56, 38, -26), palmUp: 62 }],
  [0.19, {
    travel: 0.98,
    tumble: 100,
    pelvis: [0, -0.14, 0],
    hips: [16, 0, 0],
    chest: [66, 0, 0],
    head: [104, 0, 0],
  }],
  [0.19, {
    leftFoot: [0.13, 0.14, 0.16],
    leftSole: [56, 5, 0],
    rightFoot: [-0.13, 0.07, 0.02],
    rightSole: [66, -5, 0],
  }],
  [0.25, { pelvis: [0, -0.37, 0], ...arm("right", 40, 60, 44, -46) }],
  [0.3, {
    travel: 1.68,
    tumble: 205,
    pelvis: [0, -0.61, 0],
    hips: [8, 0, 0],
    chest: [68, 0, 0],
    head: [106, 0, 0],
  }],
  [0.3, {
    leftFoot: [0.13, 0, 0.38],
    leftSole: [20, 5, 0],
    rightFoot: [-0.13, -0.04, 0.3],
    rightSole: [30, -5, 0],
  }],
  [0.3, { ...arm("left", 54, 100, 28, 30), ...arm("right", 44, 70, 40, -30) }],
  [0.34, { pelvis: [0, -0.75, 0] }],
  [0.39, {
    travel: 2.2,
    tumble: 292,
    pelvis: [0, -0.77, 0],
    leftFoot: [0.15, -0.12, 0.26],
    rightFoot: [-0.17, -0.14, 0.14],
  }],
  [0.49, {
    travel: 2.7,
    tumble: 360,
    pelvis: [0, -0.54, -0.02],
    hips: [20, -4, 0],
    chest: [48, 0, 0],
    head: [34, 0, 0],
  }],
  [0.49, {
    leftFoot,
    rightFoot,
    leftSole,
    rightSole,
    ...arm("left", 54, 60, 30, 20),
    ...arm("right", 40, 60, 40, -10),
    palmUp: 50,
  }],
  [SECONDS, {
    ...ON_GUARD,
    travel: DISTANCE,
    tumble: 360,
    aim: 0,
    ...arm("left", 2, 50, 22, 20),
    ...arm("right", 0, 50, 24, 6),
  }],
]);

export const DODGE: Clip = {
  name: "Dodge",
  seconds: SECONDS,
  keysPerSecond: 60,
  pose: (seconds) => {
    const pose = ROLL(seconds);
    // The feet come down where he will stop, and he rises over them.
    return leavingFeet(pose, (pose.travel - DISTANCE) * smoothstep(0.32, 0.49, seconds));
  },
};

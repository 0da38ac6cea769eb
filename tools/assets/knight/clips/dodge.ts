// A diving forward roll. Between the push and the landing, the poses are as if upright, and `tumble` turns them over.
import { arm, type Clip, keyed } from "../motion/pose.ts";
import { AT_EASE } from "./stances.ts";

const DISTANCE = 3;
const SECONDS = 0.7;

const CROUCHED = {
  ...AT_EASE,
  pelvis: [0, -0.13, 0],
  hips: [18, -5, 0],
  chest: [28, 0, 0],
  head: [12, 0, 0],
  ...arm("left", 20, 70, 22, 20),
  ...arm("right", 20, 70, 26, 10),
  // A drawn sword is held out to the side, along the axis of the roll.
  blade: [84, 70, -70],
  bladeCarried: 1,
} as const;

export const DODGE: Clip = {
  name: "Dodge",
  seconds: SECONDS,
  keysPerSecond: 60,
  pose: keyed(CROUCHED, [
    [0.1, {
      travel: 0.4,
      tumble: 42,
      pelvis: [0, -0.2, 0],
      hips: [22, 0, 0],
      chest: [46, 0, 0],
      head: [48, 0, 0],
      aim: 1,
      leftFoot: [0.13, 0.02, 0.24],
      leftSole: [30, 5, 0],
      rightFoot: [-0.13, -0.1, 0.1],
      rightSole: [36, -8, 0],
      ...arm("left", 96, 50, 20, 30),
      ...arm("right", 84, 50, 34),
    }],
    [0.2, {
      travel: 1.05,
      tumble: 112,
      pelvis: [0, -0.32, 0],
      hips: [14, 0, 0],
      chest: [66, 0, 0],
      head: [100, 0, 0],
      leftFoot: [0.13, 0.1, 0.2],
      leftSole: [56, 5, 0],
      rightFoot: [-0.13, 0.03, 0.06],
      rightSole: [66, -5, 0],
    }],
    [0.3, {
      travel: 1.68,
      tumble: 205,
      pelvis: [0, -0.58, 0],
      hips: [8, 0, 0],
      chest: [68, 0, 0],
      head: [104, 0, 0],
      leftFoot: [0.13, 0.02, 0.36],
      leftSole: [20, 5, 0],
      rightFoot: [-0.13, -0.02, 0.3],
      rightSole: [30, -5, 0],
      ...arm("left", 54, 100, 24, 30),
      ...arm("right", 44, 84, 40),
    }],
    [0.39, {
      travel: 2.2,
      tumble: 292,
      pelvis: [0, -0.74, 0],
      leftFoot: [0.15, -0.1, 0.4],
      rightFoot: [-0.16, -0.12, 0.3],
    }],
    [0.49, {
      travel: 2.68,
      tumble: 360,
      pelvis: [0, -0.52, -0.03],
      hips: [20, -4, 0],
      chest: [48, 0, 0],
      head: [34, 0, 0],
      aim: 1,
      leftFoot: [0.175, 0, 0.4],
      leftSole: [0, 9, 0],
      rightFoot: [-0.2, 0, 0.2],
      rightSole: [10, -20, 0],
      ...arm("left", 50, 60, 28, 20),
      ...arm("right", 30, 56, 40),
    }],
    [SECONDS, {
      ...CROUCHED,
      travel: DISTANCE,
      tumble: 360,
      pelvis: [0, -0.08, 0],
      hips: [9, -9, 0],
      chest: [12, -5, 0],
      head: [4, 0, 0],
      ...arm("left", 2, 50, 22, 20),
      ...arm("right", 0, 50, 24, 10),
    }],
  ]),
};

import { arm, type Clip, keyed } from "../motion/pose.ts";
import { AT_EASE } from "./stances.ts";

const HIT: Clip = {
  name: "Hit",
  seconds: 0.4,
  keysPerSecond: 60,
  pose: keyed(AT_EASE, [
    [0.04, { head: [12, 0, 0] }],
    [0.08, { chest: [-14, -20, 5], hips: [-7, -13, 0] }],
    [0.12, { pelvis: [-0.015, -0.08, -0.08], ...arm("left", 26, 66, 36, 20), ...arm("right", 14, 58, 40) }],
    [0.15, { head: [-15, -12, 6] }],
    [0.26, { chest: [8, -6, 0], hips: [6, -9, -1] }],
    [0.31, { head: [8, 2, 0] }],
    [0.4, AT_EASE],
  ]),
};

/** He reels, drops to his knees and pitches onto his face, which leaves a sheathed sword on top. */
const DEATH: Clip = {
  name: "Death",
  seconds: 1.6,
  keysPerSecond: 30,
  pose: keyed({ ...AT_EASE, blade: [30, -10, 0] }, [
    [0.14, {
      pelvis: [0, -0.06, -0.07],
      hips: [-8, -10, 0],
      chest: [-17, -16, 5],
      head: [-24, -8, 6],
      ...arm("left", 24, 56, 44),
      ...arm("right", 14, 50, 46),
    }],
    [0.2, { leftFoot: AT_EASE.leftFoot, leftSole: AT_EASE.leftSole }],
    [0.32, {
      leftFoot: [0.16, 0.06, 0.1],
      rightSole: AT_EASE.rightSole,
      pelvis: [-0.03, -0.1, -0.02],
      aim: 0,
    }],
    [0.44, { leftFoot: [0.15, 0, -0.01], leftSole: [22, 6, 0], chest: [12, 0, -3], head: [6, 4, 0] }],
    [0.66, {
      pelvis: [0, -0.47, 0.3],
      hips: [4, -2, 0],
      chest: [14, 4, -3],
      leftSole: [78, 4, 0],
      rightSole: [78, -8, 0],
      leftFoot: [0.15, 0, -0.01],
      rightFoot: AT_EASE.rightFoot,
      ...arm("left", 8, 22, 18, 10),
      ...arm("right", 8, 26, 24),
      blade: [60, 8, 0],
      aim: 1,
    }],
    [0.8, { head: [38, 6, 0], chest: [24, 4, -2], pelvis: [0, -0.475, 0.33] }],
    [1.0, {
      pelvis: [0, -0.55, 0.62],
      hips: [46, 0, 0],
      chest: [54, 2, 0],
      head: [44, 6, 0],
      ...arm("left", 56, 50, 36, 10),
      ...arm("right", 44, 44, 44),
    }],
    [1.17, {
      pelvis: [0, -0.84, 0.84],
      hips: [86, 0, 0],
      chest: [90, 0, 0],
      head: [84, 0, 0],
      leftHand: [0.27, 0.22, 0.11],
      leftElbow: [1, -0.5, 0.15],
      rightHand: [0.36, -0.3, 0.11],
      rightElbow: [0.7, 0.7, 0],
      blade: [90, 80, 0],
    }],
    [1.27, {
      pelvis: [0, -0.82, 0.86],
      chest: [84, 0, 0],
      head: [96, 0, 8],
      leftFoot: [0.2, 0.14, -0.03],
      rightFoot: [-0.22, 0.09, 0],
    }],
    [1.45, {
      pelvis: [0, -0.845, 0.86],
      chest: [89, 0, 0],
      head: [90, 0, 14],
      leftFoot: [0.22, 0.04, -0.1],
      leftSole: [135, 8, 0],
      rightFoot: [-0.22, 0.04, -0.09],
      rightSole: [135, -12, 0],
    }],
  ]),
};

export const REACTIONS = [HIT, DEATH];

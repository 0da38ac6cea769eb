import { arm, type Clip, foot, keyed, type PoseKey } from "../motion/pose.ts";
import { AT_EASE } from "./stances.ts";

const HIT: Clip = {
  name: "Hit",
  seconds: 0.4,
  keysPerSecond: 60,
  pose: keyed(AT_EASE, [
    [0.04, { head: [12, 0, 0] }],
    [0.08, { chest: [-12, -20, 5], hips: [-5, -13, 0] }],
    [0.12, { pelvis: [-0.015, -0.08, -0.08], ...arm("left", 26, 66, 36, 20), ...arm("right", 14, 58, 40) }],
    [0.15, { head: [-15, -12, 6] }],
    [0.26, { chest: [8, -6, 0], hips: [6, -9, -1] }],
    [0.31, { head: [8, 2, 0] }],
    [0.4, AT_EASE],
  ]),
};

/** He reels back two steps, drops to his knees and pitches onto his face, which leaves a sheathed sword on top. */
const COLLAPSE: PoseKey[] = [
  [0.13, { pelvis: [0, -0.05, -0.08], hips: [-4, -10, 0], chest: [-12, -16, 5], head: [-24, -8, 6] }],
  [0.39, { pelvis: [-0.04, -0.09, -0.3] }],
  [0.52, { chest: [14, 0, -3], head: [6, 4, 0] }],
  [0.76, { pelvis: [0, -0.44, -0.1], hips: [4, -2, 0], chest: [12, 4, -3] }],
  [0.9, { pelvis: [0, -0.445, -0.06], chest: [24, 4, -2], head: [38, 6, 0] }],
  [1.1, { pelvis: [0, -0.515, 0.31], hips: [44, 0, 0], chest: [52, 2, 0], head: [42, 6, 0] }],
  [1.2, { pelvis: [0, -0.67, 0.46] }],
  [1.28, { pelvis: [0, -0.835, 0.49], hips: [86, 0, 0], chest: [90, 0, 0], head: [80, 0, 0] }],
  [1.38, { pelvis: [0, -0.815, 0.5], chest: [85, 0, 0], head: [92, 0, 8] }],
  [1.56, { pelvis: [0, -0.84, 0.5], chest: [89, 0, 0], head: [90, 0, 16] }],
];

const KNEELING = { ...foot("left", [0.15, 0, -0.4], 60), ...foot("right", [0.17, 0, -0.38], 60) };

const STUMBLE: PoseKey[] = [
  [0.13, { rightFoot: [-0.2, 0.07, -0.14] }],
  [0.26, { leftFoot: AT_EASE.leftFoot, leftSole: AT_EASE.leftSole, ...foot("right", [0.17, 0, -0.38], 14) }],
  [0.39, { leftFoot: [0.16, 0.08, -0.08] }],
  [0.52, { ...foot("left", [0.15, 0, -0.4], 22), ...foot("right", [0.17, 0, -0.38], 20) }],
  [0.76, KNEELING],
  [1.28, KNEELING],
  [1.38, { leftFoot: [0.2, 0.2, -0.44], rightFoot: [-0.22, 0.14, -0.44] }],
  [1.56, { ...foot("left", [0.22, 0.075, -0.545], 145), ...foot("right", [0.22, 0.075, -0.545], 145) }],
];

const FLAIL: PoseKey[] = [
  [0.13, { ...arm("left", 24, 56, 44), ...arm("right", 10, 46, 46, -10) }],
  [0.76, { ...arm("left", 8, 22, 20, 10), ...arm("right", 4, 26, 28, -24) }],
  [1.1, { ...arm("left", 56, 50, 40, 10), ...arm("right", 34, 36, 58, -50) }],
  [1.28, { leftHand: [0.29, 0.22, 0.11], leftElbow: [1, -0.5, 0.1] }],
  [1.28, { rightHand: [0.52, -0.08, 0.11], rightElbow: [0, -1, 0.12] }],
];

const DEATH: Clip = {
  name: "Death",
  seconds: 1.7,
  keysPerSecond: 30,
  pose: keyed(AT_EASE, [...COLLAPSE, ...STUMBLE, ...FLAIL]),
};

export const REACTIONS = [HIT, DEATH];

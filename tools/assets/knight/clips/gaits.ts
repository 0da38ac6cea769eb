import { arm } from "../motion/pose.ts";
import { type Gait, gaitClip } from "./gait_cycle.ts";

const WALK: Gait = {
  name: "Walk",
  speed: 1.5,
  stepsPerMinute: 115,
  contact: 0.57,
  landing: [0.465, 0.095],
  roll: [[0, -18], [0.16, 0], [0.52, 0], [0.8, 20], [1, 54]],
  swing: [[0.18, -0.42, 0.255, 66], [0.5, -0.06, 0.185, 22], [0.82, 0.315, 0.135, -12]],
  bob: [-0.04, 0.021],
  lowest: 0.03,
  sway: 0.02,
  hipDrop: 3,
  twist: [7, 6],
  lean: [3, 3, 2],
  shoulder: [-3, 21],
  elbow: [30, 13],
  spread: 16,
};

const RUN: Gait = {
  name: "Run",
  speed: 4.5,
  stepsPerMinute: 175,
  contact: 0.26,
  landing: [0.35, 0.075],
  roll: [[0, -7], [0.14, 0], [0.4, 0], [0.72, 20], [1, 54]],
  swing: [[0.14, -0.6, 0.37, 92], [0.33, -0.45, 0.53, 112], [0.53, -0.1, 0.42, 72], [0.73, 0.28, 0.29, 16], [
    0.88,
    0.37,
    0.19,
    -10,
  ]],
  bob: [-0.072, 0.036],
  lowest: 0.115,
  sway: 0.012,
  hipDrop: 4,
  twist: [9, 14],
  lean: [11, 15, 5],
  shoulder: [-8, 44],
  elbow: [84, 20],
  spread: 20,
};

const SPRINT: Gait = {
  ...RUN,
  name: "Sprint",
  speed: 6.5,
  stepsPerMinute: 205,
  contact: 0.215,
  landing: [0.33, 0.07],
  roll: [[0, 3], [0.3, 3], [0.68, 22], [1, 58]],
  swing: [
    [0.13, -0.65, 0.41, 100],
    [0.32, -0.44, 0.62, 128],
    [0.52, -0.02, 0.52, 76],
    [0.71, 0.37, 0.39, 16],
    [0.87, 0.44, 0.23, -6],
  ],
  bob: [-0.085, 0.03],
  lowest: 0.1,
  twist: [11, 16],
  lean: [18, 26, 10],
  shoulder: [2, 60],
  elbow: [84, 24],
};

/** The blade trails low and out to the side, where it hides neither him nor the way ahead. */
const SWORD_RUN: Gait = {
  ...RUN,
  name: "SwordRun",
  twist: [9, 10],
  carry: (forward) => ({
    ...arm("right", -8 + 20 * forward(0.02), 62 + 10 * forward(0.08), 30, -16),
    blade: [42, 34 + 12 * forward(0.1), -20],
    aim: 1,
  }),
};

const WALK_BACK: Gait = {
  ...RUN,
  name: "WalkBack",
  speed: -2.5,
  stepsPerMinute: 165,
  contact: 0.36,
  landing: [0.33, 0.1],
  roll: [[0, 0], [0.45, 0], [0.75, 14], [1, 38]],
  swing: [[0.2, -0.42, 0.29, 58], [0.5, -0.14, 0.28, 42], [0.82, 0.22, 0.17, 6]],
  bob: [-0.075, 0.026],
  lowest: 0.2,
  twist: [6, 7],
  lean: [7, 6, 3],
  shoulder: [-4, 22],
  elbow: [76, 12],
  spread: 23,
};

function strafe(name: string, toward: number): Gait {
  return {
    ...RUN,
    name,
    speed: 3.5,
    sideways: { heading: 90 * toward, feet: 16 * toward, hips: 30 * toward, chest: 72 * toward },
    contact: 0.29,
    landing: [0.33, 0.085],
    swing: [
      [0.16, -0.49, 0.32, 78],
      [0.36, -0.34, 0.4, 86],
      [0.56, -0.04, 0.33, 54],
      [0.75, 0.24, 0.23, 12],
      [0.89, 0.3, 0.16, -8],
    ],
    bob: [-0.075, 0.03],
    lowest: 0.13,
    twist: [6, 7],
    lean: [7, 9, 3],
    shoulder: [-4, 24],
    elbow: [80, 14],
    spread: 24,
  };
}

export const GAITS = [
  WALK,
  RUN,
  SPRINT,
  SWORD_RUN,
  WALK_BACK,
  strafe("StrafeLeft", 1),
  strafe("StrafeRight", -1),
].map(gaitClip);

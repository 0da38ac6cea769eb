import { arm } from "../motion/pose.ts";
import { type Gait, gaitClip } from "./gait_cycle.ts";

const WALK: Gait = {
  name: "Walk",
  speed: 1.5,
  stepsPerMinute: 115,
  contact: 0.57,
  landing: [0.495, 0.095],
  roll: [[0, -18], [0.16, 0], [0.5, 0], [0.8, 19], [1, 52]],
  swing: [[0.18, -0.41, 0.265, 64], [0.5, -0.05, 0.2, 22], [0.82, 0.33, 0.145, -12]],
  bob: [-0.044, 0.018],
  lowest: 0.045,
  sway: 0.02,
  hipDrop: 2.5,
  twist: [7, 6],
  lean: [3, 3, 2],
  shoulder: [-3, 21],
  elbow: [30, 13],
  spread: [17, 2],
};

const RUN: Gait = {
  name: "Run",
  speed: 4.5,
  stepsPerMinute: 175,
  contact: 0.25,
  landing: [0.375, 0.08],
  roll: [[0, -7], [0.14, 0], [0.4, 0], [0.72, 18], [1, 52]],
  swing: [
    [0.15, -0.58, 0.36, 92],
    [0.33, -0.45, 0.53, 112],
    [0.53, -0.1, 0.42, 72],
    [0.73, 0.28, 0.29, 16],
    [0.88, 0.4, 0.2, -12],
  ],
  bob: [-0.076, 0.038],
  lowest: 0.115,
  sway: 0.016,
  hipDrop: 4,
  twist: [9, 18],
  lean: [11, 16, 5],
  shoulder: [-9, 46],
  elbow: [92, 14],
  spread: [25, 8],
};

const SPRINT: Gait = {
  ...RUN,
  name: "Sprint",
  speed: 6.5,
  stepsPerMinute: 205,
  contact: 0.205,
  landing: [0.365, 0.07],
  roll: [[0, 0], [0.3, 0], [0.68, 20], [1, 58]],
  swing: [
    [0.14, -0.63, 0.41, 100],
    [0.33, -0.45, 0.58, 124],
    [0.53, -0.05, 0.47, 76],
    [0.71, 0.37, 0.39, 16],
    [0.87, 0.47, 0.24, -8],
  ],
  bob: [-0.092, 0.03],
  lowest: 0.1,
  twist: [11, 21],
  lean: [18, 26, 10],
  shoulder: [-2, 60],
  elbow: [84, 24],
};

/** The blade is held out to the side, where it shows from behind and hides neither him nor the way ahead. */
const SWORD_RUN: Gait = {
  ...RUN,
  name: "SwordRun",
  twist: [9, 12],
  carry: (forward) => ({
    ...arm("right", -10 + 18 * forward(0.03), 52 - 9 * forward(0.1), 28, -24),
    palmUp: 30,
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
  spread: [25, 3],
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
    bob: [-0.08, 0.03],
    lowest: 0.13,
    twist: [6, 7],
    lean: [7, 9, 3],
    shoulder: [-4, 24],
    elbow: [80, 14],
    spread: [26, 3],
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

// The motor supplies the rise and the fall, so the hips stay near their standing height throughout.
import { plus } from "../../../../src/math/expressions.ts";
import { cos, sin } from "../../kit/degrees.ts";
import { arm, type Clip, keyed, type Pose } from "../motion/pose.ts";
import { AT_EASE, STANDING_FEET } from "./stances.ts";

const PUSHING_OFF: Pose = {
  ...AT_EASE,
  pelvis: [0, -0.07, 0],
  hips: [12, 0, 0],
  chest: [16, 0, 0],
  head: [2, 0, 0],
  leftFoot: [0.12, 0, 0.18],
  leftSole: [16, 6, 0],
  rightFoot: [-0.12, 0, 0],
  rightSole: [26, -8, 0],
  ...arm("left", -14, 50, 20),
  ...arm("right", -24, 44, 22),
};

const LEAPING: Pose = {
  ...PUSHING_OFF,
  pelvis: [0, 0, 0],
  hips: [4, -8, 2],
  chest: [9, 8, -2],
  head: [3, 0, 0],
  leftFoot: [0.13, 0.32, 0.2],
  leftSole: [36, 8, 0],
  rightFoot: [-0.13, 0.2, -0.34],
  rightSole: [84, -8, 0],
  ...arm("left", -30, 58, 42),
  ...arm("right", 30, 70, 42, -10),
};

/** Arms out for balance, circling as `turn` goes through 360. */
function balancing(turn: number): Partial<Pose> {
  return {
    ...arm("left", -18 - 14 * sin(turn), 62 + 8 * cos(turn - 50), 56 + 9 * cos(turn), -6),
    ...arm("right", 10 + 14 * sin(turn), 68 - 8 * cos(turn - 50), 60 - 9 * cos(turn), -26),
  };
}

const FALLING: Pose = {
  ...LEAPING,
  hips: [4, -4, 0],
  chest: [10, 3, 0],
  head: [12, 0, 0],
  leftFoot: [0.19, 0.22, 0.22],
  leftSole: [26, 10, 0],
  rightFoot: [-0.18, 0.1, -0.16],
  rightSole: [56, -12, 0],
  ...balancing(0),
};

const JUMP_START: Clip = {
  name: "JumpStart",
  seconds: 0.35,
  keysPerSecond: 60,
  pose: keyed(PUSHING_OFF, [
    [0.09, {
      pelvis: [0, 0.02, 0],
      chest: [4, 5, 0],
      head: [-5, 0, 0],
      rightFoot: [-0.11, 0.015, -0.13],
      rightSole: [62, -8, 0],
    }],
    [0.2, { ...arm("right", 46, 78, 30), ...arm("left", -40, 52, 32), leftFoot: [0.12, 0.35, 0.25] }],
    [0.35, LEAPING],
  ]),
};

const FALL_SECONDS = 1;

const FALL: Clip = {
  name: "Fall",
  seconds: FALL_SECONDS,
  keysPerSecond: 30,
  loops: true,
  pose: (seconds) => {
    const turn = 360 * seconds / FALL_SECONDS;
    return {
      ...FALLING,
      hips: plus(FALLING.hips, [0, -3 * sin(turn), 1.5 * cos(turn)]),
      chest: plus(FALLING.chest, [0, 4 * sin(turn), -1.5 * cos(turn)]),
      leftFoot: plus(FALLING.leftFoot, [0, 0.035 * cos(turn), 0.06 * sin(turn)]),
      rightFoot: plus(FALLING.rightFoot, [0, -0.03 * cos(turn), -0.06 * sin(turn)]),
      ...balancing(turn),
    };
  },
};

const { leftFoot, rightFoot, leftSole, rightSole } = STANDING_FEET;

const JUMP_END: Clip = {
  name: "JumpEnd",
  seconds: 0.5,
  keysPerSecond: 60,
  pose: keyed({
    ...FALLING,
    leftFoot: plus(leftFoot, [0, 0.08, 0]),
    rightFoot: plus(rightFoot, [0, 0.07, -0.02]),
    rightSole: [34, -20, 0],
  }, [
    [0.1, { leftFoot, rightFoot, pelvis: [0, -0.07, 0], chest: [13, 0, 0] }],
    [0.14, { leftSole, rightSole }],
    [0.2, { pelvis: [0, -0.25, -0.05], hips: [22, -8, 0] }],
    [0.24, { chest: [32, -4, 0], ...arm("left", 24, 46, 28, 10), ...arm("right", 18, 48, 32) }],
    [0.28, { head: [17, 0, 0] }],
    [0.5, AT_EASE],
  ]),
};

/** From the moment that he meets the ground. His free hand takes some of it. */
const HARD_LANDING: Clip = {
  name: "HardLanding",
  seconds: 0.9,
  keysPerSecond: 60,
  pose: keyed({ ...FALLING, ...STANDING_FEET, pelvis: [0, -0.1, 0], hips: [12, -8, 0], chest: [18, 0, 0] }, [
    [0.17, { pelvis: [0, -0.52, -0.1], rightSole: [38, -24, 0] }],
    [0.21, {
      hips: [42, -14, 0],
      chest: [66, -16, -6],
      ...arm("left", 62, 14, 10),
      ...arm("right", -22, 44, 48, -20),
      palmUp: 20,
    }],
    [0.26, { head: [46, 0, 0] }],
    [0.42, {
      pelvis: [0, -0.5, -0.08],
      hips: [40, -14, 0],
      chest: [60, -14, -5],
      head: [14, 0, 0],
      rightSole: [34, -24, 0],
      ...arm("left", 58, 16, 10),
      ...arm("right", -14, 48, 42, -14),
    }],
    [0.65, { pelvis: [0, -0.17, -0.03], chest: [26, -6, 0], rightSole, ...arm("left", 14, 46, 20, 14) }],
    [0.9, AT_EASE],
  ]),
};

export const JUMPS = [JUMP_START, FALL, JUMP_END, HARD_LANDING];

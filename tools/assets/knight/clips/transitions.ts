// Starts, stops and pivots, made for the default tuning's motor. Feet are keyed on the ground, and not in the root's space.
import { plus, type Vec3 } from "../../../../src/math/expressions.ts";
import { arm, type Clip, foot, keyed, leavingFeet, type Pose } from "../motion/pose.ts";
import { spline } from "../motion/spline.ts";
import { type Side, SIDES, SIGN } from "../skeleton.ts";
import { AT_EASE, STANDING_FEET } from "./stances.ts";

/** In m/s and m/s². */
const RUN = 4.5, SPRINT = 6.5, SPEEDING = 25, BRAKING = 30;

const otherThan = (side: Side): Side => side === "left" ? "right" : "left";
const nameOf = (side: Side): string => side === "left" ? "Left" : "Right";

/** Metres gone, for one who changes speed steadily and then keeps it. */
function distanceAt(seconds: number, from: number, to: number, rate: number): number {
  const changing = Math.min(seconds, Math.abs(to - from) / rate);
  return from * changing + Math.sign(to - from) * rate * changing ** 2 / 2 + to * (seconds - changing);
}

/** He drops and falls forward over the leading foot, drives off it, and ends in the middle of the other's contact. */
function start(): Clip {
  const pose = keyed(AT_EASE, [
    [0.05, { rightFoot: STANDING_FEET.rightFoot, rightSole: [30, -12, 0] }],
    [0.09, { pelvis: [0.02, -0.13, 0.07], hips: [22, -6, 0], chest: [30, -12, 0], head: [12, 0, 0] }],
    [0.11, { leftSole: [0, 8, 0], ...foot("right", [0.15, 0.15, 0.16], 58) }],
    [0.18, { pelvis: [0.02, -0.18, 0.07], hips: [34, 6, 2], chest: [44, -22, 0], head: [16, -2, 0] }],
    [0.21, { ...arm("left", 64, 92, 20, 16), ...arm("right", -52, 66, 26), palmUp: 26 }],
    [0.22, foot("right", [0.1, 0.17, 0.9], 14)],
    [0.235, { leftFoot: STANDING_FEET.leftFoot, leftSole: [58, 6, 0] }],
    [0.27, { pelvis: [0, -0.14, 0.05] }],
    [0.3, { ...foot("right", [0.09, 0, 1.26], 4), ...foot("left", [0.13, 0.25, 0.36], 92) }],
    [0.3, { ...arm("left", 50, 98, 20, 16), ...arm("right", -44, 78, 28) }],
    [0.4, {
      pelvis: [-0.015, -0.16, 0.02],
      hips: [24, 0, -3],
      chest: [34, 0, 2],
      head: [12, 0, 0],
      ...foot("right", [0.09, 0, 1.26], 10),
      ...foot("left", [0.12, 0.25, 1.1], 74),
      ...arm("left", 2, 92, 25, 14),
      ...arm("right", -4, 90, 25, 14),
    }],
  ]);
  return {
    name: "RunStart",
    seconds: 0.4,
    keysPerSecond: 60,
    pose(seconds) {
      const travel = distanceAt(seconds, 0, RUN, SPEEDING);
      return { ...leavingFeet(pose(seconds), travel), travel };
    },
  };
}

/** He sits back behind the braking foot, is carried on over it, and draws it in as he rises. Places are from where he stops. */
function stop(braking: Side): Clip {
  const trailing = otherThan(braking), way = SIGN[braking];
  const distance = distanceAt(1, SPRINT, 0, BRAKING);
  const braced = foot(braking, [0.13, 0, 0.5], 0);
  const behind = plus(STANDING_FEET[`${trailing}Foot`], [0, 0, trailing === "left" ? -0.2 : -0.1]);
  const pose = keyed({
    ...AT_EASE,
    pelvis: [0, -0.07, 0],
    hips: [8, -6 * way, 0],
    chest: [12, 10 * way, 0],
    head: [4, 0, 0],
    palmUp: 26,
    ...foot(braking, [0.1, 0.22, -0.5], 30),
    ...foot(trailing, [0.1, 0.14, -1.1], 64),
    ...arm(braking, -24, 86, 26, 14),
    ...arm(trailing, 22, 96, 22, 14),
  }, [
    [0.13, { ...foot(braking, [0.12, 0.13, 0.42], -16), ...foot(trailing, [0.14, 0.17, -0.62], 66) }],
    [0.17, {
      pelvis: [0, -0.13, -0.03],
      hips: [-8, -20 * way, 0],
      chest: [-9, -4 * way, 0],
      head: [2, 0, 0],
    }],
    [0.2, { ...braced, ...arm(braking, -26, 62, 44), ...arm(trailing, 30, 72, 40) }],
    [0.29, { [`${trailing}Foot`]: behind, [`${trailing}Sole`]: [26, -14 * way, 0] }],
    [0.33, { pelvis: [0.02 * way, -0.25, 0.12], hips: [14, -22 * way, 0] }],
    [0.39, { chest: [27, -12 * way, -3 * way] }],
    [0.43, { head: [14, 0, 0], ...arm(braking, 34, 66, 30, 10), ...arm(trailing, 42, 70, 28, 10) }],
    [0.58, {
      ...braced,
      pelvis: [-0.04 * way, -0.13, 0.04],
      [`${trailing}Sole`]: STANDING_FEET[`${trailing}Sole`],
    }],
    [0.68, {
      chest: [7, -6 * way, 0],
      head: [1, 0, 0],
      ...arm(braking, -9, 34, 20, 18),
      ...arm(trailing, -5, 38, 20, 18),
    }],
    [0.71, foot(braking, [0.16, 0.075, (0.5 + STANDING_FEET[`${braking}Foot`][2]) / 2], 14)],
    [0.74, { pelvis: [-0.06 * way, -0.055, -0.01] }],
    [0.84, {
      [`${braking}Foot`]: STANDING_FEET[`${braking}Foot`],
      [`${braking}Sole`]: STANDING_FEET[`${braking}Sole`],
    }],
    [1, { ...AT_EASE, [`${trailing}Foot`]: behind }],
  ]);
  return {
    name: `RunStop${nameOf(braking)}`,
    seconds: 1,
    keysPerSecond: 30,
    pose(seconds) {
      const travel = distanceAt(seconds, SPRINT, 0, BRAKING);
      return { ...leavingFeet(pose(seconds), travel - distance), travel };
    },
  };
}

/** Degrees that the motor has turned, in a reversal. */
const REVERSAL = spline([[0, 0], [0.06, 11], [0.12, 43], [0.18, 86], [0.24, 129], [0.3, 161], [0.4, 180]]);

/** He throws the outer foot out beyond where he will turn, drops side-on behind it, and drives off it the other way. */
function pivot(inner: Side): Clip {
  const outer = otherThan(inner), way = SIGN[inner];
  const step = (side: Side, [x, y, z]: Vec3, pitch: number, yaw: number): Partial<Pose> => ({
    [`${side}Foot`]: [way * x, y, z],
    [`${side}Sole`]: [pitch, way * yaw, 0],
  });
  /** A turn from the way that he faces, toward the inside. */
  const inward = (pitch: number, yaw: number, roll: number): Vec3 => [pitch, way * yaw, -way * roll];
  const pose = keyed({
    ...AT_EASE,
    pelvis: [0, -0.08, 0],
    hips: [8, 0, 0],
    chest: [10, 0, 0],
    palmUp: 26,
    ...step(outer, [-0.1, 0.2, 0.25], 20, 0),
    ...step(inner, [0.1, 0.16, -0.25], 50, 5),
    ...arm(outer, -10, 86, 28, 14),
    ...arm(inner, 10, 90, 26, 14),
  }, [
    [0.06, { ...step(outer, [-0.06, 0.11, 0.78], -8, 35), ...step(inner, [0.18, 0.13, 0.1], 36, 40) }],
    [0.09, {
      pelvis: [0, -0.17, 0],
      hips: inward(-2, 4, 10),
      chest: inward(0, 0, 12),
      head: inward(4, 24, 2),
    }],
    [0.11, step(outer, [0, 0, 0.93], 0, 62)],
    [0.13, step(inner, [0.22, 0, 0.36], 12, 95)],
    [0.19, {
      pelvis: [0, -0.27, 0],
      hips: inward(18, 0, 16),
      chest: inward(32, 4, 22),
      head: inward(12, 52, 6),
    }],
    [0.19, { ...arm(outer, 44, 76, 44, 10), ...arm(inner, -14, 62, 42) }],
    [0.21, { ...step(outer, [0, 0, 0.93], 4, 80), ...step(inner, [0.22, 0, 0.36], 22, 120) }],
    [0.29, { ...step(outer, [0, 0, 0.93], 54, 140), ...step(inner, [0.02, 0.17, 0], 26, 172) }],
    [0.3, {
      pelvis: [0, -0.21, 0],
      hips: inward(28, -6, 6),
      chest: inward(40, 12, 6),
      head: inward(14, 14, 0),
    }],
    [0.32, { ...arm(outer, 62, 94, 20, 16), ...arm(inner, -50, 70, 28) }],
    [0.38, step(inner, [-0.09, 0, -0.46], 2, 184)],
    [0.45, {
      pelvis: [0, -0.17, 0],
      hips: inward(23, -6, 0),
      chest: inward(32, 6, 0),
      head: [12, 0, 0],
      ...step(outer, [0.1, 0.32, 0.16], 96, 176),
      ...step(inner, [-0.09, 0, -0.46], 4, 184),
      ...arm(outer, 24, 98, 22, 16),
      ...arm(inner, -24, 80, 28),
    }],
  ]);
  return {
    name: `Pivot${nameOf(inner)}`,
    seconds: 0.45,
    keysPerSecond: 60,
    pose(seconds) {
      const travel = distanceAt(seconds, RUN, -RUN, SPEEDING), yaw = way * REVERSAL(seconds);
      const now = leavingFeet(pose(seconds), travel), facing = (turn: Vec3): Vec3 => plus(turn, [0, yaw, 0]);
      return { ...now, travel, hips: facing(now.hips), chest: facing(now.chest), head: facing(now.head) };
    },
  };
}

export const TRANSITIONS = [start(), ...SIDES.map(stop), ...SIDES.map(pivot)];

import {
  after,
  compose,
  FORWARD,
  LEFT,
  minus,
  plus,
  scaled,
  turned,
  undone,
  type Vec3,
} from "../../../../src/math/expressions.ts";
import { degreesAbout, euler } from "../../kit/degrees.ts";
import { arm, type Clip, keyed, leavingFeet, type Pose, type PoseKey } from "../motion/pose.ts";
import { onSide, REST, SHEATHED_BLADE, SOCKETS } from "../skeleton.ts";
import { AT_EASE, ON_GUARD } from "./stances.ts";

/** The right arm with its fist exactly in the back socket, however the chest is turned. */
function atHilt(): Partial<Pose> {
  const hand = after(SOCKETS.back.rotation, undone(SOCKETS.hand.rotation));
  const wrist = minus(plus(REST.upperChest, SOCKETS.back.position), turned(SOCKETS.hand.position, hand));
  return {
    rightHand: onSide("right", minus(wrist, REST.rightUpperArm)),
    rightElbow: [0.8, 0.2, 0.55],
    blade: SHEATHED_BLADE,
    aim: 1,
    bladeCarried: 1,
  };
}

const DRAW: Clip = {
  name: "Draw",
  seconds: 0.8,
  keysPerSecond: 60,
  pose: keyed({ ...AT_EASE, blade: [20, 60, 0], bladeCarried: 1 }, [
    [0.13, { rightHand: [0.2, -0.17, 0.25], rightElbow: [0.4, -0.9, -0.2], blade: [25, 120, 10], aim: 0.3 }],
    [0.23, { rightHand: [0.19, 0.17, 0.06], rightElbow: [0.7, -0.3, 0.6], blade: [30, 215, 50], aim: 0.9 }],
    [0.33, {
      ...atHilt(),
      chest: [4, -16, -5],
      head: [6, 6, -6],
      pelvis: [0.008, -0.03, 0],
      ...arm("left", 6, 44, 19, 26),
    }],
    [0.37, atHilt()],
    [0.47, {
      rightHand: [0.13, 0.36, 0],
      rightElbow: [0.7, -0.1, 0.7],
      blade: [28, 190, 30],
      chest: [0, -19, -6],
    }],
    [0.56, { rightHand: [0.25, 0.15, 0.32], rightElbow: [0.6, -0.75, 0.2], blade: [30, 100, -6] }],
    [0.67, {
      rightHand: [0.27, -0.28, 0.25],
      blade: [44, 36, -26],
      bladeCarried: 0,
      chest: [12, -11, 1],
      pelvis: [-0.005, -0.085, 0],
    }],
    [0.8, ON_GUARD],
  ]),
};

const SLASH_SECONDS = 0.7;
const LUNGE = 0.5;

/** The front foot steps into the cut and the back foot follows. These feet are on the ground, not the root. */
const FOOTWORK: PoseKey[] = [
  [0.07, { leftFoot: ON_GUARD.leftFoot, leftSole: ON_GUARD.leftSole, travel: 0 }],
  [0.13, { pelvis: [-0.03, -0.07, -0.02], rightSole: ON_GUARD.rightSole }],
  [0.18, { leftFoot: plus(ON_GUARD.leftFoot, [0, 0.09, 0.25]), leftSole: [-8, 9, 0] }],
  [0.27, { leftFoot: plus(ON_GUARD.leftFoot, [0, 0, LUNGE]), leftSole: ON_GUARD.leftSole, travel: 0.29 }],
  [0.35, { pelvis: [0.02, -0.18, 0.02] }],
  [0.41, { rightFoot: ON_GUARD.rightFoot, rightSole: [42, -16, 0], travel: 0.39 }],
  [0.51, { rightFoot: plus(ON_GUARD.rightFoot, [0.02, 0.07, 0.24]) }],
  [0.62, {
    rightFoot: plus(ON_GUARD.rightFoot, [0, 0, LUNGE]),
    rightSole: ON_GUARD.rightSole,
    travel: LUNGE,
  }],
];

/** A moment in a cut: the chest's turn, the arm's and the blade's angles in the plane of the cut, and the arm's reach. */
type Moment = readonly [seconds: number, chest: Vec3, arm: number, blade: number, reach: number, elbow: Vec3];

/** A cut in a plane whose top is `tilt` degrees to his right. A longer wind-up puts off his step by `delay`. */
export function slash(name: string, tilt: number, moments: Moment[], rest: PoseKey[], delay = 0): Clip {
  const cut = moments.map(([seconds, chest, armAngle, bladeAngle, reach, rightElbow]): PoseKey => {
    const along = turned(
      FORWARD,
      compose(undone(euler(chest)), degreesAbout(FORWARD, tilt), degreesAbout(LEFT, -armAngle)),
    );
    return [seconds, {
      chest,
      rightHand: onSide("right", scaled(along, reach)),
      rightElbow,
      blade: [tilt, bladeAngle, 0],
    }];
  });
  const { leftFoot: _left, rightFoot: _right, travel: _travel, ...guard } = ON_GUARD;
  const footwork = FOOTWORK.map(([seconds, pose]): PoseKey => [seconds + delay, pose]);
  const motion = keyed(ON_GUARD, [...footwork, ...cut, ...rest, [SLASH_SECONDS + delay, guard]]);
  const pose = (seconds: number): Pose => leavingFeet(motion(seconds), motion(seconds).travel);
  return { name, seconds: SLASH_SECONDS + delay, keysPerSecond: 60, pose };
}

const FOREHAND = slash("Slash", 56, [
  [0.15, [-2, -58, -5], 108, 174, 0.38, [0.1, -0.9, 0.4]],
  [0.21, [5, -40, -3], 70, 140, 0.45, [0, -0.9, 0.3]],
  [0.27, [14, 0, 0], 2, 48, 0.52, [-0.1, -1, -0.1]],
  [0.33, [21, 36, 4], -54, -38, 0.535, [-0.1, -1, 0]],
  [0.42, [23, 52, 5], -82, -76, 0.52, [0.1, -1, 0]],
], [
  [0.13, { hips: [4, -26, 0], head: [2, -12, 0], ...arm("left", 52, 50, 34, 6) }],
  [0.36, { hips: [14, 12, 0], head: [9, 12, 0], ...arm("left", -42, 62, 38, 10) }],
  [0.56, { blade: [42, -4, -20], rightHand: [0.1, -0.27, 0.37] }],
]);

const BACKHAND = slash("Slash2", -62, [
  [0.15, [6, 50, 4], 78, 152, 0.44, [0.8, -0.5, 0.3]],
  [0.21, [9, 34, 2], 52, 126, 0.45, [0.9, -0.4, 0.2]],
  [0.27, [14, -2, 0], 0, 50, 0.5, [0.9, -0.4, -0.1]],
  [0.33, [17, -36, -3], -66, -36, 0.53, [0.5, -0.3, -0.7]],
  [0.42, [17, -54, -4], -108, -88, 0.52, [0.3, -0.3, -0.9]],
], [
  [0.07, { rightHand: [0.1, -0.17, 0.39] }],
  [0.13, { hips: [6, 8, 0], head: [4, 12, 0], ...arm("left", -26, 66, 30, 14) }],
  [0.36, { hips: [13, -28, 0], head: [8, -14, 0], ...arm("left", 6, 50, 58, 10) }],
  [0.56, { blade: [-30, -18, 10] }],
]);

export const SWORDPLAY = [DRAW, FOREHAND, BACKHAND];

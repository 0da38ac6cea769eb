import {
  about,
  add,
  compose,
  euler,
  invert,
  rotate,
  scale,
  subtract,
  type Vec3,
  X,
  Z,
} from "../../kit/math.ts";
import { arm, type Clip, keyed, type Pose, type PoseKey } from "../motion/pose.ts";
import { onSide, REST, SHEATHED_BLADE, SOCKETS } from "../skeleton.ts";
import { AT_EASE, ON_GUARD } from "./stances.ts";

/** The right arm with its fist exactly in the back socket, however the chest is turned. */
function atHilt(): Partial<Pose> {
  const hand = compose(SOCKETS.back.rotation, invert(SOCKETS.hand.rotation));
  const wrist = subtract(add(REST.upperChest, SOCKETS.back.position), rotate(hand, SOCKETS.hand.position));
  return {
    rightHand: onSide("right", subtract(wrist, REST.rightUpperArm)),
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
    [0.56, { rightHand: [0.19, 0.17, 0.34], rightElbow: [0.6, -0.75, 0.2], blade: [24, 98, 0] }],
    [0.67, {
      rightHand: [0.17, -0.29, 0.3],
      blade: [17, 27, 0],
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
  [0.18, { leftFoot: add(ON_GUARD.leftFoot, [0, 0.09, 0.25]), leftSole: [-8, 9, 0] }],
  [0.27, { leftFoot: add(ON_GUARD.leftFoot, [0, 0, LUNGE]), leftSole: ON_GUARD.leftSole, travel: 0.29 }],
  [0.35, { pelvis: [0.02, -0.18, 0.02] }],
  [0.41, { rightFoot: ON_GUARD.rightFoot, rightSole: [42, -16, 0], travel: 0.39 }],
  [0.51, { rightFoot: add(ON_GUARD.rightFoot, [0.02, 0.07, 0.24]) }],
  [0.62, { rightFoot: add(ON_GUARD.rightFoot, [0, 0, LUNGE]), rightSole: ON_GUARD.rightSole, travel: LUNGE }],
];

/** A moment in a cut: the chest's turn, the arm's and the blade's angles in the plane of the cut, and the arm's reach. */
type Moment = readonly [seconds: number, chest: Vec3, arm: number, blade: number, reach: number, elbow: Vec3];

/** A cut in a plane whose top is `tilt` degrees to his right. */
function slash(name: string, tilt: number, moments: Moment[], rest: PoseKey[]): Clip {
  const cut = moments.map(([seconds, chest, armAngle, bladeAngle, reach, rightElbow]): PoseKey => {
    const along = rotate(compose(invert(euler(chest)), about(Z, tilt), about(X, -armAngle)), Z);
    return [seconds, {
      chest,
      rightHand: onSide("right", scale(along, reach)),
      rightElbow,
      blade: [tilt, bladeAngle, 0],
    }];
  });
  const { leftFoot: _left, rightFoot: _right, travel: _travel, ...guard } = ON_GUARD;
  const motion = keyed(ON_GUARD, [...FOOTWORK, ...cut, ...rest, [SLASH_SECONDS, guard]]);
  const pose = (seconds: number): Pose => {
    const moving = motion(seconds);
    const behind: Vec3 = [0, 0, -moving.travel];
    return { ...moving, leftFoot: add(moving.leftFoot, behind), rightFoot: add(moving.rightFoot, behind) };
  };
  return { name, seconds: SLASH_SECONDS, keysPerSecond: 60, pose };
}

const FOREHAND = slash("Slash", 62, [
  [0.15, [0, -54, -4], 102, 168, 0.37, [0.6, -0.8, -0.1]],
  [0.21, [6, -36, -2], 66, 138, 0.43, [0.4, -0.9, -0.1]],
  [0.27, [14, 2, 0], 4, 44, 0.52, [0.2, -1, -0.1]],
  [0.33, [20, 34, 3], -52, -48, 0.53, [0.4, -0.9, 0]],
  [0.42, [21, 46, 4], -76, -92, 0.5, [0.5, -0.8, 0.2]],
], [
  [0.13, { hips: [4, -24, 0], head: [2, -10, 0], ...arm("left", 48, 56, 24, 30) }],
  [0.36, { hips: [14, 10, 0], head: [9, 10, 0], ...arm("left", -36, 62, 34, 10) }],
  [0.56, { blade: [40, -8, 0], rightHand: [0.03, -0.3, 0.34] }],
]);

const BACKHAND = slash("Slash2", -64, [
  [0.15, [6, 40, 4], 84, 160, 0.37, [0.5, -0.5, 0.7]],
  [0.21, [9, 28, 2], 58, 132, 0.4, [0.8, -0.5, 0.4]],
  [0.27, [14, -4, 0], 2, 46, 0.5, [0.9, -0.4, -0.1]],
  [0.33, [17, -36, -3], -64, -46, 0.53, [0.5, -0.3, -0.7]],
  [0.42, [17, -50, -4], -102, -98, 0.52, [0.3, -0.3, -0.9]],
], [
  [0.13, { hips: [6, 4, 0], head: [4, 8, 0], ...arm("left", -22, 66, 28, 14) }],
  [0.36, { hips: [13, -26, 0], head: [8, -12, 0], ...arm("left", 10, 50, 56, 10) }],
  [0.56, { blade: [-36, -14, 0] }],
]);

export const SWORDPLAY = [DRAW, FOREHAND, BACKHAND];

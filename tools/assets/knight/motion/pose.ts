// What a clip controls. Lengths are metres and angles are degrees. Turns are [pitch, yaw, roll] in the root's space:
// a positive pitch bows forward (or lifts a heel), yaw turns to his left, and roll tips to his right.
import { vec3 } from "gl-matrix";
import {
  after,
  compose,
  FORWARD,
  LEFT,
  plus,
  scaled,
  turned,
  UP,
  type Vec3,
} from "../../../../src/math/expressions.ts";
import { degreesAbout } from "../../kit/degrees.ts";
import { onSide, restOffset, type Side, SIGN } from "../skeleton.ts";
import { spline } from "./spline.ts";

/** Each of these is a control twice: `leftFoot` and `rightFoot`, and so on. */
interface Limbs {
  /** The point of the sole under the ball of the foot, in the root's space. */
  Foot: Vec3;
  /** The foot's turn, about its ball. */
  Sole: Vec3;
  /** From the shoulder to the wrist, in the chest's space, with +X outward on either side. */
  Hand: Vec3;
  /** Which way the elbow points, in the same space. */
  Elbow: Vec3;
}

export type Pose = { [Name in keyof Limbs as `${Side}${Name}`]: Vec3 } & {
  /** How far forward the root has gone. */
  travel: number;
  /** From where the hips are at rest. */
  pelvis: Vec3;
  hips: Vec3;
  chest: Vec3;
  head: Vec3;
  /** Pitches the finished pose about the hips, for a somersault. */
  tumble: number;
  /** How far the relaxed right hand is rolled palm up, which swings a held blade outward. */
  palmUp: number;
  /** The angles of `bladeRotation`. */
  blade: Vec3;
  /** From 0, where the right wrist is relaxed, to 1, where it holds `blade`. */
  aim: number;
  /** From 0, where `blade` is in the root's space, to 1, where it is in the chest's. */
  bladeCarried: number;
};

export interface Clip {
  name: string;
  seconds: number;
  keysPerSecond: 15 | 30 | 60 | 120;
  loops?: boolean;
  /** It is never slow enough for coarser rotations to show. */
  isViolent?: boolean;
  pose: (seconds: number) => Pose;
}

/** Degrees that a foot points away from the other. */
export const TOE_OUT = 5;

/** The hand and elbow of an arm swung forward from hanging, bent, spread from his side, and turned inward. */
export function arm(side: Side, swing: number, bend: number, spread: number, inward = 0): Partial<Pose> {
  const upper = compose(degreesAbout(LEFT, -swing), degreesAbout(FORWARD, spread), degreesAbout(UP, -inward));
  const bone = (joint: string): Vec3 => scaled(UP, -vec3.length(restOffset(joint)));
  return {
    [`${side}Hand`]: turned(
      plus(bone("leftLowerArm"), turned(bone("leftHand"), degreesAbout(LEFT, -bend))),
      upper,
    ),
    [`${side}Elbow`]: turned([0, 0, -1], after(upper, degreesAbout(LEFT, -bend / 2))),
  };
}

/** A foot at a point whose X is outward on either side, with its heel raised by `pitch`. */
export function foot(side: Side, at: Vec3, pitch: number): Partial<Pose> {
  return { [`${side}Foot`]: onSide(side, at), [`${side}Sole`]: [pitch, SIGN[side] * TOE_OUT, 0] };
}

/** For feet that were keyed on the ground: leaves them `distance` further back in the root's space. */
export function leavingFeet(pose: Pose, distance: number): Pose {
  const behind: Vec3 = [0, 0, -distance];
  return { ...pose, leftFoot: plus(pose.leftFoot, behind), rightFoot: plus(pose.rightFoot, behind) };
}

export type PoseKey = readonly [seconds: number, controls: Partial<Pose>];

/** Motion from a pose through some keys. Each control follows its own curve, through the keys that name it. */
export function keyed(start: Pose, keys: readonly PoseKey[]): (seconds: number) => Pose {
  const all = [[0, start] as const, ...keys].sort(([a], [b]) => a - b);
  const curves = (Object.keys(start) as (keyof Pose)[]).map((control) => {
    const named = all.filter(([, pose]) => control in pose);
    const components = [start[control]].flat().map((_, axis) =>
      spline(named.map(([seconds, pose]) => [seconds, [pose[control]!].flat()[axis]]))
    );
    return { control, components };
  });
  return (seconds) =>
    Object.fromEntries(curves.map(({ control, components }) => {
      const values = components.map((curve) => curve(seconds));
      return [control, values.length === 1 ? values[0] : values];
    })) as unknown as Pose;
}

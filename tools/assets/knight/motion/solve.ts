// Turns a pose's controls into joint transforms, by IK.
import { vec3 } from "gl-matrix";
import {
  after,
  compose,
  cross,
  FORWARD,
  LEFT,
  minus,
  mixed,
  NO_TURN,
  plus,
  type Quat,
  slerp,
  smoothstep,
  turned,
  turnToAxes,
  undone,
  unit,
  UP,
  type Vec3,
} from "../../../../src/math/expressions.ts";
import { clamp } from "../../../../src/math/scalars.ts";
import { degreesAbout, euler } from "../../kit/degrees.ts";
import {
  bladeRotation,
  onSide,
  PARENT,
  REST,
  restOffset,
  type Side,
  SIDES,
  SIGN,
  SOCKETS,
  type Transform,
} from "../skeleton.ts";
import { RADIANS } from "../../../../src/math/angles.ts";
import { vector } from "../../../../src/math/frame_vectors.ts";
import { createTwoBones, solveTwoBones } from "../../../../src/math/two_bones.ts";
import type { Pose } from "./pose.ts";

/** Joints by name, in the root's space. */
export type Figure = Record<string, Transform>;

/** The most of its length that a limb reaches, so that it never locks straight. */
const FULL_REACH = 0.992;
const MOST_TOE_BEND = 60;
/** The height, in metres, by which a lifted foot's toes have straightened. */
const TOE_RELEASE = 0.3;
/** The shares of the upper arm's swing that the shoulder plate follows, and of the wrist's twist that the forearm does. */
const PAULDRON_SHARE = 0.52;
const FOREARM_SHARE = 0.5;

/** Where a point that is `offset` from a joint at rest is now. */
export function carried({ position, rotation }: Transform, offset: Vec3): Vec3 {
  return plus(position, turned(offset, rotation));
}

const jointPosition = (figure: Figure, joint: string): Vec3 =>
  carried(figure[PARENT[joint]!], restOffset(joint));

/** Poses a joint whose parent is already posed. */
export function turnJoint(figure: Figure, joint: string, rotation: Quat): void {
  figure[joint] = { position: jointPosition(figure, joint), rotation };
}

/** Takes a limb to `target`. The middle joint juts toward `pole`, as it juts toward `restPole` at rest. */
function reach(
  figure: Figure,
  [upper, lower, end]: string[],
  target: Vec3,
  pole: Vec3,
  restPole: Vec3,
): void {
  const [first, second] = [vec3.length(restOffset(lower)), vec3.length(restOffset(end))];
  const toTarget = minus(target, jointPosition(figure, upper));
  const hinge = unit(cross(toTarget, pole));
  const { joint, tip } = solveTwoBones(createTwoBones(), {
    upperLength: first,
    lowerLength: second,
    target: vector(...toTarget),
    pole: vector(...pole),
    shortest: 0,
    longest: FULL_REACH * (first + second),
  });
  const pointing = (child: string, bone: Vec3): Quat =>
    after(turnToAxes(hinge, bone), undone(turnToAxes(cross(restOffset(child), restPole), restOffset(child))));
  turnJoint(figure, upper, pointing(lower, [joint[0], joint[1], joint[2]]));
  turnJoint(figure, lower, pointing(end, minus(tip, joint)));
}

function solveLeg(figure: Figure, pose: Pose, side: Side): void {
  const [ball, angles] = [pose[`${side}Foot`], pose[`${side}Sole`]];
  const sole = euler(angles);
  const ankle = minus(plus(ball, [0, REST.leftToes[1], 0]), turned(restOffset(`${side}Toes`), sole));
  // Choosing the knee's axis, and not where it points, keeps it steady from a deep tuck to a trailing leg.
  const kneeAxis = turned(LEFT, degreesAbout(UP, 0.75 * angles[1] + 0.25 * pose.hips[1]));
  const pole = cross(minus(ankle, jointPosition(figure, `${side}UpperLeg`)), kneeAxis);
  reach(figure, [`${side}UpperLeg`, `${side}LowerLeg`, `${side}Foot`], ankle, pole, FORWARD);
  turnJoint(figure, `${side}Foot`, sole);
  const toeBend = clamp(angles[0], 0, MOST_TOE_BEND) * smoothstep(TOE_RELEASE, 0, ball[1]);
  turnJoint(figure, `${side}Toes`, after(sole, degreesAbout(LEFT, -toeBend)));
}

/** The degrees of a rotation that are about X, along an arm at rest. */
function twistOf([x, , , w]: Quat): number {
  return 2 * Math.atan(x / w) / RADIANS;
}

function solveArm(figure: Figure, pose: Pose, side: Side): void {
  const chest = figure.upperChest.rotation;
  const hand = pose[`${side}Hand`];
  // The collarbone rises with a raised hand and follows it forward and back.
  const [shrug, protraction] = [20 * smoothstep(-0.35, 0.4, hand[1]) - 4, 28 * hand[2]];
  const collar = after(chest, euler([0, -SIGN[side] * protraction, SIGN[side] * shrug]));
  turnJoint(figure, `${side}Shoulder`, collar);

  const wrist = carried(
    figure.upperChest,
    plus(minus(REST[`${side}UpperArm`], REST.upperChest), onSide(side, hand)),
  );
  const pole = turned(onSide(side, pose[`${side}Elbow`]), chest);
  reach(figure, [`${side}UpperArm`, `${side}LowerArm`, `${side}Hand`], wrist, pole, [0, 0, -1]);

  const forearm = figure[`${side}LowerArm`];
  const grip = compose(
    slerp(NO_TURN, chest, pose.bladeCarried),
    bladeRotation(pose.blade),
    undone(SOCKETS.hand.rotation),
  );
  const wristTurn = side === "right"
    ? slerp(degreesAbout(LEFT, -pose.palmUp), after(undone(forearm.rotation), grip), pose.aim)
    : NO_TURN;
  turnJoint(figure, `${side}Hand`, after(forearm.rotation, wristTurn));
  forearm.rotation = after(
    forearm.rotation,
    degreesAbout(restOffset(`${side}Hand`), SIGN[side] * FOREARM_SHARE * twistOf(wristTurn)),
  );

  const upperArm = after(undone(collar), figure[`${side}UpperArm`].rotation);
  turnJoint(figure, `${side}Pauldron`, after(collar, slerp(NO_TURN, upperArm, PAULDRON_SHARE)));
}

/** Every joint but the cloth's and the plume's, which depend on how he has been moving. */
export function solve(pose: Pose): Figure {
  const hips = { position: plus(REST.hips, pose.pelvis), rotation: euler(pose.hips) };
  const figure: Figure = { hips };
  turnJoint(figure, "spine", euler(mixed(pose.hips, pose.chest, 0.35)));
  turnJoint(figure, "chest", euler(mixed(pose.hips, pose.chest, 0.72)));
  turnJoint(figure, "upperChest", euler(pose.chest));
  turnJoint(figure, "neck", euler(mixed(pose.chest, pose.head, 0.45)));
  turnJoint(figure, "head", euler(pose.head));
  for (const side of SIDES) {
    solveLeg(figure, pose, side);
    solveArm(figure, pose, side);
  }
  const tumble = { position: hips.position, rotation: degreesAbout(LEFT, pose.tumble) };
  return Object.fromEntries(
    Object.entries(figure).map(([joint, { position, rotation }]) => [joint, {
      position: carried(tumble, minus(position, hips.position)),
      rotation: after(tumble.rotation, rotation),
    }]),
  );
}

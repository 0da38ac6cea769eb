// Turns a pose's controls into joint transforms, by IK.
import {
  about,
  add,
  clamp,
  compose,
  cross,
  euler,
  IDENTITY,
  invert,
  length,
  mix,
  normalize,
  orient,
  type Quat,
  radians,
  rotate,
  scale,
  slerp,
  smoothstep,
  subtract,
  type Vec3,
  X,
  Y,
  Z,
} from "../../kit/math.ts";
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
  return add(position, rotate(rotation, offset));
}

const jointPosition = (figure: Figure, joint: string): Vec3 =>
  carried(figure[PARENT[joint]!], restOffset(joint));

/** Poses a joint whose parent is already posed. */
export function turnJoint(figure: Figure, joint: string, rotation: Quat): void {
  figure[joint] = { position: jointPosition(figure, joint), rotation };
}

/** Two-bone IK. The middle joint juts toward `pole`, as it juts toward `restPole` at rest. */
function reach(
  figure: Figure,
  [upper, lower, end]: string[],
  target: Vec3,
  pole: Vec3,
  restPole: Vec3,
): void {
  const [first, second] = [length(restOffset(lower)), length(restOffset(end))];
  const toTarget = subtract(target, jointPosition(figure, upper));
  const span = Math.min(length(toTarget), FULL_REACH * (first + second));
  const direction = normalize(toTarget);
  const hinge = normalize(cross(direction, pole));
  const along = (span * span + first * first - second * second) / (2 * span);
  const middle = add(
    scale(direction, along),
    scale(cross(hinge, direction), Math.sqrt(first * first - along * along)),
  );
  const pointing = (child: string, bone: Vec3): Quat =>
    compose(orient(bone, hinge), invert(orient(restOffset(child), cross(restOffset(child), restPole))));
  turnJoint(figure, upper, pointing(lower, middle));
  turnJoint(figure, lower, pointing(end, subtract(scale(direction, span), middle)));
}

function solveLeg(figure: Figure, pose: Pose, side: Side): void {
  const [ball, angles] = [pose[`${side}Foot`], pose[`${side}Sole`]];
  const sole = euler(angles);
  const ankle = subtract(add(ball, [0, REST.leftToes[1], 0]), rotate(sole, restOffset(`${side}Toes`)));
  // Choosing the knee's axis, and not where it points, keeps it steady from a deep tuck to a trailing leg.
  const kneeAxis = rotate(about(Y, 0.75 * angles[1] + 0.25 * pose.hips[1]), X);
  const pole = cross(subtract(ankle, jointPosition(figure, `${side}UpperLeg`)), kneeAxis);
  reach(figure, [`${side}UpperLeg`, `${side}LowerLeg`, `${side}Foot`], ankle, pole, Z);
  turnJoint(figure, `${side}Foot`, sole);
  const toeBend = clamp(angles[0], 0, MOST_TOE_BEND) * smoothstep(TOE_RELEASE, 0, ball[1]);
  turnJoint(figure, `${side}Toes`, compose(sole, about(X, -toeBend)));
}

/** The degrees of a rotation that are about X, along an arm at rest. */
function twistOf([x, , , w]: Quat): number {
  return 2 * Math.atan(x / w) / radians(1);
}

function solveArm(figure: Figure, pose: Pose, side: Side): void {
  const chest = figure.upperChest.rotation;
  const hand = pose[`${side}Hand`];
  // The collarbone rises with a raised hand and follows it forward and back.
  const [shrug, protraction] = [20 * smoothstep(-0.35, 0.4, hand[1]) - 4, 28 * hand[2]];
  const collar = compose(chest, euler([0, -SIGN[side] * protraction, SIGN[side] * shrug]));
  turnJoint(figure, `${side}Shoulder`, collar);

  const wrist = carried(
    figure.upperChest,
    add(subtract(REST[`${side}UpperArm`], REST.upperChest), onSide(side, hand)),
  );
  const pole = rotate(chest, onSide(side, pose[`${side}Elbow`]));
  reach(figure, [`${side}UpperArm`, `${side}LowerArm`, `${side}Hand`], wrist, pole, [0, 0, -1]);

  const forearm = figure[`${side}LowerArm`];
  const grip = compose(
    slerp(IDENTITY, chest, pose.bladeCarried),
    bladeRotation(pose.blade),
    invert(SOCKETS.hand.rotation),
  );
  const wristTurn = side === "right"
    ? slerp(about(X, -pose.palmUp), compose(invert(forearm.rotation), grip), pose.aim)
    : IDENTITY;
  turnJoint(figure, `${side}Hand`, compose(forearm.rotation, wristTurn));
  forearm.rotation = compose(
    forearm.rotation,
    about(restOffset(`${side}Hand`), SIGN[side] * FOREARM_SHARE * twistOf(wristTurn)),
  );

  const upperArm = compose(invert(collar), figure[`${side}UpperArm`].rotation);
  turnJoint(figure, `${side}Pauldron`, compose(collar, slerp(IDENTITY, upperArm, PAULDRON_SHARE)));
}

/** Every joint but the cloth's and the plume's, which depend on how he has been moving. */
export function solve(pose: Pose): Figure {
  const hips = { position: add(REST.hips, pose.pelvis), rotation: euler(pose.hips) };
  const figure: Figure = { hips };
  turnJoint(figure, "spine", euler(mix(pose.hips, pose.chest, 0.35)));
  turnJoint(figure, "chest", euler(mix(pose.hips, pose.chest, 0.72)));
  turnJoint(figure, "upperChest", euler(pose.chest));
  turnJoint(figure, "neck", euler(mix(pose.chest, pose.head, 0.45)));
  turnJoint(figure, "head", euler(pose.head));
  for (const side of SIDES) {
    solveLeg(figure, pose, side);
    solveArm(figure, pose, side);
  }
  const tumble = { position: hips.position, rotation: about(X, pose.tumble) };
  return Object.fromEntries(
    Object.entries(figure).map(([joint, { position, rotation }]) => [joint, {
      position: carried(tumble, subtract(position, hips.position)),
      rotation: compose(tumble.rotation, rotation),
    }]),
  );
}

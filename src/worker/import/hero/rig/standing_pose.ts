// A pose to retarget from, for a skeleton with no skin. Some rest in a T. Others rest in a frame of their clip, or
// with each bone along one axis, and only their motion shows how they stand.
import { mat4, quat, vec3 } from "gl-matrix";
import { RADIANS } from "../../../../math/angles.ts";
import {
  about,
  across,
  after,
  FORWARD,
  LEFT,
  mean,
  minus,
  NO_TURN,
  plus,
  scaled,
  snapToAxis,
  turnBetween,
  turnOf,
  turnToAxes,
  undone,
  unit,
  UP,
} from "../../../../math/expressions.ts";
import type { Humanoid } from "../../../../protocol/hero.ts";
import type { Model } from "../../../model/model.ts";
import { between, bodyAxes } from "../humanoid/bones.ts";
import { findHumanoid } from "../humanoid/find_humanoid.ts";
import { SIDES } from "../names.ts";
import { figureOf } from "./figure.ts";
import { Pose, type Transform } from "./pose.ts";
import { Tree } from "./tree.ts";

/** The most that a standing body's legs and spine lean from its axis. */
const MAX_LEAN = 35 * RADIANS;
/** How far a joint may be from the mirror image of its twin, as a share of the way from knee to shoulder. */
const MAX_ASYMMETRY = 0.15;
/** The share of the frames, those in which its ankle is lowest, in which a foot is taken to be flat. */
const PLANTED = 0.2;
/** How many frames are searched for a humanoid, if the zero pose is not one. */
const MAX_SEARCHES = 8;

export interface StandingPose {
  /** In the file's axes. */
  locals: readonly Transform[];
  /** From the file's axes to those with +Y up. */
  upright: quat;
}

export interface StandingOptions {
  /** The rest pose is believed if it leans less than this. */
  maxLean?: number;
  /** The clips were made to face along the file's Z, and were not captured facing any way. */
  isAligned?: boolean;
}

/** `zero` is the skeleton at rest, and `frames` are some of its poses. */
export function standingPose(
  zero: Tree,
  frames: Transform[][],
  { maxLean = MAX_LEAN, isAligned = false }: StandingOptions = {},
): StandingPose {
  const poses = frames.map((locals) => new Pose(zero, locals));
  const zeroPose = new Pose(zero);
  const atZero = humanoidIn(zeroPose);
  const isSound = atZero !== null && isStanding(zeroPose, atZero, maxLean);
  const humanoid = isSound ? atZero : firstHumanoid([meanPose(poses), ...spread(poses)]);
  if (!humanoid) return { locals: zero.nodes, upright: NO_TURN };

  // Blender writes +Z up. A body that only lies that way still stands along +Y at zero.
  const bodyUp = unit(mean(poses.map((pose) => axesOf(pose, humanoid).up)));
  const isZUp = vec3.angle(bodyUp, FORWARD) < MAX_LEAN &&
    !(isSound && vec3.angle(axesOf(zeroPose, humanoid).up, UP) < MAX_LEAN);
  const up = isZUp ? FORWARD : UP;
  const pose = isSound ? zeroPose : poseFromMotion(poses, humanoid, up);
  const { left } = axesOf(isAligned && isSound ? zeroPose : poses[0], humanoid);
  standLike(pose, poses, humanoid, up, isAligned && !isSound ? scaled(LEFT, Math.sign(left[0]) || 1) : left);
  return { locals: pose.locals, upright: turnBetween(up, UP) };
}

function spread(poses: Pose[]): Pose[] {
  return poses.filter((_, index) => index % Math.ceil(poses.length / MAX_SEARCHES) === 0);
}

function firstHumanoid(poses: Pose[]): Humanoid | null {
  return poses.reduce<Humanoid | null>((found, pose) => found ?? humanoidIn(pose), null);
}

function humanoidIn({ tree, locals }: Pose): Humanoid | null {
  const model: Model = {
    file: "",
    nodes: tree.nodes.map((node, index) => ({
      ...node,
      translation: [...locals[index].translation],
      rotation: [...locals[index].rotation],
    })),
    sceneRoots: tree.order.filter((node) => tree.parent(node) < 0),
    palette: { nodes: new Uint32Array(), inverseBinds: new Float32Array(), reaches: new Float32Array() },
    skins: [],
    clips: [],
    appearance: { geometries: [], materials: [], images: [], parts: [] },
    declaredHumanoid: null,
    warnings: [],
  };
  const humanoid = findHumanoid(figureOf(model), {});
  return humanoid && SIDES.every((side) => `${side}Foot` in humanoid) ? humanoid : null;
}

function axesOf(pose: Pose, humanoid: Humanoid): { up: vec3; left: vec3 } {
  return bodyAxes(humanoid, (node) => pose.position(node));
}

/** Whether the two sides mirror each other, with the legs below the spine. */
function isStanding(pose: Pose, humanoid: Humanoid, maxLean: number): boolean {
  const { up, left } = axesOf(pose, humanoid);
  const centre = (part: string): vec3 => between(humanoid, part, (node) => pose.position(node));
  const size = vec3.distance(centre("UpperArm"), centre("LowerLeg"));
  const isMirrored = (part: string): boolean => {
    const span = minus(pose.position(humanoid[`left${part}`]), pose.position(humanoid[`right${part}`]));
    const offCentre = vec3.dot(minus(centre(part), centre("UpperLeg")), left);
    return vec3.dot(span, left) > 0 &&
      vec3.length(across(span, left)) + Math.abs(offCentre) < MAX_ASYMMETRY * size;
  };
  const rises = (from: string, to: string): boolean =>
    vec3.angle(minus(centre(to), centre(from)), snapToAxis(up, MAX_LEAN)) < maxLean;
  return ["UpperArm", "LowerArm", "UpperLeg", "Foot"].every(isMirrored) &&
    rises("Foot", "UpperLeg") && rises("UpperLeg", "UpperArm");
}

function meanTurn(turns: quat[]): quat {
  const total: quat = [0, 0, 0, 0];
  for (const turn of turns) quat.add(total, total, quat.scale([], turn, quat.dot(turn, total) < 0 ? -1 : 1));
  return quat.normalize(total, total);
}

function meanPose(poses: Pose[]): Pose {
  return new Pose(
    poses[0].tree,
    poses[0].locals.map(({ translation, scale }, node) => ({
      translation,
      rotation: meanTurn(poses.map(({ locals }) => locals[node].rotation)),
      scale,
    })),
  );
}

/** The turn that takes +Y to `up`, and +X to the way that a body's left side points. */
function headingOf(pose: Pose, humanoid: Humanoid, up: vec3): quat {
  return turnToAxes(axesOf(pose, humanoid).left, up);
}

/** The mean pose, facing +Z with +Y up, with its trunk made upright, its limbs straight and its feet flat. */
function poseFromMotion(poses: Pose[], humanoid: Humanoid, up: vec3): Pose {
  const pose = meanPose(poses);
  const at = (bone: string): vec3 => pose.position(humanoid[bone]);
  /** Turns `bone` so that `along` points `wanted`, and `side` as near to `wantedSide` as it can. */
  const aim = (bone: string, along: vec3, wanted: vec3, side: vec3, wantedSide: vec3): void =>
    pose.turn(humanoid[bone], after(turnToAxes(wantedSide, wanted), undone(turnToAxes(side, along))));
  /** Turns `bone` as it is, on average, in the frames `among`, whichever way the body faces in each. */
  const orientAs = (bone: string, among: Pose[]): void => {
    const turns = among.map((frame) =>
      after(undone(headingOf(frame, humanoid, up)), turnOf(frame.global(humanoid[bone])))
    );
    pose.orient(humanoid[bone], mat4.fromQuat([], meanTurn(turns)));
  };

  const centre = (part: string): vec3 => between(humanoid, part, (node) => pose.position(node));
  const top = pose.tree.commonAncestor([humanoid.hips, humanoid.leftUpperLeg, humanoid.leftUpperArm]);
  // Rigs agree that the head is above the thighs, and differ by several degrees on the shoulders.
  const crown = "head" in humanoid ? at("head") : centre("UpperArm");
  const trunk = turnToAxes(axesOf(pose, humanoid).left, minus(crown, centre("UpperLeg")));
  pose.turn(top, undone(trunk));
  // People hold their heads level while they are upright, whatever their trunks do.
  const upright = poses.filter((frame) => vec3.angle(axesOf(frame, humanoid).up, up) < MAX_LEAN);
  if ("head" in humanoid && upright.length > 0) orientAs("head", upright);

  for (const side of SIDES) {
    const outward = scaled(LEFT, side === "left" ? 1 : -1);
    const limbs = [
      { bones: ["UpperArm", "LowerArm", "Hand"], along: outward, bend: FORWARD },
      { bones: ["UpperLeg", "LowerLeg", "Foot"], along: scaled(UP, -1), bend: scaled(FORWARD, -1) },
    ];
    for (const { bones, along, bend } of limbs) {
      const [upper, lower, end] = bones.map((bone) => side + bone);
      if (!(end in humanoid)) continue;
      const bone = (from: string, to: string): vec3 => unit(minus(at(to), at(from)));
      pose.turn(humanoid[upper], turnBetween(bone(upper, lower), along));
      // An elbow or a knee bends one way, which shows how the limb is twisted. One that never bends is left.
      aim(upper, along, along, plus(bone(lower, end), scaled(bend, 0.05)), bend);
      pose.turn(humanoid[lower], turnBetween(bone(lower, end), along));
    }

    const foot = `${side}Foot`;
    const heightOf = (frame: Pose): number => vec3.dot(frame.position(humanoid[foot]), up);
    const lowestFirst = (upright.length > 0 ? upright : poses).toSorted((a, b) => heightOf(a) - heightOf(b));
    orientAs(foot, lowestFirst.slice(0, Math.ceil(PLANTED * lowestFirst.length)));
    const [toe] = pose.tree.children[humanoid[foot]];
    if (toe === undefined) continue;
    const [x, , z] = minus(pose.position(toe), at(foot));
    pose.turn(humanoid[foot], about(UP, -Math.atan2(x, z)));
  }
  return pose;
}

/** Stands `pose` where the motion begins, with its left side to `left`, on the ground that its feet keep to. */
function standLike(pose: Pose, poses: Pose[], humanoid: Humanoid, up: vec3, left: vec3): void {
  const root = pose.tree.commonAncestor([humanoid.hips, humanoid.leftUpperLeg, humanoid.leftUpperArm]);
  if (root < 0) return;
  const own = axesOf(pose, humanoid);
  const ownUp = snapToAxis(own.up, MAX_LEAN);
  pose.turn(root, after(turnToAxes(left, up), undone(turnToAxes(own.left, ownUp))));
  const ankle = (frame: Pose): number =>
    Math.min(...SIDES.map((side) => vec3.dot(frame.position(humanoid[`${side}Foot`]), up)));
  const ground = poses.map(ankle).sort((a, b) => a - b)[Math.floor(PLANTED * poses.length)];
  pose.move(root, poses[0].position(root));
  pose.move(root, plus(pose.position(root), scaled(up, ground - ankle(pose))));
}

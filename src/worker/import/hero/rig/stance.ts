// The one T-pose to which every humanoid is brought: arms level, palms down, legs straight, feet flat.
import { mat4, vec3 } from "gl-matrix";
import type { Humanoid } from "../../../../protocol/hero.ts";
import { between, boneAbove, BONES, fingerBones, FINGERS } from "../humanoid/bones.ts";
import {
  across,
  extent,
  FORWARD,
  inverse,
  LEFT,
  mean,
  minus,
  plus,
  product,
  scaled,
  sum,
  transformed,
  turnBetween,
  UP,
} from "../../../../math/expressions.ts";
import { type Side, SIDES } from "../names.ts";
import type { Model } from "../../../model/model.ts";
import type { Figure } from "./figure.ts";
import { fleshOf, type FleshPoint } from "./flesh.ts";
import { measureFigure } from "./placement.ts";
import { Pose } from "./pose.ts";
import type { Tree } from "./tree.ts";

/** Where a foot meets the ground, in its bone's space. */
interface Sole {
  heel: vec3;
  /** The toes' joint, or where one would be. */
  ball: vec3;
  /** Metres above the ground when the foot is flat. */
  ballHeight: number;
}

export interface Stance {
  humanoid: Humanoid;
  pose: Pose;
  flesh: FleshPoint[];
  soles: Record<Side, Sole>;
  /** Metres from hip to ankle. */
  legLength: number;
  /** Bones that the tree does not hang from the bone above them, such as feet that hang from the root. */
  loose: string[];
}

/** `model` is the figure's with a root added, which scales it by `scale`. */
export function stanceOf(
  model: Model,
  tree: Tree,
  figure: Figure,
  humanoid: Humanoid,
  scale: number,
): Stance {
  const { upright, ankleHeight } = measureFigure(figure, humanoid);
  const toHero = mat4.fromRotationTranslationScale([], upright, [0, 0, 0], [scale, scale, scale]);
  const bound = (node: number): mat4 => product(toHero, figure.globals[node]);
  const loose = BONES.filter((bone) =>
    bone in humanoid && bone !== "hips" && !tree.holds(humanoid[boneAbove(humanoid, bone)!], humanoid[bone])
  );
  const pose = new Pose(tree);
  const { hips } = humanoid;
  const tops = [hips, ...loose.map((bone) => humanoid[bone])];
  for (const node of tree.order) {
    if (!tops.some((top) => tree.holds(top, node))) continue;
    pose.orient(node, bound(node));
    if (tops.includes(node)) pose.move(node, transformed(figure.positions[node], toHero));
  }

  const stance = { humanoid, pose, loose };
  for (const side of SIDES) straightenLimbs(stance, side);
  const at = (node: number): vec3 => pose.position(node);
  const [x, , z] = between(humanoid, "UpperLeg", at);
  const shift = [-x, ankleHeight * scale - between(humanoid, "Foot", at)[1], -z];
  carryLooseBones(stance, () => pose.move(hips, plus(at(hips), shift)));

  const flesh = fleshOf(model, (node) => pose.global(node));
  const length = (from: string, to: string): number => vec3.distance(at(humanoid[from]), at(humanoid[to]));
  const legLength = sum(
    SIDES.map((side) =>
      length(`${side}UpperLeg`, `${side}LowerLeg`) + length(`${side}LowerLeg`, `${side}Foot`)
    ),
  ) / SIDES.length;
  const [left, right] = SIDES.map((side) => soleOf(stance, flesh, side, legLength));
  return { ...stance, flesh, legLength, soles: { left, right } };
}

type Posed = Pick<Stance, "humanoid" | "pose" | "loose">;

/** Makes an edit, and then moves each loose bone as if it did hang from the bone above it. */
export function carryLooseBones({ humanoid, pose, loose }: Posed, edit: () => void): void {
  const above = (bone: string): mat4 => pose.global(humanoid[boneAbove(humanoid, bone)!]);
  const before = loose.map((bone) => [above(bone), pose.global(humanoid[bone])]);
  edit();
  loose.forEach((bone, index) => {
    const [anchor, own] = before[index];
    if (mat4.exactEquals(above(bone), anchor)) return;
    const global = product(above(bone), product(inverse(anchor), own));
    pose.orient(humanoid[bone], global);
    pose.move(humanoid[bone], transformed([0, 0, 0], global));
  });
}

function straightenLimbs(stance: Posed, side: Side): void {
  const { humanoid, pose } = stance;
  const node = (part: string): number => humanoid[side + part];
  const turn = (part: string, from: vec3, to: vec3): void =>
    carryLooseBones(stance, () => pose.turn(node(part), turnBetween(from, to)));
  const bone = (from: string, to: string): vec3 => minus(pose.position(node(to)), pose.position(node(from)));
  const outward = scaled(LEFT, side === "left" ? 1 : -1);

  turn("UpperArm", bone("UpperArm", "LowerArm"), outward);
  turn("LowerArm", bone("LowerArm", "Hand"), outward);
  const knuckles = FINGERS.slice(1).map((finger) => `${finger}Proximal`).filter((part) =>
    side + part in humanoid
  );
  if (knuckles.length > 1) {
    turn("Hand", mean(knuckles.map((knuckle) => bone("Hand", knuckle))), outward);
    turn("Hand", across(bone(knuckles.at(-1)!, knuckles[0]), outward), FORWARD);
  }
  for (const finger of FINGERS.slice(1)) {
    const parts = fingerBones(side, finger).filter((name) => name in humanoid).map((name) =>
      name.slice(side.length)
    );
    parts.slice(1).forEach((part, index) => turn(parts[index], bone(parts[index], part), outward));
  }

  const flat = pose.global(node("Foot"));
  turn("UpperLeg", bone("UpperLeg", "LowerLeg"), scaled(UP, -1));
  turn("LowerLeg", bone("LowerLeg", "Foot"), scaled(UP, -1));
  pose.orient(node("Foot"), flat);
}

/** A foot's parts as fractions of the leg's length, where there is no mesh to measure. */
const USUAL_FOOT = [-0.07, 0.23];
/** How far along a foot its heel and its ball are. */
const HEEL = 0.08;
const BALL = 0.7;

function soleOf({ humanoid, pose }: Posed, flesh: FleshPoint[], side: Side, legLength: number): Sole {
  const [foot, toes] = [humanoid[`${side}Foot`], humanoid[`${side}Toes`]];
  const [x, , z] = pose.position(foot);
  const mesh = flesh.filter(({ node }) => pose.tree.holds(foot, node)).map(({ position }) => position[2]);
  const [back, front] = extent(mesh.length > 0 ? mesh : USUAL_FOOT.map((share) => z + share * legLength));
  const along = (share: number): vec3 => [x, 0, back + share * (front - back)];
  const ball = toes === undefined ? along(BALL) : pose.position(toes);
  const toFoot = inverse(pose.global(foot));
  return { heel: transformed(along(HEEL), toFoot), ball: transformed(ball, toFoot), ballHeight: ball[1] };
}

/** Metres from the ground up to the lower of a foot's heel and ball, given its bone's global. */
export function clearance({ heel, ball, ballHeight }: Sole, foot: mat4): number {
  return Math.min(transformed(heel, foot)[1], transformed(ball, foot)[1] - ballHeight);
}

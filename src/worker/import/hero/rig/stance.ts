// The one T-pose to which every humanoid is brought: arms level, palms down, legs straight, feet flat.
import { mat4, vec3 } from "gl-matrix";
import type { Humanoid } from "../../../../protocol/hero.ts";
import { between, fingerBones, FINGERS } from "../humanoid/bones.ts";
import {
  across,
  best,
  extent,
  FORWARD,
  inverse,
  LEFT,
  mean,
  minus,
  plus,
  product,
  range,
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
  /** The outermost points of a foot that does not bend at its ball. */
  outline: vec3[];
  /** Whether the foot is a part of the shin's mesh, so that it cannot turn at the ankle. */
  isStiff: boolean;
}

export interface Stance {
  humanoid: Humanoid;
  pose: Pose;
  flesh: FleshPoint[];
  soles: Record<Side, Sole>;
  /** Metres from hip to ankle. */
  legLength: number;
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
  const pose = new Pose(tree);
  const { hips } = humanoid;
  for (const node of tree.subtree(hips)) pose.orient(node, bound(node));
  pose.move(hips, transformed(figure.positions[hips], toHero));

  const stance = { humanoid, pose };
  for (const side of SIDES) straightenLimbs(stance, side);
  const at = (node: number): vec3 => pose.position(node);
  const [x, , z] = between(humanoid, "UpperLeg", at);
  const shift = [-x, ankleHeight * scale - between(humanoid, "Foot", at)[1], -z];
  pose.move(hips, plus(at(hips), shift));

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

type Posed = Pick<Stance, "humanoid" | "pose">;

function straightenLimbs(stance: Posed, side: Side): void {
  const { humanoid, pose } = stance;
  const node = (part: string): number => humanoid[side + part];
  const turn = (part: string, from: vec3, to: vec3): void => pose.turn(node(part), turnBetween(from, to));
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

/** A foot that has no bone is the shin's mesh below this share of the knee's height. */
const STIFF_FOOT = 0.4;
/** Down, and round to the front and the back. */
const OUTLINE = range(7).map((
  step,
): vec3 => [0, -Math.sin(step * Math.PI / 6), Math.cos(step * Math.PI / 6)]);

function soleOf({ humanoid, pose }: Posed, flesh: FleshPoint[], side: Side, legLength: number): Sole {
  const [shin, foot, toes] = ["LowerLeg", "Foot", "Toes"].map((part) => humanoid[side + part]);
  const on = (bone: number): vec3[] =>
    flesh.filter(({ node }) => pose.tree.holds(bone, node)).map(({ position }) => position);
  const [x, ankle, z] = pose.position(foot);
  const soleOnShin = flesh.filter(({ node, position }) =>
    node === shin && position[1] < ankle / 2 + 0.02 * legLength
  );
  const isStiff = on(shin).length > 0 && on(foot).length <= soleOnShin.length;
  const mesh = isStiff ? on(shin).filter(([, y]) => y < STIFF_FOOT * pose.position(shin)[1]) : on(foot);
  const [back, front] = extent(
    mesh.length > 0 ? mesh.map((point) => point[2]) : USUAL_FOOT.map((share) => z + share * legLength),
  );
  const along = (share: number): vec3 => [x, 0, back + share * (front - back)];
  const ball = toes === undefined ? along(BALL) : pose.position(toes);
  const bends = toes !== undefined && on(toes).length > 0;
  const outline = bends || mesh.length === 0
    ? []
    : OUTLINE.map((direction) => best(mesh, (point) => vec3.dot(point, direction)) ?? ball);
  const toFoot = inverse(pose.global(foot));
  return {
    heel: transformed(along(HEEL), toFoot),
    ball: transformed(ball, toFoot),
    ballHeight: ball[1],
    outline: outline.map((point) => transformed(point, toFoot)),
    isStiff,
  };
}

/** Metres from the ground up to the lowest part of a foot, given its bone's global. */
export function clearance({ heel, ball, ballHeight, outline }: Sole, foot: mat4): number {
  const heightOf = (point: vec3): number => transformed(point, foot)[1];
  return Math.min(heightOf(heel), heightOf(ball) - ballHeight, ...outline.map(heightOf));
}

// The transform from a file's space to a hero's: metres, +Y up, facing +Z, standing on the origin.
import { type quat, vec3 } from "gl-matrix";
import type { Humanoid } from "../../../../protocol/hero.ts";
import type { HeroOverrides } from "../../../../protocol/hero_file.ts";
import { groupBy } from "../../../group_by.ts";
import { Poser } from "../../../kernel/poser.ts";
import type { Clip, Model } from "../../../model/model.ts";
import { between, bodyAxes, type Positions } from "../humanoid/bones.ts";
import { RADIANS } from "../../../../math/angles.ts";
import {
  about,
  across,
  after,
  cross,
  extent,
  LEFT,
  level,
  mean,
  median,
  minus,
  NO_TURN,
  plus,
  positionOf,
  scaled,
  snapToAxis,
  turned,
  turnToAxes,
  undone,
  UP,
} from "../../../../math/expressions.ts";
import { parseBoneName, SIDES } from "../names.ts";
import type { Figure } from "./figure.ts";
import { fleshOf, thinned } from "./flesh.ts";
import { Pose, type Transform } from "./pose.ts";

const HUMAN_HEIGHT = 1.8;
/** A model of a height in this range, in metres, is left at it. */
const PLAUSIBLE_HEIGHT = [1.4, 2.1];
/** Files are built along their axes, so a body this near to one is meant to be on it. */
const SNAP = 25 * RADIANS;
/** How many clips are asked which way is up. */
const MAX_WITNESSES = 24;
/** A rest pose within this much of its height from the clips' ground is standing on it. */
const GROUND_TOLERANCE = 0.03;
/** A body within this much of its height from the origin is left where its author put it. */
const CENTRE_TOLERANCE = 0.07;

/** The thickest sole, as a share of the skeleton's height. */
const MAX_SOLE = 0.08;
/** The widest topknot, as a share of the skull. */
const MAX_TOPKNOT = 0.75;

/** How a body stands, in the file's space and units. */
interface Standing {
  /** From the file's axes to the hero's. */
  turn: quat;
  /** The point between the feet, after that turn. */
  foot: vec3;
  height: number;
  /** The dimension that should be of human size. */
  size: number;
}

export interface Placement {
  root: Transform;
  /** Metres. */
  height: number;
}

export function placementOf(
  model: Model,
  figure: Figure,
  humanoid: Humanoid | null,
  overrides: Pick<HeroOverrides, "scale" | "turn">,
): Placement {
  const { turn, foot, height, size } = humanoid
    ? standHumanoid(model, figure, humanoid)
    : standCreature(model, figure);
  const plausible = size >= PLAUSIBLE_HEIGHT[0] && size <= PLAUSIBLE_HEIGHT[1];
  const measurable = size > 1e-9 && size < 1e12;
  const scale = overrides.scale ?? (plausible || !measurable ? 1 : HUMAN_HEIGHT / size);
  const centred = vec3.length(level(foot)) < CENTRE_TOLERANCE * size;
  const extraTurn = about(UP, (overrides.turn ?? 0) * RADIANS);
  return {
    root: {
      translation: measurable
        ? turned(scaled(centred ? [0, foot[1], 0] : foot, -scale), extraTurn)
        : [0, 0, 0],
      rotation: after(extraTurn, turn),
      scale: [scale, scale, scale],
    },
    height: measurable ? height * scale : HUMAN_HEIGHT,
  };
}

/** A captured skeleton was not built along its file's axes. */
const yawSnap = ({ flesh }: Figure): number => flesh.length > 0 ? SNAP : 0;

/** The turn that stands a figure up, and its measurements in the file's units. */
export function measureFigure(
  figure: Figure,
  humanoid: Humanoid,
): { upright: quat; height: number; ankleHeight: number } {
  const { tree, positions } = figure;
  const axes = bodyAxes(humanoid, (node) => positions[node]);
  const up = snapToAxis(axes.up, SNAP);
  const upright = undone(turnToAxes(snapToAxis(across(axes.left, up), yawSnap(figure)), up));
  const heights = (points: vec3[]): [number, number] => extent(points.map((point) => vec3.dot(point, up)));
  const flesh = figure.flesh.filter(({ node }) => tree.holds(humanoid.hips, node));
  const onLegs = flesh.filter(({ node }) =>
    SIDES.some((side) => tree.holds(humanoid[`${side}LowerLeg`], node))
  );
  const bones = Object.values(humanoid).map((node) => positions[node]);
  const [lowestBone, highestBone] = heights(bones);
  // With no mesh, the soles are on the file's own ground if that is just below the bones.
  const ground = lowestBone > 0 && lowestBone < MAX_SOLE * (highestBone - lowestBone) ? 0 : lowestBone;
  const sole = onLegs.length > 0 ? heights(onLegs.map(({ position }) => position))[0] : ground;
  const topknots = topknotsOf(figure, humanoid.head, upright);
  const [, top] = heights([
    ...bones,
    ...flesh.filter(({ node }) => !topknots.has(node)).map(({ position }) => position),
  ]);
  return {
    upright,
    // With no mesh, the skull is above the highest bone.
    height: (top - sole) * (flesh.length > 0 ? 1 : 1.14),
    ankleHeight: vec3.dot(between(humanoid, "Foot", (node) => positions[node]), up) - sole,
  };
}

/** Plumes, ears and antennae have joints of their own, are much thinner than a skull, and make no one taller. */
function topknotsOf({ tree, flesh, isJoint }: Figure, head: number, upright: quat): Set<number> {
  const onHead = groupBy(flesh.filter(({ node }) => tree.holds(head, node)), ({ node }) => node);
  const widths = [...onHead].map(([node, points]) => {
    const standing = points.map(({ position }) => turned(position, upright));
    const spans = [0, 2].map((axis) => extent(standing.map((point) => point[axis])));
    return { node, width: Math.min(...spans.map(([from, to]) => to - from)) };
  });
  const [, skull] = extent(widths.map(({ width }) => width));
  return new Set(
    widths.filter(({ node, width }) => isJoint[node] && node !== head && width < MAX_TOPKNOT * skull)
      .map(({ node }) => node),
  );
}

/** The rest pose may lie on its back or float in the air, so the first frames of the clips have a say. */
function standHumanoid(model: Model, figure: Figure, humanoid: Humanoid): Standing {
  const [rest, ...frames] = firstFrames(model, humanoid);
  const [restAxes, ...frameAxes] = [rest, ...frames].map((at) => bodyAxes(humanoid, at));
  const restWeight = restAxes.up[1] > Math.cos(SNAP) ? 1.5 : 0.5;
  const up = snapToAxis(
    frameAxes.map(({ up }) => up).reduce(plus, scaled(restAxes.up, restWeight)),
    90 * RADIANS,
  );
  const stands = (at: Positions): boolean => vec3.dot(bodyAxes(humanoid, at).up, up) > Math.cos(45 * RADIANS);

  const standing = frames.filter(stands);
  const clipsLeft = across(mean(standing.map((at) => bodyAxes(humanoid, at).left)), up);
  // A file of clips may hold just one, in which a fighter stands side-on.
  const isClipFile = figure.flesh.length === 0;
  const restAgrees = standing.length === 0 ||
    (stands(rest) && (isClipFile || vec3.angle(restAxes.left, clipsLeft) < 60 * RADIANS));
  const turn = undone(
    turnToAxes(snapToAxis(across(restAgrees ? restAxes.left : clipsLeft, up), yawSnap(figure)), up),
  );

  const { height, ankleHeight } = measureFigure(figure, humanoid);
  const footOf = (at: Positions): vec3 => {
    const [x, , z] = turned(between(humanoid, "UpperLeg", at), turn);
    return [x, Math.min(...SIDES.map((side) => vec3.dot(at(humanoid[`${side}Foot`]), up))) - ankleHeight, z];
  };
  const feet = (standing.length > 0 ? standing : [rest]).map(footOf);
  const foot = [0, 1, 2].map((axis) => median(feet.map((foot) => foot[axis])));
  const restHeight = footOf(rest)[1];
  if (stands(rest) && Math.abs(restHeight - foot[1]) < GROUND_TOLERANCE * height) foot[1] = restHeight;
  return { turn, foot, height, size: height };
}

/** Where the bones are at rest, and then at the start of each clip. */
function firstFrames(model: Model, humanoid: Humanoid): Positions[] {
  const poser = new Poser(model);
  try {
    return [null, ...thinned(model.clips, MAX_WITNESSES)].map((clip) => {
      poser.pose(clip && firstKeys(clip), 0);
      const at = new Map(Object.values(humanoid).map((node) => [node, positionOf(poser.global([], node))]));
      return (node) => at.get(node)!;
    });
  } finally {
    poser.dispose();
  }
}

/** Packing a whole clip to see one frame of it is most of the cost of seeing it. */
function firstKeys(clip: Clip): Clip {
  const channels = clip.channels.map((channel) => ({
    ...channel,
    times: channel.times.subarray(0, 1),
    values: channel.values.subarray(0, channel.values.length / channel.times.length),
  }));
  return { ...clip, channels };
}

/** Anything else is taken to be +Y up, as glTF asks. It faces the way that its head or its sides say. */
function standCreature(model: Model, { tree }: Figure): Standing {
  const rest = new Pose(tree);
  const names = tree.nodes.map(({ name }) => parseBoneName(name));
  const from = (isTail: (node: number) => boolean, isTip: (node: number) => boolean): vec3 => {
    const [tails, tips] = [isTail, isTip].map((is) =>
      tree.order.filter(is).map((node) => rest.position(node))
    );
    return tails.length > 0 && tips.length > 0 ? level(minus(mean(tips), mean(tails))) : [0, 0, 0];
  };
  const called = (word: string) => (node: number): boolean => names[node].words.includes(word);
  const onSide = (side: string) => (node: number): boolean => names[node].side === side;
  const left = [cross(UP, from(called("tail"), called("head"))), from(onSide("right"), onSide("left"))]
    .find((left) => vec3.length(left) > 1e-6) ?? LEFT;
  const turn = left === LEFT ? NO_TURN : undone(turnToAxes(snapToAxis(left, 90 * RADIANS), UP));

  const points = fleshOf(model, (node) => rest.global(node)).map(({ position }) => turned(position, turn));
  const [x, y, z] = [0, 1, 2].map((axis) => extent(points.map((point) => point[axis])));
  return {
    turn,
    foot: [(x[0] + x[1]) / 2, y[0], (z[0] + z[1]) / 2],
    height: y[1] - y[0],
    // Arms may be held out, so width counts for less.
    size: Math.max((x[1] - x[0]) / 1.5, y[1] - y[0], z[1] - z[0]),
  };
}

// Laying the sword along the back: of many slants and places for the hilt, the one that costs least.
import { mat4, vec3 } from "gl-matrix";
import type { Socket } from "../../../../protocol/hero.ts";
import type { Clip } from "../../../model/model.ts";
import { evenTimes } from "../clips/bake.ts";
import { upperSpine } from "../humanoid/bones.ts";
import { RADIANS } from "../../../../math/angles.ts";
import {
  best,
  cross,
  extent,
  FORWARD,
  inverse,
  plus,
  positionOf,
  product,
  scaled,
  transformed,
  turnToAxes,
  unit,
} from "../../../../math/expressions.ts";
import { type HumanoidRig, measure } from "../rig/rig.ts";
import { backShape } from "./back_shape.ts";
import { armLength, usualHilt } from "./handover.ts";
import { socketAt } from "./socket.ts";

/** Degrees from straight down, toward the left hip. */
const SLANTS = [18, 24, 30, 38, 46, 54, 62, 70];
const USUAL_SLANT = 24;
/** Any flatter, and it would pass through the neck. */
const SLANTS_UNDER_HAIR = [18, 24, 30];
/** In the hero's heights: how far behind the shoulder a hilt may be, and how thick hair is that it goes under. */
const MAX_STAND_OFF = 0.12;
const MANE = 0.06;
/** Metres backward for each metre along the blade. */
const LEANS = [-0.15, -0.1, -0.05, 0, 0.05, 0.1, 0.15, 0.2, 0.3];
/** Places for the fist, in arm lengths from the right shoulder: toward the left, and up. */
const HILT_ACROSS = [-0.3, -0.2, -0.1, 0, 0.1, 0.2];
const HILT_UP = [0.1, 0.2, 0.3, 0.4, 0.5];

/** Shares of the sword's reach: half the width that must be clear, the gap to the body, and the hilt's length. */
const HALF_WIDTH = 0.08;
const GAP = 0.02;
const POMMEL = 0.15;
/** Metres that the tip stays above the ground. */
const GROUND_GAP = 0.04;
const POSES_PER_CLIP = 8;

/** The cost of a metre between the hilt and the hand is 1. That of a metre from the tip's usual place: */
const SLANT_COST = 0.3;
/** That of a metre into the ground, or out of reach. */
const FAULT_COST = 10;

/** The sword's line in the T-pose. */
interface Line {
  fist: vec3;
  along: vec3;
}

export interface BackPoses {
  /** The body is kept clear in these, of which the first is standing still. */
  upright: Clip[];
  /** The tip is off the ground all through these. */
  sheathed: Clip[];
  /** The hand's grip at the handover, in the T-pose. */
  hand?: mat4;
}

export function backSocket(rig: HumanoidRig, reach: number, poses: BackPoses): Socket {
  const { pose, humanoid } = rig.stance;
  const chest = upperSpine(humanoid);
  const unposed = inverse(pose.global(chest));
  const chests = poses.sheathed.flatMap((clip) =>
    measure(rig, clip, evenTimes([0, clip.end], POSES_PER_CLIP), (global) => product(global(chest), unposed))
  );
  const wish = poses.hand ? positionOf(poses.hand) : usualHilt(rig);
  const [shoulder, arm] = [pose.position(humanoid.rightUpperArm), armLength(rig)];

  function cheapest(body: vec3[], slants: number[]): Line {
    const options = slants.flatMap((slant) =>
      HILT_ACROSS.flatMap((x) =>
        HILT_UP.map((y) => {
          const line = restOn(body, plus(shoulder, scaled([x, y, 0], arm)), slant, reach);
          const tip = plus(line.fist, scaled(line.along, reach));
          const [lowest] = extent(chests.map((chest) => transformed(tip, chest)[1]));
          const standOff = shoulder[2] - (line.fist[2] + tip[2]) / 2;
          const cost = vec3.distance(line.fist, wish) + standOff +
            SLANT_COST * Math.abs(slant - USUAL_SLANT) * RADIANS * reach +
            FAULT_COST *
              (Math.max(GROUND_GAP - lowest, 0) + Math.max(vec3.distance(line.fist, shoulder) - arm, 0));
          return { ...line, cost };
        })
      )
    );
    return best(options, ({ cost }) => -cost) ?? options[0];
  }

  // A sword that rested on a mane of hair would float behind the back, so it goes under.
  const over = cheapest(backShape(rig, poses.upright, true), SLANTS);
  const floats = shoulder[2] - over.fist[2] > MAX_STAND_OFF * rig.height;
  const under = floats && cheapest(backShape(rig, poses.upright, false), SLANTS_UNDER_HAIR);
  const { fist, along } = under && under.fist[2] - over.fist[2] > MANE * rig.height ? under : over;
  // The flat of the blade lies on the back, whichever way up is less of a twist for the hand.
  const guard = cross(along, FORWARD);
  const flip = poses.hand && vec3.dot(guard, [poses.hand[0], poses.hand[1], poses.hand[2]]) < 0 ? -1 : 1;
  return socketAt(
    chest,
    pose.global(chest),
    mat4.fromRotationTranslation([], turnToAxes(scaled(guard, flip), along), fist),
  );
}

/** Brings a sword toward the body from behind until it rests on it. Only the fist's x and y count. */
function restOn(body: vec3[], fist: vec3, slant: number, reach: number): Line {
  const [sin, cos] = [Math.sin(slant * RADIANS), Math.cos(slant * RADIANS)];
  const under: [number, number][] = [];
  for (const point of body) {
    const [x, y] = [point[0] - fist[0], point[1] - fist[1]];
    const down = x * sin - y * cos;
    const isUnder = Math.abs(x * cos + y * sin) < HALF_WIDTH * reach && down > -POMMEL * reach &&
      down < reach;
    if (isUnder) under.push([down, point[2]]);
  }
  const depthAt = (lean: number): number =>
    under.reduce(
      (depth, [down, z]) => Math.min(depth, z + lean * down),
      under.length > 0 ? Infinity : fist[2],
    );
  // It balances on the upper part of the blade, so the hilt stays near the shoulder.
  const lean = best(LEANS, (lean) => depthAt(lean) - lean * 0.25 * reach) ?? 0;
  return { fist: [fist[0], fist[1], depthAt(lean) - GAP * reach], along: unit([sin, -cos, -lean]) };
}

// The end of a chain, the heavy blow, the guard, and flinches to each side.
import type { Vec3 } from "../../../../src/math/expressions.ts";
import { arm, type Clip, keyed, type Pose } from "../motion/pose.ts";
import { AT_EASE, ON_GUARD } from "./stances.ts";
import { slash } from "./swordplay.ts";

/** A level sweep from far behind his right, where the backhand leaves the blade. */
const FINISHER = slash("Finisher", 80, [
  [0.23, [4, -74, -4], 112, 182, 0.46, [0.2, -0.9, 0.3]],
  [0.31, [8, -48, -2], 72, 140, 0.5, [0, -0.9, 0.2]],
  [0.37, [14, 2, 0], 0, 40, 0.53, [-0.1, -1, -0.1]],
  [0.43, [16, 46, 3], -62, -52, 0.535, [-0.1, -1, 0]],
  [0.53, [16, 68, 5], -100, -104, 0.52, [0.1, -1, 0]],
], [
  [0.22, { hips: [4, -34, 0], head: [2, -16, 0], ...arm("left", 66, 40, 30, 6) }],
  [0.46, { hips: [12, 22, 0], head: [8, 18, 0], ...arm("left", -48, 50, 46, 10) }],
  [0.67, { blade: [46, -14, -20], rightHand: [0.06, -0.24, 0.39] }],
], 0.1);

/** The blade goes high over his head and hangs there, so that it can be told from a slash. */
const HEAVY = slash("Heavy", 14, [
  [0.14, [2, -22, -2], 40, 92, 0.42, [0.6, -0.7, 0.2]],
  [0.34, [-10, -32, -5], 100, 176, 0.46, [0.7, 0, 0.7]],
  [0.52, [-15, -36, -6], 112, 204, 0.45, [0.6, 0.2, 0.8]],
  [0.61, [-2, -22, -3], 86, 150, 0.5, [0.5, -0.3, 0.7]],
  [0.67, [18, 2, 0], 20, 56, 0.53, [0.2, -1, 0]],
  [0.73, [34, 16, 2], -36, -16, 0.535, [0.1, -1, -0.2]],
  [0.88, [37, 20, 3], -46, -26, 0.52, [0.1, -1, -0.2]],
], [
  [0.44, { hips: [-3, -24, 0], head: [2, -8, 0], ...arm("left", 74, 30, 24, 6) }],
  [0.77, { hips: [20, 8, 0], head: [14, 6, 0], ...arm("left", -50, 50, 40, 10) }],
], 0.4);

const GUARDING: Pose = {
  ...ON_GUARD,
  pelvis: [-0.005, -0.12, -0.03],
  chest: [13, -6, 0],
  head: [7, -2, 0],
  rightHand: [0.04, 0.01, 0.37],
  rightElbow: [0.7, -0.7, -0.1],
  ...arm("left", 42, 96, 14, 26),
  blade: [-64, 78, 0],
};

const GUARD: Clip = { name: "Guard", seconds: 0.2, keysPerSecond: 30, loops: true, pose: () => GUARDING };

/** The chest is thrown by `turn`, and the head follows late. */
function flinch(name: string, turn: Vec3): Clip {
  const thrown = (
    from: Vec3,
    share: number,
  ): Vec3 => [from[0] + share * turn[0], from[1] + share * turn[1], from[2] + share * turn[2]];
  const pose = keyed(AT_EASE, [
    [0.09, { chest: thrown(AT_EASE.chest, 1) }],
    [0.15, { head: thrown(AT_EASE.head, 1.3) }],
    [0.28, { chest: thrown(AT_EASE.chest, 0.15) }],
    [0.4, AT_EASE],
  ]);
  return { name, seconds: 0.4, keysPerSecond: 30, pose };
}

const FLINCHES = [
  flinch("FlinchLeft", [-8, 24, -20]),
  flinch("FlinchRight", [-8, -24, 20]),
  flinch("FlinchForward", [28, 8, 0]),
];

export const DUEL: Clip[] = [
  GUARD,
  ...[FINISHER, HEAVY, ...FLINCHES].map((clip) => ({ ...clip, isViolent: true })),
];

// How he stands. Both stances share their feet, so drawing the sword moves neither.
import { plus, scaled, smoothstep } from "../../../../src/math/expressions.ts";
import { cos } from "../../kit/degrees.ts";
import { arm, type Clip, type Pose } from "../motion/pose.ts";

export const STANDING_FEET = {
  leftFoot: [0.175, 0, 0.215],
  leftSole: [0, 9, 0],
  rightFoot: [-0.215, 0, 0.015],
  rightSole: [0, -24, 0],
} as const;

export const AT_EASE = {
  travel: 0,
  tumble: 0,
  palmUp: 0,
  pelvis: [-0.008, -0.03, 0],
  hips: [2, -9, -2],
  chest: [0, -4, 1.5],
  head: [2, 0, 0],
  ...STANDING_FEET,
  ...arm("left", -6, 28, 17, 22),
  ...arm("right", -7, 30, 17, 18),
  blade: [8, 30, 0],
  aim: 0,
  bladeCarried: 0,
} as Pose;

export const ON_GUARD: Pose = {
  ...AT_EASE,
  pelvis: [-0.005, -0.075, -0.005],
  hips: [7, -14, 0],
  chest: [10, -14, 0],
  head: [3, -2, 0],
  ...arm("left", 10, 84, 29, 20),
  ...arm("right", 0, 66, 29, -14),
  blade: [40, 44, -24],
  aim: 1,
};

/** A stance that breathes twice and shifts its weight once, by `sway` metres, and starts exactly at `stance`. */
function breathing(name: string, stance: Pose, seconds: number, bounce: number, sway: number): Clip {
  const pose = (time: number): Pose => {
    const wave = (cycles: number, delay: number): number =>
      cos(delay) - cos(360 * cycles * time / seconds - delay);
    const [breath, late] = [wave(2, 0), wave(2, 50)];
    // He rests on one leg and then on the other, and does not swing between them.
    const shift = sway * (smoothstep(0.2, 0.45, time / seconds) - smoothstep(0.72, 0.97, time / seconds));
    return {
      ...stance,
      pelvis: plus(stance.pelvis, [shift, -bounce * wave(2, 150), 0.6 * shift]),
      hips: plus(stance.hips, [0, 70 * shift, 85 * shift]),
      chest: plus(stance.chest, [-1.4 * breath, 1.5 * wave(1, 110) + 40 * shift, -55 * shift]),
      head: plus(stance.head, [-0.7 * late, 2.5 * wave(1, 70), 0]),
      leftHand: plus(stance.leftHand, scaled([0.006, 0.005, -0.004], late)),
      rightHand: plus(stance.rightHand, scaled([0.006, 0.005, -0.004], late)),
      blade: plus(stance.blade, [2 * wave(1, 130), 1.5 * wave(2, 100), 0]),
    };
  };
  return { name, seconds, keysPerSecond: 15, loops: true, pose };
}

export const IDLES = [
  breathing("Idle", AT_EASE, 6, 0.002, 0.06),
  breathing("SwordIdle", ON_GUARD, 2.8, 0.007, 0.025),
];

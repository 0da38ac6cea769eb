// One stride of any gait. The left foot lands at phase 0, and the right half a cycle later.
import { LEFT, minus, plus, turned, UP, type Vec3 } from "../../../../src/math/expressions.ts";
import { cos, degreesAbout, sin } from "../../kit/degrees.ts";
import { arm, type Clip, type Pose, TOE_OUT } from "../motion/pose.ts";
import { type Key, spline } from "../motion/spline.ts";
import { REST, restOffset, type Side, SIGN } from "../skeleton.ts";
import { AT_EASE } from "./stances.ts";

/** A middle value, and how far a cycle takes it either way. */
type Swing = readonly [middle: number, amplitude: number];

export interface Gait {
  name: string;
  /** m/s. A negative speed plays the stride backward. */
  speed: number;
  stepsPerMinute: number;
  /** Degrees to his left that he travels, and how far from that his feet, hips and chest turn back to the front. */
  sideways?: { heading: number; feet: number; hips: number; chest: number };
  /** The share of the cycle for which a foot is down. */
  contact: number;
  /** How far ahead of the root the ball of the foot lands, and how far to the side. */
  landing: readonly [ahead: number, aside: number];
  /** The foot's pitch, from landing (0) to leaving the ground (1). */
  roll: readonly Key[];
  /** The ankle's path and the foot's pitch between leaving the ground (0) and landing (1). */
  swing: readonly (readonly [time: number, ahead: number, height: number, pitch: number])[];
  /** The pelvis's height from rest, and the phase at which it is lowest. */
  bob: Swing;
  lowest: number;
  /** Metres that the pelvis shifts over the planted foot, and degrees that the other hip drops. */
  sway: number;
  hipDrop: number;
  /** Degrees that the hips turn with the legs, and the chest against them. */
  twist: readonly [hips: number, chest: number];
  lean: readonly [hips: number, chest: number, head: number];
  /** Degrees of swing, bend and spread, as `arm` takes them. */
  shoulder: Swing;
  elbow: Swing;
  spread: Swing;
  /** Replaces controls, given how far forward the right arm is, from -1 to 1, a `delay` in cycles ago. */
  carry?: (forward: (delay: number) => number) => Partial<Pose>;
}

/** From the ball of the foot to the back of the heel, along the sole. */
const HEEL: Vec3 = [0, -REST.leftToes[1], -0.21];
/** Degrees that he leans into a sideways run. */
const STRAFE_BANK = 9;
/** Metres, for each whole swing, of extra upward speed as a foot leaves the ground and downward as it lands. */
const SNAP = 0.5;

const cycleSeconds = (gait: Gait): number => 120 / gait.stepsPerMinute;

/** A foot's `[pitch, height, ahead]` over a cycle that starts as it lands. */
function footPath(gait: Gait): (phase: number) => Vec3 {
  const roll = spline(gait.roll, 0, 1.2 * gait.roll.at(-1)![1]);
  const stride = Math.abs(gait.speed) * cycleSeconds(gait);
  const planted = (phase: number): Vec3 => {
    const pitch = roll(phase / gait.contact);
    // With the toes up, it is the heel that stays put.
    const [, lift, slip] = minus(HEEL, turned(HEEL, degreesAbout(LEFT, Math.min(pitch, 0))));
    return [pitch, lift, gait.landing[0] - stride * phase + slip];
  };
  const toAnkle = (pitch: number): Vec3 =>
    minus([0, REST.leftToes[1], 0], turned(restOffset("leftToes"), degreesAbout(LEFT, pitch)));
  const ankle = (phase: number): Vec3 => plus(planted(phase), toAnkle(planted(phase)[0]));

  // The swing takes up the ankle's velocity at both ends, and adds a snap upward that gets the toes clear at once.
  const instant = 1e-3;
  const slope = (phase: number, axis: number): number =>
    (ankle(phase + instant)[axis] - ankle(phase)[axis]) * (1 - gait.contact) / instant;
  const curves = [0, 1, 2].map((axis) => {
    const keys = gait.swing.map(([time, ahead, height, pitch]): Key => [time, [pitch, height, ahead][axis]]);
    const snap = axis === 1 ? SNAP : 0;
    return spline(
      [[0, ankle(gait.contact)[axis]], ...keys, [1, ankle(0)[axis]]],
      slope(gait.contact - instant, axis) + snap,
      slope(0, axis) - snap,
    );
  });
  return (phase) => {
    if (phase <= gait.contact) return planted(phase);
    const [pitch, height, ahead] = curves.map((curve) => curve((phase - gait.contact) / (1 - gait.contact)));
    return minus([pitch, height, ahead], toAnkle(pitch));
  };
}

export function gaitClip(gait: Gait): Clip {
  const seconds = cycleSeconds(gait);
  const path = footPath(gait);
  const { heading, feet, hips, chest } = gait.sideways ?? { heading: 0, feet: 0, hips: 0, chest: 0 };
  const travelling = degreesAbout(UP, heading);

  const pose = (time: number): Pose => {
    const phase = gait.speed > 0 ? time / seconds : 1 + gait.contact - time / seconds;
    // 1 when the left leg is furthest forward, and with it the right arm.
    const forward = (delay: number): number => cos(360 * (phase - delay - gait.contact / 2 + 0.27));
    const overLeft = cos(360 * (phase - gait.contact / 2));
    const dip = (delay: number): number => cos(720 * (phase - gait.lowest - delay));
    const limbs = (side: Side): Partial<Pose> => {
      const [pitch, height, ahead] = path((phase + (side === "left" ? 0 : 0.5)) % 1);
      const swung = (delay: number): number => -SIGN[side] * forward(delay);
      return {
        [`${side}Foot`]: turned([SIGN[side] * (gait.landing[1] + 0.08 * height), height, ahead], travelling),
        [`${side}Sole`]: [pitch, heading - feet + SIGN[side] * TOE_OUT, 0],
        ...arm(
          side,
          gait.shoulder[0] + gait.shoulder[1] * swung(0.01),
          gait.elbow[0] + gait.elbow[1] * swung(0.07),
          gait.spread[0] - gait.spread[1] * swung(0),
          14 + 2 * swung(0.03),
        ),
      };
    };
    const bank = -STRAFE_BANK * sin(heading);
    return {
      ...AT_EASE,
      pelvis: turned([gait.sway * overLeft, gait.bob[0] - gait.bob[1] * dip(0), 0], travelling),
      hips: [gait.lean[0], heading - hips - gait.twist[0] * forward(0), gait.hipDrop * overLeft],
      chest: [
        gait.lean[1] + 45 * gait.bob[1] * dip(0.05),
        heading - chest + gait.twist[1] * forward(0.01),
        bank - 0.7 * gait.hipDrop * overLeft,
      ],
      head: [gait.lean[2] + 35 * gait.bob[1] * dip(0.1), 0.15 * gait.twist[1] * forward(0.04), 0.3 * bank],
      // This keeps a drawn blade outside his leg.
      palmUp: 6 * Math.abs(gait.speed),
      ...limbs("left"),
      ...limbs("right"),
      ...gait.carry?.(forward),
    };
  };
  return {
    name: gait.name,
    seconds,
    keysPerSecond: 60,
    loops: true,
    pose,
  };
}

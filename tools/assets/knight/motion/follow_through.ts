// The tabard and the plume: they trail behind the body's motion, blow in the wind, and keep outside the legs.
import {
  add,
  clamp,
  compose,
  euler,
  invert,
  length,
  lerp,
  mix,
  ORIGIN,
  radians,
  rotate,
  scale,
  sin,
  smoothstep,
  subtract,
  times,
  type Vec3,
} from "../../kit/math.ts";
import { REST, type Side, SIDES, SIGN } from "../skeleton.ts";
import type { Clip } from "./pose.ts";
import { carried, type Figure, turnJoint } from "./solve.ts";

const SPRING = { hertz: 2.6, decay: 9, memory: 0.6 };
/** Seconds before the end of a one-off clip in which the springs are stilled, so that it ends in a known pose. */
const SETTLE = 0.15;
const FLAP_LENGTH = 0.22;
/** The wind, in m/s, that holds cloth out at 45 degrees. */
const LIFTING_WIND = 6;

const degrees = (opposite: number, adjacent: number): number => Math.atan2(opposite, adjacent) / radians(1);

/** The larger of two angles, with the corner rounded off. */
const softMax = (a: number, b: number): number => (a + b + Math.hypot(a - b, 5)) / 2;

/** A value for each key as a damped spring would follow it. As a convolution, it repeats exactly in a loop. */
function sprung(clip: Clip, values: number[]): number[] {
  const last = values.length - 1;
  const step = clip.seconds / last;
  const response = times(
    Math.ceil(SPRING.memory / step),
    (age) => Math.exp(-SPRING.decay * age * step) * sin(360 * SPRING.hertz * age * step),
  );
  const total = response.reduce((sum, weight) => sum + weight);
  return values.map((value, key) => {
    const past = (age: number): number =>
      values[clip.loops ? (key - age + 9 * last) % last : Math.max(key - age, 0)];
    const followed = response.reduce((sum, weight, age) => sum + weight * past(age), 0) / total;
    return clip.loops ? followed : lerp(value, followed, smoothstep(0, SETTLE, (last - key) * step));
  });
}

/** How far behind a moving point a spring would be, at each key. */
function lag(clip: Clip, points: Vec3[]): Vec3[] {
  const [x, y, z] = times(3, (axis) => sprung(clip, points.map((point) => point[axis])));
  return points.map((point, key) => subtract([x[key], y[key], z[key]], point));
}

/** The least outward swing, in the hips' frame, at which cloth hanging from `hinge` clears one leg. */
function clearance(figure: Figure, side: Side, outward: number, hinge: Vec3, reach: number): number {
  const [hip, knee, ankle] = ["UpperLeg", "LowerLeg", "Foot"].map((joint) => figure[side + joint].position);
  const balls: [centre: Vec3, radius: number][] = [
    [mix(hip, knee, 0.35), 0.118],
    [mix(hip, knee, 0.65), 0.112],
    [knee, outward > 0 ? 0.115 : 0.08],
    [mix(knee, ankle, 0.5), 0.1],
    [ankle, 0.11],
  ];
  return Math.max(...balls.map(([centre, radius]) => {
    const [, y, z] = rotate(invert(figure.hips.rotation), subtract(centre, hinge));
    const away = Math.hypot(y, z);
    const tangent = degrees(outward * z, -y) + Math.asin(clamp(radius / away)) / radians(1);
    return tangent - 120 * smoothstep(reach + radius / 3, reach + radius + 0.2, away);
  }));
}

function hangFlap(clip: Clip, figures: Figure[], side: Side, face: "Front" | "Back"): void {
  const outward = face === "Front" ? 1 : -1;
  const [flap, hem] = [`${side}${face}Flap`, `${side}${face}Hem`];
  const [, restY, restZ] = subtract(REST[hem], REST[flap]);
  const restSwing = degrees(outward * restZ, -restY);
  const wind = scale(clip.wind ?? ORIGIN, 1 / LIFTING_WIND);
  const hinges = figures.map(({ hips }) => carried(hips, subtract(REST[flap], REST.hips)));
  const drag = lag(clip, hinges);
  const pulls = figures.map(({ hips }, key) =>
    rotate(invert(hips.rotation), add([0, -1, 0], wind, scale(drag[key], 3)))
  );
  const least = figures.map((figure, key) =>
    clearance(figure, side, outward, hinges[key], 1.6 * FLAP_LENGTH)
  );
  // Cloth that is upside down falls no further than this, rather than over his belt.
  const hanging = pulls.map(([, y, z], key) => softMax(degrees(outward * z, Math.max(-y, 0.5)), least[key]));
  const swings = sprung(clip, hanging).map((swing, key) => softMax(swing, least[key]));
  const trailing = sprung(clip, swings);
  const sways = sprung(clip, pulls.map(([x]) => 25 * clamp(x, -1, 1)));
  const ripples = 2 * Math.round(clip.seconds * 2);

  figures.forEach((figure, key) => {
    const swung = (swing: number): ReturnType<typeof compose> =>
      compose(figure.hips.rotation, euler([outward * (restSwing - swing), 0, sways[key]]));
    figure[flap] = { position: hinges[key], rotation: swung(swings[key]) };
    const ripple = 11 * length(wind) * sin(360 * ripples * key / (figures.length - 1) + 50 * SIGN[side]);
    const droop = degrees(outward * pulls[key][2], Math.max(-pulls[key][1], 0.5));
    const free = lerp(trailing[key], droop, 0.3) + ripple;
    const hemHinge = carried(figure[flap], subtract(REST[hem], REST[flap]));
    turnJoint(figure, hem, swung(softMax(free, clearance(figure, side, outward, hemHinge, FLAP_LENGTH))));
  });
}

function tossPlume(clip: Clip, figures: Figure[]): void {
  const drag = lag(clip, figures.map(({ head }) => carried(head, subtract(REST.plumeTip, REST.head))));
  const felt = figures.map(({ head }, key) =>
    rotate(invert(head.rotation), add(scale(drag[key], 260), scale(clip.wind ?? ORIGIN, 2.4)))
  );
  const limited = (angle: number): number => 24 * Math.tanh(angle / 24);
  const pitches = felt.map(([, y, z]) => limited(y - z));
  const yaws = felt.map(([x]) => limited(-x));
  const [tipPitches, tipYaws] = [sprung(clip, pitches), sprung(clip, yaws)];
  figures.forEach((figure, key) => {
    turnJoint(figure, "plume", compose(figure.head.rotation, euler([0.6 * pitches[key], yaws[key], 0])));
    turnJoint(figure, "plumeTip", compose(figure.plume.rotation, euler([tipPitches[key], tipYaws[key], 0])));
  });
}

/** Adds the cloth's and the plume's joints to a clip's figures, which are evenly spaced from its start to its end. */
export function addFollowThrough(clip: Clip, figures: Figure[]): void {
  for (const side of SIDES) {
    hangFlap(clip, figures, side, "Front");
    hangFlap(clip, figures, side, "Back");
  }
  tossPlume(clip, figures);
}

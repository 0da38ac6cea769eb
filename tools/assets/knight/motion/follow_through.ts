// The tabard and the plume: they trail behind the body's motion, blow in the wind, and keep outside the legs.
import { vec3 } from "gl-matrix";
import {
  after,
  minus,
  mixed,
  ORIGIN,
  plus,
  type Quat,
  scaled,
  smoothstep,
  sumOf,
  times,
  turned,
  undone,
  type Vec3,
} from "../../../../src/math/expressions.ts";
import { clamp, mix } from "../../../../src/math/scalars.ts";
import { euler, sin } from "../../kit/degrees.ts";
import { REST, restOffset, type Side, SIDES, SIGN } from "../skeleton.ts";
import { RADIANS } from "../../../../src/math/angles.ts";
import { Spring } from "../../../../src/math/spring.ts";
import type { Clip } from "./pose.ts";
import { carried, type Figure, turnJoint } from "./solve.ts";

const SPRING = { hertz: 2.6, response: 4 / 9, memory: 0.6 };
/** Seconds before the end of a one-off clip in which the springs are stilled, so that it ends in a known pose. */
const SETTLE = 0.15;
/** Seconds by which cloth anticipates a leg. */
const CUSHION = 0.033;
const FLAP_LENGTH = 0.22;
/** The wind, in m/s, that holds cloth out at 45 degrees. */
const LIFTING_WIND = 6;
/** The pull on cloth, in gravities, for each metre that it lags. */
const FLAP_DRAG = 3;
const MOST_SWAY = 25;
/** Degrees of flutter in a lifting wind. The front is pressed to his legs, and has less. */
const RIPPLE = { hertz: 4.5, Back: 24, Front: 7 };

const degrees = (opposite: number, adjacent: number): number => Math.atan2(opposite, adjacent) / RADIANS;

/** The larger of two angles, with the corner rounded off. */
const softMax = (a: number, b: number): number => (a + b + Math.hypot(a - b, 5)) / 2;

/** The value at a key that may be outside the clip, which then repeats or holds its end. */
function valueAt(clip: Clip, values: number[], key: number): number {
  const last = values.length - 1;
  return values[clip.loops ? (key % last + last) % last : clamp(key, 0, last)];
}

/** A value for each key as a damped spring would follow it. As a convolution, it repeats exactly in a loop. */
function sprung(clip: Clip, values: number[]): number[] {
  const last = values.length - 1;
  const step = clip.seconds / last;
  const spring = new Spring(SPRING.response, SPRING.hertz);
  // Only the shape of its answer to a blow counts, and a hard one keeps it from coming to rest early.
  spring.velocity = 1000;
  const response = times(Math.ceil(SPRING.memory / step), (age) => {
    if (age > 0) spring.advance({ seconds: step });
    return spring.value;
  });
  const total = response.reduce((sum, weight) => sum + weight);
  return values.map((value, key) => {
    const followed = response.reduce((sum, weight, age) =>
      sum + weight * valueAt(clip, values, key - age), 0) / total;
    return clip.loops ? followed : mix(value, followed, smoothstep(0, SETTLE, (last - key) * step));
  });
}

/** A floor for each key that starts to rise a moment early, so that cloth is lifted by a knee and not struck. */
function cushioned(clip: Clip, floors: number[]): number[] {
  const reach = Math.round(CUSHION * clip.keysPerSecond);
  const near = (values: number[], key: number): number[] =>
    times(2 * reach + 1, (index) => valueAt(clip, values, key + index - reach));
  const highest = floors.map((_, key) => Math.max(...near(floors, key)));
  return floors.map((_, key) => near(highest, key).reduce((sum, floor) => sum + floor) / (2 * reach + 1));
}

/** How far behind a moving point a spring would be, at each key. */
function lag(clip: Clip, points: Vec3[]): Vec3[] {
  const [x, y, z] = times(3, (axis) => sprung(clip, points.map((point) => point[axis])));
  return points.map((point, key) => minus([x[key], y[key], z[key]], point));
}

/** The least outward swing, in the hips' frame, at which cloth hanging from `hinge` clears one leg. */
function clearance(figure: Figure, side: Side, outward: number, hinge: Vec3, reach: number): number {
  const [hip, knee, ankle] = ["UpperLeg", "LowerLeg", "Foot"].map((joint) => figure[side + joint].position);
  const balls: [centre: Vec3, radius: number][] = [
    [mixed(hip, knee, 0.4), 0.11],
    [mixed(hip, knee, 0.68), 0.108],
    [knee, outward > 0 ? 0.115 : 0.08],
    [mixed(knee, ankle, 0.5), 0.1],
    [ankle, 0.11],
  ];
  return Math.max(...balls.map(([centre, radius]) => {
    const [, y, z] = turned(minus(centre, hinge), undone(figure.hips.rotation));
    const away = Math.hypot(y, z);
    const tangent = degrees(outward * z, -y) + Math.asin(clamp(radius / away, 0, 1)) / RADIANS;
    return tangent - 120 * smoothstep(reach + radius / 3, reach + radius + 0.3, away);
  }));
}

function hangFlap(clip: Clip, figures: Figure[], side: Side, face: "Front" | "Back"): void {
  const outward = face === "Front" ? 1 : -1;
  const [flap, hem] = [`${side}${face}Flap`, `${side}${face}Hem`];
  const [, restY, restZ] = restOffset(hem);
  const restSwing = degrees(outward * restZ, -restY);
  const wind = scaled(clip.wind ?? ORIGIN, 1 / LIFTING_WIND);

  const hinges = figures.map(({ hips }) => carried(hips, minus(REST[flap], REST.hips)));
  const pulls = lag(clip, hinges)
    .map((drag, key) =>
      turned(sumOf([0, -1, 0], wind, scaled(drag, FLAP_DRAG)), undone(figures[key].hips.rotation))
    );
  // Cloth that is upside down falls only so far, rather than over his belt, and near the ground it lies along it.
  const hanging = pulls.map(([, y, z], key) =>
    degrees(outward * z, Math.max(-y, 0.5)) * smoothstep(0, 2 * FLAP_LENGTH, hinges[key][1])
  );
  const sways = sprung(clip, pulls.map(([x]) => MOST_SWAY * clamp(x, -1, 1)));
  const swung = (key: number, swing: number): Quat =>
    after(figures[key].hips.rotation, euler([outward * (restSwing - swing), 0, sways[key]]));
  const floors = (hinge: (key: number) => Vec3, reach: number): number[] =>
    cushioned(clip, figures.map((figure, key) => clearance(figure, side, outward, hinge(key), reach)));
  // A wave runs down the cloth, out of step on the two sides.
  const cycles = Math.round(clip.seconds * RIPPLE.hertz);
  const ripple = (key: number, delay: number): number =>
    RIPPLE[face] * vec3.length(wind) *
    sin(360 * cycles * key / (figures.length - 1) + 55 * SIGN[side] - delay);

  // At rest it already lies on his hips.
  const flapFloors = floors((key) => hinges[key], 1.6 * FLAP_LENGTH).map((floor) =>
    Math.max(floor, restSwing)
  );
  const swings = sprung(clip, hanging.map((swing, key) => softMax(swing, flapFloors[key])));
  figures.forEach((figure, key) => {
    const swing = softMax(swings[key] + ripple(key, 0) / 4, flapFloors[key]);
    figure[flap] = { position: hinges[key], rotation: swung(key, swing) };
  });

  const hemFloors = floors((key) => carried(figures[key][flap], restOffset(hem)), FLAP_LENGTH);
  sprung(clip, swings).forEach((trailing, key) => {
    const swing = softMax(mix(trailing, hanging[key], 0.35) + ripple(key, 100), hemFloors[key]);
    turnJoint(figures[key], hem, swung(key, swing));
  });
}

function tossPlume(clip: Clip, figures: Figure[]): void {
  const drag = lag(clip, figures.map(({ head }) => carried(head, minus(REST.plumeTip, REST.head))));
  const felt = figures.map(({ head }, key) =>
    turned(plus(scaled(drag[key], 260), scaled(clip.wind ?? ORIGIN, 2.4)), undone(head.rotation))
  );
  const limited = (angle: number): number => 24 * Math.tanh(angle / 24);
  const pitches = felt.map(([, y, z]) => limited(y - z));
  const yaws = felt.map(([x]) => limited(-x));
  const [tipPitches, tipYaws] = [sprung(clip, pitches), sprung(clip, yaws)];
  figures.forEach((figure, key) => {
    turnJoint(figure, "plume", after(figure.head.rotation, euler([0.6 * pitches[key], yaws[key], 0])));
    turnJoint(figure, "plumeTip", after(figure.plume.rotation, euler([tipPitches[key], tipYaws[key], 0])));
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

// The tabard as a clip has it: hanging, and lifted clear of the legs. Its chains swing from there, and a crowd's do not.
import {
  after,
  minus,
  mixed,
  type Quat,
  smoothstep,
  times,
  turned,
  undone,
  type Vec3,
} from "../../../../src/math/expressions.ts";
import { clamp } from "../../../../src/math/scalars.ts";
import { euler } from "../../kit/degrees.ts";
import { REST, restOffset, type Side, SIDES } from "../skeleton.ts";
import { RADIANS } from "../../../../src/math/angles.ts";
import type { Clip } from "./pose.ts";
import { carried, type Figure, turnJoint } from "./solve.ts";

/** Seconds by which cloth anticipates a leg. */
const CUSHION = 0.033;
const FLAP_LENGTH = 0.22;
/** From its joint to its lowest corner. */
const HEM_LENGTH = { Front: 0.22, Back: 0.27 };

const degrees = (opposite: number, adjacent: number): number => Math.atan2(opposite, adjacent) / RADIANS;

/** The larger of two angles, with the corner rounded off. */
const softMax = (a: number, b: number): number => (a + b + Math.hypot(a - b, 5)) / 2;

/** The value at a key that may be outside the clip, which then repeats or holds its end. */
function valueAt(clip: Clip, values: number[], key: number): number {
  const last = values.length - 1;
  return values[clip.loops ? (key % last + last) % last : clamp(key, 0, last)];
}

/** A floor for each key that starts to rise a moment early, so that cloth is lifted by a knee and not struck. */
function cushioned(clip: Clip, floors: number[]): number[] {
  const reach = Math.round(CUSHION * clip.keysPerSecond);
  const near = (values: number[], key: number): number[] =>
    times(2 * reach + 1, (index) => valueAt(clip, values, key + index - reach));
  const highest = floors.map((_, key) => Math.max(...near(floors, key)));
  return floors.map((_, key) => near(highest, key).reduce((sum, floor) => sum + floor) / (2 * reach + 1));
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

  const hinges = figures.map(({ hips }) => carried(hips, minus(REST[flap], REST.hips)));
  // Cloth that is upside down falls only so far, rather than over his belt, and near the ground it lies along it.
  const hanging = figures.map(({ hips }, key) => {
    const [, y, z] = turned([0, -1, 0], undone(hips.rotation));
    return degrees(outward * z, Math.max(-y, 0.5)) * smoothstep(0, 2 * FLAP_LENGTH, hinges[key][1]);
  });
  const swung = (key: number, swing: number): Quat =>
    after(figures[key].hips.rotation, euler([outward * (restSwing - swing), 0, 0]));
  const floors = (hinge: (key: number) => Vec3, reach: number): number[] =>
    cushioned(clip, figures.map((figure, key) => clearance(figure, side, outward, hinge(key), reach)));

  floors((key) => hinges[key], 1.6 * FLAP_LENGTH).forEach((floor, key) => {
    // At rest it already lies on his hips.
    const swing = softMax(hanging[key], Math.max(floor, restSwing));
    figures[key][flap] = { position: hinges[key], rotation: swung(key, swing) };
  });
  floors((key) => carried(figures[key][flap], restOffset(hem)), HEM_LENGTH[face]).forEach((floor, key) =>
    turnJoint(figures[key], hem, swung(key, softMax(hanging[key], floor)))
  );
}

/** Adds the cloth's and the plume's joints to a clip's figures, which are evenly spaced from its start to its end. */
export function addFollowThrough(clip: Clip, figures: Figure[]): void {
  for (const side of SIDES) {
    hangFlap(clip, figures, side, "Front");
    hangFlap(clip, figures, side, "Back");
  }
  for (const figure of figures) {
    for (const joint of ["plume", "plumeTip"]) turnJoint(figure, joint, figure.head.rotation);
  }
}

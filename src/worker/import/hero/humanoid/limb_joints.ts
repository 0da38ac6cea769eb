// Which joints of a nameless chain are a limb's own, among collar bones, twist bones and fingers.
import { vec3 } from "gl-matrix";
import { across, best, minus, range, sum, unit } from "../../../../math/expressions.ts";
import type { Figure } from "../rig/figure.ts";

/** If the two longest bones of a limb make up less of it than this, its bones are split for twisting. */
const MIN_BONE_SHARE = { arm: 0.48, leg: 0.62 };
/** A joint that is within this share of a bone's length from its line only twists it. */
const IN_LINE = 0.03;
/** So many chains branch only from a wrist. */
const MIN_FINGERS = 3;
/** A thigh that is shorter than this share of its shin is half of one. */
const MIN_THIGH = 0.65;

type Length = (from: number, to: number) => number;

/** The shoulder, the elbow and the wrist. */
export function armJoints(figure: Figure, whole: number[]): number[] {
  const { tree, positions, mass } = figure;
  const length: Length = (from, to) => vec3.distance(positions[from], positions[to]);
  const chain = withoutIdleTwists(figure, whole);
  const carried = tree.totals(mass);
  const isFinger = (node: number): boolean => carried[node] > 0 && tree.children[node].length > 0;
  const wrist = chain.findLastIndex((node) => tree.children[node].filter(isFinger).length >= MIN_FINGERS);
  if (wrist < 2) return longestBones(chain, MIN_BONE_SHARE.arm, length);

  // An upper arm is about as long as its forearm.
  const arms = range(wrist).flatMap((elbow) =>
    range(elbow).map((shoulder) => [chain[shoulder], chain[elbow], chain[wrist]])
  );
  return best(arms, ([shoulder, elbow, wrist]) => {
    const bones = [length(shoulder, elbow), length(elbow, wrist)];
    return Math.min(...bones) * evenness(bones) ** 2;
  })!;
}

/** The hip, the knee, the ankle and the toes. */
export function legJoints(figure: Figure, whole: number[], up: vec3): number[] {
  const { positions } = figure;
  const drop: Length = (from, to) => Math.max(vec3.dot(minus(positions[from], positions[to]), up), 0);
  const chain = withoutIdleTwists(figure, whole);
  const joints = longestBones(chain, MIN_BONE_SHARE.leg, drop);
  const [hip, knee, ankle] = joints;
  const above = chain[chain.indexOf(hip) - 1];
  const isHalf = ankle !== undefined && above !== undefined && isInLine(positions, above, hip, knee) &&
    drop(hip, knee) < MIN_THIGH * drop(knee, ankle);
  return isHalf ? joints.with(0, above) : joints;
}

const evenness = (lengths: number[]): number => Math.min(...lengths) / Math.max(...lengths) || 0;

function isInLine(positions: vec3[], from: number, node: number, to: number): boolean {
  const bone = minus(positions[to], positions[from]);
  return vec3.length(across(minus(positions[node], positions[from]), unit(bone))) <
    IN_LINE * vec3.length(bone);
}

/** Leaves out the joints that lie along a bone and move none of the mesh themselves. */
function withoutIdleTwists({ positions, isWeighted }: Figure, chain: number[]): number[] {
  return chain.filter((node, index) => {
    const [before, after] = [chain[index - 1], chain[index + 1]];
    return isWeighted[node] || !isWeighted[before] || !isWeighted[after] ||
      !isInLine(positions, before, node, after);
  });
}

/** The joints at the ends of a chain's two longest bones, and the one after them. */
function longestBones(chain: number[], minShare: number, length: Length): number[] {
  const bones = ([a, b, c]: number[]): number[] => [length(a, b), length(b, c)];
  // A bone that is split for twisting is split in the middle, which tells it from a collar bone and a half.
  const halving = (joints: number[]): number =>
    joints.slice(0, 2).reduce(
      (all, joint) => all * evenness(bones(chain.slice(chain.indexOf(joint)))) ** 2,
      1,
    );
  const longest = (step: number): number[] | undefined =>
    best(
      range(Math.max(chain.length - 2 * step, 0)).map((first) =>
        [0, step, 2 * step, 2 * step + 1].map((offset) => chain[first + offset]).filter((node) => node >= 0)
      ),
      (joints) => bones(joints).reduce((a, b) => a * b) * (step === 1 ? 1 : halving(joints)),
    );
  const joints = longest(1) ?? chain;
  const whole = sum(chain.slice(1).map((node, index) => length(chain[index], node)));
  return joints.length > 2 && sum(bones(joints)) < minShare * whole ? longest(2) ?? joints : joints;
}

// The glTF specification's pose math, written plainly with gl-matrix in doubles. The kernel must agree with it.
import { mat4, quat, vec3 } from "gl-matrix";
import type { Channel, Clip, Model } from "../../src/worker/model/model.ts";

export type ReferencePose = { translation: number[]; rotation: number[]; scale: number[] }[];

const normalized = (q: number[]) => quat.normalize([], q) as number[];
const slerp = (a: number[], b: number[], t: number) => normalized(quat.slerp([], a, b, t) as number[]);

function sampleChannel({ path, interpolation, times, values }: Channel, time: number): number[] {
  const width = path === "rotation" ? 4 : 3;
  const cubic = interpolation === "CUBICSPLINE";
  const row = (index: number) => [...values.subarray(index * width, (index + 1) * width)];
  const finish = path === "rotation" ? normalized : (value: number[]) => value;
  const value = (key: number) => finish(row(cubic ? 3 * key + 1 : key));

  const key = times.findLastIndex((keyTime) => keyTime <= time);
  if (key < 0) return value(0);
  if (key === times.length - 1 || interpolation === "STEP") return value(key);
  const span = times[key + 1] - times[key];
  const t = (time - times[key]) / span;
  if (!cubic) {
    return width === 4
      ? slerp(value(key), value(key + 1), t)
      : vec3.lerp([], value(key), value(key + 1), t) as number[];
  }
  const [from, leaving, arriving, to] = [1, 2, 3, 4].map((offset) => row(3 * key + offset));
  return finish(
    from.map((_, i) =>
      (2 * t ** 3 - 3 * t ** 2 + 1) * from[i] + span * (t ** 3 - 2 * t ** 2 + t) * leaving[i] +
      (3 * t ** 2 - 2 * t ** 3) * to[i] + span * (t ** 3 - t ** 2) * arriving[i]
    ),
  );
}

export function referenceSample(model: Model, clip: Clip, time: number): ReferencePose {
  const pose = model.nodes.map(({ translation, rotation, scale }) => ({
    translation: [...translation],
    rotation: [...rotation],
    scale: [...scale],
  }));
  for (const channel of clip.channels) pose[channel.node][channel.path] = sampleChannel(channel, time);
  return pose;
}

export function referenceBlend(
  a: ReferencePose,
  b: ReferencePose,
  weightOf: (node: number) => number,
): ReferencePose {
  return a.map((from, node) => ({
    translation: vec3.lerp([], from.translation, b[node].translation, weightOf(node)) as number[],
    rotation: slerp(from.rotation, b[node].rotation, weightOf(node)),
    scale: vec3.lerp([], from.scale, b[node].scale, weightOf(node)) as number[],
  }));
}

export function referenceGlobals(model: Model, pose: ReferencePose): mat4[] {
  const globalOf = (node: number): mat4 => {
    const { translation, rotation, scale } = pose[node];
    const local = mat4.fromRotationTranslationScale([], rotation, translation, scale);
    const { parent } = model.nodes[node];
    return parent < 0 ? local : mat4.multiply([], globalOf(parent), local);
  };
  return pose.map((_, node) => globalOf(node));
}

export function referencePalette({ palette }: Model, globals: mat4[]): mat4[] {
  return [...palette.nodes].map((node, entry) =>
    mat4.multiply([], globals[node], palette.inverseBinds.subarray(entry * 16, entry * 16 + 16))
  );
}

/** The largest difference between elements, relative to the largest element where that is over 1. */
export function matrixError(actual: ArrayLike<number>, expected: ArrayLike<number>): number {
  const elements = Array.from(expected);
  const difference = Math.max(...elements.map((element, i) => Math.abs(element - actual[i])));
  return difference / Math.max(1, ...elements.map(Math.abs));
}

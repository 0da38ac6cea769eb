import { vec3 } from "gl-matrix";
import type { Humanoid } from "../../../../protocol/hero.ts";
import { clamp } from "../../../../math/scalars.ts";
import { mean, minus, plus, scaled, unit } from "../../../../math/expressions.ts";
import { between, bodyAxes, boneAbove, BONES, type Positions } from "../humanoid/bones.ts";

/** A body is about this many times as tall as its shoulders are above its ankles. */
const HEIGHT_TO_SHOULDERS = 1.3;
/** The length of a bone that has none after it, in body heights. */
const END_LENGTH = 0.05;

/** A bone as a line, from its joint to the next. */
export interface Segment {
  bone: string;
  from: vec3;
  to: vec3;
}

/** A body's height by its bones alone. */
export function sizeOf(humanoid: Humanoid, at: Positions): number {
  return HEIGHT_TO_SHOULDERS *
    vec3.distance(between(humanoid, "UpperArm", at), between(humanoid, "Foot", at));
}

export function segmentsOf(humanoid: Humanoid, at: Positions): Segment[] {
  const bones = BONES.filter((bone) => bone in humanoid);
  const length = END_LENGTH * sizeOf(humanoid, at);
  const isSided = (bone: string): boolean => /^(left|right)/.test(bone);
  return bones.map((bone) => {
    const from = at(humanoid[bone]);
    const next = bones.filter((other) =>
      boneAbove(humanoid, other) === bone && isSided(other) === isSided(bone)
    );
    if (next.length > 0) return { bone, from, to: mean(next.map((other) => at(humanoid[other]))) };
    const onward = bone === "head"
      ? scaled(bodyAxes(humanoid, at).up, 2)
      : unit(minus(from, at(humanoid[boneAbove(humanoid, bone)!])));
    return { bone, from, to: plus(from, scaled(onward, length)) };
  });
}

/** It stops a little short, so that a point at a joint is nearest to the bone that starts there. */
export function distanceTo({ from, to }: Segment, point: vec3): number {
  const bone = minus(to, from);
  const share = clamp(vec3.dot(minus(point, from), bone) / vec3.squaredLength(bone) || 0, 0, 0.95);
  return vec3.distance(point, vec3.lerp([], from, to, share));
}

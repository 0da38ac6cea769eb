// A humanoid's legs, measured once from how it stands.
import { mat3, mat4, vec3 } from "gl-matrix";
import { type Humanoid, roleClipName } from "../../../protocol/hero.ts";
import type { Model } from "../../model/model.ts";
import type { Poser } from "../../kernel/poser.ts";
import type { Anatomy, Leg } from "../../model/ready_model.ts";

/** Poses of the run that are searched for a bent knee. */
const RUN_SAMPLES = 8;
/** The sine of the least bend that shows which way a knee goes. */
const CLEARLY_BENT = 0.3;

export function measureAnatomy(poser: Poser, model: Model, humanoid: Humanoid): Anatomy {
  const [idle, run] = (["idle", "run"] as const).map((role) =>
    model.clips.find(({ name }) => name === roleClipName(role)) ?? null
  );
  const position = (node: number): vec3 => mat4.getTranslation([], poser.global(mat4.create(), node));
  const bone = (from: number, to: number): vec3 => vec3.subtract([], position(to), position(from));
  const inSpaceOf = (node: number, direction: vec3): Float64Array => {
    const toNode = mat3.invert([], mat3.fromMat4([], poser.global(mat4.create(), node))) ?? mat3.create();
    return Float64Array.from(vec3.transformMat3([], direction, toNode));
  };

  function measureLeg(side: string): Leg {
    const [hip, knee, ankle] = ["UpperLeg", "LowerLeg", "Foot"].map((name) => humanoid[side + name]);
    const toe = humanoid[`${side}Toes`] ?? ankle;
    poser.pose(idle, 0);
    const heights = { toeHeight: position(toe)[1], ankleHeight: position(ankle)[1] };
    // A knee bends about the body's own side axis, unless the run shows that this rig's does otherwise.
    let hinge = inSpaceOf(hip, [1, 0, 0]), deepest = CLEARLY_BENT;
    for (let sample = 0; run && sample < RUN_SAMPLES; sample++) {
      poser.pose(run, run.end * sample / RUN_SAMPLES);
      const axis = vec3.cross([], vec3.normalize([], bone(hip, knee)), vec3.normalize([], bone(knee, ankle)));
      if (vec3.length(axis) > deepest) [hinge, deepest] = [inSpaceOf(hip, axis), vec3.length(axis)];
    }
    return { hip, knee, ankle, toe, hinge, ...heights };
  }

  const legs: [Leg, Leg] = [measureLeg("left"), measureLeg("right")];
  poser.pose(idle, 0);
  const { hip, knee, ankle } = legs[0];
  const legLength = vec3.length(bone(hip, knee)) + vec3.length(bone(knee, ankle));
  return { humanoid, legs, legLength };
}

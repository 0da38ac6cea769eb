// How a VRM's eyes follow its gaze: VRM 1.0's `lookAt`, or VRM 0.x's `firstPerson`.
import { RADIANS } from "../../../math/angles.ts";
import { openObject } from "../../../protocol/json_file.ts";
import type { Eyes, GazeRange } from "../../model/face.ts";
import type { Model } from "../../model/model.ts";
import type { Report } from "../gltf/report.ts";
import { float, floats, oneOf, optional } from "../gltf/shapes.ts";
import { dig, leftOutOnFault, or, parse } from "./json.ts";

const USUAL_OFFSET = [0, 0.06, 0];

const rangeMap = optional(openObject({ inputMaxValue: optional(float), outputScale: optional(float) }));
const LOOK_AT = openObject({
  type: or(oneOf("bone", "expression"), "bone"),
  offsetFromHeadBone: or(floats(3), USUAL_OFFSET),
  rangeMapHorizontalInner: rangeMap,
  rangeMapHorizontalOuter: rangeMap,
  rangeMapVerticalUp: rangeMap,
  rangeMapVerticalDown: rangeMap,
});

const degreeMap = optional(openObject({ xRange: optional(float), yRange: optional(float) }));
const FIRST_PERSON = openObject({
  lookAtTypeName: or(oneOf("Bone", "BlendShape"), "Bone"),
  firstPersonBoneOffset: optional(openObject({ x: or(float, 0), y: or(float, 0), z: or(float, 0) })),
  lookAtHorizontalInner: degreeMap,
  lookAtHorizontalOuter: degreeMap,
  lookAtVerticalUp: degreeMap,
  lookAtVerticalDown: degreeMap,
});

/** Degrees of gaze, and the degrees or the weight that they give. */
type Limits = [input: number | undefined, output: number | undefined];

/** `null` if the file does not say how they move, or has nothing to move. */
export function readEyes(json: unknown, humanoid: Model["declaredHumanoid"], report: Report): Eyes | null {
  const eyesOf = (byBones: boolean, offset: number[], limits: Limits[]): Eyes | null => {
    const bones = byBones ? [humanoid?.leftEye, humanoid?.rightEye] : null;
    if (bones?.every((bone) => bone === undefined)) return null;
    const [inner, outer, up, down] = limits.map(([input = 90, output = byBones ? 10 : 1]): GazeRange => (
      { input: Math.abs(input) * RADIANS, output: byBones ? output * RADIANS : output }
    ));
    return { bones, offset, ranges: { inner, outer, up, down } };
  };
  return leftOutOnFault(report, "the movement of its eyes", () => {
    const current = dig(json, "extensions", "VRMC_vrm", "lookAt"),
      old = dig(json, "extensions", "VRM", "firstPerson");
    if (current) {
      const look = parse(LOOK_AT, current);
      const maps = [
        look.rangeMapHorizontalInner,
        look.rangeMapHorizontalOuter,
        look.rangeMapVerticalUp,
        look.rangeMapVerticalDown,
      ];
      return eyesOf(
        look.type === "bone",
        look.offsetFromHeadBone,
        maps.map((map) => [map?.inputMaxValue, map?.outputScale]),
      );
    }
    if (!old) return null;
    const look = parse(FIRST_PERSON, old), at = look.firstPersonBoneOffset;
    const maps = [
      look.lookAtHorizontalInner,
      look.lookAtHorizontalOuter,
      look.lookAtVerticalUp,
      look.lookAtVerticalDown,
    ];
    // The offset is in Unity's axes, whose z is the other way.
    const offset = at ? [at.x, at.y, -at.z] : USUAL_OFFSET;
    return eyesOf(look.lookAtTypeName === "Bone", offset, maps.map((map) => [map?.xRange, map?.yRange]));
  }) ?? null;
}

// FBX's pivots, pre-rotations and inherit modes as glTF's translation, rotation and scale.
import { eulerToQuat } from "@babylonjs/loaders/FBX/interpreter/animation.js";
import type { FBXNodeTransformData } from "@babylonjs/loaders/FBX/interpreter/nodeTransform.js";
import { mat4, vec3 } from "gl-matrix";
import { after, minus, plus, scaled, turned, undone } from "../../../math/expressions.ts";
import type { Transform } from "../hero/rig/pose.ts";
import type { FbxModel, Scene } from "./scene.ts";

const XYZ = 0;
/** The inherit modes that are not glTF's: the parent's scale acts along the child's own axes, or not at all. */
const ALONG_OWN_AXES = 0, WITHOUT_PARENTS = 2;
const UNSCALED: vec3 = [1, 1, 1];
/** A scale below this cannot be undone. */
const COLLAPSED = 1e-8;

const times = (a: vec3, b: vec3): vec3 => vec3.multiply([], a, b);

/** The values that a take can change, as the file has them. */
export type Animatable = Pick<FBXNodeTransformData, "translation" | "rotation" | "scale">;

/** Translation x offset x pivot x pre-rotation x rotation / post-rotation / pivot x offset x pivot x scale / pivot. */
export function localTransform(
  fixed: FBXNodeTransformData,
  { translation, rotation, scale }: Animatable,
  unit: number,
): Transform {
  const turn = after(
    after(eulerToQuat(fixed.preRotation, XYZ), eulerToQuat(rotation, fixed.rotationOrder)),
    undone(eulerToQuat(fixed.postRotation, XYZ)),
  );
  const origin = minus(plus(fixed.scalingOffset, fixed.scalingPivot), times(scale, fixed.scalingPivot));
  const pivot = plus(translation, plus(fixed.rotationOffset, fixed.rotationPivot));
  const position = plus(pivot, turned(minus(origin, fixed.rotationPivot), turn));
  return { translation: scaled(position, unit), rotation: turn, scale };
}

/** From a model's vertices to its own space in metres. Its children do not inherit this. */
export function geometricMatrix({ transform }: FbxModel, unit: number): mat4 {
  return mat4.fromRotationTranslationScale(
    [],
    eulerToQuat(transform.geometricRotation, XYZ),
    scaled(transform.geometricTranslation, unit),
    scaled(transform.geometricScaling, unit),
  );
}

export function inheritsPlainly({ parent, transform: { inheritType } }: FbxModel): boolean {
  return parent < 0 || (inheritType !== ALONG_OWN_AXES && inheritType !== WITHOUT_PARENTS);
}

/**
 * Each model's scale along its own axes, with what it inherits that way. A child that does not inherit plainly
 * starts from its parent with this undone.
 */
export function ownScales(models: FbxModel[], locals: Transform[]): vec3[] {
  const inherited: vec3[] = [];
  const scales: vec3[] = [];
  models.forEach((model, index) => {
    const source = model.transform.inheritType === ALONG_OWN_AXES ? scales : inherited;
    inherited[index] = inheritsPlainly(model) ? UNSCALED : source[model.parent];
    scales[index] = times(locals[index].scale, inherited[index]);
  });
  return scales;
}

export function undoneScale(scale: vec3): vec3 {
  return Array.from(scale, (factor) => Math.abs(factor) < COLLAPSED ? 1 : 1 / factor);
}

/** The transform of a model's node. `isUnscaled` if it hangs from a node that undoes its parent's scale. */
export function nodeTransform(
  { models, axes }: Scene,
  index: number,
  local: Transform,
  scales: vec3[],
  isUnscaled: boolean,
): Transform {
  const { parent } = models[index];
  if (parent < 0) {
    return {
      translation: scaled(turned(local.translation, axes.turn), axes.scale),
      rotation: after(axes.turn, local.rotation),
      scale: scaled(local.scale, axes.scale),
    };
  }
  if (inheritsPlainly(models[index])) return local;
  return isUnscaled
    ? { ...local, translation: times(local.translation, scales[parent]), scale: scales[index] }
    : { ...local, scale: times(scales[index], undoneScale(scales[parent])) };
}

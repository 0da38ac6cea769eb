// A humanoid's legs, measured once from how it stands.
import { mat3, mat4, vec3 } from "gl-matrix";
import { type Humanoid, roleClipName } from "../../protocol/hero.ts";
import type { Model } from "../import/model.ts";
import { Poser } from "./poser.ts";
import { type Vector, vector } from "./vectors.ts";

export interface Leg {
  hip: number;
  knee: number;
  ankle: number;
  /** The ankle again, on a rig without toes. */
  toe: number;
  /** Metres above the ground when the foot is flat on it. */
  toeHeight: number;
  ankleHeight: number;
  /** The axis that the knee bends about, in the thigh's own space. */
  hinge: Vector;
}

export interface Anatomy {
  humanoid: Humanoid;
  /** Left, then right. */
  legs: [Leg, Leg];
  /** Metres from hip to ankle, with the knee straight. */
  legLength: number;
}

export function measureAnatomy(model: Model, humanoid: Humanoid): Anatomy {
  const poser = new Poser(model);
  poser.pose(model.clips.find(({ name }) => name === roleClipName("idle")) ?? null, 0);
  const global = (node: number): mat4 => poser.global(mat4.create(), node);
  const position = (node: number): vec3 => mat4.getTranslation(vec3.create(), global(node));

  const measureLeg = (side: string): Leg => {
    const [hip, knee, ankle] = ["UpperLeg", "LowerLeg", "Foot"].map((bone) => humanoid[side + bone]);
    const toe = humanoid[`${side}Toes`] ?? ankle;
    const toThigh = mat3.fromMat4(mat3.create(), global(hip));
    mat3.invert(toThigh, toThigh);
    const hinge = vector(toThigh[0], toThigh[1], toThigh[2]);
    return { hip, knee, ankle, toe, toeHeight: position(toe)[1], ankleHeight: position(ankle)[1], hinge };
  };
  const legs: [Leg, Leg] = [measureLeg("left"), measureLeg("right")];
  const [hip, knee, ankle] = [legs[0].hip, legs[0].knee, legs[0].ankle].map(position);
  poser.dispose();
  return { humanoid, legs, legLength: vec3.distance(hip, knee) + vec3.distance(knee, ankle) };
}

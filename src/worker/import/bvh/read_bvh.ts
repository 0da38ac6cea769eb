// A BVH file as glTF: a skeleton in metres with +Y up, which rests standing, and one clip.
import { type quat, vec3 } from "gl-matrix";
import { RADIANS } from "../../../math/angles.ts";
import {
  about,
  after,
  best,
  FORWARD,
  inverse,
  LEFT,
  NO_TURN,
  range,
  scaled,
  turned,
  UP,
} from "../../../math/expressions.ts";
import { decodeText } from "../../../protocol/text.ts";
import type { Report } from "../gltf/report.ts";
import { GltfWriter, type Track } from "../gltf/writer.ts";
import { Pose, type Transform } from "../hero/rig/pose.ts";
import { Tree } from "../hero/rig/tree.ts";
import type { ModelSource } from "../model_source.ts";
import { stemOf } from "../paths.ts";
import { type BvhJoint, parseBvh } from "./parse.ts";
import { standingPose } from "../hero/rig/standing_pose.ts";

const AXES = [LEFT, UP, FORWARD];
/** Metres in a metre, foot, decimetre, CMU's unit, inch, centimetre and millimetre. */
const UNITS = [1, 0.3048, 0.1, 0.0254 / 0.45, 0.0254, 0.01, 0.001];
/** Metres along an adult's bones from toe to fingertip, which is the same in any pose. */
const USUAL_SPAN = 2.35;
/** How many frames, spread over the clip, show how the body stands. */
const MAX_WITNESSES = 120;

export function readBvh(bytes: Uint8Array, report: Report): ModelSource {
  const { joints, frames, frameTime } = parseBvh(decodeText(bytes), report);
  const unit = unitOf(joints, frames[0]);
  // The first frame may be a T-pose that faces any way.
  const motion = frames.length > 1 ? frames.slice(1) : frames;
  const count = Math.min(motion.length, MAX_WITNESSES);
  const witnesses = range(count).map((at) => motion[Math.floor(at * motion.length / count)])
    .map((frame) => joints.map((joint) => transformIn(frame, joint, unit)));
  // Channels of position replace the offset, so with those the offset may be anything.
  const zero = new Tree(joints.map(({ name, parent }, joint) => ({
    name,
    parent,
    translation: [...witnesses[0][joint].translation],
    rotation: [0, 0, 0, 1],
    scale: [1, 1, 1],
  })));
  const { locals, upright } = standingPose(zero, witnesses);
  const righted = (local: Transform, { parent }: BvhJoint): Transform =>
    parent >= 0 ? local : {
      ...local,
      translation: turned(local.translation, upright),
      rotation: after(upright, local.rotation),
    };

  const writer = new GltfWriter(report);
  const rest = locals.map((local, joint) => righted(local, joints[joint]));
  joints.forEach(({ name, parent }, joint) => {
    const { translation, rotation } = rest[joint];
    writer.node({ name, translation: [...translation], rotation: [...rotation] }, parent);
  });
  writeBindPose(writer, new Pose(zero, rest));

  const times = writer.accessor(Float32Array.from(frames, (_, key) => key * frameTime), 1);
  const tracks = joints.flatMap((joint, node): Track[] => {
    if (joint.channels.length === 0 && joint.parent >= 0 && zero.children[node].length === 0) return [];
    const has = (kind: string): boolean => joint.channels.some((channel) => channel.kind === kind);
    const paths = (["rotation", "translation", "scale"] as const).filter((path) =>
      path === "rotation" || (path === "scale" ? has("scale") : has("position") || joint.parent < 0)
    );
    report.reserve(frames.length * paths.length * 4 * Float32Array.BYTES_PER_ELEMENT);
    const keys = frames.map((frame) => righted(transformIn(frame, joint, unit), joint));
    return paths.map((path) => {
      const values = new Float32Array(keys.length * keys[0][path].length);
      keys.forEach((key, at) => values.set(key[path], at * key[path].length));
      return { node, path, times, values };
    });
  });
  writer.clip(stemOf(report.file), tracks);
  return writer.finish();
}

/** Turns apply in the order of their channels, each about the axes that the last one left. */
function transformIn(frame: Float32Array, { offset, channels }: BvhJoint, unit: number): Transform {
  const vectors = { position: [...offset], scale: [1, 1, 1] };
  let rotation: quat = NO_TURN;
  for (const { kind, axis, column } of channels) {
    if (kind === "rotation") rotation = after(rotation, about(AXES[axis], frame[column] * RADIANS));
    else vectors[kind][axis] = frame[column];
  }
  return { translation: scaled(vectors.position, unit), rotation, scale: vectors.scale };
}

/** BVH does not say. It is whichever usual unit makes the longest way through the skeleton most like a person's. */
function unitOf(joints: BvhJoint[], frame: Float32Array): number {
  const reaches = joints.map(() => 0);
  let span = 0;
  for (const joint of range(joints.length).reverse()) {
    const { parent } = joints[joint];
    if (parent < 0) continue;
    const reach = reaches[joint] + vec3.length(transformIn(frame, joints[joint], 1).translation);
    if (reaches[parent] > 0) span = Math.max(span, reaches[parent] + reach);
    reaches[parent] = Math.max(reaches[parent], reach);
  }
  return best(UNITS, (unit) => -Math.abs(Math.log((span || reaches[0]) * unit / USUAL_SPAN))) ?? 1;
}

/** A skin with no mesh tells the retargeter that this pose is one to trust, and not just any frame. */
function writeBindPose(writer: GltfWriter, pose: Pose): void {
  const joints = pose.tree.order;
  const matrices = Float32Array.from(joints.flatMap((joint) => [...inverse(pose.global(joint))]));
  writer.json.skins.push({ joints, inverseBindMatrices: writer.accessor(matrices, 16) });
}

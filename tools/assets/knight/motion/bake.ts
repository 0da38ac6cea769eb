// Samples a clip into a glTF animation.
import type { Accessor, Document, Node } from "@gltf-transform/core";
import { addAccessor, round } from "../../kit/glb.ts";
import {
  after,
  minus,
  NO_TURN,
  ORIGIN,
  type Quat,
  times,
  turned,
  undone,
} from "../../../../src/math/expressions.ts";
import { clamp } from "../../../../src/math/scalars.ts";
import { JOINTS, PARENT, restOffset, type Transform } from "../skeleton.ts";
import { addFollowThrough } from "./follow_through.ts";
import type { Clip } from "./pose.ts";
import { type Figure, solve } from "./solve.ts";

const SHORT = 32767;

/** Steps in a metre, and the step between stored rotation shorts. Fewer distinct values gzip better. */
function precisionOf(joint: string, clip: Clip): { translationSteps: number; rotationStep: number } {
  // Fast motion hides steps that would show in breathing. The legs need the most, to keep a planted foot still.
  const fast = clip.keysPerSecond >= 60 || clip.isViolent;
  if (/Flap|Hem/.test(joint)) return { translationSteps: 1024, rotationStep: fast ? 256 : 64 };
  if (/root|hips|Leg/.test(joint)) return { translationSteps: 8192, rotationStep: clip.isViolent ? 8 : 1 };
  return { translationSteps: 8192, rotationStep: (fast && clip.loops) || clip.isViolent ? 64 : 8 };
}

function localTransform(figure: Figure, joint: string): Transform {
  const { position, rotation } = figure[PARENT[joint]!] ?? { position: ORIGIN, rotation: NO_TURN };
  return {
    position: turned(minus(figure[joint].position, position), undone(rotation)),
    rotation: after(undone(rotation), figure[joint].rotation),
  };
}

/** Flips signs so that each quaternion is on the same side as the one before. */
function continuous(rotations: Quat[]): (readonly number[])[] {
  let previous: readonly number[] = NO_TURN;
  return rotations.map((rotation) => {
    const opposed = rotation.reduce((sum, value, index) => sum + value * previous[index], 0) < 0;
    return previous = opposed ? rotation.map((value) => -value) : rotation;
  });
}

export function bake(document: Document, nodes: Record<string, Node>, clip: Clip): void {
  const steps = Math.round(clip.seconds * clip.keysPerSecond);
  const poses = times(steps + 1, (key) => clip.pose(clip.seconds * (clip.loops ? key % steps : key) / steps));
  const figures = poses.map(solve);
  addFollowThrough(clip, figures);

  const animation = document.createAnimation(clip.name);
  const input = addAccessor(
    document,
    "SCALAR",
    new Float32Array(times(steps + 1, (key) => clip.seconds * key / steps)),
  );
  const addChannel = (joint: string, path: "translation" | "rotation", output: Accessor): void => {
    const sampler = document.createAnimationSampler().setInput(input).setOutput(output).setInterpolation(
      "LINEAR",
    );
    const channel = document.createAnimationChannel().setTargetNode(nodes[joint]).setTargetPath(path)
      .setSampler(sampler);
    animation.addSampler(sampler).addChannel(channel);
  };

  for (const joint of JOINTS) {
    const { translationSteps, rotationStep } = precisionOf(joint, clip);
    const locals = joint === "root"
      ? poses.map(({ travel }): Transform => ({ position: [0, 0, travel], rotation: NO_TURN }))
      : figures.map((figure) => localTransform(figure, joint));
    if (
      locals.some(({ position }) =>
        minus(position, restOffset(joint)).some((value) => Math.abs(value) > 1e-6)
      )
    ) {
      const values = locals.flatMap(({ position }) =>
        position.map((value) => round(value, translationSteps))
      );
      addChannel(joint, "translation", addAccessor(document, "VEC3", new Float32Array(values)));
    }
    const shorts = continuous(locals.map(({ rotation }) => rotation)).flat()
      .map((value) => clamp(rotationStep * round(value * SHORT / rotationStep, 1), -SHORT, SHORT));
    if (shorts.some((value, index) => index % 4 < 3 && value !== 0)) {
      addChannel(
        joint,
        "rotation",
        addAccessor(document, "VEC4", new Int16Array(shorts)).setNormalized(true),
      );
    }
  }
}

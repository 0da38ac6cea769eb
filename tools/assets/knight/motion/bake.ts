// Samples a clip into a glTF animation.
import type { Accessor, Document, Node } from "@gltf-transform/core";
import { addAccessor, round } from "../../kit/glb.ts";
import { compose, IDENTITY, invert, ORIGIN, type Quat, rotate, subtract, times } from "../../kit/math.ts";
import { JOINTS, PARENT, restOffset, type Transform } from "../skeleton.ts";
import { addFollowThrough } from "./follow_through.ts";
import type { Clip } from "./pose.ts";
import { type Figure, solve } from "./solve.ts";

const TRANSLATION_STEPS = 8192;
const SHORT = 32767;
/** Rotations are stored as shorts. Those that only move cloth and plates keep fewer bits, which gzips better. */
const DECORATION = /plume|Flap|Hem|Pauldron/;
const DECORATION_STEP = 64;

function localTransform(figure: Figure, joint: string): Transform {
  const { position, rotation } = figure[PARENT[joint]!] ?? { position: ORIGIN, rotation: IDENTITY };
  return {
    position: rotate(invert(rotation), subtract(figure[joint].position, position)),
    rotation: compose(invert(rotation), figure[joint].rotation),
  };
}

/** Flips signs so that each quaternion is on the same side as the one before. */
function continuous(rotations: Quat[]): (readonly number[])[] {
  let previous: readonly number[] = IDENTITY;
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
    const locals = joint === "root"
      ? poses.map(({ travel }): Transform => ({ position: [0, 0, travel], rotation: IDENTITY }))
      : figures.map((figure) => localTransform(figure, joint));
    if (
      locals.some(({ position }) =>
        subtract(position, restOffset(joint)).some((value) => Math.abs(value) > 1e-6)
      )
    ) {
      const values = locals.flatMap(({ position }) =>
        position.map((value) => round(value, TRANSLATION_STEPS))
      );
      addChannel(joint, "translation", addAccessor(document, "VEC3", new Float32Array(values)));
    }
    const step = DECORATION.test(joint) ? DECORATION_STEP : 1;
    const shorts = continuous(locals.map(({ rotation }) => rotation)).flat()
      .map((value) => step * round(value * Math.floor(SHORT / step), 1));
    if (shorts.some((value, index) => index % 4 < 3 && value !== 0)) {
      addChannel(
        joint,
        "rotation",
        addAccessor(document, "VEC4", new Int16Array(shorts)).setNormalized(true),
      );
    }
  }
}

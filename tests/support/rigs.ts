// Small animated files, built in code and loaded through the real worker.
import { mat4 } from "gl-matrix";
import type { Instance } from "../../src/mod.ts";
import { memoryFiles } from "../../src/worker/import/files.ts";
import type { Channel } from "../../src/worker/model/model.ts";
import { GltfBuilder, type Json } from "../worker/import/gltf/gltf_builder.ts";
import { localRuntime } from "./local_worker.ts";

export interface Track {
  node: number;
  path: Channel["path"];
  times: number[];
  values: number[];
  interpolation?: Channel["interpolation"];
}

export function rigFile(nodes: Json[], clips: Record<string, Track[]>, inverseBinds?: number[]): Uint8Array {
  const file = new GltfBuilder();
  for (const node of nodes) file.add("nodes", node);
  file.add("skins", {
    joints: [...nodes.keys()],
    inverseBindMatrices: inverseBinds && file.accessor("MAT4", inverseBinds),
  });
  for (const [name, tracks] of Object.entries(clips)) {
    file.add("animations", {
      name,
      channels: tracks.map(({ node, path }, sampler) => ({ sampler, target: { node, path } })),
      samplers: tracks.map(({ path, times, values, interpolation }) => ({
        input: file.accessor("SCALAR", times),
        output: file.accessor(path === "rotation" ? "VEC4" : "VEC3", values),
        interpolation,
      })),
    });
  }
  return file.glb();
}

/** Moves a node along x, through evenly spaced values. */
export function slide(node: number, seconds: number, ...xs: number[]): Track {
  const times = xs.map((_, key) => seconds * key / Math.max(xs.length - 1, 1));
  return { node, path: "translation", times, values: xs.flatMap((x) => [x, 0, 0]) };
}

/** `body` has the child `arm`; `leg` stands apart. Each clip's name says where it puts them along x. */
export const SLIDER = rigFile([{ name: "body", children: [1] }, { name: "arm" }, { name: "leg" }], {
  Zero: [0, 1, 2].map((node) => slide(node, 1, 0, 0)),
  Ten: [0, 1, 2].map((node) => slide(node, 1, 10, 10)),
  Hundred: [0, 1, 2].map((node) => slide(node, 1, 100, 100)),
  Ramp: [slide(2, 2, 0, 2)],
  LongRamp: [slide(2, 4, 0, 2)],
  FiveToSix: [slide(2, 1, 5, 6)],
  Late: [{ ...slide(2, 1, 0, 1), times: [1, 2] }],
});

export async function loadRig(bytes = SLIDER) {
  const runtime = localRuntime(memoryFiles({ "rig.glb": bytes }));
  return { runtime, model: await runtime.load("rig.glb") };
}

export function xOf(instance: Instance, bone = "leg"): number {
  return instance.boneMatrix(mat4.create(), bone)![12];
}

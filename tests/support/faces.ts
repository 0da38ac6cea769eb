// Models with morph targets, built in code.
import type { Instance, Runtime } from "../../src/mod.ts";
import { SLOT_FLOATS } from "../../src/protocol/pose_layout.ts";
import { memoryFiles } from "../../src/worker/import/files.ts";
import { GltfBuilder, type Json } from "../worker/import/gltf/gltf_builder.ts";
import { localRuntime } from "./local_worker.ts";

/** Adds a triangle whose nth target lifts its first vertex by n + 1. */
export function addFace(file: GltfBuilder, targetNames: string[], node: Json = {}): number {
  const targets = targetNames.map((_, n) => ({
    POSITION: file.accessor("VEC3", [0, n + 1, 0, 0, 0, 0, 0, 0, 0]),
  }));
  const NORMAL = file.accessor("VEC3", [0, 0, 1, 0, 0, 1, 0, 0, 1]);
  const added = file.meshNode({ NORMAL }, { targets }, node);
  file.json.meshes.at(-1)!.extras = { targetNames };
  return added;
}

export function faceFile(targetNames: string[], node: Json = { name: "Face" }): GltfBuilder {
  const file = new GltfBuilder();
  addFace(file, targetNames, node);
  return file;
}

/** A runtime that has each file as `NAME.glb`. */
export function runtimeWith(files: Record<string, GltfBuilder>): Runtime {
  return localRuntime(
    memoryFiles(Object.fromEntries(Object.entries(files).map(([name, file]) => [`${name}.glb`, file.glb()]))),
  );
}

/** The floats of an instance's face, and whatever follows them. */
export function faceOf({ shown, slot, model }: Instance): Float32Array {
  return shown.poses.subarray((slot + model.appearance.face!.slot) * SLOT_FLOATS);
}

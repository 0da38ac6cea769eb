import { assert, assertEquals, assertGreater } from "@std/assert";
import * as fc from "fast-check";
import { mat4 } from "gl-matrix";
import { FileError } from "../../../../src/protocol/file_error.ts";
import { Poser } from "../../../../src/worker/kernel/poser.ts";
import type { Model } from "../../../../src/worker/model/model.ts";
import { loadFirst } from "./gltf_builder.ts";

function assertFinite(values: Iterable<number>, what: string): void {
  for (const value of values) if (!Number.isFinite(value)) assert(false, `${what} has ${value}`);
}

function assertDrawable({ appearance: { geometries, materials, images, parts }, palette }: Model): void {
  assertFinite(palette.reaches, "a reach");
  for (const { positions, normals, uvs, colors, skinning, indices } of geometries) {
    const count = positions.length / 3;
    for (
      const [values, width] of [[positions, 3], [normals, 3], [colors, 4], [skinning?.weights, 4], [
        uvs[0],
        2,
      ], [uvs[1], 2]] as const
    ) {
      if (!values) continue;
      assertEquals(values.length, count * width);
      assertFinite(values, "an attribute");
    }
    assert(indices.length % 3 === 0 && indices.every((index) => index < count), "an index is out of range");
    const sumsToOne = (_: number, at: number, all: Float32Array): boolean =>
      at % 4 > 0 || Math.abs(all[at] + all[at + 1] + all[at + 2] + all[at + 3] - 1) < 1e-6;
    assert(skinning?.weights.every(sumsToOne) ?? true, "weights do not sum to 1");
  }
  for (const { geometry, material, skinned, paletteIndex } of parts) {
    const joints = skinned ? geometries[geometry].skinning!.joints : Uint16Array.of(0);
    assert(joints.every((joint) => paletteIndex + joint < palette.nodes.length), "a joint is out of range");
    assert(
      Object.values(materials[material].textures).every((use) => use.image in images),
      "an image is out of range",
    );
  }
}

function assertPosable(model: Model): void {
  const poser = new Poser(model);
  const matrix = mat4.create();
  try {
    for (const clip of [null, ...model.clips.slice(0, 4)]) {
      for (const share of [0, 0.37, 0.5, 1]) {
        poser.pose(clip, clip ? clip.start + (clip.end - clip.start) * share : 0);
        for (const node of model.nodes.keys()) assertFinite(poser.global(matrix, node), "a pose");
        for (const entry of model.palette.nodes.keys()) {
          assertFinite(poser.paletteMatrix(matrix, entry), "a palette");
        }
      }
    }
  } finally {
    poser.dispose();
  }
}

export function assertSound(model: Model): void {
  assertDrawable(model);
  assertPosable(model);
}

/** Fails on anything but a sound model or a one-line error, and says which it was. */
export async function outcomeOf(load: Promise<Model>): Promise<"loaded" | "refused"> {
  const result = await load.catch((error) => error instanceof FileError ? error : Promise.reject(error));
  if (!(result instanceof FileError)) {
    assertSound(result);
    return "loaded";
  }
  assert(/^.{8,500}$/.test(result.reason), `expected a short line, found ${result.reason}`);
  return "refused";
}

/** Both outcomes must be common, or the corruption is too mild or too wild to show anything. */
export async function checkCorruption<Value>(
  runs: number,
  values: fc.Arbitrary<Value>,
  corrupt: (edits: [number, Value][]) => Uint8Array,
): Promise<void> {
  const counts = { loaded: 0, refused: 0 };
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat()), values), { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(edits, async (edits) => {
    counts[await outcomeOf(loadFirst({ "model.glb": corrupt(edits) }))]++;
  });
  await fc.assert(property, { seed: 5, numRuns: runs });
  assertGreater(Math.min(counts.loaded, counts.refused), runs / 50);
}

export function withBytes(bytes: Uint8Array, edits: [place: number, value: number][]): Uint8Array {
  const edited = bytes.slice();
  for (const [place, value] of edits) edited[place % edited.length] = value;
  return edited;
}

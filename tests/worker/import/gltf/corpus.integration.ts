import { assert, assertEquals, assertGreater, assertLess } from "@std/assert";
import * as fc from "fast-check";
import { mat4, vec3 } from "gl-matrix";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Poser } from "../../../../src/worker/kernel/poser.ts";
import { loadModel } from "../../../../src/worker/import/load_model.ts";
import type { Model } from "../../../../src/worker/model/model.ts";
import { diskFiles } from "../../../../tools/disk_files.ts";
import { matrixError } from "../../../support/reference_evaluator.ts";
import { MODELS, testWith } from "../../../support/requirements.ts";
import { assertClose, loadFirst } from "./gltf_builder.ts";
import { assertSound, outcomeOf } from "./soundness.ts";

/** The corpus's own tolerances: three.js leaves the byte rotations of two files off unit length. */
const TOLERANCE = 5e-4;
const BYTE_ROTATIONS = { files: /Animation_SamplerType_01|Accessor_SparseType_03/, tolerance: 1e-2 };

interface Sample {
  clip: number;
  name: string | null;
  time: number;
  nodes: Record<string, number[]>;
  skins: number[][];
}

function corpus(): string[] {
  const names = readdirSync(MODELS, { recursive: true, encoding: "utf8" }).filter((name) =>
    /\.(glb|gltf)$/.test(name)
  );
  assertGreater(names.length, 0);
  return names.sort();
}

function load(name: string): Promise<Model> {
  return loadModel(diskFiles, join(MODELS, name));
}

function worstError(model: Model, samples: Sample[]): number {
  const poser = new Poser(model);
  const errors = samples.flatMap(({ clip, name, time, nodes, skins }) => {
    if (name) assertEquals(model.clips[clip].name, name);
    poser.pose(model.clips[clip], time);
    return [
      ...Object.entries(nodes).map(([node, expected]) =>
        matrixError(poser.global(mat4.create(), Number(node)), expected)
      ),
      ...skins.flatMap((expected, skin) =>
        Array.from(
          { length: expected.length / 16 },
          (_, joint) =>
            matrixError(
              poser.paletteMatrix(mat4.create(), model.skins[skin].first + joint),
              expected.slice(joint * 16, joint * 16 + 16),
            ),
        )
      ),
    ];
  });
  poser.dispose();
  return Math.max(...errors);
}

/** The total area of the triangles at rest, and their centre, which no order of vertices changes. */
function surfaceOf(model: Model): { area: number; centre: number[] } {
  const poser = new Poser(model);
  const matrices = Array.from(model.palette.nodes, (_, entry) => poser.paletteMatrix(mat4.create(), entry));
  poser.dispose();
  const moment = [0, 0, 0];
  let area = 0;
  for (const { geometry, skinned, paletteIndex } of model.appearance.parts) {
    const { positions, indices, skinning } = model.appearance.geometries[geometry];
    const place = (vertex: number): vec3 => {
      const matrix = matrices[paletteIndex + (skinned ? skinning!.joints[vertex * 4] : 0)];
      return vec3.transformMat4([], positions.subarray(vertex * 3, vertex * 3 + 3), matrix);
    };
    for (let at = 0; at < indices.length; at += 3) {
      const corners = [0, 1, 2].map((corner) => place(indices[at + corner]));
      const size = vec3.length(
        vec3.cross([], vec3.sub([], corners[1], corners[0]), vec3.sub([], corners[2], corners[0])),
      ) / 2;
      for (const corner of corners) vec3.scaleAndAdd(moment, moment, corner, size / 3);
      area += size;
    }
  }
  return { area, centre: moment.map((sum) => sum / area) };
}

testWith(
  ["corpus"],
  "every model loads whole, and matches its reference poses through the kernel",
  async (context) => {
    for (const name of corpus()) {
      await context.step(name, async () => {
        const model = await load(name);
        assertSound(model);
        assertEquals(model.warnings.filter((warning) => !/the extension/.test(warning)), []);
        const reference = join(MODELS, `${name}.poses.json`);
        assertEquals(model.clips.length > 0, existsSync(reference));
        if (model.clips.length === 0) return;
        const { samples } = JSON.parse(readFileSync(reference, "utf8"));
        assertGreater(samples.length, 0);
        assertLess(
          worstError(model, samples),
          BYTE_ROTATIONS.files.test(name) ? BYTE_ROTATIONS.tolerance : TOLERANCE,
        );
      });
    }
  },
);

const COMPRESSED = [
  ["compressed/CesiumMan-draco.glb", "khronos/CesiumMan/CesiumMan.gltf"],
  ["compressed/Knight-meshopt.glb", "kaykit-knight/Knight.glb"],
  ["compressed/Fox-quantized.glb", "khronos/Fox/Fox.gltf"],
];

testWith(["corpus"], "a compressed model has the same surface as its original", async () => {
  for (const names of COMPRESSED) {
    const [compressed, original] = (await Promise.all(names.map(load))).map(surfaceOf);
    assertClose([compressed.area / original.area], [1], 1e-3);
    assertClose(compressed.centre, original.centre, Math.sqrt(original.area) * 1e-3);
  }
});

testWith(["corpus"], "a Draco file with bytes changed gives a sound model or a clear error", async () => {
  const bytes = (await diskFiles.read(join(MODELS, "sketchfab-fox/fox.glb")))!;
  const binaryStart = 28 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(12, true);
  const edit = fc.tuple(fc.noBias(fc.integer({ min: binaryStart, max: bytes.length - 1 })), fc.nat(255));
  const outcomes = new Set<string>();
  const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 8 }), async (edits) => {
    outcomes.add(
      await outcomeOf(loadFirst({
        "fox.glb": edits.reduce((copy, [at, value]) => copy.with(at, value), bytes),
      })),
    );
  });
  await fc.assert(property, { seed: 5, numRuns: 40 });
  assert(outcomes.has("loaded") && outcomes.has("refused"));
});

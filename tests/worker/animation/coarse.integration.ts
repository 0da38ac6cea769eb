// Far instances are posed with fewer joints.
import { assert, assertEquals, assertLess } from "@std/assert";
import { resolve } from "node:path";
import { mat4, vec3 } from "gl-matrix";
import { crowdGraph, ROAMING } from "../../../src/character/crowd/graph.ts";
import type { Instance } from "../../../src/mod.ts";
import { PALETTE_START, readSlot, SLOT_FLOATS } from "../../../src/protocol/pose_layout.ts";
import { ASSETS } from "../../../tools/cli.ts";
import { diskFiles } from "../../../tools/disk_files.ts";
import { HUMANOIDS } from "../../support/humanoids.ts";
import { advance, localRuntime } from "../../support/local_worker.ts";
import { MODELS, testWith } from "../../support/requirements.ts";

const LIBRARY = resolve(ASSETS, "hero.glb");

/** Every seventh vertex, as it is drawn. */
function skin({ model: { appearance }, parcel: { poses }, slot }: Instance): vec3[] {
  const matrixOf = (entry: number) => readSlot(mat4.create(), poses, slot + PALETTE_START + entry);
  return appearance.parts.flatMap(({ geometry, skinned, paletteIndex }) => {
    const { positions, skinning } = appearance.geometries[geometry];
    return Array.from({ length: Math.floor(positions.length / 21) }, (_, index) => {
      const vertex = 7 * index, local = positions.subarray(3 * vertex, 3 * vertex + 3), point = vec3.create();
      if (!skinned) return vec3.transformMat4(point, local, matrixOf(paletteIndex));
      for (let at = 4 * vertex; at < 4 * vertex + 4; at++) {
        const moved = vec3.transformMat4([], local, matrixOf(paletteIndex + skinning!.joints[at]));
        vec3.scaleAndAdd(point, point, moved, skinning!.weights[at]);
      }
      return point;
    });
  });
}

/** A whole instance and a coarse one, in the same pose of a slash over a run. */
async function posePair(paths: string[]) {
  const runtime = localRuntime(diskFiles);
  const { model } = await runtime.loadHero({
    paths: paths.length > 0 ? paths.map((path) => resolve(MODELS, path)) : [LIBRARY],
    library: LIBRARY,
  });
  const options = {
    graph: crowdGraph(model, true, true),
    bones: [model.hero.sockets!.hand.node],
    chains: false,
  };
  // The first is in another pose, so that anything left over from it shows.
  const [, coarse, whole] = [0, 1, 2].map((index) => {
    const instance = runtime.spawn(model, options);
    instance.isCoarse = index === 1;
    instance.play(index === 0 ? "role:dodge" : ROAMING);
    instance.set("speed", 3);
    if (index > 0) instance.layers[1].play("role:slash");
    return instance;
  });
  await advance(runtime, 0.3);
  return { coarse, whole };
}

for (const name of ["the knight", "Mixamo", "KayKit", "Quaternius's knight", "barbarian", "Godette"]) {
  testWith(["corpus", "wild"], `${name} keeps its shape, its bounds and its sword when coarse`, async () => {
    const { coarse, whole } = await posePair(HUMANOIDS[name]), expected = skin(whole);
    const bounds = coarse.parcel.poses.subarray(coarse.slot * SLOT_FLOATS);
    skin(coarse).forEach((point, index) => {
      assertLess(vec3.distance(point, expected[index]), 0.2);
      for (const axis of [0, 1, 2]) {
        assert(point[axis] > bounds[axis] - 1e-3 && point[axis] < bounds[4 + axis] + 1e-3);
      }
    });
    const [sword, expectedSword] = [coarse, whole].map((each) =>
      each.attachment([] as number[], mat4.create(), each.model.hero!.sockets!.hand)!
    );
    sword.forEach((element, at) => assertLess(Math.abs(element - expectedSword[at]), 1e-3));
  });
}

testWith(["corpus"], "Mixamo's hero loses his fingers when coarse, and none of his limbs", async () => {
  const { coarse, whole } = await posePair(HUMANOIDS.Mixamo), { joints, nodeNames, skins } = whole.model;
  const [few, all] = [coarse.skinMatrices()!, whole.skinMatrices()!];
  const changed = joints.slice(0, skins[0].count).filter((_, joint) =>
    all.subarray(joint * SLOT_FLOATS, (joint + 1) * SLOT_FLOATS).some((element, at) =>
      Math.abs(element - few[joint * SLOT_FLOATS + at]) > 1e-3
    )
  ).map((node) => nodeNames[node]);
  assertEquals(changed.filter((name) => !/Thumb|Index|Middle|Ring|Pinky|Toe/.test(name)), []);
  assertLess(29, changed.length);
});

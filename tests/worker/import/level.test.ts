import { assertAlmostEquals, assertEquals, assertLess } from "@std/assert";
import { vec3 } from "gl-matrix";
import { createHit, probeGround } from "../../../src/collision/queries.ts";
import { createWorld, type Level } from "../../../src/collision/world.ts";
import { buildLevel } from "../../../src/worker/import/level.ts";
import { floor } from "../../support/scenes.ts";
import { GltfBuilder, type Json } from "./gltf/gltf_builder.ts";

const QUARTER_TURN = [0, Math.SQRT1_2, 0, Math.SQRT1_2];

function addFloor(gltf: GltfBuilder, node: Json, attributes: Json = {}): number {
  return gltf.meshNode({ POSITION: gltf.accessor("VEC3", floor(1)), ...attributes }, {}, node);
}

/** The height of the ground at (x, z), and whether it faces up. */
function groundAt(level: Level, x: number, z: number): [number, boolean] | null {
  const hit = createHit();
  if (!probeGround(hit, createWorld(level.bvh), [x, 50, z], 100)) return null;
  return [Math.round(hit.point[1] * 1e4) / 1e4, !hit.fromBehind];
}

Deno.test("a level's triangles are where they are drawn, mirrored and skinned ones too", async () => {
  const gltf = new GltfBuilder();
  const child = addFloor(gltf, { translation: [0, 1, 5] });
  gltf.add("nodes", { children: [child], rotation: QUARTER_TURN, scale: [2, 2, 2] });
  addFloor(gltf, { translation: [0, 3, 0], scale: [-1, 1, 1] });
  const joints = [4, 8].map((y) => gltf.add("nodes", { translation: [-10, y, 0] }));
  addFloor(gltf, { skin: gltf.add("skins", { joints }) }, {
    JOINTS_0: gltf.accessor("VEC4", Uint8Array.from(new Array(6).fill([0, 1, 0, 0]).flat())),
    WEIGHTS_0: gltf.accessor("VEC4", new Array(6).fill([0.75, 0.25, 0, 0]).flat()),
  });
  const level = buildLevel(await gltf.load());
  assertEquals([11.5, 0, -10, 5].map((x) => groundAt(level, x, 0.2)), [
    [2, true],
    [3, true],
    [5, true],
    null,
  ]);
});

Deno.test("nothing on or under a decor node is solid", async () => {
  const gltf = new GltfBuilder();
  addFloor(gltf, { name: "ground" });
  addFloor(gltf, { name: "decor_grass", translation: [0, 1, 0] });
  gltf.add("nodes", { name: "Decor.001", children: [addFloor(gltf, { translation: [0, 2, 0] })] });
  assertEquals(groundAt(buildLevel(await gltf.load()), 0, 0), [0, true]);
});

Deno.test("named nodes with no mesh are markers, and the one named spawn is where the hero starts", async () => {
  const gltf = new GltfBuilder();
  addFloor(gltf, { name: "ground" });
  assertEquals(buildLevel(await gltf.load()).spawn, { position: [0, 0, 0], yaw: 0 });
  const child = gltf.add("nodes", { name: "Spawn", translation: [0, 1, 2] });
  gltf.add("nodes", { name: "gate", children: [child], translation: [5, 0, 0], rotation: QUARTER_TURN });
  gltf.add("nodes", { name: "zUp", rotation: [-Math.SQRT1_2, 0, 0, Math.SQRT1_2] });
  const { spawn, markers } = buildLevel(await gltf.load());
  assertEquals([...markers.keys()], ["Spawn", "gate", "zUp"]);
  assertLess(vec3.distance(spawn.position, [7, 1, 0]), 1e-5);
  assertAlmostEquals(spawn.yaw, Math.PI / 2, 1e-5);
  assertEquals(markers.get("zUp")?.yaw, 0);
});

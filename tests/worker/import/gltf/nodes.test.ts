import { assertEquals, assertStringIncludes } from "@std/assert";
import * as fc from "fast-check";
import { mat4, quat } from "gl-matrix";
import { assertClose, assertRefused, GltfBuilder, type Json, triangleFile } from "./gltf_builder.ts";

function withNodes(nodes: Json[], rest: Json = {}): GltfBuilder {
  const file = new GltfBuilder();
  Object.assign(file.json, { nodes, ...rest });
  return file;
}

Deno.test("a node's matrix is kept under non-uniform, mirrored and zero scale", async () => {
  const angle = fc.integer({ min: -180, max: 180 });
  const factor = fc.constantFrom(1, -1, 0.01, 3, -20, 0);
  const property = fc.asyncProperty(
    fc.tuple(angle, angle, angle),
    fc.tuple(factor, factor, factor),
    async (angles, factors) => {
      const matrix = mat4.fromRotationTranslationScale([], quat.fromEuler([], ...angles), [1, 2, 3], factors);
      const { nodes: [{ rotation, translation, scale }], warnings } = await withNodes([{ matrix }]).load();
      assertClose(
        mat4.fromRotationTranslationScale([], [...rotation], [...translation], [...scale]),
        matrix,
        1e-4,
      );
      assertEquals(warnings, []);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

Deno.test("a matrix with a shear gets a warning", async () => {
  const { warnings } = await withNodes([{ matrix: [1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1] }]).load();
  assertStringIncludes(warnings[0], "shear");
});

Deno.test("rest rotations are made unit length", async () => {
  const { nodes } = await withNodes([{ rotation: [0, 3, 0, 4] }, { rotation: [0, 0, 0, 0] }]).load();
  assertEquals(nodes.map((node) => node.rotation), [[0, 0.6, 0, 0.8], [0, 0, 0, 1]]);
});

Deno.test("a chain of 20,000 nodes, children first, keeps its indices", async () => {
  const chain = Array.from(
    { length: 20_000 },
    (_, index) => ({ children: index ? [index - 1] : [], translation: [0, 1, 0] }),
  );
  const { nodes, sceneRoots } = await withNodes(chain).load();
  assertEquals([nodes[0].parent, nodes[19_999].parent, sceneRoots], [1, -1, [19_999]]);
});

Deno.test("a cycle is refused, naming a node that is in it", async () => {
  const hangingOffCycle = [{ name: "leaf" }, { name: "a", children: [0, 2] }, { name: "a", children: [1] }];
  await assertRefused(withNodes(hangingOffCycle).load(), "model.glb", "cycle", '"a"');
  await assertRefused(withNodes([{ children: [0] }]).load(), "model.glb", "cycle");
  await assertRefused(
    withNodes([{ children: [1] }, { children: [2] }, { children: [1] }]).load(),
    "model.glb",
    "cycle",
  );
});

Deno.test("a node with two parents keeps the first, with a warning", async () => {
  const { nodes, warnings } = await withNodes([{ children: [2, 2] }, { children: [2] }, {}]).load();
  assertEquals([nodes[2].parent, warnings.length], [0, 1]);
});

Deno.test("only the default scene is drawn, and each node once", async () => {
  const file = triangleFile();
  file.meshNode({}, {}, { children: [2] });
  file.meshNode();
  Object.assign(file.json, { scene: 1, scenes: [{ nodes: [0] }, { nodes: [1, 2, 1] }] });
  const { sceneRoots, appearance } = await file.load();
  assertEquals([sceneRoots, appearance.parts.map((part) => part.node)], [[1], [1, 2]]);
});

Deno.test("scales that multiply past what a float holds are refused", async () => {
  const chain = Array.from(
    { length: 10 },
    (_, index) => ({ children: index < 9 ? [index + 1] : [], scale: [1e5, 1, 1] }),
  );
  await assertRefused(withNodes(chain).load(), "model.glb", "node 3 is too large");
});

Deno.test("the bone maps of VRM 0.x and 1.0 both come out by the names of 1.0", async () => {
  const humanoidOf = async (extensions: Json): Promise<unknown> =>
    (await withNodes([{}, {}, {}], { extensions }).load()).declaredHumanoid;
  const expected = { hips: 0, leftThumbMetacarpal: 1, leftThumbProximal: 2 };
  const listed = ["hips", "leftThumbProximal", "leftThumbIntermediate"].map((bone, node) => ({ bone, node }));
  const named = {
    hips: { node: 0 },
    leftThumbMetacarpal: { node: 1 },
    leftThumbProximal: { node: 2 },
    jaw: { node: 9 },
  };
  assertEquals(
    await humanoidOf({ VRM: { humanoid: { humanBones: [...listed, { bone: "jaw", node: -1 }] } } }),
    expected,
  );
  assertEquals(await humanoidOf({ VRMC_vrm: { humanoid: { humanBones: named } } }), expected);
  assertEquals(await humanoidOf({ VRM: {} }), null);
});

import { assert, assertEquals, assertLess } from "@std/assert";
import { withSimplifiedMeshes } from "../../../src/worker/import/simplify.ts";
import { GltfBuilder, triangleFile } from "./gltf/gltf_builder.ts";

/** A wavy square with no normals, so that no two triangles share a vertex. */
function facetedHill(cells: number): GltfBuilder {
  const corner = (x: number, z: number): number[] => [x, Math.sin(x / 8) * Math.sin(z / 8) * 3, z];
  const positions = Array.from({ length: cells * cells }, (_, cell) => {
    const [x, z] = [cell % cells, Math.floor(cell / cells)];
    return [[0, 0], [0, 1], [1, 0], [1, 0], [0, 1], [1, 1]].flatMap(([dx, dz]) => corner(x + dx, z + dz));
  });
  const file = new GltfBuilder();
  file.meshNode({ POSITION: file.accessor("VEC3", positions.flat()) });
  return file;
}

Deno.test("even a flat-shaded mesh gets three levels, down to a few percent of its triangles", async () => {
  const model = await facetedHill(40).load();
  const [{ indices, simplified }] = (await withSimplifiedMeshes(model)).appearance.geometries;
  assertEquals(simplified.map((level) => Math.round(level.indices.length / indices.length * 100)), [
    30,
    10,
    3,
  ]);
  assert(simplified[0].error < simplified[1].error && simplified[1].error < simplified[2].error);
  assertLess(simplified[2].error, 0.05);
  assertEquals(model.appearance.geometries[0].simplified, []);
});

Deno.test("a mesh that cannot be made simpler gets no levels", async () => {
  assertEquals(
    (await withSimplifiedMeshes(await triangleFile().load())).appearance.geometries[0].simplified,
    [],
  );
});

import { assertEquals } from "@std/assert";
import { copyAppearance } from "../../../src/worker/import/copy_appearance.ts";
import { riggedFile } from "./gltf/gltf_builder.ts";

Deno.test("transferring an appearance moves all of its geometry and images, and leaves the model whole", async () => {
  const model = await riggedFile().load();
  const { appearance, transfer } = copyAppearance(model);
  const received = structuredClone(appearance, { transfer });
  assertEquals(model, await riggedFile().load());
  const images = model.appearance.images.map((image) => ({ ...image, bitmap: null }));
  assertEquals(received, { ...model.appearance, images });
  assertEquals(appearance.images.map(({ bytes }) => bytes.length), [0]);
  const { positions, normals, uvs, skinning, indices } = appearance.geometries[0];
  assertEquals(
    [positions, normals, uvs[0], skinning!.joints, skinning!.weights, indices].map((array) => array.length),
    [0, 0, 0, 0, 0, 0],
  );
});

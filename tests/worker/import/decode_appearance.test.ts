import { assertEquals } from "@std/assert";
import { decodeAppearance } from "../../../src/worker/import/decode_appearance.ts";
import { riggedFile } from "./gltf/gltf_builder.ts";

Deno.test("transferring an appearance moves all of its geometry and leaves the model whole", async () => {
  const model = await riggedFile().load();
  const { appearance, transfer, warnings } = await decodeAppearance(model);
  const received = structuredClone(appearance, { transfer });
  assertEquals(model, await riggedFile().load());
  assertEquals([received, warnings], [{ ...model.appearance, images: [null] }, []]);
  const { positions, normals, uvs, skinning, indices } = appearance.geometries[0];
  assertEquals(
    [positions, normals, uvs[0], skinning!.joints, skinning!.weights, indices].map((array) => array.length),
    [0, 0, 0, 0, 0, 0],
  );
});

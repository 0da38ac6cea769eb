import { assertEquals, assertStringIncludes } from "@std/assert";
import { assertClose, GltfBuilder, type Json, pngHeader, triangleFile, utf8 } from "./gltf_builder.ts";
import type { Material } from "../../../../src/protocol/appearance.ts";

const KTX2 = Uint8Array.of(0xab, ...utf8("KTX 20"), 0xbb, 13, 10, 26, 10);

async function materialOf(definition: Json): Promise<Material> {
  const file = new GltfBuilder();
  file.meshNode({}, { material: file.add("materials", definition) });
  return (await file.load()).appearance.materials[0];
}

Deno.test("a primitive with no material is matt white", async () => {
  const { materials, parts } = (await triangleFile().load()).appearance;
  const { baseColor, metallic, textures } = materials[parts[0].material];
  assertEquals([baseColor, metallic, textures], [[1, 1, 1, 1], 0, {}]);
});

Deno.test("a material keeps its factors, modes and extensions", async () => {
  const material = await materialOf({
    name: "cloth",
    pbrMetallicRoughness: {
      baseColorFactor: [0.1, 0.2, 0.3, 0.4],
      metallicFactor: 0.5,
      roughnessFactor: 0.6,
    },
    emissiveFactor: [1, 0.5, 0],
    alphaMode: "MASK",
    alphaCutoff: 0.25,
    doubleSided: true,
    extras: { faction: true },
    extensions: { KHR_materials_unlit: {}, KHR_materials_emissive_strength: { emissiveStrength: 4 } },
  });
  assertEquals(material, {
    name: "cloth",
    baseColor: [0.1, 0.2, 0.3, 0.4],
    metallic: 0.5,
    roughness: 0.6,
    emissive: [4, 2, 0],
    normalScale: 1,
    occlusionStrength: 1,
    alphaMode: "MASK",
    alphaCutoff: 0.25,
    doubleSided: true,
    unlit: true,
    faction: true,
    textures: {},
    backScroll: [0, 0],
  });
});

Deno.test("a specular-glossiness material shows its diffuse colour", async () => {
  const glossy = { diffuseFactor: [1, 0, 0, 1], glossinessFactor: 0.25 };
  const { baseColor, metallic, roughness } = await materialOf({
    extensions: { KHR_materials_pbrSpecularGlossiness: glossy },
  });
  assertEquals([baseColor, metallic, roughness], [[1, 0, 0, 1], 0, 0.75]);
});

Deno.test("material values of the wrong kind fall back to their defaults", async () => {
  const { baseColor, alphaMode, roughness } = await materialOf({
    pbrMetallicRoughness: {
      baseColorFactor: [1, 0, 0],
      roughnessFactor: "high",
      baseColorTexture: { index: -1 },
    },
    alphaMode: "opaque",
    extras: "exported on Tuesday",
  });
  assertEquals([baseColor, alphaMode, roughness], [[1, 0, 0, 1], "OPAQUE", 1]);
});

Deno.test("a texture has its sampler, its transform and its UV set", async () => {
  const file = new GltfBuilder();
  const placement = { offset: [0.1, 0.2], rotation: Math.PI / 2, scale: [2, 3], texCoord: 2 };
  file.texturedNode("skin.png", { extensions: { KHR_texture_transform: placement } });
  file.json.textures[0].sampler = file.add("samplers", { wrapS: 33071, magFilter: 9728 });
  const [{ attributes }] = file.json.meshes[0].primitives as { attributes: Json }[];
  attributes.TEXCOORD_2 = file.accessor("VEC2", [1, 2, 3, 4, 5, 6]);
  const { materials, geometries, images } = (await file.load({ "skin.png": pngHeader() })).appearance;
  const { transform, ...use } = materials[0].textures.baseColor!;
  assertEquals(use, { image: 0, uvSet: 1, wrapS: 33071, wrapT: 10497, magFilter: 9728 });
  assertClose(transform, [0, -2, 0, 3, 0, 0, 0.1, 0.2, 1]);
  assertClose(geometries[0].uvs[1], [1, 2, 3, 4, 5, 6]);
  assertEquals(images, [{ name: "skin.png", mimeType: "image/png", bytes: pngHeader() }]);
});

Deno.test("a texture that is missing or cannot be shown is only a warning", async () => {
  const faults: [Uint8Array | undefined, string][] = [
    [undefined, "is missing"],
    [KTX2, "KTX2"],
    [utf8("version https://git-lfs.github.com/spec/v1\n"), "Git LFS"],
    [utf8("DDS |"), "is not a PNG"],
  ];
  for (const [bytes, cause] of faults) {
    const file = new GltfBuilder();
    file.texturedNode("skin.png", {}, { emissiveFactor: [1, 1, 1], emissiveTexture: { index: 0 } });
    const { appearance: { materials: [{ textures, emissive }], images }, warnings } = await file.load(
      bytes && { "skin.png": bytes },
    );
    assertEquals([textures, emissive, images, warnings.length], [{}, [0, 0, 0], [], 1]);
    assertStringIncludes(warnings[0], '"skin.png"');
    assertStringIncludes(warnings[0], cause);
  }
});

Deno.test("a texture that has another image besides its KTX2 one uses that", async () => {
  const file = new GltfBuilder();
  file.texturedNode("skin.png");
  file.json.textures[0].extensions = {
    KHR_texture_basisu: { source: file.add("images", { uri: "skin.ktx2" }) },
  };
  file.json.extensionsRequired = ["KHR_texture_basisu"];
  const { appearance, warnings } = await file.load({ "skin.png": pngHeader(), "skin.ktx2": KTX2 });
  assertEquals(appearance.images.map((image) => image.name), ["skin.png"]);
  assertEquals(warnings, []);
});

Deno.test("the strength of occlusion is read, and kept from 0 to 1", async () => {
  for (const [strength, expected] of [[0.25, 0.25], [0, 0], [3, 1], [undefined, 1]]) {
    assertEquals(
      (await materialOf({ occlusionTexture: { index: 0, strength } })).occlusionStrength,
      expected,
    );
  }
});

import { GltfBuilder } from "../worker/import/gltf/gltf_builder.ts";

/** An unlit triangle that shows a KTX2 image named "sign". */
export function signFile(image: Uint8Array): GltfBuilder {
  const file = new GltfBuilder();
  file.texturedNode("", {}, { extensions: { KHR_materials_unlit: {} } });
  file.json.images[0] = { name: "sign", bufferView: file.view(image) };
  file.json.textures[0] = { extensions: { KHR_texture_basisu: { source: 0 } } };
  file.json.extensionsRequired = ["KHR_texture_basisu"];
  return file;
}

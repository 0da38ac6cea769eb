import { quote } from "../../../protocol/quote.ts";
import type { Report } from "./report.ts";

/** We honour these, or they say nothing about how a model looks or moves. */
const SUPPORTED = new Set([
  "EXT_meshopt_compression",
  "EXT_texture_avif",
  "EXT_texture_webp",
  "KHR_draco_mesh_compression",
  "KHR_materials_emissive_strength",
  "KHR_materials_unlit",
  "KHR_mesh_quantization",
  "KHR_meshopt_compression",
  "KHR_texture_basisu",
  "KHR_texture_transform",
  "KHR_xmp_json_ld",
  "VRM",
  "VRMC_materials_mtoon",
  "VRMC_node_constraint",
  "VRMC_springBone",
  "VRMC_springBone_extended_collider",
  "VRMC_vrm",
  "VRMC_vrm_animation",
]);

/** We show part of what these say. */
const PARTLY_SUPPORTED = new Map([
  ["KHR_materials_pbrSpecularGlossiness", "is shown with its diffuse colour and glossiness only"],
]);

/** A model is still whole without these, even if its file requires them. */
const DISPENSABLE = new Set([
  "KHR_animation_pointer",
  "KHR_lights_punctual",
  "KHR_materials_anisotropy",
  "KHR_materials_clearcoat",
  "KHR_materials_diffuse_transmission",
  "KHR_materials_dispersion",
  "KHR_materials_ior",
  "KHR_materials_iridescence",
  "KHR_materials_sheen",
  "KHR_materials_specular",
  "KHR_materials_transmission",
  "KHR_materials_variants",
  "KHR_materials_volume",
]);

/** Refuses a file that cannot be read without an extension that we lack, and warns of the others. */
export function checkExtensions(root: Record<string, unknown>, report: Report): void {
  const names = (listed: unknown): string[] => [listed].flat().filter((name) => typeof name === "string");
  const required = new Set(names(root.extensionsRequired));
  for (const name of new Set([...required, ...names(root.extensionsUsed)])) {
    if (SUPPORTED.has(name)) continue;
    const outcome = PARTLY_SUPPORTED.get(name);
    if (required.has(name) && !outcome && !DISPENSABLE.has(name)) {
      report.refuse(
        `requires the extension ${quote(name)}, which is not supported: export it again without that`,
      );
    }
    report.warn(`the extension ${quote(name)} ${outcome ?? "is not supported, and is left out"}`);
  }
}

// MToon, from VRM 1.0's extension or from the Unity shader properties of VRM 0.x.
import { clamp, mix } from "../../../math/scalars.ts";
import type { TextureRole, Toon } from "../../../protocol/appearance.ts";
import { openObject } from "../../../protocol/json_file.ts";
import { label, type Report } from "../gltf/report.ts";
import { type Gltf, type GltfMaterial, type GltfTextureSlot, textureSlot } from "../gltf/schema.ts";
import { dictionary, flag, float, floats, lenient, oneOf, optional, whole } from "../gltf/shapes.ts";
import { dig, fromUnityUv, leftOutOnFault, linear, or, parse, rgb } from "./json.ts";

/** Metres. Past this an outline that is measured on screen thins, or a far figure would be all outline. */
const OUTLINE_RANGE = 10;
/** Those that write depth come before all that do not, whose offsets go down to -9. */
const DEPTH_WRITING_QUEUE = -19;
const UNITY_QUEUE = { depthWriting: 2501, transparent: 3000 };

const MTOON = openObject({
  transparentWithZWrite: or(flag, false),
  renderQueueOffsetNumber: or(float, 0),
  shadeColorFactor: or(rgb, [0, 0, 0]),
  shadeMultiplyTexture: textureSlot,
  shadingShiftFactor: or(float, 0),
  shadingShiftTexture: textureSlot,
  shadingToonyFactor: or(float, 0.9),
  giEqualizationFactor: or(float, 0.9),
  matcapFactor: or(rgb, [1, 1, 1]),
  matcapTexture: textureSlot,
  parametricRimColorFactor: or(rgb, [0, 0, 0]),
  parametricRimFresnelPowerFactor: or(float, 5),
  parametricRimLiftFactor: or(float, 0),
  rimMultiplyTexture: textureSlot,
  rimLightingMixFactor: or(float, 1),
  outlineWidthMode: or(oneOf("none", "worldCoordinates", "screenCoordinates"), "none"),
  outlineWidthFactor: or(float, 0),
  outlineWidthMultiplyTexture: textureSlot,
  outlineColorFactor: or(rgb, [0, 0, 0]),
  outlineLightingMixFactor: or(float, 1),
  uvAnimationMaskTexture: textureSlot,
  uvAnimationScrollXSpeedFactor: or(float, 0),
  uvAnimationScrollYSpeedFactor: or(float, 0),
  uvAnimationRotationSpeedFactor: or(float, 0),
});

const UNITY_MATERIAL = openObject({
  renderQueue: or(float, -1),
  floatProperties: dictionary(optional(float)),
  vectorProperties: dictionary(optional(floats(4))),
  // Some exporters write -1 for no texture.
  textureProperties: dictionary(lenient(whole)),
  keywordMap: dictionary(lenient(flag)),
});

/** The same file with a `toon` on each MToon material, and without the vertex colours that those ignore. */
export function withToonMaterials(gltf: Gltf, json: unknown, report: Report): Gltf {
  const [declared, unity] = [dig(json, "materials"), dig(json, "extensions", "VRM", "materialProperties")]
    .map((list): unknown[] => Array.isArray(list) ? list : []);
  const materials = gltf.materials.map((material, index) =>
    leftOutOnFault(report, `${label("material", index, material.name)}: its toon shading`, () => {
      const extension = dig(declared[index], "extensions", "VRMC_materials_mtoon");
      if (extension) return fromExtension(material, extension);
      if (dig(unity[index], "shader") === "VRM/MToon") return fromUnity(material, unity[index]);
    }) ?? material
  );
  const meshes = gltf.meshes.map((mesh) => ({
    ...mesh,
    primitives: mesh.primitives.map((primitive) => {
      const { COLOR_0: _ignored, ...attributes } = primitive.attributes;
      return materials[primitive.material ?? -1]?.toon ? { ...primitive, attributes } : primitive;
    }),
  }));
  return { ...gltf, materials, meshes };
}

function fromExtension(material: GltfMaterial, json: unknown): GltfMaterial {
  const mtoon = parse(MTOON, json);
  const writesDepth = mtoon.transparentWithZWrite, offset = mtoon.renderQueueOffsetNumber;
  const slots: Partial<Record<TextureRole, GltfTextureSlot>> = {
    shade: mtoon.shadeMultiplyTexture,
    shift: mtoon.shadingShiftTexture,
    matcap: mtoon.matcapTexture,
    rim: mtoon.rimMultiplyTexture,
    outlineWidth: mtoon.outlineWidthMultiplyTexture,
    uvMask: mtoon.uvAnimationMaskTexture,
  };
  const factors: Toon = {
    shade: mtoon.shadeColorFactor,
    shift: mtoon.shadingShiftFactor,
    shiftScale: mtoon.shadingShiftTexture?.scale ?? 1,
    sharpness: clamp(mtoon.shadingToonyFactor, 0, 1),
    evenness: clamp(mtoon.giEqualizationFactor, 0, 1),
    matcap: mtoon.matcapFactor,
    rim: mtoon.parametricRimColorFactor,
    rimPower: mtoon.parametricRimFresnelPowerFactor,
    rimLift: mtoon.parametricRimLiftFactor,
    rimLighting: mtoon.rimLightingMixFactor,
    outline: mtoon.outlineColorFactor,
    outlineWidth: mtoon.outlineWidthMode === "none" ? 0 : mtoon.outlineWidthFactor,
    outlineRange: mtoon.outlineWidthMode === "screenCoordinates" ? OUTLINE_RANGE : 0,
    outlineLighting: mtoon.outlineLightingMixFactor,
    uvMotion: [
      mtoon.uvAnimationScrollXSpeedFactor,
      mtoon.uvAnimationScrollYSpeedFactor,
      mtoon.uvAnimationRotationSpeedFactor,
    ],
    writesDepth,
    queue: writesDepth ? DEPTH_WRITING_QUEUE + clamp(offset, 0, 9) : clamp(offset, -9, 0),
  };
  return { ...material, toon: { factors, slots } };
}

/** The shader's properties win over the glTF material, which is only a fallback. */
function fromUnity(material: GltfMaterial, json: unknown): GltfMaterial {
  const { floatProperties: numbers, vectorProperties: vectors, textureProperties, keywordMap, renderQueue } =
    parse(UNITY_MATERIAL, json);
  // Every texture is placed as the main one is.
  const [u, v, width, height] = vectors._MainTex ?? [0, 0, 1, 1];
  const placement = { ...fromUnityUv([width, height], [u, v]), rotation: 0, texCoord: 0 };
  const slot = (name: string): GltfTextureSlot | undefined => {
    const index = textureProperties[name], extensions = { KHR_texture_transform: placement };
    return index === undefined
      ? undefined
      : { index, texCoord: 0, scale: numbers._BumpScale, strength: 1, extensions };
  };
  const { _Color: color = [1, 1, 1, 1] } = vectors;
  const { _ShadeShift: shift = 0, _ShadeToony: toony = 0.9, _OutlineWidthMode: outlineMode = 0 } = numbers;
  const sharpness = clamp(mix(toony, 1, 0.5 + 0.5 * shift), 0, 1);
  const writesDepth = numbers._ZWrite === 1, isOnScreen = outlineMode === 2;
  const queue = renderQueue > 0 ? renderQueue : UNITY_QUEUE[writesDepth ? "depthWriting" : "transparent"];
  const factors: Toon = {
    shade: linear(vectors._ShadeColor ?? [0.97, 0.81, 0.86]),
    shift: sharpness - 1 - shift,
    shiftScale: 1,
    sharpness,
    evenness: clamp(1 - (numbers._IndirectLightIntensity ?? 0.1), 0, 1),
    matcap: [1, 1, 1],
    rim: linear(vectors._RimColor ?? [0, 0, 0]),
    rimPower: numbers._RimFresnelPower ?? 1,
    rimLift: numbers._RimLift ?? 0,
    rimLighting: numbers._RimLightingMix ?? 0,
    outline: linear(vectors._OutlineColor ?? [0, 0, 0]),
    // Centimetres, or hundredths of half the screen.
    outlineWidth: outlineMode === 0 ? 0 : (numbers._OutlineWidth ?? 0) * (isOnScreen ? 0.005 : 0.01),
    outlineRange: isOnScreen ? numbers._OutlineScaledMaxDistance || 1 : 0,
    outlineLighting: numbers._OutlineColorMode === 1 ? numbers._OutlineLightingMix ?? 1 : 0,
    uvMotion: [
      numbers._UvAnimScrollX ?? 0,
      -(numbers._UvAnimScrollY ?? 0),
      2 * Math.PI * (numbers._UvAnimRotation ?? 0),
    ],
    writesDepth,
    queue: queue - UNITY_QUEUE.transparent,
  };
  const slots = {
    shade: slot("_ShadeTexture"),
    matcap: slot("_SphereAdd"),
    rim: slot("_RimTexture"),
    outlineWidth: slot("_OutlineWidthTexture"),
    uvMask: slot("_UvAnimMaskTexture"),
  };
  return {
    ...material,
    pbrMetallicRoughness: {
      baseColorFactor: [...linear(color), color[3]],
      baseColorTexture: slot("_MainTex"),
      metallicFactor: 0,
      roughnessFactor: 1,
      metallicRoughnessTexture: undefined,
    },
    normalTexture: slot("_BumpMap"),
    emissiveTexture: slot("_EmissionMap"),
    // Unity keeps an HDR colour linear.
    emissiveFactor: vectors._EmissionColor,
    alphaMode: keywordMap._ALPHABLEND_ON ? "BLEND" : keywordMap._ALPHATEST_ON ? "MASK" : material.alphaMode,
    alphaCutoff: numbers._Cutoff ?? material.alphaCutoff,
    doubleSided: numbers._CullMode === undefined ? material.doubleSided : numbers._CullMode === 0,
    toon: { factors, slots },
  };
}

// MToon's light and shade, on three.js's toon material. Its outline, rim, matcap and moving UVs are left out.
import { Color, MeshToonMaterial, ShaderChunk, type Texture, Vector2 } from "three";
import type { Toon } from "../protocol/appearance.ts";

const LIGHTS = "#include <lights_toon_pars_fragment>";

const TOON_LIGHTS = `
${ShaderChunk.lights_toon_pars_fragment}
uniform vec3 shadeColor;
uniform vec2 shadeEdges;
uniform sampler2D shadeMap;
uniform bool hasShadeMap;

vec3 toonColor(const in vec3 lit, const in float cosine) {
  vec3 shade = shadeColor;
  #ifdef USE_MAP
  if (hasShadeMap) shade *= texture2D(shadeMap, vMapUv).rgb;
  #endif
  return mix(shade, lit, saturate((cosine - shadeEdges.x) / (shadeEdges.y - shadeEdges.x)));
}

#undef RE_Direct
#define RE_Direct(light, place, normal, view, coat, material, reflected) reflected.directDiffuse += light.color * BRDF_Lambert(toonColor(material.diffuseColor, dot(normal, light.direction)))
`;

/** Half the width of the hardest edge, in cosines. */
const HARDEST = 1e-3;

/** `shadeMap` is read with the UVs of the material's `map`. */
export function createToonMaterial(
  { shade, shift, sharpness }: Toon,
  shadeMap: Texture | null,
): MeshToonMaterial {
  const material = new MeshToonMaterial(), soft = Math.max(1 - sharpness, HARDEST);
  const uniforms = {
    shadeColor: { value: new Color().fromArray(shade) },
    shadeEdges: { value: new Vector2(-soft - shift, soft - shift) },
    shadeMap: { value: shadeMap },
    hasShadeMap: { value: shadeMap !== null },
  };
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, uniforms);
    shader.fragmentShader = shader.fragmentShader.replace(LIGHTS, TOON_LIGHTS);
  };
  return material;
}

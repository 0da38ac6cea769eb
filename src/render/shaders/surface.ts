// Draws a mesh in colour, lit for each pixel. gpu/features.ts chooses the parts that a material needs.
import { CHANGE } from "../../protocol/pose_layout.ts";
import type { ShaderSource } from "./bindings.ts";
import { DIFFUSE_LIGHT, SHADOWS_FRAGMENT, SHADOWS_VERTEX, SPECULAR_LIGHT } from "./lighting.ts";
import { MATERIAL, MATERIAL_TEXTURES, POSED_VERTEX, SHADED_VERTEX } from "./mesh_common.ts";
import { OUTLINE_VERTEX, TOON_FRAGMENT } from "./toon.ts";

/** Where a blended surface is at least this opaque, it is drawn as a solid one and hides what is behind it. */
export const SOLID_ALPHA = 0.98;

const vertex = /* glsl */ `
${MATERIAL}
${POSED_VERTEX}
${SHADED_VERTEX}
${SHADOWS_VERTEX}
${OUTLINE_VERTEX}
out vec3 v_position;
out vec3 v_normal;
out vec4 v_color;
out vec4 v_tint;

void main() {
  mat3x4 pose = poseMatrix();
  vec4 position = eyeRelativePosition(pose);
  v_position = position.xyz;
  v_normal = worldNormal(pose);
#ifdef OUTLINE
  position.xyz += v_normal * outlineMetres(v_position);
#endif
  gl_Position = u_toClip * position;
  v_color = vertexColor();
  // Interpolation may round, so having no faction is kept well apart from having no red.
  v_tint = vec4(a_tint.r < 0.0 ? -1.0 : a_tint.r, a_tint.gba);
#ifdef TEXTURED
  v_uvs = vec4(a_uv0, a_uv1);
#endif
  placeInShadows(v_position, v_normal);
}
`;

const fragment = /* glsl */ `
${MATERIAL}
${MATERIAL_TEXTURES}
${DIFFUSE_LIGHT}
${SPECULAR_LIGHT}
${SHADOWS_FRAGMENT}
in vec3 v_position;
in vec3 v_normal;
in vec4 v_color;
in vec4 v_tint;
out vec4 o_color;

const float BACK_GLOW = 2.0;
const float SOLID_ALPHA = ${SOLID_ALPHA};

#ifdef HAS_normal
// The tangents come from how position and UV change across the screen, so a mesh need not carry any.
vec3 bumped(vec3 normal) {
  vec2 uv = normalUv();
  vec2 uvDx = dFdx(uv), uvDy = dFdy(uv);
  vec3 alongX = cross(dFdy(v_position), normal), alongY = cross(normal, dFdx(v_position));
  vec3 tangent = alongX * uvDx.x + alongY * uvDy.x;
  vec3 bitangent = alongX * uvDx.y + alongY * uvDy.y;
  vec3 bump = normalTexel().xyz * 2.0 - 1.0;
  bump.xy *= u_normalScale * inversesqrt(max(max(dot(tangent, tangent), dot(bitangent, bitangent)), 1e-36));
  // glTF's green points up the image, and its v runs down.
  return normalize(tangent * bump.x - bitangent * bump.y + normal * bump.z);
}
#endif

vec3 surfaceNormal() {
  vec3 normal = v_normal * inversesqrt(max(dot(v_normal, v_normal), 1e-12));
#ifdef DOUBLE_SIDED
  if (!gl_FrontFacing) normal = -normal;
#endif
#ifdef HAS_normal
  normal = bumped(normal);
#endif
  return normal;
}

vec3 shade(vec3 normal, vec3 color, float metallic, float roughness, float occlusion, vec3 toEye) {
  vec3 toSun = u_toSun;
  float facing = dot(normal, toSun);
  vec3 sun = vec3(0.0);
  if (facing > 0.0) sun = SUN * (facing * sunShare());
  vec3 lamps = pointLights(v_position, normal);
  vec3 diffuse = color * (sun + lamps + skyLight(normal, facing) * occlusion);

  roughness = clamp(roughness, 0.08, 1.0);
  vec3 reflectance = mix(vec3(0.04), color, metallic);
  float edge = 1.0 - clamp(dot(normal, toEye), 0.0, 1.0);
  edge *= edge;
  vec3 fresnel = mix(reflectance, max(vec3(1.0 - roughness), reflectance), edge * edge);
  vec3 mirrored = surroundings(reflect(-toEye, normal), roughness) * occlusion;
  // A rough metal also scatters light between its facets, which one bounce leaves out.
  float glint = highlight(normal, toSun, toEye, roughness) + 0.3 * roughness * metallic;
  return diffuse * (1.0 - metallic) + fresnel * (mirrored + lamps * 0.6) + reflectance * sun * glint;
}
${TOON_FRAGMENT}
void main() {
  vec4 base = v_color;
#ifdef HAS_baseColor
  base *= baseColorTexel();
#endif
  vec3 normal = surfaceNormal(), color = base.rgb, glow = u_emissive + change(${CHANGE.emissive}).rgb;
  float metallic = u_metallic, roughness = u_roughness, occlusion = 1.0;
#ifdef HAS_emissive
  glow *= emissiveTexel().rgb;
#endif
#ifdef HAS_metallicRoughness
  vec4 finish = metallicRoughnessTexel();
  roughness *= finish.g;
  metallic *= finish.b;
#endif
#ifdef HAS_gloss
  roughness = 1.0 - glossTexel().r;
#endif
#ifdef HAS_occlusion
  occlusion = mix(1.0, occlusionTexel().r, u_occlusionStrength);
#endif
#ifdef HAS_mask
  vec2 mask = maskTexel().rg;
  if (v_tint.r > -0.5) color = mix(color, v_tint.rgb, mask.g);
#ifdef HAS_back
  // The back shines by its own light, as a band of energy does.
  color *= 1.0 - mask.r;
  glow += texture(u_backMap, backUv() - fract(u_backScroll * u_time)).rgb * mask.r * BACK_GLOW;
#endif
#endif
#ifdef CUTOUT
  if (base.a < u_alphaCutoff) discard;
#endif
#ifdef SOLID
  if (base.a < SOLID_ALPHA) discard;
#endif
#if defined BLENDED && defined TOON
  // What is clear must not write depth.
  if (base.a < 0.004) discard;
#elif defined BLENDED
  if (min(base.a, u_baseColor.a) >= SOLID_ALPHA) discard;
#endif

#ifdef TOON
  color = toon(normal, color, glow, -normalize(v_position));
#elif defined UNLIT
  color = encode(color + glow);
#else
  vec3 direction = normalize(v_position);
  vec3 lit = shade(normal, color, metallic, roughness, occlusion, -direction) + glow;
  color = toneMap(burned(mix(lit, haze(direction), fogShare(gl_FragCoord.w))));
#endif
  o_color = vec4(flashed(color, v_tint.a), 1.0);
#ifdef BLENDED
  o_color *= clamp(base.a, 0.0, 1.0);
#endif
}
`;

export const SURFACE: ShaderSource = { name: "surface", vertex, fragment };

// Draws a mesh in colour. gpu/features.ts chooses the parts that a material needs.
import type { ShaderSource } from "./bindings.ts";
import { LIGHTING } from "./lighting.ts";
import { MATERIAL, MATERIAL_TEXTURES, POSED_VERTEX } from "./mesh_common.ts";

const vertex = /* glsl */ `
${MATERIAL}
${POSED_VERTEX}
out vec3 v_position;
out vec3 v_normal;
out vec4 v_color;
flat out vec4 v_tint;

#ifdef SHADOWS
out vec3 v_movingShadow;
out vec3 v_sceneryShadow;

// Looks a little off the surface, as far as the filter reaches, so that it does not shadow itself.
vec3 shadowCoordinates(int map, vec3 normal) {
#ifdef RICH
  const float TEXELS = 1.9;
#else
  const float TEXELS = 1.0;
#endif
  vec3 offset = (normal * TEXELS + u_toSun * 0.5) * u_shadowTexelMetres[map];
  return (u_toShadow[map] * vec4(v_position + offset, 1.0)).xyz * 0.5 + 0.5;
}
#endif

// By the cofactors, which keep a normal upright under any scale. The sign undoes a mirror.
vec3 transformNormal(vec3 normal, mat3x4 matrix) {
  vec3 x = matrix[0].xyz, y = matrix[1].xyz, z = matrix[2].xyz;
  vec3 yz = cross(y, z);
  vec3 turned = vec3(dot(yz, normal), dot(cross(z, x), normal), dot(cross(x, y), normal));
  return dot(x, yz) < 0.0 ? -turned : turned;
}

void main() {
  mat3x4 pose = poseMatrix();
  vec4 position = eyeRelativePosition(pose);
  gl_Position = u_toClip * position;
  v_position = position.xyz;
  vec3 normal = transformNormal(transformNormal(a_normal, pose), a_world);
  v_normal = normal * inversesqrt(max(dot(normal, normal), 1e-36));
  v_tint = a_tint;
  v_color = u_baseColor * a_color;
#ifdef FACTION
  if (a_tint.r >= 0.0) v_color.rgb = a_tint.rgb * a_color.rgb;
#endif
#ifdef TEXTURED
  v_uvs = vec4(a_uv0, a_uv1);
#endif
#ifdef SHADOWS
  vec3 outward = v_normal;
#ifdef DOUBLE_SIDED
  outward *= clamp(dot(outward, u_toSun) * 20.0, -1.0, 1.0);
#endif
  v_movingShadow = shadowCoordinates(0, outward);
  v_sceneryShadow = shadowCoordinates(1, outward);
#endif
}
`;

const fragment = /* glsl */ `
${MATERIAL}
${MATERIAL_TEXTURES}
${LIGHTING}
in vec3 v_position;
in vec3 v_normal;
in vec4 v_color;
flat in vec4 v_tint;
out vec4 o_color;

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

void main() {
  vec4 base = v_color;
#ifdef HAS_baseColor
  base *= baseColorTexel();
#endif
  Surface surface = Surface(v_position, surfaceNormal(), base.rgb, u_metallic, u_roughness, 1.0);
  vec3 glow = u_emissive;
#ifdef HAS_emissive
  glow *= emissiveTexel().rgb;
#endif
#ifdef HAS_metallicRoughness
  vec4 finish = metallicRoughnessTexel();
  surface.roughness *= finish.g;
  surface.metallic *= finish.b;
#endif
#ifdef HAS_gloss
  surface.roughness = 1.0 - glossTexel().r;
#endif
#ifdef HAS_occlusion
  surface.occlusion = occlusionTexel().r;
#endif
#ifdef HAS_mask
  vec2 mask = maskTexel().rg;
  if (v_tint.r >= 0.0) surface.color = mix(surface.color, v_tint.rgb, mask.g);
#ifdef HAS_back
  // The back shines by its own light, as a band of energy does.
  surface.color *= 1.0 - mask.r;
  glow += texture(u_backMap, backUv() - fract(u_backScroll * u_time)).rgb * mask.r;
#endif
#endif
#ifdef CUTOUT
  if (base.a < u_alphaCutoff) discard;
#endif

#ifdef UNLIT
  vec3 color = encode(surface.color + glow);
#else
  float distanceSquared = dot(v_position, v_position);
  vec3 direction = v_position * inversesqrt(distanceSquared);
  vec3 color = toneMap(fogged(shade(surface, -direction) + glow, direction, distanceSquared));
#endif
  o_color = vec4(mix(color, vec3(1.0), v_tint.a), 1.0);
#ifdef BLENDED
  o_color *= clamp(base.a, 0.0, 1.0);
#endif
}
`;

export const SURFACE: ShaderSource = { name: "surface", vertex, fragment };

// Draws a rough, opaque mesh at low quality, lit for each vertex. Such meshes fill most of the screen, and a
// software renderer shades even hidden pixels and is slow to read a uniform, so a pixel here reads none.
import type { ShaderSource } from "./bindings.ts";
import { DIFFUSE_LIGHT, SHADOWS_FRAGMENT, SHADOWS_VERTEX } from "./lighting.ts";
import { MATERIAL, POSED_VERTEX, SHADED_VERTEX } from "./mesh_common.ts";

const vertex = /* glsl */ `
${MATERIAL}
${POSED_VERTEX}
${SHADED_VERTEX}
${SHADOWS_VERTEX}
${DIFFUSE_LIGHT}
// The colour in shade, and what the sun adds to it.
out mat2x3 v_front;
#ifdef DOUBLE_SIDED
out mat2x3 v_back;
#endif
out vec3 v_haze;
out float v_flash;

mat2x3 lit(vec3 color, vec3 normal, vec3 lamps) {
  float facing = dot(normal, u_toSun);
  return mat2x3(color * (skyLight(normal, facing) + lamps), color * SUN * max(facing, 0.0));
}

void main() {
  mat3x4 pose = poseMatrix();
  vec4 position = eyeRelativePosition(pose);
  gl_Position = u_toClip * position;
  vec3 normal = worldNormal(pose), color = max(vertexColor().rgb, 0.0);
  vec3 lamps = pointLights(position.xyz, normal);
  v_front = lit(color, normal, lamps);
#ifdef DOUBLE_SIDED
  v_back = lit(color, -normal, lamps);
#endif
  v_haze = haze(normalize(position.xyz));
  v_flash = a_tint.a;
#ifdef TEXTURED
  v_uvs.xy = imageUv(0, vec4(a_uv0, a_uv1));
#endif
  placeInShadows(position.xyz, normal);
}
`;

const fragment = /* glsl */ `
${SHADOWS_FRAGMENT}
${DIFFUSE_LIGHT}
in mat2x3 v_front;
#ifdef DOUBLE_SIDED
in mat2x3 v_back;
#endif
#ifdef TEXTURED
uniform sampler2D u_baseColorMap;
in vec4 v_uvs;
#endif
in vec3 v_haze;
in float v_flash;
out vec4 o_color;

void main() {
#ifdef DOUBLE_SIDED
  mat2x3 light = gl_FrontFacing ? v_front : v_back;
#else
  mat2x3 light = v_front;
#endif
  vec3 color = light[0] + light[1] * sunShare();
#ifdef TEXTURED
  color *= texture(u_baseColorMap, v_uvs.xy).rgb;
#endif
  color = toneMap(mix(color, v_haze, fogShare(gl_FragCoord.w)));
  o_color = vec4(flashed(color, v_flash), 1.0);
}
`;

export const MATTE: ShaderSource = { name: "matte", vertex, fragment };

// GLSL that a mesh's colour and shadow programs share: its material, its textures and its pose.
import { CHANGE, SLOTS_PER_ROW } from "../../protocol/pose_layout.ts";
import { ATTRIBUTE, MORPH_LAYER, TEXTURE_ROLES } from "./bindings.ts";

const TEXTURE_READERS = TEXTURE_ROLES.map((role, index) => /* glsl */ `
#ifdef HAS_${role}
uniform sampler2D u_${role}Map;
vec2 ${role}Uv() { return placedUv(${index}); }
vec4 ${role}Texel() { return texture(u_${role}Map, ${role}Uv()); }
#endif`).join("");

/** Reads an instance's block of the poses, in either stage. `v_slot` is set before any change is read. */
const BLOCK = /* glsl */ `
uniform sampler2D u_posesMap;

vec4 blockTexel(float slot, int at) {
  at += int(slot + 0.5) * 3;
  return texelFetch(u_posesMap, ivec2(at % ${SLOTS_PER_ROW * 3}, at / ${SLOTS_PER_ROW * 3}), 0);
}
`;

export const MATERIAL = /* glsl */ `
// gpu/material.ts fills this, in the same order.
layout(std140) uniform Material {
  vec4 u_baseColor;
  vec3 u_emissive; float u_alphaCutoff;
  vec2 u_backScroll; float u_metallic; float u_roughness;
  float u_normalScale; float u_occlusionStrength; float u_changeAt; float u_outlineRange;
  vec3 u_shade; float u_shift;
  vec3 u_matcap; float u_sharpness;
  vec3 u_rim; float u_rimPower;
  vec3 u_outline; float u_outlineWidth;
  vec3 u_uvMotion; float u_evenness;
  float u_shiftScale; float u_rimLift; float u_rimLighting; float u_outlineLighting;
  // Two rows of a transform for each texture. The first row's w is the UV set.
  vec4 u_uvRows[${TEXTURE_ROLES.length * 2}];
};

vec2 imageUv(int role, vec4 bothSets) {
  vec4 row = u_uvRows[role * 2];
  vec3 uv = vec3(mix(bothSets.xy, bothSets.zw, row.w), 1.0);
  return vec2(dot(row.xyz, uv), dot(u_uvRows[role * 2 + 1].xyz, uv));
}

// Both sets of UVs, after a share of the material's motion.
vec4 moved(vec4 uvs, float share) {
  vec3 motion = u_uvMotion * u_time * share;
  uvs -= 0.5;
  return uvs * cos(motion.z) + uvs.yxwz * vec4(1, -1, 1, -1) * sin(motion.z) + 0.5 + motion.xyxy;
}

// What this instance's expressions add to a field of the material.
#ifdef CHANGED
#define change(field) blockTexel(v_slot, int(u_changeAt) + field >> 2)
#else
#define change(field) vec4(0.0)
#endif
`;

export const MATERIAL_TEXTURES = /* glsl */ `
#ifdef CHANGED
${BLOCK}
in float v_slot;
#endif
#ifdef TEXTURED
in vec4 v_uvs;
vec2 placedUv(int role);
${TEXTURE_READERS}

vec2 placedUv(int role) {
  vec4 uvs = v_uvs;
#if defined MOVING && defined HAS_uvMask
  uvs = moved(uvs, texture(u_uvMaskMap, imageUv(${TEXTURE_ROLES.indexOf("uvMask")}, uvs)).b);
#elif defined MOVING
  uvs = moved(uvs, 1.0);
#endif
  vec2 uv = imageUv(role, uvs);
#ifdef CHANGED
  vec4 to = change(${CHANGE.uv});
  uv = uv * (1.0 - change(${CHANGE.uvFade}).x) + mix(uvs.xy, uvs.zw, u_uvRows[role * 2].w) * to.xy + to.zw;
#endif
  return uv;
}
#endif
`;

const MORPHS = /* glsl */ `
#ifdef MORPHED
// Its place among the vertices that any target moves, or -1.
layout(location = ${ATTRIBUTE.morphRow}) in float a_morphRow;
precision highp sampler2DArray;
uniform sampler2DArray u_morphsMap;
// Floats from the start of a block to this part's weights, and to its list of those in use. Its targets. Its rows.
uniform ivec4 u_morphs;

float blockFloat(int at) {
  return blockTexel(a_slot, at >> 2)[at & 3];
}

// Positions are stream 0, and normals stream 1.
vec3 morphed(vec3 value, int stream) {
  for (int i = 0; a_morphRow >= 0.0 && i < u_morphs.z; i++) {
    int target = int(blockFloat(u_morphs.y + i));
    if (target < 0) break;
    int at = (stream * u_morphs.z + target) * u_morphs.w + int(a_morphRow), y = at >> ${MORPH_LAYER.widthBits};
    ivec3 texel = ivec3(
      at & ${2 ** MORPH_LAYER.widthBits - 1}, y & ${
  2 ** MORPH_LAYER.heightBits - 1
}, y >> ${MORPH_LAYER.heightBits});
    value += blockFloat(u_morphs.x + target) * texelFetch(u_morphsMap, texel, 0).xyz;
  }
  return value;
}
#define POSITION morphed(a_position, 0)
#else
#define POSITION a_position
#endif
#ifdef MORPHED_NORMALS
#define NORMAL morphed(a_normal, 1)
#else
#define NORMAL a_normal
#endif
`;

// A mat3x4 holds the three rows of an affine matrix, so it is applied as "vector * matrix".
export const POSED_VERTEX = /* glsl */ `
layout(location = ${ATTRIBUTE.position}) in vec3 a_position;
layout(location = ${ATTRIBUTE.normal}) in vec3 a_normal;
layout(location = ${ATTRIBUTE.uv0}) in vec2 a_uv0;
layout(location = ${ATTRIBUTE.uv1}) in vec2 a_uv1;
layout(location = ${ATTRIBUTE.color}) in vec4 a_color;
layout(location = ${ATTRIBUTE.world}) in mat3x4 a_world;
layout(location = ${ATTRIBUTE.tint}) in vec4 a_tint;
layout(location = ${ATTRIBUTE.slot}) in float a_slot;
#ifdef SKINNED
layout(location = ${ATTRIBUTE.joints}) in uvec4 a_joints;
layout(location = ${ATTRIBUTE.weights}) in vec4 a_weights;
#endif
${BLOCK}
// x: slots from the start of an instance's block to this part's matrices. y: the shadow map that it casts on.
uniform ivec2 u_draw;

#ifdef TEXTURED
out vec4 v_uvs;
#endif
#ifdef CHANGED
out float v_slot;
#endif
${MORPHS}
mat3x4 paletteMatrix(uint joint) {
  uint slot = uint(a_slot) + uint(u_draw.x) + joint;
  ivec2 at = ivec2((slot & ${SLOTS_PER_ROW - 1}u) * 3u, slot >> ${Math.log2(SLOTS_PER_ROW)});
  return mat3x4(
    texelFetch(u_posesMap, at, 0),
    texelFetch(u_posesMap, at + ivec2(1, 0), 0),
    texelFetch(u_posesMap, at + ivec2(2, 0), 0));
}

// From the mesh's space to the model's.
mat3x4 poseMatrix() {
#ifdef CHANGED
  v_slot = a_slot;
#endif
#ifdef SKINNED
  mat3x4 sum = paletteMatrix(a_joints.x) * a_weights.x;
  if (a_weights.y > 0.0) sum += paletteMatrix(a_joints.y) * a_weights.y;
  if (a_weights.z > 0.0) sum += paletteMatrix(a_joints.z) * a_weights.z;
  if (a_weights.w > 0.0) sum += paletteMatrix(a_joints.w) * a_weights.w;
  return sum;
#else
  return paletteMatrix(0u);
#endif
}

vec4 eyeRelativePosition(mat3x4 pose) {
  return vec4(vec4(vec4(POSITION, 1.0) * pose, 1.0) * a_world, 1.0);
}
`;

/** What the colour programs need besides `POSED_VERTEX`. */
export const SHADED_VERTEX = /* glsl */ `
// By the cofactors, which keep a normal upright under any scale. The sign undoes a mirror.
vec3 transformNormal(vec3 normal, mat3x4 matrix) {
  vec3 x = matrix[0].xyz, y = matrix[1].xyz, z = matrix[2].xyz;
  vec3 yz = cross(y, z);
  vec3 turned = vec3(dot(yz, normal), dot(cross(z, x), normal), dot(cross(x, y), normal));
  return dot(x, yz) < 0.0 ? -turned : turned;
}

vec3 worldNormal(mat3x4 pose) {
  vec3 normal = transformNormal(transformNormal(NORMAL, pose), a_world);
  return normal * inversesqrt(max(dot(normal, normal), 1e-36));
}

vec4 vertexColor() {
  vec4 factor = u_baseColor + change(${CHANGE.baseColor});
#ifdef FACTION
  if (a_tint.r >= 0.0) factor.rgb = a_tint.rgb;
#endif
  return factor * a_color;
}
`;

// GLSL that every stage starts with: the frame's uniforms, the palette of the light, and tone mapping.
// No shader has a struct, whose members Adreno holds at 16 bits, or a flat varying, which is slow on Apple's GPUs.
import { MAX_LIGHTS } from "../quality.ts";

export const COMMON = /* glsl */ `
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DShadow;

// Positions are eye-relative. gpu/scene_block.ts fills this, in the same order.
layout(std140) uniform Scene {
  mat4 u_toClip;
  mat4 u_toShadow[2];
  vec3 u_toSun;   float u_time;
  vec3 u_right;   float u_slopeX;
  vec3 u_up;      float u_slopeY;
  vec3 u_forward; float u_lightCount;
  vec3 u_origin;  float u_pageHeight;
  vec2 u_shadowTexelUv;
  vec2 u_shadowTexelMetres;
  // Two for each light: its position and radius, and its colour.
  vec4 u_lights[${MAX_LIGHTS * 2}];
};

// Linear light, scaled so that a white surface that faces a light shows that light's colour.
const vec3 SUN = vec3(2.55, 1.74, 0.86);
const vec3 SKY_LIGHT = vec3(0.27, 0.41, 0.72);
const vec3 GROUND_LIGHT = vec3(0.34, 0.26, 0.22);
const vec3 ZENITH = vec3(0.06, 0.25, 0.68);
const vec3 HAZE_AWAY = vec3(0.56, 0.68, 0.80);
const vec3 HAZE_SUNWARD = vec3(1.45, 0.88, 0.40);

// The colour of the horizon, and so of fog, in a direction.
vec3 haze(vec3 direction) {
  float sunward = dot(direction, u_toSun) * 0.5 + 0.5;
  return mix(HAZE_AWAY, HAZE_SUNWARD, sunward * sunward * 0.8 + 0.16);
}

vec3 skyGradient(vec3 direction) {
  float low = 1.0 - max(direction.y, 0.0);
  low *= low;
  return mix(ZENITH, haze(direction), low * mix(low * low, 1.0, 0.3));
}

// The sRGB curve, to within 1/255 over all but the darkest tenth, without the cost of pow.
vec3 encode(vec3 color) {
  vec3 root = sqrt(clamp(color, 0.0, 1.0));
  return root * (1.14 - 0.14 * root);
}

// From linear light to the screen: the sRGB curve with a toe, and a long shoulder that is white by 2.5.
vec3 toneMap(vec3 color) {
  color = min(color, 4.0);
  return (0.78 * sqrt(color) + 0.84 * color) / (1.0 + 0.9 * color);
}

// A screen colour in a flash from 0 to 1. It brightens first: mixed straight with white, it would look like a ghost.
vec3 flashed(vec3 color, float flash) {
  return mix(min(color * (1.0 + 2.5 * flash), 1.0), vec3(1.0), flash * flash);
}

// Lets a very bright colour burn towards white, as it does on film.
vec3 burned(vec3 color) {
  return max(color, 0.0) + 0.08 * max(max(color.r, max(color.g, color.b)) - 2.5, 0.0);
}
`;

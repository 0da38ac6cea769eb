// GLSL for the lights, in the pieces that the surface and matte shaders put together.
import { MOVING_MAP } from "./bindings.ts";

/** Light that does not depend on the viewer. Either stage can use it. */
export const DIFFUSE_LIGHT = /* glsl */ `
// Blue from above and warm from below. The lean towards the sun gives form to what is in shade.
vec3 skyLight(vec3 normal, float facing) {
  return mix(GROUND_LIGHT, SKY_LIGHT, normal.y * 0.4 + 0.6) + SUN * (0.035 + 0.035 * facing);
}

vec3 pointLights(vec3 position, vec3 normal) {
  vec3 sum = vec3(0.0);
  for (int i = 0; i < int(u_lightCount); i++) {
    vec4 light = u_lights[i * 2];
    vec3 toLight = (light.xyz - position) / light.w;
    float squared = dot(toLight, toLight);
    float falloff = max(1.0 - squared, 0.0);
    // Wrapped, so that a low light still reaches the ground around it.
    float facing = max(dot(normal, toLight) * inversesqrt(squared + 1e-6) * 0.6 + 0.4, 0.0);
    sum += u_lights[i * 2 + 1].rgb * (falloff * falloff * facing);
  }
  return sum;
}

// The share of a pixel that is fog, from the reciprocal of its depth.
float fogShare(float nearness) {
  const float HALF_FOG_METRES = 280.0;
  float clearness = HALF_FOG_METRES * nearness;
  return 1.0 / (1.0 + clearness * clearness);
}
`;

export const SPECULAR_LIGHT = /* glsl */ `
// What a surface mirrors: the sky over a dark ground, with a horizon that roughness blurs.
vec3 surroundings(vec3 direction, float roughness) {
  float blur = 0.03 + roughness * roughness * 1.4;
  vec3 sky = mix(skyGradient(direction), haze(direction), 0.25 + 0.35 * roughness);
  return mix(GROUND_LIGHT * 0.8, sky * 1.15, smoothstep(-blur, blur, direction.y + 0.08));
}

// The GGX distribution times Kelemen's visibility term.
float highlight(vec3 normal, vec3 toSun, vec3 toEye, float roughness) {
  vec3 halfway = normalize(toSun + toEye);
  float alpha = roughness * roughness;
  float aligned = max(dot(normal, halfway), 0.0);
  float spread = aligned * aligned * (alpha * alpha - 1.0) + 1.0;
  float grazing = dot(toSun, halfway);
  return alpha * alpha / (spread * spread * max(grazing * grazing, 0.1) * 4.0);
}
`;

/** Finds where a vertex lies on each shadow map. */
export const SHADOWS_VERTEX = /* glsl */ `
out vec3 v_movingShadow;
out vec3 v_sceneryShadow;

// Looks a little off the surface, as far as the filter reaches, so that it does not shadow itself.
// Scenery is not on the map of moving things, so it looks there from where it is, and shadows meet the feet.
void placeInShadows(vec3 position, vec3 normal) {
#ifdef RICH
  const float TEXELS = 1.9;
#else
  const float TEXELS = 1.0;
#endif
  vec3 toSun = u_toSun;
#ifdef DOUBLE_SIDED
  normal *= clamp(dot(normal, toSun) * 20.0, -1.0, 1.0);
#endif
  vec3 offset = normal * TEXELS + toSun * 0.5;
  vec2 texel = u_shadowTexelMetres * vec2(u_draw.y == ${MOVING_MAP}, 1.0);
  v_movingShadow = (u_toShadow[0] * vec4(position + offset * texel.x, 1.0)).xyz * 0.5 + 0.5;
  v_sceneryShadow = (u_toShadow[1] * vec4(position + offset * texel.y, 1.0)).xyz * 0.5 + 0.5;
}
`;

export const SHADOWS_FRAGMENT = /* glsl */ `
uniform sampler2DShadow u_movingShadowMap;
uniform sampler2DShadow u_sceneryShadowMap;
in vec3 v_movingShadow;
in vec3 v_sceneryShadow;

float unshadowed(sampler2DShadow map, vec3 at, int index) {
  // Shadows fade out towards the edge of their map.
  float strength = min(8.0 - 16.0 * max(abs(at.x - 0.5), abs(at.y - 0.5)), 1.0);
  float lit = 1.0;
  if (strength > 0.0) {
#ifdef RICH
    float texel = u_shadowTexelUv[index];
    lit = 0.0;
    for (int y = -1; y <= 1; y++) {
      for (int x = -1; x <= 1; x++) lit += textureLod(map, at + vec3(x, y, 0) * texel, 0.0) / 9.0;
    }
#else
    lit = textureLod(map, at, 0.0);
#endif
  }
  return 1.0 + (lit - 1.0) * strength;
}

// How much of the sun reaches this pixel, from 0 to 1.
float sunShare() {
#ifdef SHADOWS
  return unshadowed(u_movingShadowMap, v_movingShadow, 0) * unshadowed(u_sceneryShadowMap, v_sceneryShadow, 1);
#else
  return 1.0;
#endif
}
`;

// GLSL that lights a point of a surface: the sun and its shadows, the sky, point lights and fog.

export const LIGHTING = /* glsl */ `
struct Surface {
  vec3 position;
  vec3 normal;
  vec3 color;
  float metallic;
  float roughness;
  float occlusion;
};

#ifdef SHADOWS
uniform highp sampler2DShadow u_movingShadowMap;
uniform highp sampler2DShadow u_sceneryShadowMap;
in vec3 v_movingShadow;
in vec3 v_sceneryShadow;

float unshadowed(highp sampler2DShadow map, vec3 at, float texel) {
  // Shadows fade out towards the edge of their map.
  float strength = min(8.0 - 16.0 * max(abs(at.x - 0.5), abs(at.y - 0.5)), 1.0);
  if (strength <= 0.0) return 1.0;
#ifdef RICH
  float lit = 0.0;
  for (int y = -1; y <= 1; y++) {
    for (int x = -1; x <= 1; x++) lit += textureLod(map, at + vec3(x, y, 0) * texel, 0.0) / 9.0;
  }
#else
  float lit = textureLod(map, at, 0.0);
#endif
  return mix(1.0, lit, strength);
}
#endif

float sunlight(float facing) {
  if (facing <= 0.0) return 0.0;
#ifdef SHADOWS
  facing *= unshadowed(u_sceneryShadowMap, v_sceneryShadow, u_shadowTexelUv.y);
  if (facing > 0.0) facing *= unshadowed(u_movingShadowMap, v_movingShadow, u_shadowTexelUv.x);
#endif
  return facing;
}

// Blue from above and warm from below. The lean towards the sun gives form to what is in shade.
vec3 skyLight(vec3 normal, float facing) {
  return mix(GROUND_LIGHT, SKY_LIGHT, normal.y * 0.5 + 0.5) + SUN * (0.045 + 0.04 * facing);
}

vec3 pointLights(Surface surface) {
  vec3 sum = vec3(0.0);
  for (int i = 0; i < int(u_lightCount); i++) {
    vec3 toLight = (u_lights[i].position - surface.position) / u_lights[i].radius;
    float squared = dot(toLight, toLight);
    float falloff = max(1.0 - squared, 0.0);
    // Wrapped, so that a low light still reaches the ground around it.
    float facing = max(dot(surface.normal, toLight) * inversesqrt(squared + 1e-6) * 0.6 + 0.4, 0.0);
    sum += u_lights[i].color.rgb * (falloff * falloff * facing);
  }
  return sum;
}

#ifdef SHINY
// What a surface mirrors: the sky over a dark ground, with a horizon that roughness blurs.
vec3 surroundings(vec3 direction, float roughness) {
  float blur = 0.03 + roughness * roughness * 1.4;
  vec3 sky = mix(skyGradient(direction), haze(direction), 0.25 + 0.35 * roughness);
  return mix(GROUND_LIGHT * 0.8, sky * 1.15, smoothstep(-blur, blur, direction.y + 0.08));
}

// The GGX distribution times Kelemen's visibility term.
float highlight(vec3 normal, vec3 halfway, float roughness) {
  float alpha = roughness * roughness;
  float aligned = max(dot(normal, halfway), 0.0);
  float spread = aligned * aligned * (alpha * alpha - 1.0) + 1.0;
  float grazing = dot(u_toSun, halfway);
  return alpha * alpha / (spread * spread * max(grazing * grazing, 0.1) * 4.0);
}
#endif

vec3 shade(Surface surface, vec3 toEye) {
  float facing = dot(surface.normal, u_toSun);
  vec3 sun = SUN * sunlight(facing);
  vec3 lamps = pointLights(surface);
  vec3 diffuse = surface.color * (sun + lamps + skyLight(surface.normal, facing) * surface.occlusion);
#ifdef SHINY
  float roughness = clamp(surface.roughness, 0.08, 1.0);
  vec3 reflectance = mix(vec3(0.04), surface.color, surface.metallic);
  float edge = 1.0 - clamp(dot(surface.normal, toEye), 0.0, 1.0);
  edge *= edge;
  vec3 fresnel = mix(reflectance, max(vec3(1.0 - roughness), reflectance), edge * edge);
  vec3 mirrored = surroundings(reflect(-toEye, surface.normal), roughness) * surface.occlusion;
  vec3 glint = sun * highlight(surface.normal, normalize(toEye + u_toSun), roughness);
  // A rough metal scatters light between its facets, which one bounce leaves out.
  vec3 scattered = sun * (0.3 * roughness * surface.metallic);
  return diffuse * (1.0 - surface.metallic) + fresnel * (mirrored + lamps * 0.6) +
    reflectance * (glint + scattered);
#else
  return diffuse;
#endif
}

// Half of what is seen at this distance, in metres, is fog.
const float FOG_DISTANCE = 170.0;

vec3 fogged(vec3 color, vec3 direction, float distanceSquared) {
  return mix(color, haze(direction), distanceSquared / (distanceSquared + FOG_DISTANCE * FOG_DISTANCE));
}
`;

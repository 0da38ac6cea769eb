// Draws half of the sky, as a dome behind everything. Its gradient is worked out for each vertex, and only the
// half above the horizon pays for the sun and clouds.
import type { ShaderSource } from "./bindings.ts";

const SEGMENTS = 24;
const RINGS = 10;

export const SKY_HALF_VERTICES = SEGMENTS * RINGS * 6;

export const SKY: ShaderSource = {
  name: "sky",
  vertex: /* glsl */ `
const float PI = 3.14159265;
const vec2 WIND = vec2(0.0011, 0.0004);
const ivec2 CORNERS[6] = ivec2[](ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(0, 1), ivec2(1, 0), ivec2(1, 1));
out vec3 v_color;
out vec3 v_direction;
out vec3 v_toSun;
out vec2 v_drift;

void main() {
  int quad = gl_VertexID / 6;
  ivec2 corner = ivec2(quad % ${SEGMENTS}, quad / ${SEGMENTS}) + CORNERS[gl_VertexID % 6];
  float around = float(corner.x % ${SEGMENTS}) * 2.0 * PI / ${SEGMENTS}.0;
  // The rings crowd together by the horizon, where the colour changes fastest.
  float rise = float(corner.y * corner.y) / ${RINGS * RINGS}.0 * PI / 2.0;
  float radius = corner.y == ${RINGS} ? 0.0 : cos(rise);
  v_direction = vec3(cos(around) * radius, sin(rise), sin(around) * radius);
#ifndef ABOVE
  v_direction.y = -v_direction.y;
#endif
  // Just inside the far plane, where rounding cannot clip it.
  gl_Position = (u_toClip * vec4(v_direction, 0.0)).xyww * vec4(1.0, 1.0, 0.9999998, 1.0);
  v_color = toneMap(skyGradient(v_direction));
  v_toSun = u_toSun;
  v_drift = fract(WIND * u_time);
}
`,
  fragment: /* glsl */ `
uniform sampler2D u_cloudsMap;
in vec3 v_color;
in vec3 v_direction;
in vec3 v_toSun;
in vec2 v_drift;
out vec4 o_color;

// These are screen colours, already tone mapped.
const vec3 CLOUD_LIT = vec3(1.0, 0.94, 0.84);
const vec3 CLOUD_SHADED = vec3(0.76, 0.74, 0.84);
const vec3 SUN_GLOW = vec3(1.08, 0.96, 0.72);

vec3 withClouds(vec3 sky, vec3 direction) {
  vec2 at = direction.xz * (0.2 / (direction.y + 0.2)) + v_drift;
  float density = textureLod(u_cloudsMap, at, 0.0).r;
  float cover = smoothstep(0.56, 0.66, density) * min(direction.y * 6.0, 0.92);
  float lit = 1.0;
  // A cloud is lit where it thins towards the sun.
  if (cover > 0.0) lit = 0.65 + (density - textureLod(u_cloudsMap, at + v_toSun.xz * 0.014, 0.0).r) * 4.0;
  return mix(sky, mix(CLOUD_SHADED, CLOUD_LIT, clamp(lit, 0.0, 1.0)), cover);
}

void main() {
  vec3 color = v_color;
#ifdef ABOVE
  vec3 fromSun = v_direction - v_toSun;
  float spread = dot(fromSun, fromSun);
  float halo = 0.05 / (spread + 0.05) * min(v_direction.y * 8.0, 1.0);
  float disc = clamp(2.0 - spread * 1500.0, 0.0, 1.0);
  color = mix(withClouds(color, v_direction), SUN_GLOW, halo) + disc * 0.3;
#endif
  o_color = vec4(color, 1.0);
}
`,
};

// Draws the sky, as one triangle over the whole screen, behind everything.
import type { ShaderSource } from "./bindings.ts";

export const SKY: ShaderSource = {
  name: "sky",
  vertex: /* glsl */ `
out vec3 v_direction;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
  gl_Position = vec4(corner, 1.0, 1.0);
  v_direction = u_forward + u_right * corner.x * u_slopeX + u_up * corner.y * u_slopeY;
}
`,
  fragment: /* glsl */ `
uniform sampler2D u_cloudsMap;
in vec3 v_direction;
out vec4 o_color;

const vec2 WIND = vec2(0.0011, 0.0004);
const vec3 CLOUD_LIT = vec3(1.45, 1.12, 0.86);
const vec3 CLOUD_SHADED = vec3(0.60, 0.56, 0.72);

float cloudDensity(vec2 at) {
  return textureLod(u_cloudsMap, at, 0.0).r;
}

vec3 withClouds(vec3 sky, vec3 direction) {
  vec2 at = direction.xz / (direction.y + 0.22) * 0.17 + fract(WIND * u_time);
  float density = cloudDensity(at);
  // A cloud is lit where it thins towards the sun.
  float lit = clamp(0.62 + (density - cloudDensity(at + u_toSun.xz * 0.016)) * 5.0, 0.0, 1.0);
  float cover = smoothstep(0.53, 0.68, density) * smoothstep(0.01, 0.2, direction.y);
  return mix(sky, mix(CLOUD_SHADED, CLOUD_LIT, lit), cover * 0.9);
}

void main() {
  vec3 direction = normalize(v_direction);
  vec3 color = skyGradient(direction);
  if (direction.y > 0.0) {
    float fromSun = 1.0 - dot(direction, u_toSun);
    float disc = 1.0 - smoothstep(0.0003, 0.0006, fromSun);
    float halo = 0.012 / (fromSun + 0.012) * min(direction.y * 8.0, 1.0);
    color = withClouds(color + SUN * disc * 6.0, direction) + SUN * halo * 0.8;
  }
  o_color = vec4(toneMap(color), 1.0);
  // A dither of less than one level hides the bands of so slow a gradient.
  o_color.rgb += (fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5) / 255.0;
}
`,
};

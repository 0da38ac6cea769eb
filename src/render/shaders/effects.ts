// Draws each record of an effect pool as one quad. effects.ts gives the fields. Output is premultiplied.
import type { ShaderSource } from "./bindings.ts";

const QUAD = /* glsl */ `
vec2 quadCorner() {
  return vec2(gl_VertexID & 1, gl_VertexID >> 1);
}
`;

const GLOW = /* glsl */ `
// Light that only added to a sunlit picture would wash out, so it covers this share of it too.
const float GLOW_COVER = 0.55;

// A colour on the screen with its hue kept, and in w how white its middle burns.
vec4 glowing(vec3 color) {
  float peak = max(max(color.r, color.g), max(color.b, 1.0));
  return vec4(encode(color / peak), 1.0 - 1.0 / peak);
}
`;

export const SPRITE: ShaderSource = {
  name: "sprite",
  vertex: /* glsl */ `
layout(location = 0) in vec4 a_positionRadius;
layout(location = 1) in vec4 a_colorOpacity;
layout(location = 2) in vec4 a_stretchAdditive;
out vec2 v_corner;
out vec4 v_glow;
out float v_opacity;
out float v_cover;
${QUAD}
${GLOW}

void main() {
  vec3 middle = a_positionRadius.xyz - u_origin;
  float radius = a_positionRadius.w;
  vec2 streak = vec2(dot(a_stretchAdditive.xyz, u_right), dot(a_stretchAdditive.xyz, u_up));
  vec2 along = length(streak) > 1e-6 ? normalize(streak) : vec2(1.0, 0.0);
  v_corner = quadCorner() * 2.0 - 1.0;
  vec2 offset = (along * radius + streak) * v_corner.x + vec2(-along.y, along.x) * radius * v_corner.y;
  // Sliding it towards the eye, at the same size on screen, keeps the ground from cutting a hard edge in it.
  float range = max(length(middle), 1e-6);
  float nearer = max(1.0 - radius / range, 0.5);
  gl_Position = u_toClip * vec4((middle + u_right * offset.x + u_up * offset.y) * nearer, 1.0);
  v_glow = glowing(a_colorOpacity.rgb);
  // It fades as the camera comes into it.
  v_opacity = a_colorOpacity.a * smoothstep(0.5, 2.0, range / max(radius, 1e-6));
  v_cover = mix(1.0, GLOW_COVER, a_stretchAdditive.w);
}
`,
  fragment: /* glsl */ `
in vec2 v_corner;
in vec4 v_glow;
in float v_opacity;
in float v_cover;
out vec4 o_color;

void main() {
  float falloff = max(1.0 - dot(v_corner, v_corner), 0.0);
  falloff *= falloff;
  vec3 color = mix(v_glow.rgb, vec3(1.0), v_glow.w * falloff * falloff * 0.6);
  o_color = vec4(color, v_cover) * falloff * v_opacity;
}
`,
};

export const RIBBON: ShaderSource = {
  name: "ribbon",
  vertex: /* glsl */ `
layout(location = 0) in vec4 a_fromBaseOpacity;
layout(location = 1) in vec3 a_fromTip;
layout(location = 2) in vec4 a_toBaseOpacity;
layout(location = 3) in vec3 a_toTip;
layout(location = 4) in vec3 a_color;
out float v_outward;
out vec4 v_glow;
out float v_opacity;
${QUAD}
${GLOW}

void main() {
  vec2 corner = quadCorner();
  vec4 base = corner.x < 0.5 ? a_fromBaseOpacity : a_toBaseOpacity;
  vec3 tip = corner.x < 0.5 ? a_fromTip : a_toTip;
  gl_Position = u_toClip * vec4((corner.y < 0.5 ? base.xyz : tip) - u_origin, 1.0);
  v_outward = corner.y;
  v_glow = glowing(a_color);
  v_opacity = base.w;
}
`,
  fragment: /* glsl */ `
in float v_outward;
in vec4 v_glow;
in float v_opacity;
out vec4 o_color;
${GLOW}

void main() {
  float strength = v_outward * v_outward * (1.0 - smoothstep(0.92, 1.0, v_outward));
  vec3 color = mix(v_glow.rgb, vec3(1.0), v_glow.w * strength * strength);
  o_color = vec4(color, GLOW_COVER) * strength * v_opacity;
}
`,
};

export const LINE: ShaderSource = {
  name: "line",
  vertex: /* glsl */ `
layout(location = 0) in vec4 a_fromWidth;
layout(location = 1) in vec3 a_to;
layout(location = 2) in vec3 a_color;
out vec3 v_color;
${QUAD}

// Moves an end that is behind the camera along its line, to just in front.
vec4 inFront(vec4 end, vec4 other) {
  const float NEAREST = 0.01;
  return end.w < NEAREST && other.w > NEAREST ? mix(end, other, (NEAREST - end.w) / (other.w - end.w)) : end;
}

void main() {
  vec4 a = u_toClip * vec4(a_fromWidth.xyz - u_origin, 1.0), b = u_toClip * vec4(a_to - u_origin, 1.0);
  vec4 from = inFront(a, b), to = inFront(b, a);
  vec2 page = vec2(u_slopeX / u_slopeY, 1.0) * u_pageHeight;
  vec2 along = (to.xy / to.w - from.xy / from.w) * page;
  along *= inversesqrt(max(dot(along, along), 1e-12));
  vec2 corner = quadCorner();
  vec4 end = corner.x < 0.5 ? from : to;
  vec2 aside = vec2(-along.y, along.x) * (corner.y * 2.0 - 1.0) * a_fromWidth.w / page;
  gl_Position = vec4(end.xy + aside * end.w, 0.0, end.w);
  v_color = encode(a_color);
}
`,
  fragment: /* glsl */ `
in vec3 v_color;
out vec4 o_color;

void main() {
  o_color = vec4(v_color, 1.0);
}
`,
};

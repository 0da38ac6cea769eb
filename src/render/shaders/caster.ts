// Draws a mesh into a shadow map.
import { CHANGE } from "../../protocol/pose_layout.ts";
import type { ShaderSource } from "./bindings.ts";
import { MATERIAL, MATERIAL_TEXTURES, POSED_VERTEX } from "./mesh_common.ts";

export const CASTER: ShaderSource = {
  name: "caster",
  vertex: /* glsl */ `
${POSED_VERTEX}
#ifdef CUTOUT
out float v_alpha;
#endif

void main() {
  gl_Position = u_toShadow[u_draw.y] * eyeRelativePosition(poseMatrix());
#ifdef TEXTURED
  v_uvs = vec4(a_uv0, a_uv1);
#endif
#ifdef CUTOUT
  v_alpha = a_color.a;
#endif
}
`,
  fragment: /* glsl */ `
#ifdef CUTOUT
${MATERIAL}
${MATERIAL_TEXTURES}
in float v_alpha;
#endif

void main() {
#ifdef CUTOUT
  float alpha = (u_baseColor + change(${CHANGE.baseColor})).a * v_alpha;
#ifdef HAS_baseColor
  alpha *= baseColorTexel().a;
#endif
  if (alpha < u_alphaCutoff) discard;
#endif
}
`,
};

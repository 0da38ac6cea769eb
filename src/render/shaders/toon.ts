// GLSL for VRM's MToon, which the surface shader has in place of its own lighting.
import { CHANGE } from "../../protocol/pose_layout.ts";
import { TEXTURE_ROLES } from "./bindings.ts";

/** An outline is the mesh again, swollen along its normals and seen from inside. */
export const OUTLINE_VERTEX = /* glsl */ `
#ifdef OUTLINE
uniform sampler2D u_outlineWidthMap;

float outlineMetres(vec3 position) {
  float width = u_outlineWidth;
#ifdef HAS_outlineWidth
  vec2 uv = imageUv(${TEXTURE_ROLES.indexOf("outlineWidth")}, moved(vec4(a_uv0, a_uv1), 1.0));
  width *= textureLod(u_outlineWidthMap, uv, 0.0).g;
#endif
  return u_outlineRange > 0.0 ? width * 2.0 * u_slopeY * clamp(dot(position, u_forward), 0.0, u_outlineRange) : width;
}
#endif
`;

/**
 * A toon's colours are painted as they should show, so its lights add up to about white and it is not tone mapped.
 * As the specification has it, the sun's colour falls on the shaded side too.
 */
export const TOON_FRAGMENT = /* glsl */ `
#ifdef TOON
vec3 toon(vec3 normal, vec3 color, vec3 glow, vec3 toEye) {
  const vec3 TOON_SUN = vec3(0.86, 0.8, 0.7);
  const float SKY_SHARE = 0.35;
  vec3 shade = u_shade + change(${CHANGE.shade}).rgb;
  float facing = dot(normal, u_toSun), lit = facing + u_shift;
#ifdef HAS_shade
  shade *= shadeTexel().rgb;
#endif
#ifdef HAS_shift
  lit += shiftTexel().r * u_shiftScale;
#endif
  lit = clamp(0.5 + 0.5 * lit / max(1.0 - u_sharpness, 1e-4), 0.0, 1.0) * sunShare();
  vec3 around = SKY_SHARE * mix(skyLight(normal, facing), skyLight(vec3(0.0), 0.0), u_evenness) +
    pointLights(v_position, normal) * 0.5;

  float edge = clamp(1.0 - dot(normal, toEye) + u_rimLift, 1e-6, 1.0);
  vec3 rim = (u_rim + change(${CHANGE.rim}).rgb) * pow(edge, max(u_rimPower, 1e-5));
#ifdef HAS_matcap
  vec3 across = normalize(cross(u_up, toEye));
  vec2 uv = vec2(dot(across, normal), dot(cross(across, toEye), normal)) * 0.495 + 0.5;
  rim += (u_matcap + change(${CHANGE.matcap}).rgb) * texture(u_matcapMap, uv).rgb;
#endif
#ifdef HAS_rim
  rim *= rimTexel().rgb;
#endif
  color = mix(shade, color, lit) * TOON_SUN + color * around + glow +
    rim * mix(vec3(1.0), TOON_SUN + around, u_rimLighting);
#ifdef OUTLINE
  color = (u_outline + change(${CHANGE.outline}).rgb) * mix(vec3(1.0), color, u_outlineLighting);
#endif
  return mix(encode(color), toneMap(haze(-toEye)), fogShare(gl_FragCoord.w));
}
#endif
`;

// Teaches any of three.js's materials to draw a crowd. It is left as it was for every other mesh.
import type { Material } from "three";

const SKINNING = "#include <skinning_pars_vertex>";
const DIFFUSE = "vec4 diffuseColor = vec4( diffuse, opacity );";

/**
 * A vertex's joints are slots of its member's block, and each slot is three rows. The member's place goes into its
 * bones, since a shader that skins may know nothing of instancing, as three-vrm's outline does not.
 */
const CROWD_SKINNING = `
#undef USE_INSTANCING
uniform mat4 bindMatrix;
uniform mat4 bindMatrixInverse;
uniform highp sampler2D boneTexture;
attribute float memberSlot;
attribute float memberWeights;
attribute vec3 memberColor;
varying vec3 vMemberColor;

vec4 memberTexel(const in int index) {
  int width = textureSize(boneTexture, 0).x, texel = 3 * int(memberSlot) + index;
  return texelFetch(boneTexture, ivec2(texel % width, texel / width), 0);
}

mat4 getBoneMatrix(const in float joint) {
  int first = 3 * int(joint);
  return instanceMatrix *
    transpose(mat4(memberTexel(first), memberTexel(first + 1), memberTexel(first + 2), vec4(0.0, 0.0, 0.0, 1.0)));
}`;

/** The weights hide three.js's uniform of the same name. */
const CROWD_MAIN = `
vMemberColor = memberColor;
#ifdef USE_MORPHTARGETS
float morphTargetInfluences[MORPHTARGETS_COUNT];
for (int target = 0; target < MORPHTARGETS_COUNT; target++) {
  int at = int(memberWeights) + target;
  morphTargetInfluences[target] = memberTexel(at / 4)[at % 4];
}
#endif
`;

/** Interpolation may round, so having no colour, at -1, is kept well apart from having no red. */
const CROWD_DIFFUSE = "vec4 diffuseColor = vec4(vMemberColor.r < -0.5 ? diffuse : vMemberColor, opacity);";

const hooks = new WeakSet<Material["onBeforeCompile"]>();

/** Call it before each draw, since a user may change a mesh's material, or that material's hook, at any time. */
export function teachCrowds(material: Material): void {
  if (hooks.has(material.onBeforeCompile)) return;
  const { onBeforeCompile: ownHook, customProgramCacheKey: ownKey } = material, source = String(ownHook);
  material.onBeforeCompile = (shader, renderer) => {
    ownHook.call(material, shader, renderer);
    // No mesh of three.js's own is both.
    if (!shader.instancing || !shader.skinning) return;
    const { vertexShader, fragmentShader } = shader;
    if (!vertexShader.includes(SKINNING)) {
      throw new Error(
        `Expected a crowd's material to have ${SKINNING}, which ${material.name || material.type} lacks`,
      );
    }
    shader.vertexShader = vertexShader.replace(SKINNING, CROWD_SKINNING)
      .replace(/void\s+main\s*\(\s*\)\s*\{/, `$&${CROWD_MAIN}`);
    shader.fragmentShader = `varying vec3 vMemberColor;\n${fragmentShader.replace(DIFFUSE, CROWD_DIFFUSE)}`;
  };
  material.customProgramCacheKey = () => `crowd ${ownKey.call(material)} ${source}`;
  material.needsUpdate = true;
  hooks.add(material.onBeforeCompile);
}

// Teaches any of three.js's materials to draw a crowd. It is left as it was for every other mesh.
import type { Material } from "three";

const SKINNING = "#include <skinning_pars_vertex>";
const DIFFUSE = "vec4 diffuseColor = vec4( diffuse, opacity );";

/** A vertex's joints are slots of its member's block, and each slot is three rows. */
const CROWD_SKINNING = `
uniform mat4 bindMatrix;
uniform mat4 bindMatrixInverse;
uniform highp sampler2D boneTexture;
attribute float memberSlot;
attribute vec3 memberColor;
varying vec3 vMemberColor;

mat4 getBoneMatrix(const in float joint) {
  int width = textureSize(boneTexture, 0).x, first = 3 * (int(memberSlot) + int(joint));
  ivec2 at = ivec2(first % width, first / width);
  return transpose(mat4(
    texelFetch(boneTexture, at, 0),
    texelFetch(boneTexture, at + ivec2(1, 0), 0),
    texelFetch(boneTexture, at + ivec2(2, 0), 0),
    vec4(0.0, 0.0, 0.0, 1.0)
  ));
}`;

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
      .replace(/void\s+main\s*\(\s*\)\s*\{/, "$&\nvMemberColor = memberColor;");
    shader.fragmentShader = `varying vec3 vMemberColor;\n${fragmentShader.replace(DIFFUSE, CROWD_DIFFUSE)}`;
  };
  material.customProgramCacheKey = () => `crowd ${ownKey.call(material)} ${source}`;
  material.needsUpdate = true;
  hooks.add(material.onBeforeCompile);
}

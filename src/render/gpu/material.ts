// A material on the GPU: a uniform block that never changes, and its textures.
import * as twgl from "twgl.js";
import type { Appearance, Material, TextureImage, TextureRole } from "../../protocol/appearance.ts";
import { changeAt, type FaceLayout, SLOT_FLOATS } from "../../protocol/pose_layout.ts";
import { TEXTURE_ROLES, UNIFORM_BLOCKS } from "../shaders/bindings.ts";
import type { Owned } from "./owned.ts";

export interface GpuMaterial {
  readonly block: WebGLBuffer;
  /** Those of its textures that reached the GPU. */
  readonly roles: readonly TextureRole[];
  readonly textures: readonly BoundTexture[];
}

export interface BoundTexture {
  readonly unit: number;
  readonly texture: WebGLTexture;
  readonly sampler: WebGLSampler;
}

const BINDING = UNIFORM_BLOCKS.indexOf("Material");
/** A blended surface casts a shadow where it is at least this opaque. */
const BLENDED_CUTOFF = 0.5;
const IDENTITY = [1, 0, 0, 0, 1, 0, 0, 0, 1];

const TOON_FIELDS = [
  ...[
    "outlineRange",
    "shade",
    "shift",
    "matcap",
    "sharpness",
    "rim",
    "rimPower",
    "outline",
    "outlineWidth",
  ] as const,
  ...["uvMotion", "evenness", "shiftScale", "rimLift", "rimLighting", "outlineLighting"] as const,
];
const TOON_FLOATS = 25;

const UNLIT_ROLES: readonly TextureRole[] = ["baseColor", "mask", "back"];

/** The material's textures that show, and that have an image. */
export function drawableRoles(material: Material, images: Appearance["images"]): TextureRole[] {
  return TEXTURE_ROLES.filter((role) =>
    (!material.unlit || material.toon || UNLIT_ROLES.includes(role)) &&
    isDrawable(images[material.textures[role]?.image ?? -1])
  );
}

/** A closed bitmap has no width. */
function isDrawable(image: TextureImage | undefined): boolean {
  return Boolean(image?.bitmap?.width || image?.transcoded?.compression);
}

/** Lays a material out as the `Material` block in shaders/mesh_common.ts has it. */
export function uploadMaterialBlock(
  gl: WebGL2RenderingContext,
  owned: Owned,
  material: Material,
  roles: readonly TextureRole[],
  face?: FaceLayout,
): WebGLBuffer {
  const { baseColor, backScroll, metallic, roughness, normalScale, occlusionStrength, change, toon } =
    material;
  // Without its texture, the factor would make the whole surface glow.
  const isDark = (material.unlit && !toon) || (material.textures.emissive && !roles.includes("emissive"));
  const emissive = isDark ? [0, 0, 0] : material.emissive;
  const uvRows = TEXTURE_ROLES.flatMap((role) => {
    const { transform: m = IDENTITY, uvSet = 0 } = material.textures[role] ?? {};
    return [m[0], m[3], m[6], uvSet, m[1], m[4], m[7], 0];
  });
  const cutoff = material.alphaMode === "BLEND" ? BLENDED_CUTOFF : material.alphaCutoff;
  const changes = face && change !== undefined
    ? face.slot * SLOT_FLOATS + changeAt(face.weightCount, change)
    : 0;
  const finish = [metallic, roughness, normalScale, occlusionStrength, changes];
  const toonFields = toon ? TOON_FIELDS.flatMap((field) => toon[field]) : Array(TOON_FLOATS).fill(0);
  const block = [baseColor, emissive, cutoff, backScroll, finish, toonFields, uvRows];
  return owned.add(
    "buffers",
    twgl.createBufferFromTypedArray(gl, new Float32Array(block.flat()), gl.UNIFORM_BUFFER),
  );
}

export function bindMaterial(gl: WebGL2RenderingContext, { block, textures }: GpuMaterial): void {
  gl.bindBufferBase(gl.UNIFORM_BUFFER, BINDING, block);
  for (const { unit, texture, sampler } of textures) {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.bindSampler(unit, sampler);
  }
}

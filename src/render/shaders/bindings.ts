// Where the shaders find their inputs. Every program uses the same places, so a binding outlasts a program.
import type { TextureRole } from "../../protocol/appearance.ts";

/** `world` takes three locations, one for each row. */
export const ATTRIBUTE = {
  position: 0,
  normal: 1,
  uv0: 2,
  uv1: 3,
  color: 4,
  joints: 5,
  weights: 6,
  world: 7,
  tint: 10,
  slot: 11,
  morphRow: 12,
} as const;

export const UNIFORM_BLOCKS = ["Scene", "Material"] as const;

/** A material's textures, each on the unit of its index here. */
export const TEXTURE_ROLES: readonly TextureRole[] = [
  "baseColor",
  "metallicRoughness",
  "normal",
  "occlusion",
  "emissive",
  "gloss",
  "mask",
  "back",
  "shade",
  "shift",
  "matcap",
  "rim",
  "outlineWidth",
  "uvMask",
];

/**
 * The other texture units. `upload` is for making textures, so that doing so disturbs no binding. WebGL2 promises 32
 * units, and 16 to one stage, which no material needs.
 */
export const UNIT = {
  poses: 14,
  movingShadow: 15,
  sceneryShadow: 16,
  clouds: 17,
  morphs: 18,
  upload: 19,
} as const;

/** The size of a layer of a geometry's morph texture, as powers of two. WebGL2 promises 256 layers of 2,048 square. */
export const MORPH_LAYER = { widthBits: 11, heightBits: 8 } as const;

/** The name of the sampler uniform on each unit. */
export const SAMPLER_NAMES = [...TEXTURE_ROLES, ...Object.keys(UNIT)].map((name) => `u_${name}Map`);

/** A program's two stages, without the preamble that all share. */
export interface ShaderSource {
  readonly name: string;
  readonly vertex: string;
  readonly fragment: string;
}

/** The shadow maps' indices in the scene's uniforms. */
export const MOVING_MAP = 0;
export const SCENERY_MAP = 1;

// What a model looks like: everything that a renderer needs, as data that can be transferred.
import type { FaceLayout } from "./pose_layout.ts";

/** An indexed triangle list, in its mesh's own space. */
export interface Geometry {
  positions: Float32Array;
  normals: Float32Array;
  /** Up to two sets, two floats a vertex. */
  uvs: Float32Array[];
  /** Linear RGBA. */
  colors: Float32Array | null;
  /** Four influences a vertex. Joints index the skin of the part that is drawn; weights sum to 1. */
  skinning: { joints: Uint16Array; weights: Float32Array } | null;
  indices: Uint32Array;
  /** Ever simpler triangle lists over the same vertices, for far instances. */
  simplified: { indices: Uint32Array; /** As a fraction of the mesh's size. */ error: number }[];
  /** Absent if it has none. Each is added, times its weight, before skinning. */
  morphs?: MorphTarget[];
}

/** The vertices that a target moves, in rising order, and what it adds to each: three floats a vertex. */
export interface MorphTarget {
  vertices: Uint32Array;
  positions: Float32Array;
  normals: Float32Array | null;
}

export interface TextureUse {
  /** Index into `Appearance.images`. */
  image: number;
  uvSet: 0 | 1;
  /** From the mesh's UVs to the image's: a 3x3 matrix, column-major. */
  transform: number[];
  /** WebGL enums, as glTF has them. */
  wrapS: number;
  wrapT: number;
  magFilter: number;
}

/** glTF's metallic-roughness material, and what a composite adds to it. Colours are linear. */
export interface Material {
  name: string;
  baseColor: [number, number, number, number];
  metallic: number;
  roughness: number;
  emissive: [number, number, number];
  normalScale: number;
  /** How much of the occlusion texture applies, from 0 to 1. */
  occlusionStrength: number;
  alphaMode: "OPAQUE" | "MASK" | "BLEND";
  alphaCutoff: number;
  doubleSided: boolean;
  /** Only the base colour shows: no light falls on it, and `emissive` is not added. */
  unlit: boolean;
  /** An instance's faction colour replaces the RGB of `baseColor`. From `extras: { "faction": true }`. */
  faction: boolean;
  textures: Partial<Record<TextureRole, TextureUse>>;
  /** How fast the `back` texture moves, in UV units a second. */
  backScroll: [number, number];
  /** If expressions change it: which of a face's `CHANGE`s is its own. See pose_layout.ts. */
  change?: number;
  /** It wins over `unlit`, which a renderer with no toon shading falls back on. */
  toon?: Toon;
}

/** VRM's MToon. `baseColor` is the colour in light, and `metallic` and `roughness` have no say. */
export interface Toon {
  shade: [number, number, number];
  /** Added to the cosine of the angle to the light. The `shift` texture's red adds up to `shiftScale` more. */
  shift: number;
  shiftScale: number;
  /** From 0, for a smooth fade into shade, to 1 for a hard edge. */
  sharpness: number;
  /** From 0 to 1: how far the sky's light is made the same from all sides. */
  evenness: number;
  /** Scales the `matcap` texture, which adds to the rim. */
  matcap: [number, number, number];
  rim: [number, number, number];
  rimPower: number;
  rimLift: number;
  /** From 0, for a rim that glows, to 1 for one that is lit. */
  rimLighting: number;
  outline: [number, number, number];
  /** Metres, or a share of the screen's height. 0 for no outline. */
  outlineWidth: number;
  /** 0 for a width in metres. Otherwise the metres from the eye up to which it keeps its width on screen. */
  outlineRange: number;
  outlineLighting: number;
  /** A second's scroll along u and v, and its turn in radians about the middle. */
  uvMotion: [number, number, number];
  /** For a blended material: whether it hides what is drawn after it. */
  writesDepth: boolean;
  /** A model's blended materials are drawn in rising order of this. Those that are not toon have 0. */
  queue: number;
}

/**
 * `gloss` is smoothness, in its red channel. `mask` shows the `back` texture where it is red and the
 * instance's faction colour where it is green. Those from `shade` on are a `Toon`'s: `outlineWidth` scales that by
 * its green, and `uvMask` scales `uvMotion` by its blue.
 */
export type TextureRole =
  | "baseColor"
  | "metallicRoughness"
  | "normal"
  | "occlusion"
  | "emissive"
  | "gloss"
  | "mask"
  | "back"
  | "shade"
  | "shift"
  | "matcap"
  | "rim"
  | "outlineWidth"
  | "uvMask";

/** One geometry, drawn with one material, on one node. */
export interface MeshPart {
  node: number;
  geometry: number;
  material: number;
  /** A rigid part is drawn with this palette matrix; a skinned part's joints count from it. */
  paletteIndex: number;
  skinned: boolean;
  /** Its transform at rest turns triangles inside out. */
  mirrored: boolean;
  /** If its geometry has `morphs`: the index of the first one's weight among the face's. The others follow it. */
  firstWeight?: number;
}

/** An image as its file has it. */
export interface EncodedImage {
  readonly name: string;
  readonly mimeType: string;
  readonly bytes: Uint8Array;
}

/** An image on the thread that draws. Images cross threads as files, and are decoded before a load resolves. */
export interface TextureImage extends EncodedImage {
  /** Top row first and not premultiplied. `null` outside a browser, or if the file cannot be decoded. */
  bitmap: ImageBitmap | null;
  /** What a KTX2 file has been made into. One that is compressed has no `bitmap`. */
  transcoded?: TranscodedImage;
}

export interface TranscodedImage {
  /** Its mipmaps, the largest first, each with its top row first. There may be fewer than a whole chain. */
  levels: { data: Uint8Array; width: number; height: number }[];
  /** `null` for one level of RGBA bytes. */
  compression: Compression | null;
}

export interface Compression {
  /** The WebGL extensions that it needs. */
  extensions: string[];
  /** WebGL's enums for it, as data and as colours. */
  linear: number;
  srgb: number;
}

/** In the worker, its images are `EncodedImage`s. */
export interface Appearance<Image = TextureImage> {
  geometries: Geometry[];
  materials: Material[];
  images: Image[];
  parts: MeshPart[];
  /** Where its weights are in an instance's block. Absent if it has no morph targets and no expressions. */
  face?: FaceLayout;
}

import {
  ClampToEdgeWrapping,
  type CompressedPixelFormat,
  CompressedTexture,
  LinearFilter,
  MirroredRepeatWrapping,
  NearestFilter,
  NoColorSpace,
  RepeatWrapping,
  SRGBColorSpace,
  Texture,
  type Wrapping,
} from "three";
import type { TextureImage, TextureRole, TextureUse } from "../protocol/appearance.ts";
import type { Disposable } from "./surface.ts";

/** By WebGL's enums. */
const WRAPPINGS: Record<number, Wrapping> = { 33071: ClampToEdgeWrapping, 33648: MirroredRepeatWrapping };
const NEAREST = 9728;

const DATA_ROLES: TextureRole[] = ["metallicRoughness", "normal", "occlusion"];

/** The textures of one model. Those of one image share its upload. */
export class Textures {
  readonly #byImage: (Texture | null)[];
  readonly #owned: Set<Disposable>;

  /** Whatever is made is added to `owned`. */
  constructor(images: TextureImage[], owned: Set<Disposable>) {
    this.#byImage = images.map(toTexture);
    this.#owned = owned;
  }

  make(use: TextureUse | undefined, role: TextureRole): Texture | null {
    const texture = use && this.#byImage[use.image]?.clone();
    if (!texture) return null;
    texture.colorSpace = DATA_ROLES.includes(role) ? NoColorSpace : SRGBColorSpace;
    texture.channel = use.uvSet;
    texture.wrapS = WRAPPINGS[use.wrapS] ?? RepeatWrapping;
    texture.wrapT = WRAPPINGS[use.wrapT] ?? RepeatWrapping;
    texture.magFilter = use.magFilter === NEAREST ? NearestFilter : LinearFilter;
    // Left alone, `offset` and `repeat` are the user's to change.
    texture.matrixAutoUpdate = texture.matrix.elements.every((value, at) => value === use.transform[at]);
    texture.matrix.fromArray(use.transform);
    this.#owned.add(texture);
    return texture;
  }
}

function toTexture({ name, bitmap, transcoded }: TextureImage): Texture | null {
  if (!transcoded?.compression) return bitmap && Object.assign(new Texture(bitmap), { name, flipY: false });
  const { levels, compression } = transcoded, [{ width, height }] = levels;
  // three.js numbers its formats as WebGL does, and finds the sRGB twin by itself.
  return Object.assign(
    new CompressedTexture(levels, width, height, compression.linear as CompressedPixelFormat),
    { name },
  );
}

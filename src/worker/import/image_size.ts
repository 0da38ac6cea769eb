// The sizes of JPEG, WebP and AVIF images. It is fetched on demand, since it brings most of glTF-Transform with it.
import { ImageUtils } from "@gltf-transform/core";
import { EXTTextureAVIF, EXTTextureWebP } from "@gltf-transform/extensions";

EXTTextureAVIF.register();
EXTTextureWebP.register();

export function imageSize(bytes: Uint8Array, mimeType: string): [width: number, height: number] {
  return ImageUtils.getSize(bytes, mimeType) ?? [0, 0];
}

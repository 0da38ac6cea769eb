// What an image file is, from its header.
import { ImageUtils } from "@gltf-transform/core";
import { EXTTextureAVIF, EXTTextureWebP } from "@gltf-transform/extensions";

EXTTextureAVIF.register();
EXTTextureWebP.register();

const SIGNATURES: [mimeType: string, offset: number, start: string][] = [
  ["image/png", 1, "PNG"],
  ["image/jpeg", 0, "\xff\xd8\xff"],
  ["image/webp", 8, "WEBP"],
  ["image/avif", 4, "ftypavi"],
  ["image/gif", 0, "GIF8"],
  ["image/bmp", 0, "BM"],
  ["image/ktx2", 1, "KTX 20"],
];

export interface ImageHeader {
  mimeType: string;
  /** As RGBA. */
  decodedBytes: number;
}

function pixelCount(bytes: Uint8Array, mimeType: string): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (mimeType === "image/gif") return view.getUint16(6, true) * view.getUint16(8, true);
  if (mimeType === "image/bmp") return Math.abs(view.getInt32(18, true) * view.getInt32(22, true));
  const [width, height] = ImageUtils.getSize(bytes, mimeType) ?? [0, 0];
  return width * height;
}

/** The header of an image that a browser can show, or else why it cannot: "is a KTX2 texture", say. */
export function readImageHeader(bytes: Uint8Array): ImageHeader | string {
  const [mimeType] =
    SIGNATURES.find(([, offset, start]) =>
      String.fromCharCode(...bytes.subarray(offset, offset + start.length)) === start
    ) ?? [];
  if (mimeType === "image/ktx2") return "is a KTX2 texture, which is not supported";
  if (!mimeType) return "is not a PNG, JPEG or WebP image";
  try {
    return { mimeType, decodedBytes: pixelCount(bytes, mimeType) * 4 };
  } catch {
    // Browsers read more than this does, so the decoder has the last word.
    return { mimeType, decodedBytes: 0 };
  }
}

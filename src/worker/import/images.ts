// What an image file is, from its header.
import { ImageUtils } from "@gltf-transform/core";
import { EXTTextureAVIF, EXTTextureWebP } from "@gltf-transform/extensions";
import { KTX2_TYPE } from "../../protocol/images.ts";

EXTTextureAVIF.register();
EXTTextureWebP.register();

const SIGNATURES: [mimeType: string, offset: number, start: string][] = [
  ["image/png", 1, "PNG"],
  ["image/jpeg", 0, "\xff\xd8\xff"],
  ["image/webp", 8, "WEBP"],
  ["image/avif", 4, "ftypavi"],
  ["image/gif", 0, "GIF8"],
  ["image/bmp", 0, "BM"],
  [KTX2_TYPE, 1, "KTX 20"],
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

const KTX2_HEADER_BYTES = 80;

function readKtx2Header(bytes: Uint8Array): ImageHeader | string {
  if (bytes.length < KTX2_HEADER_BYTES) return "is a KTX2 texture that is cut short";
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const [format, , width, height, depth, layers, faces] = [12, 16, 20, 24, 28, 32, 36].map((at) =>
    view.getUint32(at, true)
  );
  if (format !== 0) return "is a KTX2 texture that is neither ETC1S nor UASTC";
  if (depth > 0 || layers > 1 || faces > 1) return "is a KTX2 cube, array or volume, and not one image";
  return { mimeType: KTX2_TYPE, decodedBytes: width * height * 4 };
}

/** The header of an image that we can show, or else why we cannot: "is not a PNG...", say. */
export function readImageHeader(bytes: Uint8Array): ImageHeader | string {
  const [mimeType] =
    SIGNATURES.find(([, offset, start]) =>
      String.fromCharCode(...bytes.subarray(offset, offset + start.length)) === start
    ) ?? [];
  if (mimeType === KTX2_TYPE) return readKtx2Header(bytes);
  if (!mimeType) return "is not a PNG, JPEG or WebP image";
  try {
    return { mimeType, decodedBytes: pixelCount(bytes, mimeType) * 4 };
  } catch {
    // Browsers read more than this does, so the decoder has the last word.
    return { mimeType, decodedBytes: 0 };
  }
}

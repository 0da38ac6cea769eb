// What an image file is, from its header.
import { KTX2_TYPE } from "../../protocol/images.ts";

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

async function pixelCount(bytes: Uint8Array, mimeType: string): Promise<number> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const hasFixedHeader = /png|gif|bmp/.test(mimeType);
  const library = hasFixedHeader ? null : await import("./image_size.ts");
  try {
    if (mimeType === "image/png") return view.getUint32(16) * view.getUint32(20);
    if (mimeType === "image/gif") return view.getUint16(6, true) * view.getUint16(8, true);
    if (mimeType === "image/bmp") return Math.abs(view.getInt32(18, true) * view.getInt32(22, true));
    const [width, height] = library!.imageSize(bytes, mimeType);
    return width * height;
  } catch {
    // Browsers read more than this does, so the decoder has the last word.
    return 0;
  }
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

/** The type that an image's first bytes give it, if it is one that we know. */
export function imageTypeOf(bytes: Uint8Array): string | undefined {
  return SIGNATURES.find(([, offset, start]) =>
    String.fromCharCode(...bytes.subarray(offset, offset + start.length)) === start
  )?.[0];
}

/** The header of an image that we can show, or else why we cannot: "is not a PNG...", say. */
export async function readImageHeader(bytes: Uint8Array): Promise<ImageHeader | string> {
  const mimeType = imageTypeOf(bytes);
  if (mimeType === KTX2_TYPE) return readKtx2Header(bytes);
  if (!mimeType) return "is not a PNG, JPEG or WebP image";
  return { mimeType, decodedBytes: await pixelCount(bytes, mimeType) * 4 };
}

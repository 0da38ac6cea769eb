// The compressed formats that a KTX2 texture can be made into, and which of them this GPU has.
import type { Compression } from "../../../protocol/appearance.ts";

export interface Format {
  /** The transcoder's number for it. */
  code: number;
  compression: Compression | null;
}

interface Candidate extends Format {
  compression: Compression;
  /** It has no alpha. */
  isOpaque?: boolean;
  /** It would double the size of an ETC1S texture, and gain nothing. */
  needsUastc?: boolean;
}

export const RGBA: Format = { code: 13, compression: null };

const ETC = ["WEBGL_compressed_texture_etc"];
const S3TC = ["WEBGL_compressed_texture_s3tc", "WEBGL_compressed_texture_s3tc_srgb"];

/** The best first. BC7 leads because some desktop drivers offer ASTC and ETC2 only by unpacking them. */
const CANDIDATES: Candidate[] = [
  { code: 6, compression: { extensions: ["EXT_texture_compression_bptc"], linear: 0x8e8c, srgb: 0x8e8d } },
  {
    code: 10,
    compression: { extensions: ["WEBGL_compressed_texture_astc"], linear: 0x93b0, srgb: 0x93d0 },
    needsUastc: true,
  },
  { code: 0, compression: { extensions: ETC, linear: 0x9274, srgb: 0x9275 }, isOpaque: true },
  { code: 1, compression: { extensions: ETC, linear: 0x9278, srgb: 0x9279 } },
  { code: 2, compression: { extensions: S3TC, linear: 0x83f0, srgb: 0x8c4c }, isOpaque: true },
  { code: 3, compression: { extensions: S3TC, linear: 0x83f3, srgb: 0x8c4f } },
];

export interface Traits {
  width: number;
  height: number;
  hasAlpha: boolean;
  isUastc: boolean;
}

export function chooseFormat(
  { width, height, hasAlpha, isUastc }: Traits,
  extensions: readonly string[],
): Format {
  // WebGL refuses a largest level that is not whole blocks.
  if (width % 4 !== 0 || height % 4 !== 0) return RGBA;
  return CANDIDATES.find(({ compression, isOpaque, needsUastc }) =>
    !(isOpaque && hasAlpha) && (isUastc || !needsUastc) &&
    compression.extensions.every((name) => extensions.includes(name))
  ) ?? RGBA;
}

/** None where a worker has no WebGL, as before Safari 17. */
export function gpuExtensions(): string[] {
  const gl = typeof OffscreenCanvas === "undefined"
    ? null
    : new OffscreenCanvas(1, 1).getContext("webgl2", { powerPreference: "high-performance" });
  const extensions = gl?.getSupportedExtensions() ?? [];
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return extensions;
}

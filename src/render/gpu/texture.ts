// Puts a model's image on the GPU, a strip at a time.
import type { TranscodedImage } from "../../protocol/appearance.ts";
import { UNIT } from "../shaders/bindings.ts";
import { type Owned, SLICE_BYTES, type Steps } from "./owned.ts";

const TEXEL_BYTES = 4;
/** Some browsers convert the whole image for each strip, so a large one gets wide strips and not many. */
const MAX_STRIPS = 16;

export function* uploadImage(
  gl: WebGL2RenderingContext,
  owned: Owned,
  image: ImageBitmap,
  format: GLenum,
  maxSize: number,
): Steps<WebGLTexture> {
  const source = fitted(image, maxSize);
  const { width, height } = source;
  const texture = owned.add("textures", gl.createTexture());
  bind(gl, texture);
  gl.texStorage2D(gl.TEXTURE_2D, Math.floor(Math.log2(Math.max(width, height))) + 1, format, width, height);
  const stripRows = Math.ceil(Math.max(SLICE_BYTES / (width * TEXEL_BYTES), height / MAX_STRIPS));
  for (let row = 0; row < height; row += stripRows) {
    const rows = Math.min(stripRows, height - row);
    gl.pixelStorei(gl.UNPACK_SKIP_ROWS, row);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, row, width, rows, gl.RGBA, gl.UNSIGNED_BYTE, source);
    gl.pixelStorei(gl.UNPACK_SKIP_ROWS, 0);
    yield width * rows * TEXEL_BYTES;
    bind(gl, texture);
  }
  gl.generateMipmap(gl.TEXTURE_2D);
  return texture;
}

/** Levels that are larger than the GPU allows are passed over, while there is another. */
export function* uploadCompressed(
  gl: WebGL2RenderingContext,
  owned: Owned,
  { levels: all, compression }: TranscodedImage,
  isColor: boolean,
  maxSize: number,
): Steps<WebGLTexture> {
  const { extensions, srgb, linear } = compression!, format = isColor ? srgb : linear;
  for (const name of extensions) gl.getExtension(name);
  const levels = all.slice(all.findIndex(({ width, height }) => Math.max(width, height) <= maxSize));
  const texture = owned.add("textures", gl.createTexture());
  bind(gl, texture);
  gl.texStorage2D(gl.TEXTURE_2D, levels.length, format, levels[0].width, levels[0].height);
  for (const [level, { data, width, height }] of levels.entries()) {
    bind(gl, texture);
    gl.compressedTexSubImage2D(gl.TEXTURE_2D, level, 0, 0, width, height, format, data);
    yield data.length;
  }
  return texture;
}

function bind(gl: WebGL2RenderingContext, texture: WebGLTexture): void {
  gl.activeTexture(gl.TEXTURE0 + UNIT.upload);
  gl.bindTexture(gl.TEXTURE_2D, texture);
}

/** Shrinks an image that is larger than the GPU allows. */
function fitted(image: ImageBitmap, maxSize: number): ImageBitmap | OffscreenCanvas {
  if (image.width <= maxSize && image.height <= maxSize) return image;
  const canvas = new OffscreenCanvas(Math.min(image.width, maxSize), Math.min(image.height, maxSize));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}

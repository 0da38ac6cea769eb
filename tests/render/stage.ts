// Runs in the browser: a small canvas to draw scenes on and read pixels from.
import { type ReadonlyVec3, vec3 } from "gl-matrix";
import type { TextureImage } from "../../src/protocol/appearance.ts";
import type { Frame } from "../../src/render/frame.ts";
import { createRenderer, type Renderer, type RendererOptions } from "../../src/render/renderer.ts";

export * from "../../src/render/effects.ts";
export * from "./posed_file.ts";
export * from "./scenes.ts";
export { createRenderer };

export type Rgb = [number, number, number];

export interface Picture {
  /** The colour on screen at a point of the world. */
  at(...point: Rgb): Rgb;
  /** The share of pixels that differ visibly from another picture's. */
  difference(other: Picture): number;
  pixels: Uint8Array;
}

export interface Stage {
  canvas: HTMLCanvasElement;
  gl: WebGL2RenderingContext;
  renderer: Renderer;
  /** Draws a frame, and throws if GL reports an error. */
  shoot(frame: Frame): Picture;
}

const SIZE = 128;
const VISIBLE_LEVELS = 6;
const opened: Stage[] = [];

export function openStage(options: RendererOptions = {}): Stage {
  const canvas = document.body.appendChild(document.createElement("canvas"));
  canvas.style.width = canvas.style.height = `${SIZE}px`;
  const overrides = { sceneryShadowSize: 1024, ...options.overrides };
  const renderer = createRenderer(canvas, { quality: "medium", sky: false, ...options, overrides });
  const gl = canvas.getContext("webgl2")!;
  const shoot = (frame: Frame): Picture => {
    renderer.draw(frame);
    const pixels = new Uint8Array(SIZE * SIZE * 4);
    gl.readPixels(0, 0, SIZE, SIZE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    const error = gl.getError();
    if (error !== gl.NO_ERROR) throw new Error(`GL error 0x${error.toString(16)}`);
    return pictureOf(pixels, frame);
  };
  opened.push({ canvas, gl, renderer, shoot });
  return opened.at(-1)!;
}

/** A browser allows only a few contexts at once. */
export function closeStages(): void {
  for (const { canvas, gl, renderer } of opened.splice(0)) {
    renderer.dispose();
    gl.getExtension("WEBGL_lose_context")?.loseContext();
    canvas.remove();
  }
}

function pictureOf(pixels: Uint8Array, { camera }: Frame): Picture {
  return {
    pixels,
    at(...point): Rgb {
      const [x, y, z] = vec3.transformMat4(vec3.create(), point, camera.view);
      const [column, row] = [x, y].map((offset) => Math.floor((0.5 - 0.5 * offset / z) * SIZE));
      const at = (row * SIZE + column) * 4;
      return [pixels[at], pixels[at + 1], pixels[at + 2]];
    },
    difference(other): number {
      let count = 0;
      for (let at = 0; at < pixels.length; at += 4) {
        if ([0, 1, 2].some((i) => Math.abs(pixels[at + i] - other.pixels[at + i]) > VISIBLE_LEVELS)) count++;
      }
      return count / SIZE ** 2;
    },
  };
}

export const UNDECODED: TextureImage = {
  name: "image.png",
  mimeType: "image/png",
  bytes: new Uint8Array(),
  bitmap: null,
};

/** An image from rows of RGB or RGBA bytes, top row first. */
export async function image(rows: (ReadonlyVec3 | number[])[][]): Promise<TextureImage> {
  const bytes = new Uint8ClampedArray(rows.flat().flatMap(([r, g, b, a = 255]) => [r, g, b, a]));
  const bitmap = await createImageBitmap(new ImageData(bytes, rows[0].length), { premultiplyAlpha: "none" });
  return { ...UNDECODED, bitmap };
}

/** Calls `listener` with the name, arguments and result of every GL call that is made from now on. */
export function watchCalls(
  gl: WebGL2RenderingContext,
  listener: (name: string, args: unknown[], result: unknown) => void,
): void {
  for (
    const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(Object.getPrototypeOf(gl)))
  ) {
    if (typeof value !== "function") continue;
    Reflect.set(gl, name, (...args: unknown[]): unknown => {
      const result = value.apply(gl, args);
      listener(name, args, result);
      return result;
    });
  }
}

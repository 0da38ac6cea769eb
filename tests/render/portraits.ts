// Runs in the browser: models loaded by a real worker and drawn by a painter, as a user of the library would.
import { mat4 } from "gl-matrix";
import { type Instance, type Model, Runtime } from "../../src/mod.ts";
import { createRenderer } from "../../src/render/renderer.ts";
import { Scene } from "../../src/render/scene.ts";
import { decodeImages } from "../../src/runtime/decode_images.ts";

type Point = [number, number, number];

export interface Shot {
  eye?: Point;
  target?: Point;
  fieldOfView?: number;
  time?: number;
  sun?: Point;
}

export const runtime = new Runtime();
export const canvas = document.body.appendChild(document.createElement("canvas"));
canvas.style.width = canvas.style.height = "128px";
export const renderer = createRenderer(canvas, {
  quality: "medium",
  sky: false,
  overrides: { sceneryShadowSize: 256 },
});
const gl = canvas.getContext("webgl2")!;

export function load(bytes: number[]): Promise<Model> {
  return runtime.load("model.glb", { files: { "model.glb": new Blob([Uint8Array.from(bytes)]) } });
}

/** Transcodes a model's images again, as for a GPU with only these extensions. `null` leaves it with none. */
export async function transcodeFor(model: Model, extensions: string[] | null): Promise<void> {
  const { images } = model.appearance;
  for (const image of images) Object.assign(image, { bitmap: null, transcoded: undefined });
  if (extensions) {
    await (await import("../../src/worker/import/ktx2/transcode.ts")).transcodeImages(images, extensions);
  }
  await decodeImages(model);
}

export interface Portrait {
  pixels: Uint8Array;
  /** The colour at a place on the canvas, from 0 to 1 across and up. */
  at(x: number, y: number): Point;
  /** The share of pixels that differ visibly from another's. */
  difference(other: Portrait): number;
}

/** Poses and draws instances, each at its own x. It throws if GL reports an error. */
export async function shoot(placed: Instance | [Instance, number][], shot: Shot = {}): Promise<Portrait> {
  const { eye = [0, 0, 3], target = [0, 0, 0], fieldOfView = 60, time = 0, sun } = shot;
  runtime.update(0);
  await runtime.settled();
  const scene = new Scene(runtime);
  for (const [instance, x] of Array.isArray(placed) ? placed : [[placed, 0] as const]) {
    scene.add(instance, mat4.fromTranslation([], [x, 0, 0]));
  }
  const camera = {
    position: eye,
    view: mat4.lookAt([], eye, target, [0, 1, 0]),
    fieldOfView,
    near: 0.1,
    far: 500,
  };
  renderer.draw(scene.describe({ time, camera, focus: target, sun }));
  const { width, height } = canvas, pixels = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  const error = gl.getError();
  if (error !== gl.NO_ERROR) throw new Error(`GL error 0x${error.toString(16)}`);
  return {
    pixels,
    at(x, y): Point {
      const at = 4 * (Math.floor(y * height) * width + Math.floor(x * width));
      return [pixels[at], pixels[at + 1], pixels[at + 2]];
    },
    difference(other): number {
      const differs = (at: number) => Math.abs(pixels[at] - other.pixels[at]) > 6;
      return pixels.filter((_, at) => at % 4 === 0 && [at, at + 1, at + 2].some(differs)).length /
        (width * height);
    },
  };
}

/**
 * The game's renderer, for a page that has none of its own. See docs/library.md.
 *
 * @module
 */
import type { Numbers } from "./math/vector.ts";
import type { Placement } from "./math/placement.ts";
import { TUNINGS } from "./character/tuning.ts";
import type { Camera, Instance, Model, Runtime } from "./mod.ts";
import { createMatrix, placementMatrix } from "./math/matrix.ts";
import { Scene } from "./render/scene.ts";
import { createRenderer } from "./render/renderer.ts";

/**
 * Draws a runtime's instances under a sun and a sky, with shadows.
 *
 * @example
 * ```ts ignore
 * const painter = createPainter(canvas, runtime);
 * // Each frame:
 * painter.add(hero, { position: [0, 0, 5], yaw: Math.PI });
 * painter.draw(camera);
 * ```
 */
export interface Painter {
  /** Puts an instance in the next picture: at a position and yaw, by a column-major matrix, or at the origin. */
  add(instance: Instance, at?: Placement | Numbers): void;
  /** Puts a level in the next picture, at the origin. Its shadows reach far, and are kept between frames. */
  addScenery(instance: Instance): void;
  /** Draws what has been added since the last call. The field of view is vertical, and 55 degrees by default. */
  draw(camera: Camera, fieldOfView?: number): void;
  /** Frees what the GPU holds of a model. */
  release(model: Model): void;
  dispose(): void;
}

const LENS = TUNINGS.default.camera;
const ORIGIN = createMatrix();

/** Takes over a canvas, which is to be sized by CSS. It throws where there is no WebGL2. */
export function createPainter(canvas: HTMLCanvasElement, runtime: Runtime): Painter {
  const renderer = createRenderer(canvas);
  const scene = new Scene();
  const placed = createMatrix();
  /** Where shadows are sharpest: as far ahead of the camera as a hero would be. */
  const focus = [0, 0, 0];
  return {
    add: (instance, at = ORIGIN) => scene.add(instance, "yaw" in at ? placementMatrix(placed, at) : at),
    addScenery: (instance) => scene.addScenery(instance, ORIGIN),
    draw({ position, view }, fieldOfView = LENS.fieldOfView): void {
      for (let axis = 0; axis < 3; axis++) focus[axis] = position[axis] - LENS.distance * view[axis * 4 + 2];
      renderer.draw({
        time: performance.now() / 1000,
        camera: { position, view, fieldOfView, near: LENS.near, far: LENS.far },
        focus,
        poses: runtime.shown.poses,
        poseSerial: runtime.shown.serial,
        batches: scene.batches,
      });
      scene.clear();
    },
    release: ({ appearance }) => renderer.release(appearance),
    dispose: renderer.dispose,
  };
}

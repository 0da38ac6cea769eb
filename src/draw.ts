/**
 * The game's renderer, for a page that has none of its own. See docs/library.md.
 *
 * @module
 */
import type { Numbers } from "./math/vector.ts";
import type { Placement } from "./math/placement.ts";
import {
  type Camera,
  type Crowd,
  type Instance,
  type Model,
  type Part,
  type Runtime,
  TUNINGS,
} from "./mod.ts";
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
  /**
   * Puts something in the next picture. A character, a crowd or a composite knows where it is. An instance is drawn
   * at a position and yaw, by a column-major matrix, or at the origin.
   */
  add(drawn: Instance | Crowd | { readonly parts: readonly Part[] }, at?: Placement | Numbers): void;
  /** Puts a level in the next picture, at the origin. Its shadows reach far, and are kept between frames. */
  addScenery(instance: Instance): void;
  /** Draws what has been added since the last call. The field of view is vertical degrees: by default the camera's, or 55. */
  draw(camera: Camera & { readonly fieldOfView?: number }, fieldOfView?: number): void;
  /** Frees what the GPU holds of a model. */
  release(model: Model): void;
  dispose(): void;
}

const LENS = TUNINGS.default.camera;
const ORIGIN = createMatrix();

/** Takes over a canvas, which is to be sized by CSS. It throws where there is no WebGL2. */
export function createPainter(canvas: HTMLCanvasElement, runtime: Runtime): Painter {
  const renderer = createRenderer(canvas);
  const scene = new Scene(runtime);
  const placed = createMatrix();
  /** They wait for the camera. */
  const crowds: Crowd[] = [];
  /** Where shadows are sharpest: as far ahead of the camera as a hero would be. */
  const focus = [0, 0, 0];
  function requireOwn({ shown, model }: Instance): void {
    if (shown !== runtime.shown) {
      throw new Error(`${model.file}: this belongs to another Runtime than the painter's`);
    }
  }

  return {
    add(drawn, at = ORIGIN): void {
      if ("members" in drawn) {
        if (drawn.size > 0) requireOwn(drawn.members[0]);
        return void crowds.push(drawn);
      }
      const parts = "parts" in drawn
        ? drawn.parts
        : [{ instance: drawn, world: "yaw" in at ? placementMatrix(placed, at) : at }];
      for (const { instance } of parts) requireOwn(instance);
      scene.addParts(parts);
    },
    addScenery(instance): void {
      requireOwn(instance);
      scene.addScenery(instance, ORIGIN);
    },
    draw(camera, fieldOfView = camera.fieldOfView ?? LENS.fieldOfView): void {
      const { position, view } = camera;
      for (let axis = 0; axis < 3; axis++) focus[axis] = position[axis] - LENS.distance * view[axis * 4 + 2];
      const lens = { position, view, fieldOfView, near: LENS.near, far: LENS.far };
      scene.look(lens, canvas.width / canvas.height);
      for (const crowd of crowds.splice(0)) scene.addCrowd(crowd);
      renderer.draw(scene.describe({ time: performance.now() / 1000, camera: lens, focus }));
      scene.clear();
    },
    release: ({ appearance }) => renderer.release(appearance),
    dispose: renderer.dispose,
  };
}

// The player's devices, and a three.js camera that follows his character.
import { type Camera, Matrix4, type PerspectiveCamera, Vector3 } from "three";
import { FollowCamera } from "../character/camera/follow_camera.ts";
import type { Character } from "../character/character.ts";
import type { CameraRig } from "../character/tuning.ts";
import { createPlayerInput, type PlayerInput, type PlayerInputOptions } from "../input/player_input.ts";

export interface PlayerOptions {
  /** With a camera, the player's devices drive him, and the camera follows him. Its lens is left as it is. */
  camera?: Camera;
  /** What takes clicks and touches. By default, the canvas of the page's first three.js renderer. */
  canvas?: HTMLElement;
  /** Keys, sensitivity and pointer lock. */
  controls?: PlayerInputOptions;
  /** Such as `distance` and `mountHeight`. */
  rig?: Partial<CameraRig>;
}

const placed = new Matrix4(), intoParent = new Matrix4(), unusedScale = new Vector3();

export class Player {
  readonly follower: FollowCamera;
  readonly #camera: Camera;
  readonly #options: PlayerOptions;
  #input: PlayerInput | null = null;

  constructor(character: Character, camera: Camera, options: PlayerOptions) {
    if (!camera.isCamera) throw new Error("Expected a three.js camera for `camera`");
    this.follower = new FollowCamera(character, options.rig);
    this.#camera = camera;
    this.#options = options;
    this.listen();
  }

  /** `null` until the page has a canvas to listen to. */
  listen(): PlayerInput | null {
    if (this.#input) return this.#input;
    const {
      canvas = globalThis.document?.querySelector<HTMLElement>("canvas[data-engine^='three.js']"),
      controls,
    } = this.#options;
    return this.#input = canvas ? createPlayerInput(canvas, controls) : null;
  }

  moveCamera(): void {
    const camera = this.#camera, { follower } = this;
    follower.aspect = (camera as Partial<PerspectiveCamera>).aspect ?? follower.aspect;
    follower.update(this.#input ?? undefined);
    placed.fromArray(follower.view).invert();
    if (camera.parent) {
      camera.parent.updateWorldMatrix(true, false);
      placed.premultiply(intoParent.copy(camera.parent.matrixWorld).invert());
    }
    placed.decompose(camera.position, camera.quaternion, unusedScale);
    camera.updateMatrixWorld();
  }

  dispose(): void {
    this.#input?.dispose();
  }
}

// The cameras that draw a crowd, as the crowd knows them.
import { type Camera, Matrix4, type Object3D, Vector3 } from "three";
import { clamp } from "../../math/scalars.ts";
import type { Vec3 } from "../../math/vector.ts";
import type { CrowdView } from "../../protocol/crowd_layout.ts";

/** Metres. */
const MEMBER_HEIGHT = 2, LONGEST_SHADOW = 20;
/** A lamp's shadows go every way, and have mostly faded by this many metres. */
const LAMP_SHADOW = 8;

const toCrowd = new Matrix4(), point = new Vector3();

class CameraView implements CrowdView {
  readonly position: Vec3 = [0, 0, 0];
  readonly #toCamera = new Matrix4();
  readonly view = this.#toCamera.elements;
  readonly projection: number[];
  shadowLength = 0;

  constructor(readonly camera: Camera) {
    this.projection = camera.projectionMatrix.elements;
  }

  read(world: Matrix4): this {
    this.#toCamera.multiplyMatrices(this.camera.matrixWorldInverse, world);
    point.setFromMatrixPosition(toCrowd.copy(this.#toCamera).invert()).toArray(this.position);
    return this;
  }
}

export class Views {
  readonly #byCamera = new WeakMap<Camera, CameraView>();
  /** Those of the last frame that was drawn. */
  readonly #drawn = new Set<CameraView>();
  #shadowLength = 0;
  #isFrameOver = false;

  /** `world` is the crowd's matrix. */
  of(camera: Camera, world: Matrix4): CrowdView {
    let view = this.#byCamera.get(camera);
    if (!view) this.#byCamera.set(camera, view = new CameraView(camera));
    if (this.#isFrameOver) {
      this.#drawn.clear();
      this.#shadowLength = 0;
      this.#isFrameOver = false;
    }
    this.#drawn.add(view);
    return view.read(world);
  }

  /** `toLight` is from the crowd's space to that of a light's camera. */
  noteShadow({ projectionMatrix }: Camera, toLight: Matrix4): void {
    const { x, y, z } = point.set(toLight.elements[2], toLight.elements[6], toLight.elements[10]);
    const isSun = projectionMatrix.elements[15] === 1;
    const length = isSun ? clamp(MEMBER_HEIGHT * Math.hypot(x, z) / y, 0, LONGEST_SHADOW) : LAMP_SHADOW;
    this.#shadowLength = Math.max(this.#shadowLength, length);
  }

  /** Follows the cameras to where they are now, so that whoever a cut shows is posed a frame sooner. */
  refresh(crowd: Object3D): void {
    crowd.updateWorldMatrix(true, false);
    for (const view of this.#drawn) {
      view.camera.updateWorldMatrix(true, false);
      view.read(crowd.matrixWorld).shadowLength = this.#shadowLength;
    }
    this.#isFrameOver = true;
  }
}

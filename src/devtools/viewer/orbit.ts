// A camera that circles what is on show, and follows it if a clip carries it off.
import { vec3 } from "gl-matrix";
import { clamp } from "../../math/scalars.ts";
import type { Vec3 } from "../../math/vector.ts";
import { RADIANS } from "../../math/angles.ts";
import { createAimedCamera, updateViewMatrix } from "../../character/camera/camera.ts";
import { type Pair, turnView, viewForward } from "../../character/view.ts";
import type { FrameCamera } from "../../render/frame.ts";
import type { Bounds } from "./bounds.ts";

/** Degrees. The first view is of the front, from a little above and to one side. */
const FIELD_OF_VIEW = 35, FIRST_YAW = 205, FIRST_PITCH = -10;
const PITCH_RANGE: Pair = [-89, 20];
/** How much room the first view leaves round the exhibit, and how far it can be zoomed from there. */
const MARGIN = 1.25, ZOOM_RANGE: Pair = [0.08, 6];
const ZOOM_PER_NOTCH = 1.15;
/** The exhibit may stray this share of its radius before the camera goes after it. */
const SLACK = 0.35;
/** Metres. */
const LOWEST_EYE = 0.03, FAR = 300;

export class Orbit {
  /** What it looks at, in world space. */
  readonly target: Vec3 = [0, 0, 0];
  readonly #camera = createAimedCamera();
  readonly #centre: Vec3 = [0, 0, 0];
  readonly #panned: Vec3 = [0, 0, 0];
  /** Of the exhibit's first pose, in metres. 0 until that has been seen. */
  #radius = 0;
  #zoom = 1;
  /** Metres from the eye to the target. */
  #distance = 1;

  constructor() {
    this.reset();
  }

  /** Goes back to the first view, of whatever pose comes next. */
  reset(): void {
    Object.assign(this.#camera.angles, { yaw: FIRST_YAW * RADIANS, pitch: FIRST_PITCH * RADIANS });
    this.#panned.fill(0);
    this.#radius = 0;
    this.#zoom = 1;
  }

  /** Degrees. */
  turn(right: number, up: number): void {
    turnView(this.#camera.angles, right, up, PITCH_RANGE);
  }

  /** Positive is outward. */
  zoom(notches: number): void {
    this.#zoom = clamp(this.#zoom * ZOOM_PER_NOTCH ** notches, ...ZOOM_RANGE);
  }

  /** Slides the view, by shares of its height. */
  pan(right: number, up: number): void {
    const { view } = this.#camera;
    const height = 2 * this.#distance * Math.tan(FIELD_OF_VIEW / 2 * RADIANS);
    for (let axis = 0; axis < 3; axis++) {
      this.#panned[axis] += height * (right * view[4 * axis] + up * view[4 * axis + 1]);
    }
  }

  /** `aspect` is the view's width over its height. */
  aim({ min, max }: Bounds, aspect: number): FrameCamera {
    const middle = vec3.lerp([], min, max, 0.5);
    if (this.#radius === 0) {
      this.#radius = vec3.distance(min, max) / 2;
      vec3.copy(this.#centre, middle);
    }
    middle[1] = this.#centre[1];
    const strayed = vec3.distance(middle, this.#centre), slack = SLACK * this.#radius;
    if (strayed > slack) vec3.lerp(this.#centre, this.#centre, middle, 1 - slack / strayed);

    const slope = Math.tan(FIELD_OF_VIEW / 2 * RADIANS) * Math.min(aspect, 1);
    const distance = this.#distance = this.#zoom * MARGIN * this.#radius / slope;
    const { position, view, angles } = this.#camera;
    vec3.add(this.target, this.#centre, this.#panned);
    vec3.scaleAndAdd(position, this.target, viewForward(position, angles), -distance);
    position[1] = Math.max(position[1], LOWEST_EYE);
    updateViewMatrix(this.#camera);
    return { position, view, fieldOfView: FIELD_OF_VIEW, near: distance / 50, far: FAR + 2 * distance };
  }
}

// What one view sees of a crowd, and how large.
import { mat4, vec3 } from "gl-matrix";
import { RADIANS } from "../../math/angles.ts";
import { createMatrix } from "../../math/matrix.ts";
import type { Vec3 } from "../../math/vector.ts";
import { type CrowdView, MEMBER } from "../../protocol/crowd_layout.ts";

/** Metres: a member is within `RADIUS` of the point that is `MIDDLE` above its place. */
const MIDDLE = 1, RADIUS = 1.5;
const USUAL_SHADOW = 3;
/** The margin round a view is a frame of a sudden turn at this many radians a second, and so many of its own turn. */
const FLICK = 480 * RADIANS, FRAMES_AHEAD = 3;
const WIDEST_MARGIN = 40 * RADIANS;

/** A pose is stale once it is more than this many periods old. So those who may only come into view need fewer. */
export const GRACE = 2;

const toClip = createMatrix();
const forward: Vec3 = [0, 0, 0];

export class Sight {
  /** Each is x y z, and its value at the eye. The first four are the view's sides, and give metres inside it. */
  readonly #planes = new Float64Array(5 * 4);
  readonly #eye: Vec3 = [0, 0, 0];
  readonly #lastForward: Vec3 = [0, 0, 0];
  /** Metres of margin for each metre from the eye. */
  #flare = 0;

  constructor(readonly view: CrowdView) {}

  /** Reads the view as it is now. */
  aim(): void {
    const { position, view, projection } = this.view, planes = this.#planes;
    vec3.copy(this.#eye, position as Vec3);
    mat4.copy(toClip, view);
    toClip[12] = toClip[13] = toClip[14] = 0;
    mat4.multiply(toClip, projection, toClip);
    for (let side = 0; side < 4; side++) {
      const at = 4 * side, row = side >> 1, sign = side & 1 ? 1 : -1;
      for (let axis = 0; axis < 4; axis++) {
        planes[at + axis] = toClip[4 * axis + 3] + sign * toClip[4 * axis + row];
      }
      const length = Math.sqrt(planes[at] ** 2 + planes[at + 1] ** 2 + planes[at + 2] ** 2);
      for (let axis = 0; axis < 4; axis++) planes[at + axis] /= length;
    }
    const zoom = Math.abs(projection[5]) * Math.sqrt(view[1] ** 2 + view[5] ** 2 + view[9] ** 2) / 2;
    for (let axis = 0; axis < 4; axis++) planes[16 + axis] = toClip[4 * axis + 3] / zoom;
  }

  /** Fits the margin to how far the view has turned since the last call. A flat lens needs none. */
  anticipate(frameSeconds: number): void {
    const { view, projection } = this.view, last = this.#lastForward;
    vec3.normalize(forward, vec3.set(forward, view[2], view[6], view[10]));
    const turn = vec3.length(last) > 0 ? vec3.distance(forward, last) : 0;
    vec3.copy(last, forward);
    const margin = Math.min(FLICK * frameSeconds + FRAMES_AHEAD * turn, WIDEST_MARGIN);
    this.#flare = projection[15] === 0 ? Math.sin(margin) : 0;
  }

  /**
   * For each member in view, lowers its entry in `spans` to the metres that the view's height covers where it stands.
   * `withMargin` takes in those who may be in view in a frame or two, or cast a shadow into it.
   */
  measure(places: Float64Array, spans: Float32Array, withMargin: boolean): void {
    const planes = this.#planes, eyeX = this.#eye[0], eyeY = this.#eye[1] - MIDDLE, eyeZ = this.#eye[2];
    const metres = RADIUS + (withMargin ? Math.max(this.view.shadowLength ?? 0, USUAL_SHADOW) : 0);
    const flare = withMargin ? this.#flare : 0;
    for (let member = 0, at = 0; member < spans.length; member++, at += MEMBER.length) {
      const x = places[at + MEMBER.x] - eyeX,
        y = places[at + MEMBER.y] - eyeY,
        z = places[at + MEMBER.z] - eyeZ;
      const distance = Math.sqrt(x * x + y * y + z * z);
      const inside = metres + Math.min(
        planes[0] * x + planes[1] * y + planes[2] * z + planes[3],
        planes[4] * x + planes[5] * y + planes[6] * z + planes[7],
        planes[8] * x + planes[9] * y + planes[10] * z + planes[11],
        planes[12] * x + planes[13] * y + planes[14] * z + planes[15],
      );
      if (inside < -flare * distance) continue;
      const span = (planes[16] * x + planes[17] * y + planes[18] * z + planes[19]) * (inside < 0 ? GRACE : 1);
      // Sides that have been widened cross again behind the eye.
      if (span < 0 && distance > 2 * metres) continue;
      // A view with a NaN in it is taken to see everyone, close up.
      if (!(span >= spans[member])) spans[member] = span > 0 ? span : 0;
    }
  }
}

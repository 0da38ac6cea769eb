import { mat4 } from "gl-matrix";
import { RADIANS } from "../../src/math/angles.ts";
import { createMatrix } from "../../src/math/matrix.ts";
import type { Vec3 } from "../../src/math/vector.ts";
import type { CrowdView } from "../../src/protocol/crowd_layout.ts";

/** A level camera of 16 by 9 above the origin, which at first looks along +Z. */
export class TurningView implements CrowdView {
  readonly position: Vec3 = [0, 1, 0];
  readonly view: number[] = [...createMatrix()];
  readonly projection = createMatrix();

  constructor(fieldOfView = 55) {
    mat4.perspective(this.projection, fieldOfView * RADIANS, 16 / 9, 0.1, 1000);
    this.turnTo(0);
  }

  /** Degrees to the left of +Z. */
  turnTo(degrees: number): this {
    mat4.fromYRotation(this.view, Math.PI - degrees * RADIANS);
    return this;
  }
}

// Keeps an object's own transform and a character's place in the world in step, whichever of them is changed.
import { Matrix4, type Object3D, Quaternion, Vector3 } from "three";
import { createMatrix, placementMatrix } from "../math/matrix.ts";
import { createPlacement, type Placement } from "../math/placement.ts";
import { wrapAngle } from "../math/angles.ts";
import type { Numbers } from "../math/vector.ts";

/** Metres and radians. Less than this is rounding, and no one's doing. */
const ROUNDING = 1e-6;

const UP = new Vector3(0, 1, 0);
const frame = new Matrix4(), drawn = new Matrix4(), upright = createMatrix();
const point = new Vector3(), scale = new Vector3(), turn = new Quaternion(), parentTurn = new Quaternion();

export class Placing {
  /** Where the object is in the world, as last read. */
  readonly place: Placement = createPlacement();
  readonly #object: Object3D;

  constructor(object: Object3D) {
    this.#object = object;
  }

  /** Reads where the object is. Returns whether that has changed since it was last read or written. */
  read(): boolean {
    const object = this.#object, { position } = this.place;
    object.updateWorldMatrix(true, false);
    const world = object.matrixWorld.elements, yaw = Math.atan2(world[8], world[10]);
    const turned = wrapAngle(yaw - this.place.yaw);
    let moved = Math.abs(turned);
    for (let axis = 0; axis < 3; axis++) moved += Math.abs(world[12 + axis] - position[axis]);
    if (moved < ROUNDING) return false;
    for (let axis = 0; axis < 3; axis++) position[axis] = world[12 + axis];
    this.place.yaw += turned;
    return true;
  }

  /** Stands the object at a place in the world, whatever its parent. */
  write(position: Numbers, yaw: number): void {
    const object = this.#object, { parent } = object;
    object.position.fromArray(position);
    if (parent && !isIdentity(parent.matrixWorld)) {
      object.position.applyMatrix4(frame.copy(parent.matrixWorld).invert());
      parent.matrixWorld.decompose(point, parentTurn, scale);
      object.quaternion.multiplyQuaternions(parentTurn.invert(), turn.setFromAxisAngle(UP, yaw));
    } else object.rotation.set(0, wrapAngle(yaw), 0);
    this.read();
  }

  /** Sets a child so that it is at `world`, were the object upright and of scale 1. The child keeps its tilt and size. */
  offset(child: Object3D, world: Numbers): void {
    frame.fromArray(placementMatrix(upright, this.place)).invert().multiply(drawn.fromArray(world));
    frame.decompose(child.position, child.quaternion, scale);
    child.position.divideScalar(this.#object.matrixWorld.getMaxScaleOnAxis() || 1);
  }
}

const IDENTITY = new Matrix4();
const isIdentity = (matrix: Matrix4): boolean => matrix.equals(IDENTITY);

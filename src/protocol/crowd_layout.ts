// A crowd as a renderer is given it, beside the worker's poses.
import type { Numbers } from "../math/vector.ts";

/** Where each field of a member is in a crowd's array. */
export const MEMBER = {
  x: 0,
  y: 1,
  z: 2,
  /** Of its yaw. */
  sine: 3,
  cosine: 4,
  /** A faction's colour, linear RGB. A negative red means that it has none. */
  color: 5,
  length: 8,
} as const;

/** A thing that every member holds, all in the same pose. */
export interface CrowdProp<Posed> {
  instance: Posed;
  /** Which of the globals in a member's block it hangs on. */
  bone: number;
  /** The top three rows of the matrix from its model space to that bone's. */
  offset: Float32Array;
}

/** A camera that draws a crowd, in the crowd's space. Its matrices are column-major. */
export interface CrowdView {
  readonly position: Numbers;
  /** To the camera's space. Its translation is not read. */
  readonly view: Numbers;
  readonly projection: Numbers;
  /** Metres: the longest shadow that a member casts, if that may be over 3. */
  readonly shadowLength?: number;
}

/** In place of the age that a view allows a member's pose: it is well out of that view, and any will do. */
export const UNSEEN = 255;

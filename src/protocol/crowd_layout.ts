// A crowd as a renderer is given it, beside the worker's poses.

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

import type { Instance, Matrix } from "./instance.ts";

/** An instance, and where it is drawn. Whatever is made of several is drawn by drawing each of its parts. */
export interface Part {
  readonly instance: Instance;
  /** From its model space to the world, column-major. */
  readonly world: Matrix;
}

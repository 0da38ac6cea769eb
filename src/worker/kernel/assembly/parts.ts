// What is remembered of an instance is one block, which starts as zeros. Its parts lie one after another, since a large
// crowd costs twice as much with each of them somewhere else in memory.
import { VECTOR } from "./lanes";

export function bytesOf<Part>(): usize {
  return (offsetof<Part>() + VECTOR - 1) & ~(VECTOR - 1);
}

/** The address straight after a part. */
export function endOf<Part>(part: Part): usize {
  return changetype<usize>(part) + bytesOf<Part>();
}
